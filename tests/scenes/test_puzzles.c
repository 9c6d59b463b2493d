/* The puzzles, played with the mouse at 80x24. */
#include "format/built_in.h"
#include "support/building.h"
#include "support/command.h"
#include "support/puzzling.h"
#include "support/worlds.h"

static Stage *test_puzzle(int32_t level, Display display)
{
    StageOptions options = SEEDED(level);
    options.level = level + 1;
    return test_stage("puzzles", options, display);
}

static const Puzzle *puzzle_of(const Stage *stage)
{
    return stage->state;
}

static bool wins(int32_t level, Slip slip)
{
    Stage *stage = test_puzzle(level, USUAL_DISPLAY);
    place_solution(stage, slip);
    return run_puzzle(stage);
}

TEST_EACH(each_is_lost_with_its_tray_untouched_and_won_by_its_solution, built_in_count("puzzles"))
{
    Stage *stage = test_puzzle(i, USUAL_DISPLAY);
    assert_contains(text_of(stage),
                    watch_task(puzzle_of(stage)->referee.watches.items, &stage->world).text);
    ck_assert(!run_puzzle(stage) && stage->game.phase == GAME_LOST);
    type_keys(stage, " ");
    place_solution(stage, NO_SLIP);
    ck_assert(run_puzzle(stage) && stage->game.stars == MOST_STARS);
}

TEST(the_first_is_won_as_its_words_say_by_a_click_anywhere_well_under_the_ball)
{
    for (int32_t row = 7; row <= 12; row++) {
        Stage *stage = test_puzzle(0, USUAL_DISPLAY);
        const int32_t column = floor_int(2 * body_named(&stage->world, "ball")->position.x);
        click_on(stage, "[1 ramp]");
        drag_mouse(stage, column, row, column, row);
        ck_assert_msg(run_puzzle(stage), "lost in row %d", row);
    }
}

enum { WAYS = 4 };

/* The quick tests take one way for each puzzle. */
TEST_PARTLY_LONG(each_is_won_with_any_part_off_by_a_cell, WAYS *built_in_count("puzzles"),
                 i % WAYS != i / WAYS % WAYS)
{
    static const int32_t ways[WAYS][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const int32_t level = i / WAYS;
    const int32_t count = puzzle_of(test_puzzle(level, USUAL_DISPLAY))->contraption.tray.count;
    for (int32_t part = 0; part < count; part++) {
        const bool has_two_ends =
            part_has_two_ends(&puzzle_of(test_puzzle(level, USUAL_DISPLAY))->contraption, part);
        for (int32_t end = 0; end <= has_two_ends; end++) {
            const Slip slip = {part, ways[i % WAYS][0], ways[i % WAYS][1],
                               .is_of_second_end = end == 1};
            ck_assert_msg(wins(level, slip), "puzzle %d is lost with part %d off", level + 1, part);
        }
    }
}

TEST_PARTLY_LONG(each_needs_all_its_parts_and_is_won_on_a_large_screen_and_by_autoplay,
                 built_in_count("puzzles"), i > 4)
{
    Stage *stage = test_puzzle(i, (Display){200, 50, DEPTH_256, false, false, false});
    const int32_t count = puzzle_of(stage)->contraption.tray.count;
    place_solution(stage, NO_SLIP);
    ck_assert(run_puzzle(stage));
    for (int32_t part = 0; part < count; part++) {
        ck_assert(!wins(i, (Slip){.part = part, .is_left_out = true}));
    }
    StageOptions options = SEEDED(1);
    options.level = i + 1;
    options.autoplay = true;
    stage = test_stage("puzzles", options, USUAL_DISPLAY);
    while (stage->game.phase == GAME_PLAYING) {
        stage_step(stage);
    }
    ck_assert_int_eq(stage->game.wins, 1);
}

static const char two_parts[] = "[world]\nheight = 19\n[ball b]\nx = 10\ny = 15\nradius = 1\n[box "
                                "fixture]\nx = 30\ny = 10\nfixed = yes\n"
                                "[box shelf]\nx = 10\ny = 8\nwidth = 6\nfixed = yes\n[fire "
                                "torch]\nx = 30\ny = 1\nwhen = eye\n[sensor eye]\nx = 10\ny = 10\n"
                                "[goal]\nwhat = b\nx = 10\ny = 10\nhold = 2\nparts = shelf, eye\n";

static Stage *two_part_puzzle(void)
{
    return test_stage_of_file(test_write("puzzle.ini", two_parts));
}

TEST(only_the_parts_can_be_changed_and_they_stay_where_they_were_put)
{
    Stage *stage = two_part_puzzle();
    const World *world = &stage->world;
    ck_assert(stage->paused && !name_is_taken(world, "shelf") && !name_is_taken(world, "eye"));
    char *before = saved_text(world);
    drag_mouse(stage, 60, 11, 50, 8);
    drag_mouse(stage, 20, 6, 40, 6);
    type_keys(stage, "x(5b");
    assert_saved_as(world, before);
    drag_mouse(stage, 2, 0, 50, 14);
    type_keys(stage, "((");
    ck_assert(!run_puzzle(stage));
    drag_mouse(stage, 40, 20, 40, 20);
    ck_assert(stage->paused && world->steps == 0 && body_named(world, "b")->position.y == 15);
    assert_near(vec_distance(body_named(world, "shelf")->position, vec(25.25F, 7.5F)), 0, 1e-4);
    assert_near(body_named(world, "shelf")->angle, 30 * DEGREE, 1e-5);
    type_keys(stage, "uuu");
    assert_saved_as(world, before);
    free(before);
}

TEST(what_a_signal_in_the_tray_drives_stays_off)
{
    Stage *stage = two_part_puzzle();
    run_puzzle(stage);
    ck_assert(!device_is_on(&stage->world.devices, first_device(&stage->world, "fire")));
}

TEST(esc_puts_a_part_away_before_it_quits_and_a_hint_costs_a_star)
{
    Stage *stage = two_part_puzzle();
    type_keys(stage, "1l\033");
    ck_assert(!stage->wants_quit && !name_is_taken(&stage->world, "shelf"));
    type_keys(stage, "g");
    place_solution(stage, NO_SLIP);
    ck_assert(run_puzzle(stage) && stage->game.stars == MOST_STARS - 1);
}

TEST(a_save_of_a_puzzle_has_its_parts_in_their_solution)
{
    test_write("own.ini", two_parts);
    command("$K own.ini --headless --steps 30 --save own.ini");
    assert_contains(command("cat own.ini").out, "[box shelf]\nx = 10\ny = 8\n");
    ck_assert_double_eq(stat_value(command("$K own.ini -a --headless -d 5 --stats").err, "wins"),
                        1);
    test_write("bad.ini", "[ball b]\n[goal]\nwhat = b\nparts = b, ramp\n");
    assert_refused(command("$K bad.ini --headless"), 1, "bad.ini:4: unknown part 'ramp'");
}

TEST(a_puzzle_is_made_by_marking_parts_in_the_workshop)
{
    Stage *stage = workshop();
    use(stage, "ball", 20, 6, 20, 6);
    use(stage, "wall", 14, 10, 20, 14);
    use(stage, "wall", 20, 14, 26, 10);
    use(stage, "goal", 16, 11, 24, 14);
    drag_mouse(stage, 20, 6, 20, 6);
    type_keys(stage, "e");
    set_in_sheet(stage, "hold", "2");
    type_keys(stage, "\033");
    use(stage, "select", 12, 8, 18, 16);
    click_on(stage, "tray");
    type_keys(stage, "e\nleft\n\033");
    use(stage, "select", 22, 8, 30, 16);
    click_on(stage, "tray");
    ck_assert_str_eq(value_of_key(&stage->world, nth_thing(&stage->world, "goal", 0), "parts"),
                     "left, wall1");
    click_on(stage, "play");
    ck_assert(stage->scene == &puzzle_scene && stage->paused &&
              stage->world.bodies.alive_count == 1);
    place_solution(stage, NO_SLIP);
    ck_assert(run_puzzle(stage));
    type_keys(stage, "e");
    ck_assert(stage->scene == &workshop_scene && stage->world.bodies.alive_count == 3);
    click_on(stage, "tray");
    use(stage, "erase", 14, 10, 14, 10);
    ck_assert_ptr_null(strstr(text_of(stage), "tray"));
    type_keys(stage, "g");
    ck_assert_ptr_eq(stage->scene, &level_scene);
}
