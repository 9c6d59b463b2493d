#include "support/worlds.h"

/* Every mix of obstacle, bounce and size, from many angles and phases of the step. */
TEST_EACH(a_ball_at_1000_does_not_pass_a_thin_wall_or_box, 8)
{
    Random random = {(uint64_t)i};
    for (int32_t shot = 0; shot < 30; shot++) {
        World *world = test_room(9.81F);
        Body obstacle = i % 2 == 0 ? body_wall(vec(20, -1), vec(20, 21))
                                   : body_upright_box(vec(20, 10), 0.02F, 22);
        obstacle.fixed = true;
        add(world, obstacle);
        Body ball = elastic_ball(random_in_box(&random, vec(1, 1), vec(19, 19)),
                                 vec_polar(1000, random_float(&random, -1.2F, 1.2F)));
        ball.bounce = (float)(i / 2 % 2);
        ball.radius = i < 4 ? 0.5F : 0.02F;
        add(world, ball);
        for (int32_t step = 0; step < 40; step++) {
            world_step(world);
            require(world_body(world, 1)->position.x < 20);
            assert_all_inside(world);
        }
        if (ball.bounce == 1) {
            assert_within_1_percent(vec_length(world_body(world, 1)->velocity), 1000);
        }
    }
}

TEST_EACH(a_ball_at_200_does_not_pass_through_another, 4)
{
    for (int32_t phase = 0; phase < 40; phase++) {
        World *world = test_space();
        for (int32_t k = 0; k < 2; k++) {
            Body ball = elastic_ball(vec((float)k * (5 + 0.1F * (float)phase), 0),
                                     vec(k == 0 ? 200 : 0, 0));
            ball.bounce = (float)(i % 2);
            ball.radius = i < 2 ? 0.5F : 0.05F;
            add(world, ball);
        }
        run_steps(world, 10);
        require(world_body(world, 0)->position.x < world_body(world, 1)->position.x);
        assert_within_1_percent(world_body(world, 1)->velocity.x, i % 2 == 0 ? 100 : 200);
    }
}

TEST_EACH(a_ball_knocked_to_high_speed_passes_nothing_either, 20)
{
    World *world = test_room(0);
    add(world, elastic_ball(vec(2 + 0.4F * (float)i, 10), vec(900, 0)));
    add(world, elastic_ball(vec(12, 10), vec(0, 0)));
    add(world, elastic_ball(vec(15, 10), vec(0, 0)));
    add(world, body_wall(vec(18, 0), vec(18, 20)));
    for (int32_t step = 0; step < 60; step++) {
        world_step(world);
        for (BodyId id = 0; id < 3; id++) {
            require(world_body(world, id)->position.x < world_body(world, id + 1)->position.x);
        }
    }
    assert_within_1_percent(world_energy(world).kinetic, 900 * 900 / 2.0);
}

TEST_EACH(a_near_miss_is_no_hit, 4)
{
    World *world = test_space();
    Body peg = body_ball(vec(5.3F, 1.02F), 0.5F);
    Body ball = elastic_ball(vec(0, 0), vec(70, 0));
    peg.fixed = i < 2;
    peg.bounce = ball.bounce = (float)(i % 2);
    add(world, ball);
    add(world, peg);
    run_steps(world, 20);
    assert_near(world_body(world, 0)->velocity.x, 70, 1e-3);
    assert_near(world_body(world, 0)->velocity.y, 0, 1e-3);
}

/* The target leaves along the line of centres at the touch, with half of the speed along it. */
TEST_EACH(a_fast_glancing_hit_without_bounce_acts_where_the_balls_touch, 4)
{
    World *world = test_space();
    const float sine = 0.2F * (float)(i + 1);
    const float cosine = sqrtf(1 - square(sine));
    Body ball = elastic_ball(vec(0, 0), vec(60, 0));
    Body target = elastic_ball(vec(3.3F + cosine, sine), vec(0, 0));
    ball.bounce = target.bounce = 0;
    add(world, ball);
    add(world, target);
    run_steps(world, 10);
    assert_within_1_percent(world_body(world, 1)->velocity.x, 30 * cosine * cosine);
    assert_within_1_percent(world_body(world, 1)->velocity.y, 30 * cosine * sine);
}
