/* The build and its runs: what changes which, and what undo returns to. */
#include "files/scene_file.h"
#include "support/building.h"
#include "support/worlds.h"

static const World *build_of(const Stage *stage)
{
    return &stage_editor(stage)->document.build;
}

static Stage *with_three_balls(void)
{
    Stage *stage = workshop();
    for (int32_t column = 10; column <= 30; column += 10) {
        use(stage, "ball", column, 7, column, 7);
    }
    return stage;
}

static void run_and_pause(Stage *stage, float seconds)
{
    type_keys(stage, "p");
    play_for(stage, seconds);
    type_keys(stage, "p");
}

static const char *const ways_back[] = {"r", "u", NULL};

TEST_EACH(r_undo_and_stop_return_to_the_build_whole, COUNT_OF(ways_back))
{
    Stage *stage = with_three_balls();
    char *built = saved_text(&stage->world);
    click_on(stage, "run");
    play_for(stage, 1);
    assert_near(world_body(&stage->world, 0)->position.y, 14.5 - 9.81 / 2, 0.1);
    assert_saved_as(build_of(stage), built);
    if (ways_back[i] != NULL) {
        type_keys(stage, ways_back[i]);
    } else {
        click_on(stage, "stop");
    }
    ck_assert(stage->paused && stage->world.steps == 0);
    assert_saved_as(&stage->world, built);
    type_keys(stage, "u");
    ck_assert_int_eq(stage->world.bodies.alive_count, 2);
    free(built);
}

TEST(each_run_of_a_build_is_the_same_and_the_traces_time_goes_on)
{
    Stage *stage = test_stage_of_file(SOURCE_DIR "/data/examples/furnace.ini");
    play_for(stage, 2);
    World first = copy_of_world(&stage->world);
    type_keys(stage, "r");
    ck_assert(!stage->paused);
    play_for(stage, 2);
    assert_same_state(&stage->world, &first);
    assert_near(stage_time(stage), 4, 1e-6);
    world_free(&first);
}

TEST(redo_outlasts_a_refused_edit_a_run_play_and_a_restart)
{
    Stage *stage = with_three_balls();
    char *built = saved_text(&stage->world);
    type_keys(stage, "u");
    use(stage, "select", 10, 7, 10, 7);
    type_keys(stage, "e");
    set_in_sheet(stage, "bounce", "7");
    type_keys(stage, "\033\033");
    use(stage, "goal", 40, 9, 50, 13);
    type_keys(stage, "nobody\n\033p ");
    play_for(stage, 1);
    use(stage, "blast", 20, 19, 20, 19);
    type_keys(stage, "r" KEYS_REDO);
    assert_saved_as(&stage->world, built);
    free(built);
}

TEST(what_is_added_set_or_deleted_during_a_run_reaches_the_build)
{
    Stage *stage = with_three_balls();
    type_keys(stage, "p ");
    play_for(stage, 1);
    type_keys(stage, "p");
    use(stage, "stack", 60, 5, 76, 9);
    use(stage, "select", 10, 12, 10, 12);
    type_keys(stage, "e");
    set_in_sheet(stage, "bounce", "0.9");
    type_keys(stage, "\033");
    use(stage, "erase", 20, 12, 20, 12);
    use(stage, "select", 62, 8, 62, 8);
    drag_mouse(stage, 62, 8, 62, 8); /* The first click takes the whole stack. */
    type_keys(stage, "x");
    ck_assert_int_eq(stage_editor(stage)->document.now.run_edits, 0);
    type_keys(stage, "r");
    ck_assert_int_eq(stage->world.bodies.alive_count, 2 + 4 * 2 - 1);
    ck_assert(world_body(&stage->world, 0)->bounce == 0.9F && !world_has(&stage->world, 1));
    assert_near(world_body(&stage->world, 0)->position.y, 14.5, 1e-6);
    ck_assert_int_eq(pick_body(&stage->world, vec(31.25F, 13.5F), 0.1F, NO_BODY), NO_BODY);
    type_keys(stage, "uuuu");
    ck_assert(stage->world.steps == 0 && stage->world.bodies.alive_count == 3);
    ck_assert(world_body(&stage->world, 0)->bounce == 0.5F);
}

/* The run has gaps among its bodies, which new ones fill from the highest down. */
TEST(things_that_are_added_during_a_run_are_paired_whatever_ids_they_get)
{
    Stage *stage = test_stage_of_file(
        test_write("w.ini", "[world]\nheight = 19\n[crowd]\ncount = 6\nlife = 0.1\n"));
    type_keys(stage, "t");
    play_for(stage, 1);
    type_keys(stage, "p");
    use(stage, "stack", 60, 5, 76, 9);
    use(stage, "select", 62, 8, 62, 8);
    drag_mouse(stage, 62, 8, 62, 8); /* The first click takes the whole stack. */
    type_keys(stage, "e\nleft\n\033r");
    assert_near(body_named(&stage->world, "left")->position.x, 31.25, 1e-4);
    assert_near(body_named(&stage->world, "left")->position.y, 13.5, 1e-4);
}

TEST(an_edit_of_what_has_moved_stays_in_the_run_until_that_is_kept)
{
    Stage *stage = with_three_balls();
    char *built = saved_text(&stage->world);
    run_and_pause(stage, 1);
    use(stage, "rod", 10, 12, 20, 12);
    assert_contains(text_of(stage), "z keeps it");
    char *moment = saved_text(&stage->world);
    assert_contains(moment, "[rod]");
    type_keys(stage, "r");
    assert_saved_as(&stage->world, built);
    type_keys(stage, "u");
    assert_saved_as(&stage->world, moment);
    click_on(stage, "keep");
    run_and_pause(stage, 1);
    type_keys(stage, "r");
    assert_saved_as(&stage->world, moment);
    type_keys(stage, "u");
    assert_saved_as(build_of(stage), built);
    assert_saved_as(&stage->world, moment);
    free(built);
    free(moment);
}

TEST(play_changes_the_build_only_while_that_is_shown)
{
    Stage *stage = workshop();
    use(stage, "grab", 20, 7, 20, 7);
    run_and_pause(stage, 0.5F);
    use(stage, "grab", 60, 7, 60, 7);
    ck_assert(stage->world.bodies.alive_count == 2 && build_of(stage)->bodies.alive_count == 1);
}

TEST(a_turned_value_reaches_the_build_and_what_is_poured_in_a_pause_is_work)
{
    Stage *stage = with_three_balls();
    type_keys(stage, "pv<");
    ck_assert(build_of(stage)->def.gravity == 9);
    type_keys(stage, "p");
    use(stage, "pour", 50, 7, 60, 7);
    assert_contains(text_of(stage), "z keeps it");
    const int32_t poured = stage->world.bodies.alive_count;
    type_keys(stage, "ru");
    ck_assert(poured > 3 && stage->world.bodies.alive_count == poured);
}

TEST(stepping_back_stops_at_an_edit_of_the_build)
{
    Stage *stage = with_three_balls();
    run_and_pause(stage, 1);
    use(stage, "erase", 20, 12, 20, 12);
    run_and_pause(stage, 0.1F);
    stage_step_back(stage, 30);
    ck_assert(stage->world.steps == 60 && stage->world.bodies.alive_count == 2);
}

TEST(a_level_is_played_from_the_build_and_not_from_its_run)
{
    Stage *stage = with_three_balls();
    use(stage, "goal", 60, 17, 70, 21);
    type_keys(stage, "iron\n");
    run_and_pause(stage, 1);
    type_keys(stage, "g");
    ck_assert_ptr_eq(stage->scene, &level_scene);
    assert_near(world_body(&stage->world, 0)->position.y, 14.5, 1e-6);
}

TEST(undo_leads_back_through_new_worlds_and_redo_forwards)
{
    Stage *stage = with_three_balls();
    type_keys(stage, KEYS_NEW);
    use(stage, "box", 10, 7, 10, 7);
    click_on(stage, "hand");
    click_on(stage, "new");
    ck_assert_int_eq(stage->world.bodies.alive_count, 0);
    type_keys(stage, "u");
    ck_assert_int_eq(stage->world.bodies.alive_count, 1);
    type_keys(stage, "uu");
    ck_assert_int_eq(stage->world.bodies.alive_count, 3);
    type_keys(stage, KEYS_REDO KEYS_REDO);
    ck_assert_int_eq(stage->world.bodies.alive_count, 1);
}

static void assert_build_loads(const Stage *stage)
{
    World copy;
    Message error = {""};
    ck_assert_msg(scene_file_save(test_path("b.ini"), build_of(stage), &error) &&
                      scene_file_load(test_path("b.ini"), &(Overrides){0}, 1, &copy, &error),
                  "%s", error.text);
    ck_assert_int_eq(copy.bodies.alive_count, build_of(stage)->bodies.alive_count);
    ck_assert_int_eq(copy.devices.count, build_of(stage)->devices.count);
    world_free(&copy);
}

TEST(a_paste_past_a_limit_is_refused_whole)
{
    Stage *stage = test_stage_of_file(test_write(
        "w.ini", "[world]\nheight = 19\n[crowd]\ncount = 600\nradius = 0.1\npull = 1\n"));
    type_keys(stage, "pt");
    use(stage, "select", 0, 3, 79, 21);
    type_keys(stage, "yn");
    assert_contains(text_of(stage), "1000");
    ck_assert_int_eq(stage->world.bodies.alive_count, 600);
    assert_build_loads(stage);
}

TEST(many_labels_and_an_emitter_dragged_across_a_wide_world_load)
{
    Stage *stage =
        test_stage_of_file(test_write("w.ini", "[world]\nwidth = 20000\nheight = 9500\n"));
    type_keys(stage, "pt");
    use(stage, "emit", 0, 9, 79, 9);
    use(stage, "label", 40, 14, 40, 14);
    type_keys(stage, "hello\n");
    use(stage, "select", 40, 14, 40, 14);
    type_keys(stage, "y");
    for (int32_t k = 0; k < 200; k++) {
        type_keys(stage, "n");
    }
    ck_assert(count_of_kind(&stage->world, "label") == 201 &&
              count_of_kind(&stage->world, "emitter") == 1);
    assert_build_loads(stage);
}
