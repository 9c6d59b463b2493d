#include "bench/quality.h"
#include "support/worlds.h"

/* 60 balls asleep on a shelf, which is body 0. */
static World *sleeping_pile(float bounce)
{
    World *world = test_room(9.81F);
    world->def.width = 8.3F;
    add(world, body_wall(vec(0, 5), vec(9, 5)));
    Body ball = body_ball(vec(4.15F, 12.5F), 0.5F);
    ball.bounce = bounce;
    crowd_add(world, &(Crowd){ball, 60, 8.3F, 14, 2});
    /* Nothing slows a ball that rolls across a gap at the bottom, so that can take minutes. */
    for (int32_t step = 0; step < 20000 && world->bodies.awake_count > 0; step++) {
        world_step(world);
    }
    ck_assert_int_eq(world->bodies.awake_count, 0);
    return world;
}

TEST_EACH(a_pile_comes_to_rest_and_sleeps, 3)
{
    World *world = sleeping_pile(0.4F * (float)i);
    ck_assert(world_is_still(world));
    ck_assert(quality_of(world).worst_overlap < 0.02);
}

TEST(a_pile_that_may_not_sleep_does_not_jitter)
{
    World *world = sleeping_pile(0.5F);
    world->def.sleep = false;
    const Vec2 before = world_body(world, 30)->position;
    for (int32_t step = 0; step < 300; step++) {
        world_step(world);
        require(world->bodies.awake_count == 60 && world_energy(world).kinetic < 1e-2);
    }
    assert_near(vec_distance(world_body(world, 30)->position, before), 0, 0.01);
}

TEST(removing_its_support_wakes_a_pile)
{
    World *world = sleeping_pile(0);
    const double before = world_energy(world).potential;
    world_remove(world, 0);
    run_steps(world, 120);
    ck_assert(world_energy(world).potential < 0.6 * before);
}

TEST(a_tilt_wakes_a_pile)
{
    World *world = sleeping_pile(0);
    world->def.tilt = 8;
    world_step(world);
    ck_assert_int_eq(world->bodies.awake_count, 60);
}

TEST(a_hit_wakes_a_sleeper_in_time_to_answer_it)
{
    World *world = test_room(9.81F);
    add(world, elastic_ball(vec(20, 0.5F), vec(0, 0)));
    add(world, elastic_ball(vec(35, 0.5F), vec(0, 0)));
    run_steps(world, 60);
    ck_assert_int_eq(world->bodies.awake_count, 0);
    add(world, elastic_ball(vec(15, 0.5F), vec(8, 0)));
    run_steps(world, 45);
    assert_within_1_percent(world_body(world, 0)->velocity.x, 8);
    ck_assert(world_body(world, 1)->asleep);
}

/* Waking makes the search for pairs begin again, and its first attempt must leave no trace. */
TEST(bounces_elsewhere_are_exact_in_the_step_that_wakes_a_sleeper)
{
    World *world = test_space();
    const BodyId sleeper = add(world, elastic_ball(vec(0, 0), vec(0, 0)));
    run_steps(world, 60);
    ck_assert(world_body(world, sleeper)->asleep);
    add(world, elastic_ball(vec(-5.25F, 0), vec(30, 0)));
    BodyId awake = NO_BODY;
    for (int32_t row = 1; row <= 8; row++) {
        add(world, elastic_ball(vec(-5.25F, -3 * (float)row), vec(30, 0)));
        awake = add(world, elastic_ball(vec(0, -3 * (float)row), vec(0.01F, 0)));
    }
    run_steps(world, 20);
    assert_near(world_body(world, sleeper)->velocity.x, 30, 1e-3);
    assert_near(world_body(world, awake)->velocity.x, 30, 1e-3);
}

TEST(a_slow_drift_is_no_sleep)
{
    World *world = test_space();
    add(world, elastic_ball(vec(0, 0), vec(0.005F, 0)));
    run_steps(world, 600);
    assert_within_1_percent(world_body(world, 0)->position.x, 0.05);
}

TEST(a_stack_of_20_boxes_stands)
{
    World *world = test_room(9.81F);
    world->def.height = 30;
    for (int32_t k = 0; k < 20; k++) {
        add(world, body_upright_box(vec(20 + 0.1F * (float)(k % 3), 0.5F + (float)k), 1, 1));
    }
    run_steps(world, 600);
    assert_near(world_body(world, 19)->position.x, 20.1, 0.001);
    assert_near(world_body(world, 19)->position.y, 19.5, 0.1);
    ck_assert_int_eq(world->bodies.awake_count, 0);
}

TEST_EACH(a_ball_100_times_heavier_rests_on_a_light_one, 2)
{
    World *world = test_room(9.81F);
    for (int32_t k = 0; k < 2; k++) {
        Body ball = body_ball(vec(20, 0.5F + (float)k), 0.5F);
        ball.mass = k == 0 ? 1 : 100;
        ball.bounce = 0.5F * (float)i;
        add(world, ball);
    }
    run_steps(world, 600);
    assert_near(world_body(world, 1)->position.y, 1.5, 0.025);
    ck_assert_int_eq(world->bodies.awake_count, 0);
}

TEST(a_heavy_ball_that_lands_on_a_light_one_without_bounce_stays_down)
{
    World *world = test_room(9.81F);
    for (int32_t k = 0; k < 2; k++) {
        Body ball = body_ball(vec(20, 0.5F + 3 * (float)k), 0.5F);
        ball.mass = k == 0 ? 1 : 100;
        ball.bounce = 0;
        add(world, ball);
    }
    run_steps(world, 40); /* it falls for sqrt(2 * 2 / g), which is 38 steps */
    for (int32_t step = 0; step < 200; step++) {
        world_step(world);
        require(world_body(world, 1)->position.y < 1.55F);
    }
}

TEST_EACH(a_ball_rolls_down_a_slope_at_two_thirds_g_sin_a, 3)
{
    const float angle = 10 * (float)(i + 1) * DEGREE;
    const Vec2 downhill = vec_polar(1, -angle);
    World *world = test_space();
    world->def.gravity = 9.81F;
    add(world, body_ball(vec_scale(vec_left(downhill), 0.5F), 0.5F));
    add(world, body_wall(vec_scale(downhill, -1), vec_scale(downhill, 50)));
    run_steps(world, 120);
    const float speed = 2.0F / 3 * 9.81F * sinf(angle) * 2;
    assert_within_1_percent(vec_length(world_body(world, 0)->velocity), speed);
    assert_within_1_percent(world_body(world, 0)->spin, -speed / 0.5F);
}

TEST(a_box_slides_to_a_halt_by_the_geometric_mean_of_frictions)
{
    World *world = test_room(10);
    world->def.friction = 0.8F;
    Body box = body_upright_box(vec(5, 0.5F), 1, 1);
    box.friction = 0.2F;
    box.velocity.x = 8;
    add(world, box);
    run_steps(world, 200);
    assert_within_1_percent(world_body(world, 0)->position.x - 5, 8 * 8 / (2 * 0.4 * 10));
}

/* A ball or a box, over walls or boxes, slowly or fast. */
TEST_EACH(a_seam_between_two_floors_makes_no_hop, 8)
{
    World *world = test_room(9.81F);
    const float speed = i < 4 ? 1.3F : 9;
    Body mover = i % 2 == 0 ? body_ball(vec(2, 5.5F), 0.5F) : body_upright_box(vec(2, 5.5F), 1, 1);
    mover.velocity.x = speed;
    mover.friction = 0;
    add(world, mover);
    for (int32_t k = 0; k < 20; k++) {
        const float left = 2 * (float)k;
        Body floor = i / 2 % 2 == 0 ? body_wall(vec(left, 5), vec(left + 2, 5))
                                    : body_upright_box(vec(left + 1, 4), 2, 2);
        floor.fixed = true;
        add(world, floor);
    }
    for (int32_t step = 0; step < 200; step++) {
        world_step(world);
        require(fabsf(world_body(world, 0)->position.y - 5.5F) < 2e-4F);
    }
    assert_near(world_body(world, 0)->velocity.x, speed, 1e-3);
}

TEST_EACH(balls_on_one_spot_spread_out, 2)
{
    World *world = test_room(9.81F * (float)i);
    for (int32_t k = 0; k < 40; k++) {
        add(world, body_ball(vec(20, 10), 0.5F));
    }
    run_steps(world, 900);
    assert_all_inside(world);
    ck_assert(quality_of(world).worst_overlap < 0.1);
}

TEST(thousands_on_one_spot_do_not_hang)
{
    World *world = test_room(9.81F);
    for (int32_t k = 0; k < 20000; k++) {
        add(world, body_ball(vec(20, 10), 0.05F));
    }
    run_steps(world, 3);
    assert_all_inside(world);
}

TEST(a_ball_born_inside_a_box_comes_out)
{
    World *world = test_room(9.81F);
    Body box = body_upright_box(vec(20, 10), 6, 4);
    box.fixed = true;
    add(world, body_ball(vec(20, 10), 0.5F));
    add(world, box);
    run_steps(world, 240);
    assert_all_inside(world);
    ck_assert(fabsf(world_body(world, 0)->position.y - 10) > 2.49F);
}

TEST_EACH(more_balls_than_fit_and_a_shrinking_world_keep_all_inside, 3)
{
    World *world = test_room(9.81F);
    Body ball = body_ball(vec(20, 10), 1);
    ball.bounce = (float)i / 2;
    crowd_add(world, &(Crowd){ball, 150, 40, 20, 5});
    for (int32_t step = 0; step < 150; step++) {
        world->def.width = max_float(world->def.width - 0.3F, 1);
        world_step(world);
        assert_all_inside(world);
    }
}

/* Every ball touches the one loose plank, from whichever band. */
TEST_EACH(a_plank_carries_thousands_of_balls, 2)
{
    const int32_t count = i == 0 ? 1900 : 3800;
    World *world = test_scene("width=400 height=40 [box] x=200 y=0.5 width=390 height=1");
    for (int32_t k = 0; k < count; k++) {
        add(world, body_ball(vec(10 + 0.1F * (float)k, 1.04F), 0.04F));
    }
    run_seconds(world, 0.3);
    for (BodyId id = 1; id <= count; id++) {
        require(world_body(world, id)->position.y > 1.02F);
    }
}
