/* Rings, arcs, conveyors, bumpers and thrusters, against their closed forms. */
#include "format/scene_texts.h"
#include "support/worlds.h"

#include <math.h>

/* g sin a / (1 + I / m r^2). The slope of 20 degrees is made by tilting gravity. */
TEST_EACH(a_disc_and_a_hoop_roll_down_a_slope, 4)
{
    const double hole = (const double[]){0, 0.995, 0.9, 0.5}[i];
    World *world =
        test_scene("walls=floor tilt=3.64 [ball b] x=2 y=1 radius=1 hole=%g friction=1", hole);
    run_seconds(world, 2);
    assert_within_1_percent(body_named(world, "b")->velocity.x,
                            2 * 3.64 / (1 + (1 + hole * hole) / 2));
}

TEST(a_ring_has_the_mass_of_its_area_and_holds_a_ball_inside)
{
    World *world = test_scene("[ball ring] y=8 radius=3 hole=2.8 [ball inner] y=8 vx=60 radius=0.3 "
                              "[box cube] x=19 y=7 vx=-20");
    assert_within_1_percent(body_named(world, "ring")->mass, M_PI * (9 - 2.8 * 2.8));
    for (int32_t step = 0; step < 600; step++) {
        run_steps(world, 1);
        require(vec_distance(body_named(world, "inner")->position,
                             body_named(world, "ring")->position) < 2.6F);
        require(vec_distance(body_named(world, "cube")->position,
                             body_named(world, "ring")->position) < 2.6F);
    }
}

TEST(a_ring_hangs_on_a_peg)
{
    World *world = test_scene("drag=1 [ball ring] radius=3 hole=2.5 [ball peg] x=20.5 y=11 "
                              "radius=0.2 fixed=yes friction=0");
    run_seconds(world, 20);
    assert_near(vec_distance(body_named(world, "ring")->position, vec(20.5F, 11 - 2.3F)), 0, 0.02);
}

/* The ball's centre runs on a circle of this radius, and must start 2.5 of those above its bottom.
 * It comes down a larger bowl, which the right half of the loop continues. */
static bool rounds_the_loop(double scale, double radii, const char *more)
{
    const double radius = 4 * scale;
    const double ball = 0.4 * scale;
    const double bowl = 3 * radius;
    const double drop = bowl - radii * radius;
    World *world = test_scene("walls=none [arc] x=0 y=%g radius=%g from=180 to=270 friction=0 "
                              "[arc] x=0 y=%g radius=%g from=270 to=100 friction=0 "
                              "[ball b] x=%.9g y=%.9g radius=%g %s",
                              bowl, bowl + ball, radius, radius + ball,
                              -sqrt(bowl * bowl - drop * drop), radii * radius, ball, more);
    const Vec2 centre = {0, (float)radius};
    float least = INFINITY; /* of its distance from the loop's centre, in the upper right quarter */
    for (int32_t step = 0; step < 6 * 60 * sqrt(scale); step++) {
        run_steps(world, 1);
        const Vec2 place = body_named(world, "b")->position;
        if (least < INFINITY && (place.x < 0 || place.y < centre.y)) {
            return place.x < 0 && (double)least > (1 - 2e-4) * radius;
        }
        if (place.x > 0 && place.y > centre.y) {
            least = min_float(least, vec_distance(place, centre));
        }
    }
    return false;
}

TEST_EACH(a_sliding_ball_rounds_a_loop_from_two_and_a_half_radii, 4)
{
    const double scale = (const double[]){1, 1, 0.05, 20}[i];
    const char *more = i == 1 ? "bounce=0" : "";
    ck_assert(rounds_the_loop(scale, 2.5 * 1.01, more));
    ck_assert(!rounds_the_loop(scale, 2.5 * 0.97, more));
}

TEST_EACH(a_ball_keeps_its_speed_from_a_wall_onto_an_arc_and_back, 2)
{
    World *world = test_weightless(
        "walls=none [wall] x1=0 y1=0 x2=10 y2=0 [arc] x=10 y=3 radius=3 from=270 to=90 "
        "[wall] x1=0 y1=6 x2=10 y2=6 [ball b] x=5 y=0.5 vx=%d friction=0",
        i == 0 ? 5 : 40);
    const float speed = body_named(world, "b")->velocity.x;
    run_seconds(world, (double)(17 / speed));
    assert_near(body_named(world, "b")->velocity.x, -speed, 0.02 * (double)speed);
    assert_near(body_named(world, "b")->position.y, 5.5, 0.1);
}

/* It leaves the top of a sphere where cos a = 2 / 3. */
TEST(a_ball_slides_off_the_outside_of_an_arc)
{
    World *world = test_scene("walls=none [arc] x=0 y=0 radius=8.5 from=0 to=180 friction=0 [ball "
                              "b] x=0.05 y=9 bounce=0");
    run_seconds(world, 9);
    assert_within_1_percent(body_named(world, "b")->velocity.x, 2.0 / 3 * sqrt(2 * 10 * 3));
}

TEST(boxes_water_and_fast_balls_stay_in_a_bowl)
{
    World *world = test_scene("walls=none [arc] y=10 radius=6 from=0 to=360 [box b] y=12 [ball "
                              "fast] x=17 y=12 vy=400 bounce=0.8 radius=0.2 "
                              "[liquid] x=20 y=6 width=5 height=2");
    const int32_t drops = world->liquid.drops.count;
    run_seconds(world, 4);
    ck_assert_float_lt(vec_distance(body_named(world, "b")->position, vec(20, 10)), 6);
    ck_assert_float_lt(vec_distance(body_named(world, "fast")->position, vec(20, 10)), 6);
    ck_assert_int_eq(drops_within(world, bounds_round(vec(20, 10), vec(6, 6))), drops);
}

/* A box gains mu g until it has the belt's speed. A free disc ends with a third of that speed. */
TEST_EACH(a_conveyor_carries_by_friction, 3)
{
    static const char *const belts[] = {"[box] y=4.5 width=200 fixed=yes",
                                        "[wall] x1=-99 y1=5 x2=99 y2=5",
                                        "[wall] x1=99 y1=5 x2=-99 y2=5"};
    World *world = test_scene(
        "walls=none %s conveyor=6 friction=0.5 [box b] y=5.5 [ball d] x=10 y=5.5 friction=0.5",
        belts[i]);
    run_seconds(world, 1);
    assert_within_1_percent(body_named(world, "b")->velocity.x, 5);
    run_seconds(world, 4);
    assert_within_1_percent(body_named(world, "b")->velocity.x, 6);
    assert_within_1_percent(body_named(world, "d")->velocity.x, 2);
}

TEST(a_loose_conveyor_drives_like_a_tank)
{
    World *world = test_scene("[box b] y=0.5 width=4 conveyor=2");
    run_seconds(world, 2);
    assert_within_1_percent(body_named(world, "b")->velocity.x, 2);
}

TEST_EACH(a_bumper_throws_off_at_its_kick_unless_the_bounce_is_faster, 4)
{
    const double speed = (const double[]){0.5, 8, 8, 40}[i];
    World *world = test_weightless("walls=none [%s] fixed=yes kick=12 [ball b] x=18.5 vx=%g",
                                   i == 2 ? "box" : "ball", speed);
    run_seconds(world, 1.5);
    assert_within_1_percent(body_named(world, "b")->velocity.x, -fmax(12, speed / 2));
}

TEST(what_lies_on_a_bumper_is_thrown_off_too)
{
    World *world = test_scene("[wall] y1=5 y2=5 kick=10 [box b] y=5.5");
    run_seconds(world, 1);
    assert_near(body_named(world, "b")->position.y, 5.5 + 5, 0.1);
}

TEST_EACH(a_thruster_through_the_centre_gives_force_over_mass, 3)
{
    World *world = test_weightless(
        "walls=none [box b] mass=4 width=2 height=2 [thruster] on=b force=10 heading=%d", 90 * i);
    run_seconds(world, 2);
    const Body *body = body_named(world, "b");
    assert_near(vec_distance(body->velocity, vec_scale(direction_of(90 * (float)i), 5)), 0, 0.005);
    assert_near(body->spin, 0, 1e-4);
    assert_near(temperature_of(body->heat), ROOM_TEMPERATURE, 1);
}

/* The torque is 10 N * 1 m however it has turned, and I = m r^2 / 2. */
TEST(a_thruster_beside_the_centre_turns_with_the_body_that_it_turns)
{
    World *world =
        test_weightless("walls=none [ball b] mass=4 radius=1 [thruster] on=b x=21 force=10");
    run_seconds(world, 3);
    assert_within_1_percent(body_named(world, "b")->spin, 15);
}

TEST(a_thruster_stops_with_its_fuel_and_goes_with_its_body)
{
    World *world =
        test_weightless("walls=none [box b] mass=1 life=3 [thruster] on=b force=10 fuel=0.505");
    run_seconds(world, 2);
    assert_near(body_named(world, "b")->velocity.y, 5.05, 0.005);
    run_seconds(world, 2);
    ck_assert_int_eq(world->devices.count, 0);
}

TEST(a_thrusters_flame_lights_what_is_behind_it_and_not_its_own_body)
{
    World *world = test_scene(
        "[box ship] x=10 width=3 height=2 material=wood [weld] a=ship [thruster] on=ship "
        "heading=180 "
        "[box near] x=14.5 material=wood fixed=yes [box far] x=3 material=wood fixed=yes");
    run_seconds(world, 4);
    ck_assert_float_gt(body_named(world, "near")->progress, 0);
    ck_assert(body_named(world, "ship")->progress == 0 && body_named(world, "far")->progress == 0);
}

TEST(a_ring_s_hole_is_not_saved_as_a_roll)
{
    const World *world = saved_and_loaded(test_scene("[ball] radius=2 hole=1"));
    const ThingId ring = nth_thing(world, "ball", 0);
    ck_assert_str_eq(value_of_key(world, ring, "hole"), "1");
    ck_assert_str_eq(value_of_key(world, ring, "roll_x"), "0");
}
