#include "core/fire/classic_fire.h"
#include "support/worlds.h"

static World *classic_room(Rules rules, float gravity)
{
    World *world = test_room(gravity);
    world->def.rules = (int32_t)rules;
    return world;
}

static void assert_velocity(const World *world, BodyId id, float x, float y)
{
    assert_near(world_body(world, id)->velocity.x, x, 1e-5);
    assert_near(world_body(world, id)->velocity.y, y, 1e-5);
}

TEST(a_classic_step_is_one_euler_step_and_wind_is_a_shift)
{
    World *world = classic_room(RULES_SWAP, 6);
    world->def.wind = 3;
    add(world, elastic_ball(vec(20, 10), vec(0, 0)));
    world_step(world);
    assert_velocity(world, 0, 0, -0.1F);
    assert_near(world_body(world, 0)->position.x, 20.05, 1e-5);
    assert_near(world_body(world, 0)->position.y, 10 - 0.1 / 60, 1e-5);
}

TEST(classic_bounds_put_a_body_back_and_zero_that_axis)
{
    World *world = classic_room(RULES_AXIS, 0);
    add(world, elastic_ball(vec(39.4F, 10), vec(30, 2)));
    world_step(world);
    assert_velocity(world, 0, 0, 2);
    assert_near(world_body(world, 0)->position.x, 39.5, 1e-5);
}

TEST(swap_exchanges_each_balls_own_axes_once)
{
    World *world = classic_room(RULES_SWAP, 0);
    add(world, elastic_ball(vec(20, 10), vec(3, 1)));
    add(world, elastic_ball(vec(21, 10), vec(-2, 0.5F)));
    world_step(world);
    assert_velocity(world, 0, 1, 3);
    assert_velocity(world, 1, 0.5F, -2);
    ck_assert_int_eq(world->collisions.count, 1);
}

TEST(axis_turns_2_1_into_minus_2_1_at_a_fixed_side_wall)
{
    World *world = classic_room(RULES_AXIS, 0);
    Body wall = body_upright_box(vec(21.5F, 10), 2, 10);
    wall.fixed = true;
    add(world, wall);
    add(world, elastic_ball(vec(20, 10), vec(2, 1)));
    world_step(world);
    assert_velocity(world, 1, -2, 1);
    assert_near(world_body(world, 1)->position.x, 20, 1e-5);
    assert_near(world_body(world, 0)->position.x, 21.5, 1e-6);
}

TEST(axis_treats_balls_as_boxes_and_parts_them_half_each_on_the_shallower_axis)
{
    World *world = classic_room(RULES_AXIS, 0);
    add(world, elastic_ball(vec(20, 10), vec(0, 0)));
    add(world, elastic_ball(vec(20.8F, 10.9F), vec(0, 0)));
    world_step(world);
    assert_near(world_body(world, 0)->position.x, 20, 1e-5);
    assert_near(world_body(world, 0)->position.y, 9.95, 1e-5);
    assert_near(world_body(world, 1)->position.y, 10.95, 1e-5);
}

TEST(the_steps_towards_the_fire_rule_give_the_worked_values)
{
    const int32_t below[3] = {110, 120, 150};
    assert_near(classic_fire_mean(&(MeanRule){{0, 1, 1}, 0, 2}, below, 100), 135, 0.005);
    assert_near(classic_fire_mean(&(MeanRule){{0, 1, 1}, 1, 3}, below, 100), 123.33, 0.005);
    assert_near(classic_fire_mean(&(MeanRule){{1, 1, 1}, 3, 6}, below, 100), 113.33, 0.005);
    assert_near(classic_fire_mean(&(MeanRule){{1, 1, 1}, 3, 7}, below, 100), 97.14, 0.005);
}

TEST(the_classic_fire_spreads_upwards_in_place_in_whole_numbers)
{
    ClassicFire fire = {.red = {{110, 120, 150}, {0, 100}}, .green = {{110, 120, 150}, {0, 100}}};
    classic_fire_spread(&fire, CLASSIC_RED_DIVISOR);
    ck_assert_int_eq(fire.red[1][1], (4 * 380 + 12 * 100) / 25);
    ck_assert_int_eq(fire.green[1][1], (4 * 380 + 12 * 100) / 28);
    ck_assert_int_eq(fire.red[1][0], 4 * 340 / 25);
    ck_assert_int_eq(fire.red[2][1], 4 * (54 + 108 + 43) / 25);
}

TEST(the_classic_bed_is_dark_one_time_in_four)
{
    ClassicFire fire;
    Random random = {1};
    int32_t dark = 0;
    for (int32_t frame = 0; frame < 400; frame++) {
        classic_fire_feed(&fire, &random);
        for (int32_t x = 0; x < CLASSIC_FIRE_COLUMNS; x++) {
            const int32_t red = fire.red[0][x];
            const int32_t green = fire.green[0][x];
            require(red + green == 0 || (red >= 100 && red <= 254 && green >= 100 && green <= 199));
            dark += red == 0;
        }
    }
    assert_near(dark / (400.0 * CLASSIC_FIRE_COLUMNS), 0.25, 0.01);
}
