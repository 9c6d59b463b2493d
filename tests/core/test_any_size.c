/* A world whose lengths are k times as large, its speeds and times √k times, and its masses k²
 * times, does the same thing. None of these worlds sets its `rate`. */
#include "support/worlds.h"

static const double scales[] = {0.01, 0.1, 1, 10, 100};
enum { SCALES = COUNT_OF(scales) };

/* Each thing has a lane of its own, so that no chaos hides a difference. */
static World *random_world(uint64_t seed, double k)
{
    Random random = {seed};
    double r[12];
    for (int32_t i = 0; i < COUNT_OF(r); i++) {
        r[i] = (double)random_float(&random, 0, 1);
    }
    const double speed = sqrt(k);
    return test_scene("width=%g height=%g "
                      "[ball] x=%g y=%g radius=%g bounce=%g "
                      "[box] x=%g y=%g width=%g height=%g vx=%g friction=%g "
                      "[ball] x=%g y=%g radius=%g vx=%g friction=0 bounce=%g "
                      "[ball] x=%g y=%g radius=%g friction=0 bounce=0 "
                      "[box arm] x=%g y=%g width=%g height=%g [hinge] a=arm x=%g y=%g "
                      "[ball bob] x=%g y=%g radius=%g [spring] a=bob y2=%g stiffness=%g damping=%g",
                      80 * k, 20 * k, 2 * k, (2 + 4 * r[0]) * k, (0.3 + r[1]) * k, 0.2 + 0.5 * r[2],
                      6 * k, 0.25 * k, (1 + r[3]) * k, 0.5 * k, (2 + 3 * r[4]) * speed, 0.2 + r[5],
                      30 * k, 0.5 * k, 0.5 * k, (0.2 + r[6]) * speed, 0.3 + 0.7 * r[7], 31.2 * k,
                      0.5 * k, 0.5 * k, 50 * k, 10 * k, 4 * k, (0.3 + r[8]) * k, (48 + r[9]) * k,
                      10 * k, 60 * k, 10 * k, 0.5 * k, 15 * k, (10 + 90 * r[10]) * k,
                      r[11] * k * speed);
}

TEST_PARTLY_LONG(a_random_world_does_the_same_at_any_scale, 60, i >= 12)
{
    enum { USUAL_STEPS = 240, BODIES = 6 };
    Random random = {(uint64_t)i};
    const int32_t steps = i < 2 ? USUAL_STEPS * (i == 0 ? 1 : 100) / 10
                                : round_int(USUAL_STEPS * powf(10, random_float(&random, -1, 1)));
    const float k = square((float)steps / USUAL_STEPS);
    Body usual[BODIES];
    World *world = random_world((uint64_t)i, 1);
    run_steps(world, USUAL_STEPS);
    for (BodyId id = 0; id < BODIES; id++) {
        usual[id] = *world_body(world, id);
    }
    world = random_world((uint64_t)i, (double)k);
    run_steps(world, steps);
    for (BodyId id = 0; id < BODIES; id++) {
        const Body *body = world_body(world, id);
        assert_near(body->position.x / k, usual[id].position.x, 0.03);
        assert_near(body->position.y / k, usual[id].position.y, 0.03);
        assert_near(body->angle, usual[id].angle, 0.03);
    }
    ck_assert(world_body(world, 1)->asleep || world_body(world, 1)->stillness >= 1);
}

/* As a share of a diameter, over the pairs that overlap. */
static double mean_overlap(const World *world)
{
    double sum = 0;
    int32_t count = 0;
    FOR_EACH_BODY (a, &world->bodies) {
        for (BodyId b = 0; b < a; b++) {
            const float distance =
                vec_distance(world_body(world, a)->position, world_body(world, b)->position);
            const float share = 1 - distance / (2 * world_body(world, a)->radius);
            sum += (double)max_float(share, 0);
            count += share > 0;
        }
    }
    return sum / max_int(count, 1);
}

/* At the first scale, these are marbles of 10 mm. With no rolling resistance, one could roll on in
 * a gap for ever. */
TEST_PARTLY_LONG(a_heap_overlaps_little_and_sleeps, SCALES, i > 2)
{
    const double k = scales[i];
    World *world = test_scene("rolling=0.01 width=%g height=%g [crowd] count=200 radius=%g", 10 * k,
                              37.5 * k, k / 2);
    run_seconds(world, 30 * sqrt(k));
    ck_assert_double_lt(mean_overlap(world), 0.01);
    ck_assert_int_eq(world->bodies.awake_count, 0);
}

TEST(marbles_on_a_large_stage_do_not_pass_into_each_other)
{
    World *world = test_scene("[wall] x1=20 y1=0 x2=20 y2=1 thickness=0 "
                              "[wall] x1=20.16 y1=0 x2=20.16 y2=1 thickness=0 "
                              "[crowd] x=20.08 y=0.3 width=0.16 height=0.6 count=200 radius=0.008");
    run_seconds(world, 3);
    ck_assert_double_lt(mean_overlap(world), 0.02);
}

TEST_EACH(slow_gliders_trade_speeds, 4)
{
    const double speed = 0.2 / pow(2.5, i);
    World *world =
        test_scene("width=2 height=1 friction=0 "
                   "[box a] x=0.5 y=0.025 width=0.1 height=0.05 vx=%g bounce=1 friction=0 "
                   "[box b] x=0.61 y=0.025 width=0.1 height=0.05 bounce=1 friction=0",
                   speed);
    run_seconds(world, 2);
    assert_near(body_named(world, "a")->velocity.x, 0, 0.01 * speed);
    assert_within_1_percent(body_named(world, "b")->velocity.x, speed);
}

/* From height h, a ball with restitution e rises to e^2 h. */
TEST_EACH(a_ball_bounces_from_a_tenth_of_its_radius, SCALES)
{
    const double k = scales[i];
    World *world = test_scene("walls=floor [ball] y=%g radius=%g bounce=0.9", 1.1 * k, k);
    const double start = total_energy(world);
    const double resting = start / 1.1;
    run_seconds(world, 0.25 * sqrt(k) + 0.01);
    assert_near((total_energy(world) - resting) / (start - resting), 0.81, 0.05);
}

TEST_EACH(an_undamped_spring_keeps_its_amplitude, 6)
{
    const double frequency = (const double[]){30, 100, 300, 1000, 300, 1000}[i];
    const char *company = i < 4 ? "" : "[crowd] count=100 y=3 height=4";
    World *world = test_weightless("[ball a] x=20.05 y=10 mass=0.1 "
                                   "[spring] a=a x2=15 y2=10 length=5 stiffness=%g %s",
                                   0.1 * frequency * frequency, company);
    run_seconds(world, 20 * 2 * M_PI / frequency + 0.02);
    const Body *ball = body_named(world, "a");
    assert_near(hypot((double)ball->position.x - 20, (double)ball->velocity.x / frequency), 0.05,
                0.05 * 0.05);
}

static const char *const slow_movers[] = {
    "[ball m] x=20.01 y=10 ay=10 mass=1 [spring] a=m x2=15 y2=10 length=5 stiffness=10",
    "walls=none [ball m] x=20.01 y=10 [rod] a=m x2=20 y2=110",
    "[ball m] y=10 radius=2 mass=100 [hinge] a=m spin=0.0001",
    "[box m] y=10 mass=100 ax=0.00001 [slider] a=m",
    "tilt=0.0001 [ball] y=0.5 bounce=0",
};

TEST_EACH(what_is_pulled_out_of_rest_does_not_sleep, COUNT_OF(slow_movers))
{
    World *world = test_scene("%s", slow_movers[i]);
    for (int32_t step = 0; step < 1800; step++) {
        world_step(world);
        require(world->bodies.awake_count == 1);
    }
}

/* The wheel's inertia is 200 kg m^2. */
TEST(weak_motors_gain_speed_by_newtons_law)
{
    World *world = test_scene("[ball w] x=10 y=10 radius=2 mass=100 [hinge] a=w spin=5 torque=0.2 "
                              "[box b] x=30 y=10 mass=100 [slider] a=b speed=5 force=0.1");
    run_seconds(world, 30);
    assert_within_1_percent(body_named(world, "w")->spin, 0.03);
    assert_within_1_percent(body_named(world, "b")->velocity.x, 0.03);
}

TEST(the_highest_speeds_in_a_file_are_honoured)
{
    World *world = test_weightless("walls=none [box] vx=1e6 vy=-20000 spin=1e6");
    run_steps(world, 3);
    assert_within_1_percent(world_body(world, 0)->velocity.x, 1e6);
    assert_within_1_percent(world_body(world, 0)->velocity.y, -20000);
    assert_within_1_percent(world_body(world, 0)->spin, 1e6);
    ck_assert(!world_was_beyond_limits(world));
}

/* The ball is within the blade's circle. A blade of far greater inertia throws it off at twice the
 * speed of the point that hits it, which is 1.8 m from the axle. */
TEST_EACH(a_fast_blade_hits_what_is_in_its_way, 6)
{
    const double spin = 30 * pow(10, i % 3);
    const char *company = i < 3 ? "" : "[crowd] count=1200 x=200 width=80 height=80 radius=0.1";
    World *world = test_weightless("walls=none [ball b] x=20 y=11.8 radius=0.05 bounce=1 "
                                   "[box] x=20 y=10 width=4 height=0.05 mass=1000 spin=%g %s",
                                   spin, company);
    run_steps(world, 5);
    assert_near(vec_length(body_named(world, "b")->velocity), 2 * 1.8 * spin, 0.1 * 3.6 * spin);
}

TEST_EACH(a_ball_that_is_whirled_on_a_rod_keeps_its_speed, 3)
{
    const double speed = 50 * pow(10, i);
    World *world = test_weightless("[ball b] x=22 y=10 vy=%g [rod] a=b x2=20 y2=10", speed);
    run_seconds(world, 0.25);
    assert_within_1_percent(vec_length(world_body(world, 0)->velocity), speed);
    assert_within_1_percent(vec_distance(world_body(world, 0)->position, vec(20, 10)), 2);
}

/* Each hit passes the motion on by one diameter at once. */
TEST(a_blow_passes_along_spaced_balls_without_losing_time)
{
    World *world = test_space();
    for (int32_t k = 0; k < 5; k++) {
        add(world, elastic_ball(vec(3 * (float)k, 0), vec(k == 0 ? 200 : 0, 0)));
    }
    run_steps(world, 6);
    assert_within_1_percent(world_body(world, 4)->position.x, 200 * 0.1 + 4);
}
