#include "support/stages.h"

static Stage *sandbox_with(int32_t count)
{
    StageOptions options = SEEDED(1);
    options.count = count;
    return test_stage("balls", options, USUAL_DISPLAY);
}

static int32_t things_in(const World *world)
{
    return world->bodies.alive_count + world->devices.count;
}

static const char builders[] = "1245678";

TEST_EACH(each_tool_builds_by_mouse_and_by_keyboard_and_undo_takes_it_back,
          2 * (COUNT_OF(builders) - 1))
{
    Stage *stage = sandbox_with(0);
    stage_tap(stage, builders[i / 2]);
    if (i % 2 == 0) {
        drag_mouse(stage, 20, 8, 30, 12);
    } else {
        type_keys(stage, "\nllj");
        play_for(stage, 0.5F);
        type_keys(stage, "\n");
    }
    play_for(stage, 1.5F);
    ck_assert_int_gt(things_in(&stage->world), 0);
    type_keys(stage, "u");
    ck_assert_int_eq(things_in(&stage->world), 0);
}

TEST(undo_brings_back_what_was_erased_and_then_removes_it)
{
    Stage *stage = sandbox_with(0);
    type_keys(stage, "4");
    drag_mouse(stage, 20, 8, 40, 8);
    type_keys(stage, "9");
    drag_mouse(stage, 30, 4, 30, 12);
    ck_assert_int_eq(stage->world.bodies.alive_count, 0);
    type_keys(stage, "u");
    ck_assert_int_eq(stage->world.bodies.alive_count, 1);
    type_keys(stage, "uu");
    ck_assert_int_eq(stage->world.bodies.alive_count, 0);
    assert_contains(text_of(stage), "back at the build");
    type_keys(stage, "u");
    assert_contains(text_of(stage), "nothing to undo");
}

TEST(a_blast_wakes_a_pile_and_throws_it_apart)
{
    Stage *stage = sandbox_with(40);
    play_for(stage, 30);
    ck_assert(stage_is_idle(stage));
    type_keys(stage, "3");
    drag_mouse(stage, 40, 22, 40, 22);
    ck_assert(world_energy(&stage->world).kinetic > 100);
}

TEST(the_dials_change_the_world_and_its_balls_and_are_shown)
{
    Stage *stage = sandbox_with(3);
    const Body before = *world_body(&stage->world, 0);
    type_keys(stage, "v<v>>v>v<v<");
    assert_contains(text_of(stage), "gravity 19  wind 2  bounce 0.7  friction 0.2  <>size");
    const Body *ball = world_body(&stage->world, 0);
    ck_assert(stage->world.def.gravity == 19 && stage->world.def.wind == 2 &&
              ball->radius < before.radius);
    assert_near(ball->bounce, 0.7, 1e-6);
    assert_near(ball->friction, 0.2, 1e-6);
}

/* The grains cover under 1% of the world, though they outnumber the balls that would fill it. */
TEST(space_pours_among_thousands_of_small_bodies)
{
    Stage *stage = test_stage_of_file(test_write(
        "grains.ini", "[stack]\nrows = 10\ncolumns = 200\nwidth = 0.05\nheight = 0.05\n"));
    type_keys(stage, " ");
    play_for(stage, 0.1F);
    ck_assert_int_gt(stage->world.bodies.alive_count, 2000);
}

TEST(arrows_tilt_space_pours_and_plus_and_minus_change_the_count)
{
    Stage *stage = sandbox_with(20);
    type_keys(stage, "ll");
    assert_near(stage->world.def.tilt, 20 * 0.5, 1e-3);
    type_keys(stage, "j-");
    ck_assert(stage->world.def.tilt == 0 && stage->world.bodies.alive_count == 18);
    type_keys(stage, "+");
    play_for(stage, 1);
    ck_assert_int_eq(stage->world.bodies.alive_count, 19);
    type_keys(stage, " ");
    play_for(stage, 2);
    ck_assert_int_gt(stage->world.bodies.alive_count, 20);
}
