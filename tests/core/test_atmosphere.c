/* Drag and lift, against closed forms. Gravity is 10 m/s^2 unless a scene says otherwise. */
#include "support/worlds.h"

#define G 10.0

static double plate_speed(double mass, double atmosphere, double width)
{
    return sqrt(2 * mass * G / (atmosphere * width));
}

static double fall_speed(const World *world, const char *name)
{
    return -(double)body_named(world, name)->velocity.y;
}

/* The force on a body that is too heavy to gather any speed, from one step. */
static Vec2 force_on(World *world, const char *name)
{
    world_step(world);
    const Body *body = body_named(world, name);
    return vec_scale(body->velocity, body->mass / world_dt(world));
}

/* In this air, a metre that faces the breeze squarely is pressed by 1 N. */
#define TUNNEL "walls=none atmosphere=0.02 breeze=10 "

static const int32_t rates[] = {1, 7, 60, 1000};

TEST_EACH(a_plate_gathers_speed_as_the_hyperbolic_tangent, COUNT_OF(rates))
{
    World *world = test_scene("walls=none atmosphere=0.01 rate=%d "
                              "[box plate] width=4 height=0.1 mass=0.2",
                              rates[i]);
    const double top = plate_speed(0.2, 0.01, 4);
    for (int32_t second = 1; second <= 5; second++) {
        run_seconds(world, 1);
        assert_near(fall_speed(world, "plate"), top * tanh(G * second / top), 0.015 * top);
    }
    assert_near(fall_speed(world, "plate"), top, 0.001 * top);
}

TEST_EACH(a_disc_or_a_ring_has_two_thirds_of_a_plates_drag, 2)
{
    World *world =
        test_scene("walls=none atmosphere=0.1 [ball disc] radius=2 hole=%g mass=1 spin=9", 1.5 * i);
    run_seconds(world, 4);
    assert_within_1_percent(fall_speed(world, "disc"), plate_speed(1, 0.1, 4 * 2.0 / 3));
    assert_near(body_named(world, "disc")->velocity.x, 0, 1e-4);
}

TEST_EACH(a_plate_falls_alike_at_any_size, 2)
{
    const double k = i == 0 ? 0.01 : 100;
    World *world = test_scene("walls=none atmosphere=0.01 [box plate] x=0 y=0 width=%g height=%g "
                              "mass=%g",
                              4 * k, 0.1 * k, 0.2 * k * k);
    const double top = plate_speed(0.2, 0.01, 4);
    run_seconds(world, sqrt(k));
    assert_within_1_percent(fall_speed(world, "plate") / sqrt(k), top * tanh(G / top));
}

static const double light_masses[] = {1e-1, 1e-3, 1e-6};

TEST_EACH(a_feather_in_dense_air_never_passes_its_terminal_speed, 3 * COUNT_OF(light_masses))
{
    const double mass = light_masses[i / 3];
    World *world = test_scene("walls=none atmosphere=5 rate=%d "
                              "[box plate] x=0 y=0 width=2 height=0.1 mass=%g",
                              rates[i % 3], mass);
    const double top = plate_speed(mass, 5, 2);
    while (world_time(world) < 2) {
        world_step(world);
        require(fall_speed(world, "plate") > 0 && fall_speed(world, "plate") < 1.01 * top);
    }
    assert_within_1_percent(fall_speed(world, "plate"), top);
    ck_assert(body_named(world, "plate")->mass == (float)mass);
}

TEST_EACH(a_tumbling_feather_never_outruns_the_breeze, 3 * COUNT_OF(light_masses))
{
    World *world = test_weightless("walls=none atmosphere=5 breeze=20 rate=%d [polygon leaf] "
                                   "points='0 0, 2 0.3, 0.4 0.6' spin=3 mass=%g",
                                   rates[i % 3], light_masses[i / 3]);
    while (world_time(world) < 3) {
        world_step(world);
        require(body_named(world, "leaf")->velocity.x < 20 * 1.01F);
    }
    assert_near(vec_distance(body_named(world, "leaf")->velocity, vec(20, 0)), 0, 0.2);
}

TEST(a_slanted_plate_is_pressed_along_its_normal)
{
    World *world = test_weightless(TUNNEL "[box plate] width=4 height=0.004 angle=-30 mass=20");
    const Vec2 force = force_on(world, "plate");
    assert_within_1_percent(force.x, 4 * 0.25 * 0.5);
    assert_within_1_percent(force.y, 4 * 0.25 * sqrt(0.75));
}

/* The torque is 2 ∫ ½ ρ (ω r)² r dr = ρ ω² R⁴ / 4, so 1 / ω grows steadily. */
TEST_EACH(a_paddle_in_still_air_slows_down, 3)
{
    World *world = test_weightless("walls=none atmosphere=0.02 rate=%d "
                                   "[box paddle] width=4 height=0.01 mass=3 spin=10",
                                   rates[i]);
    run_seconds(world, 5);
    const double inertia = 3 * 4 * 4 / 12.0;
    assert_within_1_percent(body_named(world, "paddle")->spin,
                            1 / (0.1 + 0.02 * 16 / 4 / inertia * 5));
}

/* M dv/dt = c (U - v)², so 1 / (U - v) grows steadily. */
TEST_EACH(a_sail_however_light_pulls_a_heavy_cart, 3 * COUNT_OF(light_masses))
{
    const double sail = light_masses[i / 3];
    World *world = test_weightless(
        "walls=none atmosphere=0.5 breeze=10 rate=%d "
        "[box cart] x=0 y=0 width=3 height=0.01 mass=50 [slider] a=cart "
        "[box sail] x=0 y=2.1 width=0.1 height=4 mass=%g [weld] a=sail b=cart x=0 y=2.1",
        rates[i % 3], sail);
    run_seconds(world, 5);
    assert_within_1_percent(body_named(world, "cart")->velocity.x,
                            10 - 1 / (0.1 + 0.5 * 4 / 2 / (50 + sail) * 5));
}

TEST_EACH(a_parachute_lowers_its_load_at_the_speed_of_the_whole_weight, 3 * 2)
{
    const double canopy = i / 3 == 0 ? 1 : 0.01;
    World *world = test_scene("walls=none atmosphere=5 rate=%d "
                              "[box canopy] x=0 y=8 width=8 height=0.2 mass=%g "
                              "[ball load] x=0 y=0 radius=0.3 mass=80 "
                              "[rope] a=canopy b=load x1=-4 y1=8 [rope] a=canopy b=load x1=4 y1=8",
                              rates[i % 3], canopy);
    run_seconds(world, 6);
    assert_within_1_percent(fall_speed(world, "load"),
                            plate_speed(80 + canopy, 5, 8 + 0.6 * 2 / 3));
    assert_near(body_angle(body_named(world, "canopy")), 0, 0.01);
}

/* Its line points along the sum of its weight and the air's force. */
TEST(a_kite_climbs_until_its_line_balances_it)
{
    World *world =
        test_scene("walls=none atmosphere=0.2 breeze=10 drag=0.5 "
                   "[box kite] x=10 y=0 width=4 height=0.002 angle=-30 turns=no mass=0.3 "
                   "[rope] a=kite x2=0 y2=0");
    run_seconds(world, 30);
    const double force = 0.2 / 2 * 5 * 5 * 4;
    assert_within_1_percent(vec_angle(body_named(world, "kite")->position),
                            atan2(force * sqrt(0.75) - 0.3 * G, force / 2));
}

/* About its hinge, ½ ρ (U cos a)² L balances m g sin a. */
TEST(a_hanging_sign_leans_in_the_breeze_and_sleeps_there)
{
    World *world = test_scene(TUNNEL "[box sign] x=0 y=0 width=0.01 height=3 mass=0.45 "
                                     "[hinge] a=sign x=0 y=1.5");
    run_seconds(world, 120);
    assert_within_1_percent(body_angle(body_named(world, "sign")), M_PI / 6);
    ck_assert(body_named(world, "sign")->asleep);
}

/* A wall screens its lower half. */
static World *windmill(double breeze, double mass)
{
    return test_weightless(
        "walls=none atmosphere=0.5 breeze=%g [wall] x1=-5 y1=-12 x2=-5 y2=0 "
        "[polygon rotor] x=0 y=0 mass=%g points='0.01 0.01, 0.01 4, -0.01 4, -0.01 0.01, -4 0.01, "
        "-4 -0.01, -0.01 -0.01, -0.01 -4, 0.01 -4, 0.01 -0.01, 4 -0.01, 4 0.01' [hinge] a=rotor",
        breeze, mass);
}

/* Its upright sail has the torque ½ ρ U² R² / 2, and four rods have the inertia m R² / 3. */
TEST(a_windmill_starts_with_the_torque_of_one_sail)
{
    World *world = windmill(10, 1000);
    world_step(world);
    assert_within_1_percent(body_named(world, "rotor")->spin / world_dt(world),
                            -(0.5 / 2 * 100 * 16 / 2) / (1000 * 16 / 3.0));
}

/* With no load only the breeze sets a speed, so twice the breeze does the same in half the time. */
TEST(a_windmill_turns_in_proportion_to_the_breeze)
{
    World *world = windmill(5, 20);
    run_seconds(world, 40);
    const double turn = -body_angle(body_named(world, "rotor"));
    ck_assert(turn > 4 * M_PI && turn < 5.0 * 40 / 4); /* its tips are slower than the air */
    world = windmill(10, 20);
    run_seconds(world, 20);
    assert_within_1_percent(-body_angle(body_named(world, "rotor")), turn);
}

/* The wing meets the air at the angle a, and the tail, which is tilted by t, at t - a from above.
 * Their moments about the centre of mass balance, and their sum is vertical. */
TEST_EACH(a_glider_trims_itself_and_keeps_to_its_glide_path, 3)
{
    World *world =
        test_scene("walls=none atmosphere=1 rate=%d "
                   "[box wing] x=0 y=0 width=3 height=0.0004 mass=0.2 vx=8 "
                   "[box tail] x=-4 y=0 width=1.5 height=0.0004 angle=-20 mass=0.02 vx=8 "
                   "[box nose] x=1 y=0 width=0.5 height=0.0002 mass=0.18 vx=8 "
                   "[weld] a=tail b=wing [weld] a=nose b=wing",
                   rates[i]);
    const double tilt = M_PI / 9;
    const double centre = (0.18 * 1 - 0.02 * 4) / 0.4;
    const double ratio = sqrt(1.5 * (4 + centre) * cos(tilt) / (3 * centre));
    const double attack = atan(ratio * sin(tilt) / (1 + ratio * cos(tilt)));
    const double wing = 3 * pow(sin(attack), 2);
    const double tail = 1.5 * pow(sin(tilt - attack), 2);
    const double lift = wing * cos(attack) - tail * cos(tilt - attack);
    const double drag = wing * sin(attack) + tail * sin(tilt - attack) + 2 * 0.0004;
    run_seconds(world, 90); /* until its swooping has died down */
    const Vec2 velocity = body_named(world, "wing")->velocity;
    assert_within_1_percent(velocity.x / -velocity.y, lift / drag);
    assert_within_1_percent(vec_length(velocity), plate_speed(0.4, 1, hypot(lift, drag)));
}

TEST(the_lee_arm_of_a_concave_body_is_not_pressed)
{
    World *world = test_weightless(TUNNEL "[polygon cup] mass=1000 "
                                          "points='0 0, 9 0, 9 2, 8 2, 8 1, 1 1, 1 2, 0 2'");
    assert_within_1_percent(force_on(world, "cup").x, 2);
}

TEST(a_pocket_that_faces_the_breeze_is_pressed)
{
    World *world = test_weightless(TUNNEL "[polygon cup] mass=1000 "
                                          "points='0 0, 3 0, 3 4, 0 4, 0 3, 2 3, 2 1, 0 1'");
    assert_within_1_percent(force_on(world, "cup").x, 4);
}

TEST(boxes_in_a_row_have_the_drag_of_one)
{
    World *world =
        test_weightless(TUNNEL "[box a] x=0 y=0 mass=1000 [box b] x=1 y=0 mass=1000 "
                               "[box c] x=2 y=0 mass=1000 [weld] a=a b=b [weld] a=b b=c");
    world_step(world);
    assert_within_1_percent(total_momentum(world).x / world_dt(world), 1);
}

TEST(edges_that_overlap_are_pressed_once)
{
    World *world = test_weightless(TUNNEL "[box a] x=0 y=0 height=4 mass=1000 "
                                          "[box b] x=0 y=2 height=4 mass=1000 [weld] a=a b=b");
    world_step(world);
    assert_within_1_percent(total_momentum(world).x / world_dt(world), 6);
}

TEST(a_wall_shelters_what_is_close_behind_it)
{
    World *world = test_weightless(TUNNEL "[wall] x1=0 y1=-2 x2=0 y2=2 [box near] x=3 y=0.7 "
                                          "mass=1000 [box far] x=14 y=0 mass=1000 "
                                          "[box before] x=-2 y=0 mass=1000");
    assert_within_1_percent(force_on(world, "far").x, 1);
    ck_assert(body_named(world, "near")->velocity.x == 0);
    assert_within_1_percent(body_named(world, "before")->velocity.x,
                            body_named(world, "far")->velocity.x);
}

/* The air that has passed the vane moves as the vane does: up at 1 m/s, half a metre from its pin.
 */
TEST(a_turning_body_does_not_swing_its_wake_round_with_it)
{
    World *world = test_weightless(TUNNEL "[box vane] x=0 y=0 width=1 height=8 driven=yes spin=2 "
                                          "[box leaf] x=7 y=0 width=1 height=0.01 mass=1");
    assert_near(force_on(world, "leaf").y, 0.02 / 2 * 1 * 1, 0.001);
}

TEST(no_breeze_blows_inside_a_ring)
{
    World *world = test_weightless(TUNNEL "[ball] x=0 y=0 radius=4 hole=3.5 fixed=yes "
                                          "[ball pea] x=2 y=1");
    ck_assert(force_on(world, "pea").x == 0);
}

TEST(the_ground_does_not_take_the_air_from_what_falls_towards_it)
{
    World *world = test_scene("walls=none atmosphere=1 [box] x=0 y=-1 width=100 height=2 fixed=yes "
                              "[box plate] x=0 y=5 width=4 height=0.1 mass=0.2");
    run_seconds(world, 4);
    assert_within_1_percent(fall_speed(world, "plate"), plate_speed(0.2, 1, 4));
}

/* A uniform chain hangs straight, at the angle of the sign above. */
TEST_EACH(a_chain_streams_out_as_a_plate_would, 2)
{
    World *world = test_scene(TUNNEL "rate=%d drag=0.5 [ball peg] x=0 y=0 radius=0.01 fixed=yes "
                                     "[ball end] x=0 y=-6 radius=0.01 mass=0.001 "
                                     "[rope] a=end b=peg links=12 mass=0.9 thickness=0.01",
                              rates[i + 1]);
    run_seconds(world, 40);
    const Vec2 end = body_named(world, "end")->position;
    assert_near(atan2f(end.x, -end.y), M_PI / 6, 0.03 * M_PI / 6);
}

TEST(the_part_under_water_feels_no_breeze)
{
    static const char *const scene =
        "width=10 height=10 drop=0.2 atmosphere=0.02 breeze=10 [box post] x=5 y=4 width=1 "
        "height=6 mass=1e6 [liquid] x=5 y=2 width=10 height=4";
    World *world = test_weightless("%s", scene);
    assert_near(force_on(world, "post").x, 3, 0.2);
}

TEST(a_crate_sleeps_until_the_breeze_overcomes_its_friction)
{
    World *world = test_scene("walls=floor atmosphere=0.1 breeze=9 friction=0.5 "
                              "[box crate] x=0 y=0.5 width=3 height=1 mass=1 friction=0.5");
    run_seconds(world, 3);
    ck_assert(body_named(world, "crate")->asleep);
    /* It slides at the speed that leaves 5 N of drag, which takes 10 m/s. */
    world->def.breeze = 12;
    run_seconds(world, 10);
    assert_within_1_percent(body_named(world, "crate")->velocity.x, 2);
}

TEST(denser_air_wakes_a_sleeper)
{
    World *world =
        test_scene("walls=floor atmosphere=0.1 breeze=9 [box crate] y=0.5 width=3 mass=1");
    run_seconds(world, 3);
    ck_assert(body_named(world, "crate")->asleep);
    world->def.atmosphere = 0.5F;
    run_seconds(world, 1);
    ck_assert(body_named(world, "crate")->velocity.x > 1);
}

TEST_EACH(a_sleeper_wakes_when_its_shelter_goes, 2)
{
    World *world = test_scene(
        "walls=none atmosphere=0.5 breeze=9 [wall] x1=3 y1=0 x2=900 y2=0 "
        "[box crate] x=5 y=0.5 width=3 "
        "mass=1 [box screen] x=0 y=1 height=4 %s",
        i == 0 ? "fixed=yes life=8"
               : "mass=100 [slider] a=screen heading=90 speed=0.2 when=go [timer go] after=6");
    run_seconds(world, 4);
    ck_assert(body_named(world, "crate")->asleep);
    run_seconds(world, 20);
    ck_assert(body_named(world, "crate")->position.x > 10);
}

TEST(a_stack_sleeps_in_a_breeze_that_it_withstands)
{
    World *world = test_scene("atmosphere=0.05 breeze=5 [stack] shape=pyramid rows=5");
    run_seconds(world, 6);
    ck_assert_int_eq(world->bodies.awake_count, 0);
}

TEST_EACH(still_air_feeds_no_tangle_of_light_and_heavy_things, 3)
{
    World *world = test_scene(
        "atmosphere=3 rate=%d [box sheet] x=20 y=15 width=6 height=0.1 angle=70 mass=0.001 "
        "[ball weight] x=17 y=17 mass=30 vx=25 [rope] a=sheet b=weight x1=21 y1=17.8 length=7 "
        "[crowd] count=20 density=0.01 speed=20 height=8 y=5",
        rates[i]);
    double energy = total_energy(world);
    const double slack = 0.001 * energy;
    while (world_time(world) < 6) {
        world_step(world);
        require(total_energy(world) < energy + slack);
        energy = total_energy(world);
    }
    assert_all_inside(world);
}

TEST(a_fire_lifts_a_sleeper_far_above_it)
{
    World *world = test_scene("atmosphere=0.5 [flame] lift=0 [fire] x=10 y=0 width=8 when=lit "
                              "[timer lit] after=3 [box flap] x=10 y=15 width=4 height=0.1 "
                              "mass=0.05 [hinge] a=flap x=8 y=15 min=0 max=40");
    run_seconds(world, 2.9);
    ck_assert(body_named(world, "flap")->asleep);
    run_seconds(world, 2);
    ck_assert(body_angle(body_named(world, "flap")) > 0.5);
}

TEST_EACH(a_sail_gathers_way_alike_at_any_size, 2)
{
    const double k = i == 0 ? 0.01 : 100;
    World *world = test_scene("walls=none atmosphere=0.5 breeze=%g [box sail] x=0 y=0 width=%g "
                              "height=%g mass=%g [slider] a=sail",
                              10 * sqrt(k), 0.1 * k, 4 * k, k * k);
    run_seconds(world, sqrt(k));
    assert_within_1_percent((double)body_named(world, "sail")->velocity.x / sqrt(k),
                            10 - 1 / (0.1 + 1));
}

TEST(the_faintest_breeze_keeps_a_free_body_awake)
{
    World *world = test_weightless("walls=none atmosphere=1 breeze=0.05 [box raft] mass=1");
    run_seconds(world, 20);
    assert_within_1_percent(body_named(world, "raft")->velocity.x, 0.05 - 1 / (20 + 0.5 * 20));
}

TEST(a_plate_rises_above_a_fire_and_sinks_beside_it)
{
    World *world = test_scene("atmosphere=0.5 [fire] x=10 y=0 width=8 [flame] lift=0 "
                              "[box over] x=10 y=8 width=2 height=0.1 mass=0.05 turns=no "
                              "[box beside] x=32 y=8 width=2 height=0.1 mass=0.05 turns=no");
    run_seconds(world, 4);
    ck_assert(body_named(world, "over")->position.y > 10);
    assert_within_1_percent(fall_speed(world, "beside"), plate_speed(0.05, 0.5, 2));
}

TEST(flame_and_smoke_lean_with_the_breeze)
{
    World *world = test_scene("atmosphere=0.1 breeze=-6 [fire] x=30 y=0 width=4");
    const Particle smoke = {.position = {30, 10}, .lifetime = 9, .kind = PARTICLE_SMOKE};
    particles_add(&world->particles, &smoke);
    run_seconds(world, 5);
    assert_within_1_percent(world->particles.items[0].velocity.x, -6);
    assert_within_1_percent(world->fire.lean * world->fire.size.y, -6);
}

TEST(a_breeze_needs_an_atmosphere)
{
    World *world = test_weightless("breeze=10 [box crate] [fire]");
    run_seconds(world, 1);
    ck_assert(body_named(world, "crate")->velocity.x == 0 && world->fire.lean == 0);
}

TEST(a_copy_goes_on_as_the_original_does)
{
    World *world = test_scene("atmosphere=2 breeze=6 [stack] rows=4 columns=3 density=0.05 "
                              "[liquid] x=36 width=8 height=2 y=1 [fire] x=26 width=3");
    run_seconds(world, 1);
    World copy = {0};
    world_copy(&copy, world);
    copy.execution.threads = 3;
    run_seconds(world, 1);
    run_seconds(&copy, 1);
    assert_same_state(world, &copy);
    world_free(&copy);
}
