/* Joints and attraction, against closed forms. Gravity is 10. */
#include "support/worlds.h"

static float height_of(const Body *body)
{
    return body->position.y;
}

static float angle_of(const Body *body)
{
    return body->angle;
}

/* The mean time between upward crossings of a level, by body 0. */
static double period_of(World *world, float (*measure)(const Body *), float level, int32_t periods)
{
    double first = 0;
    for (int32_t crossings = 0; world_time(world) < 1000;) {
        const float before = measure(world_body(world, 0)) - level;
        world_step(world);
        const float after = measure(world_body(world, 0)) - level;
        if (before < 0 && after >= 0) {
            const double time =
                world_time(world) - (double)(after / (after - before) * world_dt(world));
            if (crossings == 0) {
                first = time;
            }
            if (crossings++ == periods) {
                return (time - first) / periods;
            }
        }
    }
    return 0;
}

TEST_EACH(a_hinged_plank_swings_with_its_period, 3)
{
    const double d = 0.5 + 1.25 * i;
    World *world = test_scene("[box plank] width=0.4 height=6 spin=0.05 vx=%g [hinge] a=plank y=%g",
                              0.05 * d, 10 + d);
    assert_within_1_percent(period_of(world, angle_of, 0, 5),
                            2 * M_PI * sqrt(((0.16 + 36) / 12 + d * d) / (10 * d)));
}

/* The pin is up to ten million of its radii away. */
TEST_EACH(a_tiny_ball_on_a_far_hinge_swings_as_a_point_does, 4)
{
    World *world =
        test_scene("[ball bob] radius=%g vx=0.2 spin=0.025 [hinge] a=bob y=18", pow(10, -3 - i));
    assert_within_1_percent(period_of(world, angle_of, 0, 3), 2 * M_PI * sqrt(8.0 / 10));
}

TEST(a_spring_stretches_by_its_load)
{
    World *world = test_scene("[ball bob] mass=3 [spring] a=bob y2=15 stiffness=20 damping=10");
    run_seconds(world, 15);
    assert_within_1_percent(10 - world_body(world, 0)->position.y, 3.0 * 10 / 20);
}

TEST_EACH(an_undamped_spring_has_its_period_and_keeps_its_swing, 3)
{
    const double stiffness = 20 * pow(10, i);
    World *world = test_scene("[ball bob] mass=2 [spring] a=bob y2=15 stiffness=%g", stiffness);
    const double stretch = 2 * 10 / stiffness;
    const double period = 2 * M_PI * sqrt(2 / stiffness);
    assert_within_1_percent(period_of(world, height_of, (float)(10 - stretch), 20), period);
    const Body *bob = world_body(world, 0);
    const double amplitude = hypot((double)bob->position.y - (10 - stretch),
                                   (double)bob->velocity.y * period / (2 * M_PI));
    assert_near(amplitude / stretch, 1, 0.05);
}

TEST_EACH(however_stiff_a_spring_never_gains_energy, 12)
{
    World *world = test_scene("walls=none [box bob] x=0 y=0 vx=3 vy=4 "
                              "[spring] a=bob x1=0.5 y1=0.3 x2=2 y2=3 stiffness=%g",
                              pow(10, i + 1));
    const Energy start = world_energy(world);
    for (int32_t step = 0; step < 600; step++) {
        world_step(world);
        require(total_energy(world) < start.potential + 1.01 * start.kinetic);
    }
}

TEST_EACH(a_seesaw_balances_when_the_moments_are_equal, 3)
{
    World *world = test_scene("[box plank] y=5 width=14 height=0.4 [hinge] a=plank "
                              "[box] x=14 y=5.7 mass=%g [box] x=22 y=5.7 mass=30",
                              10 + 0.1 * (i - 1));
    run_seconds(world, 2);
    const float angle = world_body(world, 0)->angle;
    /* 1% more makes 6 N m, on 570 kg m^2. */
    ck_assert(i == 1 ? fabsf(angle) < 0.002F : angle * (float)(i - 1) > 0.015F);
}

/* The load needs 5 kg * 10 m/s^2 * 4 m. */
TEST_EACH(a_motor_lifts_a_load_if_its_torque_is_enough, 2)
{
    World *world =
        test_scene("[box arm] x=24 y=0.5 mass=5 [hinge] a=arm x=20 y=0.5 spin=0.5 torque=%g",
                   200 * (i == 0 ? 0.99 : 1.01));
    run_seconds(world, 5);
    ck_assert(i == 0 ? fabsf(world_body(world, 0)->angle) < 1e-3F
                     : world_body(world, 0)->angle > 0.2F);
}

TEST(a_motor_keeps_its_speed_and_stops_at_a_limit)
{
    World *world = test_scene("[box arm] width=6 [hinge] a=arm x=17 spin=1 max=90");
    run_seconds(world, 1);
    assert_within_1_percent(world_body(world, 0)->spin, 1);
    run_seconds(world, 2);
    assert_within_1_percent(world_body(world, 0)->angle, M_PI / 2);
}

TEST(a_key_turns_a_flipper_to_its_target_and_back)
{
    World *world = test_scene("[box arm] width=4 [hinge] a=arm x=18 target=40 keys=space");
    world_set_control(world, CONTROL_SPACE, 1);
    run_seconds(world, 2);
    assert_within_1_percent(world_body(world, 0)->angle, 40 * DEGREE);
    world_set_control(world, CONTROL_SPACE, 0);
    run_seconds(world, 2);
    assert_near(world_body(world, 0)->angle, 0, 0.005);
}

TEST(a_slider_is_a_frictionless_slope_with_an_end)
{
    World *world = test_scene("[box cart] spin=3 [slider] a=cart heading=30 min=-6");
    run_seconds(world, 1);
    assert_within_1_percent(vec_length(world_body(world, 0)->velocity), 10 * 0.5);
    run_seconds(world, 3);
    assert_within_1_percent(10 - world_body(world, 0)->position.y, 6 * 0.5);
    assert_near(world_body(world, 0)->angle, 0, 1e-3);
}

TEST(a_car_sinks_on_its_springs_and_drives_at_the_speed_of_its_rims)
{
    World *world = test_scene(
        "walls=floor [box car] x=0 y=2 width=5 mass=20 [ball rear] x=-2 y=0.8 radius=0.8 "
        "friction=1 "
        "[ball front] x=2 y=0.8 radius=0.8 friction=1 [wheel] a=front b=car stiffness=500 "
        "[wheel] a=rear b=car stiffness=500 keys=left-right spin=-5 torque=50");
    run_seconds(world, 5);
    assert_within_1_percent(2 - world_body(world, 0)->position.y, 20.0 * 10 / 2 / 500);
    world_set_control(world, CONTROL_LEFT_RIGHT, 1);
    run_seconds(world, 10);
    assert_within_1_percent(world_body(world, 0)->velocity.x, 5 * 0.8);
}

static const char *const pinned_to_fixtures[] = {
    "[ball swing] x=8 y=14 mass=70 [rope] a=swing x2=20 y2=18 links=11 mass=9 [box] y=18.5 width=9 "
    "fixed=yes",
    "[box swing] x=23 y=15 width=10 [hinge] a=swing x=20 [polygon] y=15 points='0 0, 1 2, -1 2' "
    "fixed=yes",
};

TEST_EACH(a_pin_through_a_fixed_body_does_not_fight_it, COUNT_OF(pinned_to_fixtures))
{
    World *world = test_scene("%s", pinned_to_fixtures[i]);
    const double start = total_energy(world);
    run_seconds(world, 1);
    assert_within_1_percent(total_energy(world), start);
    ck_assert(world_energy(world).kinetic > 0.05 * start);
}

TEST(a_rope_is_slack_until_it_is_taut)
{
    World *world = test_scene("[ball bob] [rope] a=bob y2=12 length=8");
    run_seconds(world, 1);
    assert_within_1_percent(world_body(world, 0)->velocity.y, -10);
    run_seconds(world, 3);
    assert_within_1_percent(world_body(world, 0)->position.y, 4);
}

TEST(a_double_pendulum_never_gains_energy_and_keeps_90_percent_for_a_minute)
{
    World *world = test_scene("[ball upper] x=24 [ball lower] x=24 y=14 [rod] a=upper x2=20 y2=10 "
                              "[rod] a=lower b=upper");
    const double hanging = (double)world_body(world, 0)->mass * 10 * (6 + 2);
    const double start = total_energy(world) - hanging;
    for (int32_t step = 0; step < 3600; step++) {
        world_step(world);
        require(total_energy(world) - hanging < 1.001 * start);
    }
    ck_assert_double_gt(total_energy(world) - hanging, 0.9 * start);
}

/* y = a cosh(x / a), with a = 8 over a span of 24. */
TEST(a_chain_hangs_as_a_catenary)
{
    World *world = test_scene("drag=1 [ball post] x=8 y=18 radius=0.01 fixed=yes "
                              "[rope] a=post x2=32 y2=18 links=40 length=%g",
                              16 * sinh(1.5));
    run_seconds(world, 25);
    for (BodyId id = 1; id <= 40; id++) {
        const Vec2 at = world_body(world, id)->position;
        assert_near(18 - at.y, 8 * (cosh(1.5) - cosh(((double)at.x - 20) / 8)),
                    0.01 * 8 * (cosh(1.5) - 1));
    }
}

TEST(a_chain_with_an_end_100_times_a_link_stretches_under_2_percent)
{
    World *world = test_scene("[ball end] x=32 y=18 mass=100 "
                              "[rope] a=end x2=20 y2=18 links=20 mass=20");
    for (int32_t step = 0; step < 600; step++) {
        world_step(world);
        require(vec_distance(world_body(world, 0)->position, vec(20, 18)) < 12 * 1.02F);
    }
}

TEST(a_beam_of_ten_welded_boxes_droops_under_2_percent)
{
    World *world = test_room(10);
    for (BodyId id = 0; id < 10; id++) {
        const Vec2 seam = {10 + (float)id, 10};
        add(world, body_box(vec(seam.x + 0.5F, 10), 1, 0.5F));
        const Joint weld =
            joint_between(&world->bodies, JOINT_WELD, id, seam, id > 0 ? id - 1 : NO_BODY, seam);
        world_add_joint(world, &weld);
    }
    run_seconds(world, 10);
    assert_near(world_body(world, 9)->position.y, 10, 0.02 * 10);
}

static const char *const holders[] = {"[hinge]",
                                      "[weld]",
                                      "[slider]",
                                      "[wheel] heading=0",
                                      "[rod] y2=15",
                                      "[rope] y2=15",
                                      "[rope] y2=15 links=5 mass=5",
                                      "[spring] y2=15 stiffness=1e4 damping=5000"};

TEST_EACH(a_joint_holds_90_percent_of_its_strength_and_not_110, 2 * COUNT_OF(holders))
{
    World *world = test_scene("[box load] mass=%d %s a=load breaks=1000", i % 2 == 0 ? 90 : 110,
                              holders[i / 2]);
    run_seconds(world, 4);
    ck_assert_int_eq(world_body(world, 0)->position.y > 9, i % 2 == 0);
}

TEST_EACH(a_fast_ball_on_a_short_rod_does_not_speed_up, 3)
{
    World *world =
        test_scene("rate=%d [ball] radius=0.01 x=20.1 vy=20 pivot_x=20 pivot_y=10", 30 << 2 * i);
    world->def.gravity = 0;
    for (int32_t step = 0; step < 600; step++) {
        world_step(world);
        require(vec_length(world_body(world, 0)->velocity) < 20.02F);
        require(fabsf(vec_distance(world_body(world, 0)->position, vec(20, 10)) - 0.1F) < 0.002F);
    }
}

TEST(a_circular_orbit_keeps_its_radius_over_100_turns)
{
    World *world =
        test_scene("[ball] x=25 radius=0.2 vy=%g [ball] pull=500 fixed=yes", sqrt(500.0 / 5));
    world->def.gravity = 0;
    while (world_time(world) < 100 * 2 * M_PI * 5 / 10) {
        world_step(world);
        require(fabsf(vec_distance(world_body(world, 0)->position, vec(20, 10)) - 5) < 0.05F);
    }
    assert_within_1_percent(vec_length(world_body(world, 0)->velocity), 10);
}

/* From its far end r, with speed v: 1 / a = 2 / r - v^2 / pull. */
TEST_EACH(an_ellipse_obeys_keplers_third_law, 3)
{
    const double speed = 3 + 1.5 * i;
    World *world =
        test_scene("[ball] x=29 radius=0.1 vy=%g [ball] radius=0.1 pull=500 fixed=yes", speed);
    world->def.gravity = 0;
    const double axis = 1 / (2.0 / 9 - speed * speed / 500);
    assert_within_1_percent(period_of(world, height_of, 10, 5),
                            2 * M_PI * sqrt(pow(axis, 3) / 500));
}

TEST(a_net_hangs_and_a_jelly_keeps_its_shape)
{
    World *world = test_scene("[jelly] x=8 y=8 [net] x=30 y=12");
    run_seconds(world, 10);
    float top = 0;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        if (body->position.x < 20) {
            top = max_float(top, body->position.y + body->radius);
        }
        require(body->position.x < 20 || body->position.y > 8.9F);
    }
    ck_assert(top > 4 && top < 5);
}
