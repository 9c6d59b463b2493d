#include "core/forces.h"
#include "support/worlds.h"

/* A bar of 4 x 2 m and 6 kg at (10, 10). Its inertia is m (w^2 + h^2) / 12. */
#define BAR_MASS 6.0F
#define BAR_INERTIA 10.0F

static BodyId add_bar(World *world)
{
    Body bar = body_box(vec(10, 10), 4, 2);
    bar.mass = BAR_MASS;
    return add(world, bar);
}

TEST(an_impulse_at_a_point_gives_its_momentum_and_its_angular_momentum)
{
    World *world = test_space();
    const BodyId id = add_bar(world);
    bodies_apply_impulse(&world->bodies, id, vec(3, 12), vec(12, 11));
    const Body *bar = world_body(world, id);
    assert_near(bar->velocity.x, 3 / BAR_MASS, 1e-6);
    assert_near(bar->velocity.y, 12 / BAR_MASS, 1e-6);
    assert_near(bar->spin, (2 * 12 - 1 * 3) / BAR_INERTIA, 1e-6);
}

TEST(a_force_through_the_centre_accelerates_at_force_over_mass)
{
    World *world = test_space();
    const BodyId id = add_bar(world);
    for (int32_t step = 0; step < 2 * world->def.rate; step++) {
        bodies_apply_force(&world->bodies, id, vec(18, 0), world_body(world, id)->position);
        world_step(world);
    }
    const Body *bar = world_body(world, id);
    assert_near(bar->velocity.x, 18 / BAR_MASS * 2, 1e-4);
    assert_within_1_percent(bar->position.x - 10, 18 / BAR_MASS * 2 * 2 / 2);
    ck_assert(bar->spin == 0);
}

TEST(two_opposite_forces_turn_a_body_without_moving_it)
{
    World *world = test_space();
    const BodyId id = add_bar(world);
    for (int32_t step = 0; step < world->def.rate; step++) {
        bodies_apply_force(&world->bodies, id, vec(0, 5), vec(12, 10));
        bodies_apply_force(&world->bodies, id, vec(0, -5), vec(8, 10));
        world_step(world);
    }
    assert_near(world_body(world, id)->spin, 5 * 4 / BAR_INERTIA, 1e-4);
    assert_near(vec_length(world_body(world, id)->velocity), 0, 1e-5);
}

TEST_EACH(a_force_acts_for_one_step_under_any_rules_and_in_a_copy, 2)
{
    World *world = test_space();
    world->def.rules = i == 0 ? RULES_EXACT : RULES_SWAP;
    const BodyId id = add_bar(world);
    bodies_apply_force(&world->bodies, id, vec(360, 0), vec(10, 10));
    World copy = {0};
    world_copy(&copy, world);
    run_steps(&copy, 5);
    assert_near(world_body(&copy, id)->velocity.x, 360 / BAR_MASS * world_dt(world), 1e-5);
    world_free(&copy);
}

TEST(a_force_wakes_a_body_and_works_against_friction)
{
    World *world = test_scene("friction=0.5 [box] y=0.5 width=2 mass=2 friction=0.5");
    run_seconds(world, 3);
    ck_assert(world_is_still(world));
    for (int32_t step = 0; step < world->def.rate; step++) {
        bodies_apply_force(&world->bodies, 0, vec(16, 0), world_body(world, 0)->position);
        world_step(world);
    }
    assert_within_1_percent(world_body(world, 0)->velocity.x, (16 - 0.5 * 2 * 10) / 2);
}

TEST(what_is_fixed_driven_or_gone_is_not_pushed)
{
    World *world = test_scene("walls=none [box] x=5 fixed=yes [box] x=10 driven=yes [box] x=15");
    for (BodyId id = BOUND_FLOOR; id < 3; id++) {
        bodies_apply_force(&world->bodies, id, vec(9, 0), vec(0, 0));
    }
    world_remove(world, 2);
    const BodyId newcomer = add_bar(world);
    for (BodyId id = BOUND_FLOOR; id < 3; id++) {
        bodies_apply_impulse(&world->bodies, id, vec(9, 0), vec(0, 0));
    }
    world_place(world, newcomer, vec(30, 10));
    world_step(world);
    FOR_EACH_BODY (id, &world->bodies) {
        ck_assert(world_body(world, id)->velocity.x == 0 && world_body(world, id)->spin == 0);
    }
}
