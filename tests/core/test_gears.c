/* Gears, belts, racks and ropes over pulleys, against their closed forms. */
#include "support/worlds.h"

#include <math.h>

#define PAIR                                                                                       \
    "walls=none [ball a] x=10 y=10 radius=1 mass=2 [ball b] x=13 y=10 radius=2 mass=3 [hinge] "    \
    "a=b "

static double angle_of(const World *world, const char *name)
{
    return body_angle(body_named(world, name));
}

/* The long run is the hour. */
TEST_PARTLY_LONG(gears_keep_their_ratio, 2, i == 1)
{
    World *world = test_scene(PAIR "torque=5 [hinge] a=a spin=7 [gear] a=a b=b");
    const double seconds = i == 0 ? 20 : 3600;
    run_seconds(world, seconds);
    assert_within_1_percent(angle_of(world, "a"), 7 * seconds);
    assert_near(angle_of(world, "b"), -angle_of(world, "a") / 2, 0.01);
}

/* A torque T on a gives it T / (I_a + I_b / ratio^2). */
TEST_EACH(a_motor_feels_the_other_wheel_by_the_square_of_the_ratio, 4)
{
    const double ratio = i < 2 ? 2 : 0.05;
    World *world = test_scene(PAIR "[hinge] a=a spin=1e4 torque=3 [%s] a=a b=b ratio=%g",
                              i % 2 == 0 ? "gear" : "belt", ratio);
    run_seconds(world, 2);
    const double spin = 2 * 3 / (1 + 6 / (ratio * ratio));
    assert_within_1_percent(body_named(world, "a")->spin, spin);
    assert_within_1_percent(body_named(world, "b")->spin, (i % 2 == 0 ? -spin : spin) / ratio);
}

/* The weight hangs from the rim of b with 20 N m, so 10 N m on a holds it. */
TEST_EACH(gears_pass_torque_on_by_the_inverse_of_their_ratio, 2)
{
    World *world = test_scene(PAIR "[box load] x=15 y=5 mass=1 [rope] a=load b=b over=b x2=15 "
                                   "[hinge] a=a torque=%g [gear] a=a b=b",
                              i == 0 ? 10.1 : 9);
    run_seconds(world, 3);
    const double fall = 5 - (double)body_named(world, "load")->position.y;
    /* The 2 N m that are left at b drive the inertia 6 + 1 * 2^2 of the gears and 1 * 2^2 of the
     * load. */
    assert_near(fall, i == 0 ? 0 : 2 * (2.0 / 14) * 9 / 2, 0.01);
}

TEST(a_gear_finds_its_hinges_wherever_they_stand_in_the_file)
{
    World *world =
        test_weightless("[gear] a=hand b=wheel ratio=3 [box hand] x=12 y=10 width=4 height=0.2 "
                        "[ball wheel] x=5 y=10 [hinge] a=hand x=10 [hinge] a=wheel spin=1");
    run_seconds(world, 2.6);
    assert_near(angle_of(world, "hand"), -3 * angle_of(world, "wheel"), 1e-3);
}

TEST(the_hands_of_a_clock_share_an_axle)
{
    World *world = test_scene(
        "[box minute] x=22 y=10 width=4 height=0.2 group=c [box hour] x=21 y=10 width=2 height=0.3 "
        "group=c "
        "[hinge] a=minute x=20 spin=-2 [hinge] a=hour x=20 [belt] a=minute b=hour ratio=12");
    run_seconds(world, 10);
    assert_near(angle_of(world, "hour"), -20.0 / 12, 0.01);
}

/* A planet of radius r turns (R + r) / r times for each time round a fixed sun. */
TEST(a_planet_gear_rolls_round_a_fixed_one)
{
    World *world =
        test_scene("[ball sun] radius=2 fixed=yes group=p [ball planet] x=23 radius=1 group=p "
                   "[box arm] x=21.5 width=3 height=0.2 group=p [hinge] a=arm x=20 spin=1 "
                   "[hinge] a=planet b=arm [gear] a=planet b=sun");
    run_seconds(world, 9);
    assert_near(angle_of(world, "planet"), 3 * angle_of(world, "arm"), 0.01);
}

static double angular_momentum(const World *world)
{
    double sum = 0;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        const float gyration = shape_measures(&world->bodies.outlines, body).gyration;
        sum +=
            (double)(body->mass * (vec_cross(vec_sub(body->position, vec(20, 10)), body->velocity) +
                                   square(gyration) * body->spin));
    }
    return sum;
}

TEST_EACH(a_gearbox_that_floats_in_space_keeps_its_momentum, 2)
{
    World *world = test_weightless("walls=none [box frame] width=8 group=g [ball a] x=18 radius=1 "
                                   "group=g [ball b] x=21 radius=2 group=g "
                                   "[hinge] a=a b=frame spin=6 [hinge] a=b b=frame [%s] a=a b=b",
                                   i == 0 ? "gear" : "belt");
    run_seconds(world, 5);
    const double frame = angle_of(world, "frame");
    ck_assert_double_gt(fabs(frame), 0.5);
    assert_near(angle_of(world, "a") - frame, (i == 0 ? -2 : 2) * (angle_of(world, "b") - frame),
                0.01);
    const Body *b = body_named(world, "b");
    assert_near(angular_momentum(world), 0,
                0.01F * fabsf(b->mass * square(b->radius) / 2 * b->spin));
    assert_near(vec_length(total_momentum(world)), 0, 1e-2);
}

/* It falls at g m / (m + I / r^2), whichever is called a and whichever side it is on. */
TEST_EACH(a_rack_moves_as_the_rim_of_its_pinion_does, 4)
{
    const float side = i % 2 == 0 ? 1 : -1;
    World *world =
        test_scene("walls=none [ball pinion] radius=2 mass=4 [box rack] x=%g height=30 mass=1 "
                   "[hinge] a=pinion "
                   "[slider] a=rack heading=90 [gear] %s",
                   (double)(20 + 2.5F * side), i < 2 ? "a=pinion b=rack" : "a=rack b=pinion");
    run_seconds(world, 1);
    assert_within_1_percent(body_named(world, "rack")->velocity.y, -10.0 / 3);
    assert_within_1_percent(2 * body_named(world, "pinion")->spin, -10.0 / 3 * (double)side);
}

TEST(a_default_motor_keeps_its_speed_through_steep_gears)
{
    World *world = test_scene(PAIR "[hinge] a=a spin=1 [gear] a=a b=b ratio=0.02");
    run_seconds(world, 0.1);
    assert_near(body_named(world, "a")->spin, 1, 0.02);
}

TEST(a_tooth_breaks_under_more_than_it_bears)
{
    for (int32_t breaks = 0; breaks < 2; breaks++) {
        World *world =
            test_scene(PAIR "torque=40 [hinge] a=a spin=1 torque=25 [gear] a=a b=b breaks=%d",
                       breaks ? 15 : 30);
        run_seconds(world, 2);
        ck_assert_int_eq(count_of_kind(world, "gear"), !breaks);
    }
}

/* g (m1 - m2) / (m1 + m2 + I / r^2): for a disc, a hoop and a peg, and for loads far above the
 * sheave's mass. */
TEST_EACH(atwoods_machine_accelerates_as_the_textbook_says, 5)
{
    static const struct {
        const char *sheave;
        double inertia, scale;
    } cases[] = {{"mass=4", 2, 1},
                 {"mass=4 hole=0.98", 3.9208, 1},
                 {"fixed=yes", 0, 1},
                 {"mass=4", 2, 1000},
                 {"mass=400", 200, 1}};
    const double scale = cases[i].scale;
    World *world = test_scene("walls=none [ball p] y=30 radius=1 %s [hinge] a=p [box heavy] x=19 "
                              "mass=%g [box light] x=21 mass=%g "
                              "[rope] a=heavy b=light over=p",
                              cases[i].sheave, 3 * scale, 2 * scale);
    run_seconds(world, 2);
    const double speed = 2 * 10 * scale / (5 * scale + cases[i].inertia);
    assert_within_1_percent(body_named(world, "light")->velocity.y, speed);
    assert_within_1_percent(body_named(world, "heavy")->velocity.y, -speed);
    assert_near(body_named(world, "p")->spin, i == 2 ? 0 : speed, speed / 100);
}

#define TACKLE                                                                                     \
    "walls=none [ball top] x=22 y=18 radius=1 mass=0.1 [hinge] a=top [ball block] x=20 y=8 "       \
    "radius=1 mass=0.2 "                                                                           \
    "[box load] x=20 y=5 mass=19.8 [rod] a=load b=block [box pull] x=23 y=10 mass=%g [rope] "      \
    "a=pull over=top,block x2=19 y2=19"

TEST_EACH(a_block_and_tackle_with_two_falls_balances_twice_the_weight, 2)
{
    const double pull = i == 0 ? 10 : 11;
    World *world = test_scene(TACKLE, pull);
    run_seconds(world, 2);
    /* The load moves half as fast, and the sheaves add 0.1 / 2 and 0.2 / 8 to the inertia. */
    const double speed = 2 * 10 * (pull - 10) / (pull + 20.0 / 4 + 0.075);
    assert_near(body_named(world, "pull")->velocity.y, -speed, 0.01);
    assert_near(body_named(world, "load")->velocity.y, speed / 2, 0.01);
}

TEST(a_swinging_atwoods_machine_keeps_its_energy)
{
    World *world = test_scene(
        "walls=none sleep=no [ball p] x=15 y=18 [hinge] a=p [ball q] x=25 y=18 fixed=yes "
        "[ball bob] x=8 y=12 radius=0.3 mass=1 group=g [ball weight] x=25.5 y=-20 mass=1.2 group=g "
        "[rope] a=bob b=weight over=p,q");
    const double energy = total_energy(world);
    for (int32_t second = 0; second < 12; second++) {
        run_seconds(world, 1);
        assert_near(total_energy(world), energy, 0.01 * 10 * 6);
    }
}

TEST(a_winch_winds_its_rope_in_and_holds_it)
{
    World *world =
        test_scene("[ball drum] x=10 y=5 radius=1 [hinge] a=drum spin=1 when=t [timer t] lasts=8 "
                   "[ball p] x=20 y=18 [hinge] a=p [box load] x=20.5 y=2 mass=500 [rope] a=load "
                   "b=drum over=p,drum x2=9");
    run_seconds(world, 9);
    assert_within_1_percent(body_named(world, "load")->position.y, 10);
    world->def.sleep = false;
    const float height = body_named(world, "load")->position.y;
    run_seconds(world, 30);
    assert_near(body_named(world, "load")->position.y, height, 0.01);
}

TEST(a_rope_does_not_creep_over_a_braked_sheave)
{
    World *world = test_scene("sleep=no [ball p] y=18 radius=1 [hinge] a=p spin=0 [box heavy] x=19 "
                              "mass=50 [box light] x=21 mass=1 "
                              "[rope] a=heavy b=light over=p");
    run_seconds(world, 30);
    assert_near(body_named(world, "heavy")->position.y, 10, 0.02);
}

TEST(a_slack_rope_lets_its_load_fall_until_it_is_taut)
{
    World *world = test_scene("[ball p] y=18 radius=1 [hinge] a=p [box load] x=19 [rope] a=load "
                              "over=p x2=21 y2=10 length=%g",
                              16 + M_PI + 5);
    run_seconds(world, 0.9);
    assert_within_1_percent(body_named(world, "load")->velocity.y, -9);
    run_seconds(world, 3);
    assert_near(body_named(world, "load")->position.y, 5, 0.02);
}

TEST(a_rope_goes_slack_when_its_sheave_has_gone)
{
    World *world = test_scene("[ball p] y=18 radius=1 life=2 [hinge] a=p [box load] x=19 [rope] "
                              "a=load over=p x2=21 y2=10");
    run_seconds(world, 1.9);
    assert_near(body_named(world, "load")->position.y, 10, 0.01);
    run_seconds(world, 3);
    assert_near(body_named(world, "load")->position.y, 0.5, 0.01);
}

TEST_EACH(a_slider_goes_to_its_target_and_back, 2)
{
    World *world =
        test_scene("[box ram] [slider] a=ram heading=90 target=%d speed=2 when=t [timer t] lasts=3",
                   i == 0 ? 4 : -4);
    const double sign = i == 0 ? 1 : -1;
    run_seconds(world, 1);
    assert_near(body_named(world, "ram")->position.y, 10 + 2 * sign, 0.05);
    run_seconds(world, 1.9);
    assert_near(body_named(world, "ram")->position.y, 10 + 4 * sign, 0.01);
    run_seconds(world, 3);
    assert_near(body_named(world, "ram")->position.y, 10, 0.01);
}

TEST_EACH(a_wheel_or_a_rack_that_has_come_loose_is_driven_no_more, 2)
{
    World *world =
        test_weightless("[ball a] radius=1 [hinge] a=a spin=1 when=go [box b] y=8.5 width=9 [%s] "
                        "a=b release=off [gear] a=a b=b [timer off] [timer go] after=1",
                        i == 0 ? "slider" : "hinge");
    run_seconds(world, 2);
    assert_within_1_percent(body_named(world, "a")->spin, 1);
    assert_near(vec_length(body_named(world, "b")->velocity), 0, 1e-6);
    assert_near(body_named(world, "b")->spin, 0, 1e-6);
}

TEST_EACH(a_motor_keeps_its_speed_through_steep_gearing, 3)
{
    static const double ratios[] = {1e-4, 0.01, 100};
    World *world = test_weightless("[ball a] x=10 radius=1 [ball b] radius=1 [hinge] a=a spin=0.01 "
                                   "[hinge] a=b [belt] a=b b=a ratio=%g",
                                   ratios[i]);
    run_seconds(world, 0.1);
    assert_near(body_named(world, "a")->spin, 0.01, 0.0002);
}
