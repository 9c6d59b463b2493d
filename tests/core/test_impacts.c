#include "support/worlds.h"

TEST(equal_balls_trade_velocities)
{
    World *world = test_space();
    add(world, elastic_ball(vec(0, 0), vec(3, 0)));
    add(world, elastic_ball(vec(5, 0), vec(-1, 0)));
    run_steps(world, 120);
    assert_within_1_percent(world_body(world, 0)->velocity.x, -1);
    assert_within_1_percent(world_body(world, 1)->velocity.x, 3);
    assert_near(world_body(world, 0)->position.x, 3 - 1, 1e-3); /* they met after 1 s */
}

TEST(masses_1_and_3_leave_at_minus_2_and_2_with_one_event)
{
    World *world = test_space();
    Body heavy = elastic_ball(vec(3.1F, 0), vec(0, 0));
    heavy.mass = 3;
    add(world, elastic_ball(vec(0, 0), vec(4, 0)));
    add(world, heavy);
    int32_t events = 0;
    for (int32_t step = 0; step < 90; step++) {
        world_step(world);
        for (int32_t k = 0; k < world->collisions.count; k++, events++) {
            const Collision *hit = &world->collisions.items[k];
            ck_assert_int_eq(hit->a + hit->b, 1);
            assert_within_1_percent(hit->impulse, 6);
            assert_within_1_percent(hit->point.x, 2.6);
            assert_within_1_percent(hit->normal.x, hit->a == 0 ? 1 : -1);
        }
    }
    ck_assert_int_eq(events, 1);
    assert_within_1_percent(world_body(world, 0)->velocity.x, -2);
    assert_within_1_percent(world_body(world, 1)->velocity.x, 2);
}

TEST(a_landing_without_bounce_is_one_event_too)
{
    World *world = test_room(10);
    add(world, body_upright_box(vec(20, 5.5F), 1, 1));
    int32_t events = 0;
    for (int32_t step = 0; step < 200; step++) {
        world_step(world);
        for (int32_t k = 0; k < world->collisions.count; k++, events++) {
            ck_assert_int_eq(world->collisions.items[k].b, BOUND_FLOOR);
            assert_near(world->collisions.items[k].speed, 10, 0.2);
        }
    }
    ck_assert_int_eq(events, 1);
}

TEST_EACH(a_glancing_hit_parts_equal_balls_at_right_angles, 4)
{
    const float offset = 0.2F * (float)(i + 1);
    World *world = test_space();
    add(world, elastic_ball(vec(0, offset), vec(7, 0)));
    add(world, elastic_ball(vec(4, 0), vec(0, 0)));
    run_steps(world, 60);
    const float struck = vec_angle(world_body(world, 1)->velocity);
    assert_within_1_percent(struck, -asinf(offset));
    assert_within_1_percent(vec_angle(world_body(world, 0)->velocity) - struck, PI / 2);
}

/* The height of its underside at the next apex after a bounce. */
static float next_apex(World *world)
{
    const Body *ball = world_body(world, 0);
    while (ball->velocity.y <= 0) {
        world_step(world);
        require(!ball->asleep);
    }
    while (ball->velocity.y > 0) {
        world_step(world);
    }
    return max_float(ball->position.y, ball->previous.y) - ball->radius;
}

TEST_EACH(a_dropped_ball_returns_to_bounce_squared_times_its_height, 9)
{
    const int32_t round = i / 3;
    const float height = 2 + 6.3F * (float)round;
    World *world = test_room(9.81F);
    Body ball = elastic_ball(vec(20, height + 0.5F), vec(0, 0));
    ball.bounce = 0.3F + 0.3F * (float)(i % 3);
    add(world, ball);
    assert_within_1_percent(next_apex(world), square(ball.bounce) * height);
}

TEST_EACH(bounce_1_keeps_the_height_over_100_bounces, 3)
{
    const float height = 0.5F + 7.0F * (float)i;
    World *world = test_room(9.81F);
    add(world, elastic_ball(vec(20, height + 0.5F), vec(0, 0)));
    for (int32_t bounce = 0; bounce < 100; bounce++) {
        assert_within_1_percent(next_apex(world), height);
    }
}

/* In space, and sliding on the floor. */
TEST_EACH(a_row_of_five_sends_out_as_many_as_came_in, 6)
{
    const int32_t incoming = i % 3 + 1;
    World *world = test_room(i < 3 ? 0 : 9.81F);
    for (int32_t k = 0; k < 5; k++) {
        const bool moving = k < incoming;
        add(world,
            elastic_ball(vec(15 + (float)k - (moving ? 2.03F : 0), 0.5F), vec(moving ? 4 : 0, 0)));
    }
    run_steps(world, 90);
    for (int32_t k = 0; k < 5; k++) {
        assert_near(world_body(world, k)->velocity.x, k >= 5 - incoming ? 4 : 0, 0.04);
    }
}

TEST(the_larger_bounce_counts)
{
    World *world = test_room(0);
    world->def.bounce = 0.8F;
    Body ball = elastic_ball(vec(20, 2), vec(0, -5));
    ball.bounce = 0.2F;
    add(world, ball);
    run_steps(world, 40);
    assert_within_1_percent(world_body(world, 0)->velocity.y, 4);
}
