/* The workshop through a pseudo-terminal, by keys and mouse reports. */
#include "support/command.h"
#include "support/using.h"

#include <signal.h>
#include <stdio.h>

static void save_as(Screen *screen, const char *name)
{
    screen_type(screen, "f");
    screen_type(screen, name);
    screen_type(screen, "\r");
    screen_await_text(screen, "saved to");
}

static double last_value(const char *file, const char *id, int32_t column)
{
    return number_in(
        command("$K %s --headless --steps 180 --every 180 --trace - | grep ',%s,' | tail "
                "-1 | cut -d, -f%d",
                file, id, column)
            .out);
}

TEST(a_seesaw_is_built_saved_reloaded_and_tips)
{
    Screen *screen = screen_open("seesaw", "workshop");
    screen_drag(screen, 20, 18, 60, 18);
    screen_click(screen, "joints");
    screen_drag(screen, 40, 18, 40, 18);
    screen_click(screen, "shapes");
    screen_click(screen, "ball");
    screen_drag(screen, 56, 14, 56, 14);
    save_as(screen, "seesaw");
    screen_quit(screen);
    ck_assert_ptr_null(strstr(screen->output.items, "--recover"));
    ck_assert_int_eq(
        command("$K seesaw.ini --headless --steps 0 --save again.ini && cmp seesaw.ini again.ini")
            .status,
        0);
    /* Its end, 10 m from a pin that is 3.5 m up, comes to the floor. */
    assert_near(last_value("seesaw.ini", "part 0", 10), -asin((3.5 - 0.36) / 10) * 180 / M_PI, 1);
}

TEST(a_motor_car_is_built_and_driven)
{
    Screen *screen = screen_open("car", "workshop");
    screen_drag(screen, 6, 18, 22, 20);
    screen_click(screen, "ball");
    screen_drag(screen, 8, 20, 11, 20);
    screen_drag(screen, 20, 20, 23, 20);
    screen_click(screen, "joints");
    screen_click(screen, "wheel");
    screen_drag(screen, 8, 20, 8, 20);
    screen_drag(screen, 20, 20, 20, 20);
    save_as(screen, "car");
    screen_type(screen, "p");
    for (int32_t k = 0; k < 45; k++) {
        screen_type(screen, "\033[C");
        screen_watch(screen, 33 * MILLISECOND);
    }
    screen_type(screen, "o");
    screen_await_text(screen, "saved to kinetty-");
    command("mv \"$(ls -t kinetty-*.ini | head -1)\" driven.ini");
    screen_quit(screen);
    ck_assert_int_eq(
        command("$K car.ini --headless --steps 0 --save again.ini && cmp car.ini again.ini").status,
        0);
    assert_near(last_value("car.ini", "part 0", 4), 7.25, 0.3);
    ck_assert(last_value("driven.ini", "part 0", 4) > 9);
}

TEST_EACH(unsaved_work_is_recovered_after_q_and_after_a_kill, 2)
{
    const char *state = i == 0 ? "quit" : "killed";
    remove(test_path("found.ini"));
    Screen *screen = screen_open(state, "workshop");
    screen_drag(screen, 20, 9, 30, 11);
    if (i == 0) {
        screen_quit(screen);
        assert_contains(screen->output.items, "kinetty --recover reopens it");
    } else {
        screen_watch(screen, 3 * SECOND);
        kill(screen->pty.job, SIGKILL);
        screen_await_status(screen);
    }
    screen = screen_open(state, "--recover");
    screen_await_text(screen, "recovered paused 1");
    save_as(screen, "found");
    screen_quit(screen);
    ck_assert_str_eq(command("grep -c '^width = 5$' found.ini; ls %s/kinetty/unsaved", state).out,
                     "1\n");
    assert_refused(command("XDG_STATE_HOME=$PWD/%s $K --recover --headless", state), 1,
                   "no unsaved build");
}

TEST(each_run_keeps_its_own_unsaved_work_and_a_new_world_loses_none)
{
    for (int32_t run = 0; run < 2; run++) {
        Screen *screen = screen_open("two", "workshop");
        screen_drag(screen, 20, 9, 30 + run, 11);
        screen_type(screen, run == 0 ? "" : "\016");
        screen_quit(screen);
    }
    ck_assert_str_eq(command("cat two/kinetty/unsaved/* | grep ^width | sort").out,
                     "width = 5\nwidth = 5.5\n");
}

TEST(saving_over_a_users_own_text_keeps_each_such_text_once)
{
    test_write("own.ini", "# mine\n[ball]\nfixed = yes\n");
    Screen *screen = screen_open("own", "own.ini");
    save_as(screen, "");
    screen_type(screen, "6\r\r");
    screen_await_no_text(screen, "saved to");
    save_as(screen, "");
    screen_quit(screen);
    ck_assert_str_eq(command("head -1 own.ini~; grep -c ball own.ini").out, "# mine\n2\n");
    command("sed -i 's/^format.*/& # and mine/' own.ini; $K own.ini --headless --steps 0 --save "
            "own.ini");
    assert_contains(command("cat own.ini~").out, "# mine");
    assert_contains(command("cat own.ini.~2~").out, "and mine");
}

TEST(a_name_in_any_script_is_typed_and_a_taken_one_asks_first)
{
    test_write("мост.ini", "[ball]\n");
    Screen *screen = screen_open("scripts", "workshop");
    screen_type(screen, "fмост\r");
    screen_await_text(screen, "мост.ini holds other work");
    screen_type(screen, "nBrücke\r");
    screen_await_text(screen, "saved to Brücke.ini");
    screen_quit(screen);
    ck_assert_str_eq(command("cat мост.ini; head -1 Brücke.ini").out, "[ball]\n[world]\n");
}

TEST(the_menu_previews_and_opens_examples_and_recent_files)
{
    test_write("lately.ini", "[label]\ntext = seen in the preview\n");
    screen_quit(screen_open("menu", "lately.ini"));
    Screen *screen = screen_open("menu", "");
    screen_type(screen, "m\033[D");
    screen_await_text(screen, "seen in the preview");
    screen_type(screen, "wreck");
    screen_await_text(screen, "A wrecking ball on a chain");
    screen_type(screen, "\r");
    screen_await_text(screen, "\nwrecking");
    screen_quit(screen);
}

TEST(the_pointer_is_followed_only_while_it_is_of_use)
{
    Screen *screen = screen_open("hover", "workshop");
    screen_drag(screen, 20, 14, 40, 15);
    screen_click(screen, "ball");
    screen_drag(screen, 22, 17, 22, 17);
    screen_click(screen, "joints");
    screen_click(screen, "wheel");
    screen_await_text(screen, "a ball beside one");
    screen_hover(screen, 22, 17);
    screen_await_text(screen, "will join ball to box");
    const char *asked = strstr(screen->output.items, "\033[?1003h");
    ck_assert(asked != NULL && strstr(asked, "\033[?1003l") == NULL);
    screen_type(screen, "0");
    screen_await_no_text(screen, "joints");
    assert_contains(screen->output.items, "\033[?1003l\033[?1000h\033[?1002h");
    screen_quit(screen);
}

TEST(a_selection_is_kept_as_a_part_and_placed_in_another_run)
{
    Screen *screen = screen_open("parts", "workshop");
    screen_drag(screen, 20, 14, 30, 15);
    screen_click(screen, "joints");
    screen_drag(screen, 25, 14, 25, 14);
    screen_click(screen, "hand");
    screen_drag(screen, 10, 8, 50, 20);
    screen_click(screen, "to parts");
    screen_type(screen, "../up\r");
    screen_await_text(screen, "with no /");
    screen_type(screen, "a vane\r");
    screen_await_text(screen, "a vane is now among the parts");
    screen_click(screen, "to parts");
    screen_type(screen, "a vane\r");
    screen_await_text(screen, "Replace it?");
    screen_type(screen, "y");
    screen_quit(screen);
    screen = screen_open("parts", "workshop");
    screen_type(screen, "#");
    screen_await_text(screen, "→a vane");
    screen_type(screen, "\r\r#\rlllllllll\r");
    save_as(screen, "vanes");
    screen_quit(screen);
    ck_assert_str_eq(
        command(
            "ls parts/kinetty/parts; grep -c '^.hinge' vanes.ini; grep -c '^width = 5$' vanes.ini")
            .out,
        "a vane.ini\n2\n2\n");
}

/* Shares what is built, and opens that line in another run, wrapped as a mail would. */
static Screen *share_and_reopen(Screen *screen)
{
    screen_click(screen, "share");
    screen_await_text(screen, "Your build is one line");
    assert_contains(screen->output.items, "\033]52;c;a2luZXR0eTE6"); /* "kinetty1:" in Base64 */
    screen_type(screen, " ");
    remove(test_path("built.ini"));
    save_as(screen, "built");
    screen_quit(screen);
    char *line = strdup(command("fold -w 60 sender/kinetty/shared.txt | sed 's/^/> /'").out);
    ck_assert_int_eq(
        command("$K - --headless --steps 0 --save piped.ini <sender/kinetty/shared.txt && $K "
                "built.ini --headless --steps 0 --save /dev/stdout | cmp - piped.ini")
            .status,
        0);
    screen = screen_open("receiver", "workshop");
    screen_paste(screen, line);
    free(line);
    screen_await_text(screen, "pasted");
    return screen;
}

static void hold(Screen *screen, const char *key, int32_t thirtieths)
{
    for (int32_t k = 0; k < thirtieths; k++) {
        screen_type(screen, key);
        screen_watch(screen, 33 * MILLISECOND);
    }
}

static void save_moment_as(Screen *screen, const char *name)
{
    screen_type(screen, "o");
    screen_await_text(screen, "saved to kinetty-");
    command("mv \"$(ls -t kinetty-*.ini | head -1)\" %s", name);
}

TEST(a_crane_is_built_shared_reopened_and_lifts)
{
    Screen *screen = screen_open("sender", "workshop");
    screen_drag(screen, 10, 12, 50, 12);
    screen_drag(screen, 46, 20, 50, 21);
    screen_click(screen, "joints");
    screen_click(screen, "chain");
    screen_drag(screen, 48, 20, 48, 12);
    screen_click(screen, "devices");
    screen_drag(screen, 12, 12, 12, 12);
    screen_click(screen, "↓↑ Space");
    screen_await_text(screen, "Up: anticlockwise");
    screen_type(screen, "ejj\r0.2\r\033");
    screen_await_no_text(screen, "torque");
    screen = share_and_reopen(screen);
    screen_type(screen, "p");
    hold(screen, "\033[A", 45);
    save_moment_as(screen, "lifted.ini");
    screen_quit(screen);
    ck_assert(
        number_in(
            command("$K lifted.ini --headless --steps 0 --trace - | grep ',part 1,' | cut -d, -f5")
                .out) > 2);
}

TEST(a_pinball_table_keeps_score_after_it_was_shared)
{
    Screen *screen = screen_open("sender", "workshop");
    screen_click(screen, "bumper");
    screen_drag(screen, 40, 18, 44, 18);
    screen_click(screen, "ball");
    screen_drag(screen, 40, 8, 40, 8);
    screen_click(screen, "measure");
    screen_click(screen, "counter");
    screen_drag(screen, 60, 10, 60, 10);
    screen_click(screen, "wire");
    screen_drag(screen, 40, 18, 60, 10);
    screen_click(screen, "goal");
    screen_drag(screen, 4, 6, 10, 8);
    screen_await_text(screen, "click what must get there");
    screen_drag(screen, 60, 10, 60, 10);
    screen = share_and_reopen(screen);
    screen_await_text(screen, "You win!");
    screen_await_text(screen, "Score 1");
    screen_quit(screen);
}

TEST(a_steam_cannon_fires_after_it_was_shared)
{
    Screen *screen = screen_open("sender", "workshop");
    screen_click(screen, "parts");
    screen_await_text(screen, "ragdoll");
    screen_click(screen, " boiler");
    screen_drag(screen, 40, 21, 40, 21);
    screen = share_and_reopen(screen);
    screen_quit(screen);
    ck_assert(number_in(command("$K piped.ini --headless -d 6 --every 6 --trace - | grep ',cork,' "
                                "| cut -d, -f5 | sort -n | tail -1")
                            .out) > 13);
}

TEST(a_puzzle_is_solved_by_keys_and_the_menu_shows_that)
{
    Screen *screen = screen_open("puzzles", "puzzles");
    screen_type(screen, " ");
    screen_await_text(screen, "Not yet");
    screen_type(screen, " 1");
    screen_await_text(screen, "Enter puts it down");
    screen_type(screen, "hhhhhhhhhhhhhhhhhhhhhhhhkkk\r]] ");
    screen_await_text(screen, "Solved!");
    screen_quit(screen);
    screen = screen_open("puzzles", "");
    screen_type(screen, "mpuz");
    screen_await_text(screen, "puzzles    1/24 ★3");
    screen_type(screen, "\r");
    screen_await_text(screen, "level 2/24");
    screen_quit(screen);
}
