/* The workshop through a pseudo-terminal, by keys and mouse reports. */
#include "support/command.h"
#include "support/screen.h"
#include "support/stages.h"

#include <signal.h>
#include <stdio.h>

static void drag(Screen *screen, int32_t column, int32_t row, int32_t to_column, int32_t to_row)
{
    Message reports;
    message_set(&reports, "\033[<0;%d;%dM\033[<32;%d;%dM\033[<0;%d;%dm", column + 1, row + 1,
                to_column + 1, to_row + 1, to_column + 1, to_row + 1);
    screen_type(screen, reports.text);
}

static void click(Screen *screen, const char *text)
{
    int32_t column = 0;
    int32_t row = 0;
    screen_await_text(screen, text);
    find_on_screen(screen_text(screen), text, &column, &row);
    drag(screen, column, row, column, row);
}

static Screen *start(const char *state, const char *arguments)
{
    Message line;
    message_set(
        &line,
        "cd '%s'; export XDG_STATE_HOME=$PWD/%s KINETTY_EXAMPLES=$SOURCE/data/examples; exec $K %s",
        test_path(""), state, arguments);
    Screen *screen = screen_start((Launch){.command = line.text});
    screen_await_text(screen, "q quit");
    return screen;
}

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
    Screen *screen = start("seesaw", "workshop");
    drag(screen, 20, 19, 60, 19);
    click(screen, "hinge");
    drag(screen, 40, 19, 40, 19);
    click(screen, "ball");
    drag(screen, 56, 15, 56, 15);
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
    Screen *screen = start("car", "workshop");
    drag(screen, 6, 19, 22, 21);
    click(screen, "ball");
    drag(screen, 8, 21, 11, 21);
    drag(screen, 20, 21, 23, 21);
    click(screen, "wheel");
    drag(screen, 8, 21, 8, 21);
    drag(screen, 20, 21, 20, 21);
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
    Screen *screen = start(state, "workshop");
    drag(screen, 20, 10, 30, 12);
    if (i == 0) {
        screen_quit(screen);
        assert_contains(screen->output.items, "kinetty --recover reopens it");
    } else {
        screen_watch(screen, 3 * SECOND);
        kill(screen->pty.job, SIGKILL);
        screen_await_status(screen);
    }
    screen = start(state, "--recover");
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
        Screen *screen = start("two", "workshop");
        drag(screen, 20, 10, 30 + run, 12);
        screen_type(screen, run == 0 ? "" : "\016");
        screen_quit(screen);
    }
    ck_assert_str_eq(command("cat two/kinetty/unsaved/* | grep ^width | sort").out,
                     "width = 5\nwidth = 5.5\n");
}

TEST(saving_over_a_users_own_text_keeps_each_such_text_once)
{
    test_write("own.ini", "# mine\n[ball]\nfixed = yes\n");
    Screen *screen = start("own", "own.ini");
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
    Screen *screen = start("scripts", "workshop");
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
    screen_quit(start("menu", "lately.ini"));
    Screen *screen = start("menu", "");
    screen_type(screen, "mk");
    screen_await_text(screen, "seen in the preview");
    screen_type(screen, "k");
    screen_await_text(screen, "A wrecking ball on a chain");
    screen_type(screen, "\r");
    screen_await_text(screen, "\nwrecking");
    screen_quit(screen);
}
