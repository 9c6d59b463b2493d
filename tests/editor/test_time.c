/* Stepping back, and measuring over time. */
#include "support/command.h"
#include "support/stages.h"
#include "support/worlds.h"

static Stage *example(const char *name)
{
    Message path;
    message_set(&path, "%s/data/examples/%s.ini", SOURCE_DIR, name);
    return test_stage_of_file(path.text);
}

static const char *const worlds[] = {"wrecking", "contraption", "fuse",
                                     "furnace",  "bonfire",     "campfire"};

TEST_EACH(running_on_after_stepping_back_repeats_the_same_trace, COUNT_OF(worlds))
{
    Stage *stage = catalog_find(worlds[i]) != NULL ? test_stage(worlds[i], SEEDED(1), USUAL_DISPLAY)
                                                   : example(worlds[i]);
    World earlier = {0};
    World later = {0};
    play_for(stage, 1);
    drag_mouse(stage, 40, 3, 30, 4);
    play_for(stage, 2.5F);
    world_copy(&earlier, &stage->world);
    play_for(stage, 2);
    world_copy(&later, &stage->world);
    stage_step_back(stage, 117);
    type_keys(stage, ",,,");
    ck_assert(stage->paused && stage->steps == earlier.steps);
    assert_same_state(&stage->world, &earlier);
    play_for(stage, 2);
    assert_same_state(&stage->world, &later);
    world_free(&earlier);
    world_free(&later);
}

TEST(a_held_comma_rewinds_a_minute_within_its_memory)
{
    Stage *stage = example("dominoes");
    play_for(stage, 70);
    ck_assert(stage->past.bytes <= SNAPSHOT_BYTES);
    for (int32_t repeat = 0; repeat < 30 * 25; repeat++) {
        type_keys(stage, ",");
        stage_pass_time(stage, 1.0F / 30);
    }
    assert_near(world_time(&stage->world), 9.2, 0.9);
    type_keys(stage, "u");
    assert_near(world_time(&stage->world), 70, 1e-6);
}

TEST(a_plot_has_axes_and_units_and_stands_beside_the_world)
{
    Stage *stage = test_stage_of_file(test_write(
        "w.ini",
        "[world]\ngravity = 10\nwalls = none\n[ball bob]\ny = 20\n[plot]\nshow = bob.y, energy\n"));
    play_for(stage, 1);
    assert_contains(text_of(stage), "bob.y 15 m");
    assert_contains(text_of(stage), "energy 157 J");
    assert_contains(text_of(stage), "t 4 s");
    const Area area = stage_camera(stage, 1).area;
    int32_t column = 0;
    int32_t row = 0;
    find_on_screen(text_of(stage), "bob.y", &column, &row);
    ck_assert_int_le(area.column + area.columns, column);
}

TEST(the_inspector_covers_nothing)
{
    Stage *stage = test_stage("cradle", SEEDED(1), USUAL_DISPLAY);
    type_keys(stage, "i");
    int32_t column = 0;
    int32_t row = 0;
    find_on_screen(text_of(stage), "╭", &column, &row);
    ck_assert_int_le(stage_camera(stage, 1).area.column + stage_camera(stage, 1).area.columns,
                     column);
}

TEST(a_label_measures_a_period_and_an_extreme)
{
    Stage *stage = test_stage_of_file(
        test_write("w.ini", "[world]\ngravity = 0\n[ball bob]\nx = 22\nmass = "
                            "1\n[spring]\na = bob\nx2 = 10\nlength = 10\nstiffness = 4\n"
                            "[label]\ntext = T {bob.x.period} from {bob.x.min}\n"));
    play_for(stage, 8);
    assert_contains(text_of(stage), "T 3.14 from 18.00");
}

TEST(set_reaches_any_section_so_that_a_loop_can_sweep_an_experiment)
{
    test_write("w.ini", "[world]\ngravity = 10\n[ball shot]\nx = 1\ny = 1\nvx = 3\n");
    const Result result = command("for v in 5 8; do $K w.ini --set shot.speed=$v --set "
                                  "shot.heading=90 --set flame.lift=0 --set wood.density=2 "
                                  "--headless --steps 0 --trace - | tail -1 | cut -d, -f6,7; done");
    ck_assert_str_eq(result.out, "0,5\n0,8\n");
    assert_refused(command("$K w.ini --headless --set shoot.x=1"), 2,
                   "no section is named 'shoot'");
    assert_refused(command("$K w.ini --headless --set shot.radus=1"), 2, "did you mean 'radius'");
    assert_refused(command("$K w.ini --headless --set shot.bounce=3"), 2, "bounce must be");
    assert_refused(command("$K fire --headless --set shot.x=1"), 2, "fire has no named sections");
}

TEST(the_waterfall_is_drawn_at_every_step_back)
{
    Stage *stage = test_stage("waterfall", SEEDED(1), USUAL_DISPLAY);
    play_for(stage, 1.2F);
    while (stage->steps > 60) { /* A snapshot lies on the way, and is shown without a step. */
        stage_step_back(stage, 1);
        ck_assert_ptr_nonnull(stage->world.fire.noise);
        picture_of(stage);
    }
}
