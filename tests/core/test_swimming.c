/* Bodies that swim, against Newton's laws. */
#include "support/stages.h"
#include "support/worlds.h"

/* A ball in the middle of a weightless pool, and a tank that is half full. */
#define FISH "walls=none drop=0.25 [ball fish] x=0 y=0 radius=0.5 "
#define POOL " [liquid] x=0 y=0 width=12 height=8 "
#define TANK "width=16 height=12 drop=0.4 "
#define TANK_WATER " [liquid] x=8 y=3 width=16 height=6"

/* It is so dense that the water's drag does not count. */
TEST(a_swimmer_gains_speed_at_its_swim_until_it_has_its_stroke)
{
    World *world = test_weightless(FISH "density=10000 swim=1 stroke_x=3 stroke_y=-0.2" POOL);
    world_step(world); /* in which it finds the water */
    run_seconds(world, 0.5);
    assert_within_1_percent(body_named(world, "fish")->velocity.x, 1 * 0.5);
    assert_within_1_percent(body_named(world, "fish")->velocity.y, -0.2);
}

TEST(a_strong_swimmer_keeps_to_its_stroke_against_the_drag)
{
    World *world = test_scene(
        TANK "[ball fish] x=3 y=4 radius=1 swim=500 stroke_x=2 stroke_y=-0.5" TANK_WATER);
    run_seconds(world, 3);
    const Body *fish = body_named(world, "fish");
    assert_near(fish->position.x, 3 + 2 * 3, 0.5);
    assert_near(fish->position.y, 4 - 0.5 * 3, 0.3);
}

TEST(a_swimmer_that_treads_water_stops_after_v2_over_2a)
{
    World *world =
        test_scene(TANK "[ball fish] x=8 y=3 density=10000 ay=10 swim=0.5 vx=1" TANK_WATER);
    run_seconds(world, 2.5);
    assert_near(body_named(world, "fish")->position.x, 8 + 1 / (2 * 0.5), 0.02);
}

TEST(nothing_swims_in_the_air_or_in_a_puddle)
{
    World *world = test_scene(TANK "[ball fish] x=8 y=4 radius=2 swim=50 stroke_x=3 bounce=0 "
                                   "[liquid] x=8 y=0.2 width=16 height=0.4");
    for (int32_t step = 0; step < 90; step++) {
        world_step(world);
        require(!body_named(world, "fish")->is_swimming);
    }
    assert_near(body_named(world, "fish")->position.x, 8, 0.1);
}

/* A ball of half the water's density has a net lift of g. */
TEST_EACH(a_swimmer_dives_only_if_it_is_stronger_than_its_lift, 2)
{
    World *world = test_scene(TANK "[ball fish] x=8 y=3 radius=1 density=0.5 swim=%d "
                                   "stroke_y=-3" TANK_WATER,
                              i == 0 ? 5 : 30);
    run_seconds(world, 4);
    const float height = body_named(world, "fish")->position.y;
    ck_assert_msg(i == 0 ? height > 5 : height < 2, "it is at %g m", (double)height);
}

TEST(with_no_stroke_a_swimmer_floats_and_the_pool_sleeps_until_it_swims_again)
{
    World *world = test_scene(TANK "[ball fish] x=8 y=3 radius=1 density=0.7 swim=30" TANK_WATER);
    for (int32_t seconds = 0; seconds < 120 && !world_is_still(world); seconds++) {
        run_seconds(world, 1);
    }
    ck_assert(world_is_still(world));
    const Vec2 place = body_named(world, "fish")->position;
    ck_assert_float_gt(place.y, 5);
    const float way = place.x < 8 ? 1 : -1;
    world_edit(world, 0)->stroke.x = 3 * way;
    run_seconds(world, 1.5);
    ck_assert_float_gt(way * (body_named(world, "fish")->position.x - place.x), 2);
}

TEST(a_copy_swims_on_exactly_and_a_save_keeps_the_stroke)
{
    World *world = test_weightless(FISH "swim=20 stroke_x=2 stroke_y=-1" POOL);
    run_steps(world, 10);
    World copy = {0};
    world_copy(&copy, world);
    run_steps(world, 20);
    run_steps(&copy, 20);
    assert_same_state(world, &copy);
    world_free(&copy);
    char *text = saved_text(world);
    assert_contains(text, "swim = 20\nstroke_x = 2\nstroke_y = -1\n");
    free(text);
}
