#include "core/devices/emitter.h"
#include "core/solver/subdivision.h"
#include "support/worlds.h"

TEST(velocity_changes_before_position_in_each_substep)
{
    World *world = test_room(10);
    Body ball = elastic_ball(vec(20, 10), vec(0, 0));
    ball.acceleration = vec(6, 4);
    add(world, ball);
    run_steps(world, 30);
    const double n = 30 * USUAL_SUBSTEPS;
    const double fallen = 0.25 * (n + 1) / (2 * n); /* h^2 n (n + 1) / 2, for half a second */
    assert_near(world_body(world, 0)->velocity.x, 3, 1e-4);
    assert_near(world_body(world, 0)->velocity.y, -3, 1e-4);
    assert_near(world_body(world, 0)->position.x, 20 + 6 * fallen, 1e-4);
    assert_near(world_body(world, 0)->position.y, 10 - 6 * fallen, 1e-4);
}

TEST(a_fixed_body_is_moved_by_nothing)
{
    World *world = test_room(10);
    world->def.wind = 5;
    Body peg = elastic_ball(vec(20, 10), vec(3, 3));
    peg.fixed = true;
    add(world, peg);
    add(world, elastic_ball(vec(20, 11.1F), vec(0, -20)));
    run_steps(world, 5);
    ck_assert(world_body(world, 0)->position.x == 20 && world_body(world, 0)->position.y == 10);
    ck_assert(world_body(world, 1)->velocity.y > 15);
}

TEST_EACH(a_shot_lands_at_v2_sin_2a_over_g, 4)
{
    const float angle = (25 + 15 * (float)i) * DEGREE;
    World *world = test_space();
    world->def.gravity = 9.81F;
    add(world, elastic_ball(vec(0, 0), vec_polar(15, angle)));
    const Body *shot = NULL;
    do {
        world_step(world);
        shot = world_body(world, 0);
    } while (shot->position.y > 0);
    const Vec2 landing = vec_mix(shot->previous, shot->position,
                                 shot->previous.y / (shot->previous.y - shot->position.y));
    assert_within_1_percent(landing.x, 15 * 15 * sinf(2 * angle) / 9.81F);
}

TEST(spin_stops_at_the_speed_limit_too)
{
    World *world = test_scene("[ball] radius=2");
    bodies_edit(&world->bodies, 0)->spin = 1e12F;
    world_step(world);
    assert_within_1_percent(world_body(world, 0)->spin, 1e6 / (2 / sqrt(2)));
    ck_assert(world_was_beyond_limits(world));
}

TEST(wind_is_a_force_on_bodies_and_particles)
{
    World *world = test_space();
    world->def.wind = 2;
    add(world, elastic_ball(vec(0, 0), vec(0, 0)));
    particles_add(&world->particles, &(Particle){.lifetime = 5});
    run_steps(world, 60);
    assert_within_1_percent(world_body(world, 0)->velocity.x, 2);
    assert_within_1_percent(world->particles.items[0].velocity.x, 2);
}

TEST(drag_takes_speed_away_exponentially)
{
    World *world = test_space();
    world->def.drag = 1.5F;
    add(world, elastic_ball(vec(0, 0), vec(10, 0)));
    run_steps(world, 60);
    assert_within_1_percent(world_body(world, 0)->velocity.x, 10 * exp(-1.5));
}

TEST(cloth_stops_a_ball_after_v2_over_2a)
{
    World *world = test_space();
    world->def.cloth = 2;
    add(world, elastic_ball(vec(0, 0), vec(6, 0)));
    run_steps(world, 300);
    assert_within_1_percent(world_body(world, 0)->position.x, 9);
    ck_assert(world_body(world, 0)->asleep);
}

TEST(a_spark_flies_on_a_parabola_and_dies_on_time)
{
    World *world = test_room(10);
    particles_add(&world->particles,
                  &(Particle){.position = {1, 1}, .velocity = {3, 8}, .lifetime = 1.01F});
    run_steps(world, 60);
    assert_near(world->particles.items[0].position.x, 1 + 3, 1e-3);
    assert_near(world->particles.items[0].position.y, 1 + 8 - 5, 1e-3);
    world_step(world);
    ck_assert_int_eq(world->particles.count, 0);
}

TEST(a_pendulum_has_its_period_and_keeps_its_swing)
{
    World *world = test_room(10);
    const Vec2 pivot = {20, 15};
    add(world, elastic_ball(vec_add(pivot, vec_polar(10, -85 * DEGREE)), vec(0, 0)));
    const Joint rod =
        joint_between(&world->bodies, JOINT_ROD, 0, world_body(world, 0)->position, NO_BODY, pivot);
    world_add_joint(world, &rod);
    const float start = world_body(world, 0)->position.x - pivot.x;
    run_steps(world, round_int(10 * 2 * PI * 60));
    assert_within_1_percent(world_body(world, 0)->position.x - pivot.x, start);
}

TEST(an_emitter_keeps_its_rate_and_its_balls_their_life)
{
    World *world = test_space();
    Emitter emitter = emitter_at(vec(0, 0));
    emitter.rate = 7;
    emitter.ball.life = 2;
    emitter.ball.velocity = vec(20, 0);
    world_add_device(world, &emitter.device);
    run_steps(world, 600);
    assert_near(world->bodies.alive_count, 7 * 2, 1.01);
}

TEST_EACH(a_crowd_does_not_overlap_even_when_full, 3)
{
    World *world = test_room(0);
    Crowd crowd = {elastic_ball(vec(20, 10), vec(0, 0)), 0, 12, 7, 3};
    crowd.count = crowd_capacity(&crowd) / (1 + 4 * i);
    crowd_add(world, &crowd);
    ck_assert_int_eq(world->bodies.alive_count, crowd.count);
    for (BodyId a = 0; a < crowd.count; a++) {
        const Vec2 at = world_body(world, a)->position;
        require(fabsf(at.x - 20) <= 5.501F && fabsf(at.y - 10) <= 3.001F);
        assert_within_1_percent(vec_length(world_body(world, a)->velocity), 3);
        for (BodyId b = 0; b < a; b++) {
            require(vec_distance(at, world_body(world, b)->position) > 0.9999F);
        }
    }
}
