#include "support/worlds.h"

static World *burning_room(int32_t rows, float gravity)
{
    World *world = test_room(gravity);
    fire_resize(&world->fire, 2 * rows, rows, world_size(world));
    world->fire.def.fuel = 1;
    return world;
}

/* The centre of the heat, averaged over a few seconds. */
static Vec2 flame_centre(World *world)
{
    Vec2 moment = {0, 0};
    float total = 0;
    for (int32_t sample = 0; sample < 40; sample++) {
        run_steps(world, 8);
        for (int32_t k = 0; k < 40 * 20; k++) {
            const int32_t row = k / 40;
            const Vec2 at = {(float)(k % 40) + 0.5F, (float)row + 0.5F};
            moment = vec_along(moment, at, fire_heat_at(&world->fire, at));
            total += fire_heat_at(&world->fire, at);
        }
    }
    return vec_scale(moment, 1 / total);
}

TEST(the_flame_scales_with_the_grid)
{
    const float small = flame_centre(burning_room(60, 0)).y;
    assert_near(flame_centre(burning_room(160, 0)).y / small, 1, 0.2);
}

TEST_EACH(the_flame_leans_with_the_wind, 2)
{
    World *world = burning_room(60, 0);
    world->fire.def.bed_width = 0.2F;
    world->def.wind = i == 0 ? -8 : 8;
    ck_assert((flame_centre(world).x - 20) * world->def.wind > 8);
}

TEST(a_ball_warms_and_is_lifted_in_the_flame_and_cools_when_it_is_out)
{
    World *world = burning_room(60, 0);
    run_steps(world, 90);
    add(world, body_ball(vec(20, 1), 0.5F));
    run_steps(world, 45);
    ck_assert(world_body(world, 0)->heat > 0.5F && world_body(world, 0)->velocity.y > 1);
    world->fire.def.fuel = 0;
    run_steps(world, 900);
    ck_assert(world_body(world, 0)->heat == 0 && !world->fire.burning);
}

TEST(a_roof_keeps_the_flame_under_it)
{
    World *world = burning_room(100, 0);
    add(world, body_wall(vec(-1, 4), vec(41, 4)));
    for (int32_t step = 0; step < 200; step++) {
        world_step(world);
        require(fire_heat_at(&world->fire, vec(20, 5)) < 0.05F);
    }
    ck_assert(fire_heat_at(&world->fire, vec(20, 0.3F)) > 0.3F);
}
