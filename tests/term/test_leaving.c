#include "support/screen.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each way out is tried with both painters, with and without the kitty keyboard protocol. */
enum { SETUPS = 4 };

static Screen *start_running(int32_t setup)
{
    Screen *screen =
        screen_start((Launch){.command = setup % 2 == 0 ? "exec $K --painter curses" : "exec $K"});
    screen->speaks_kitty = setup >= 2;
    screen_await_text(screen, "q quit");
    while (screen->speaks_kitty && strstr(screen->output.items, "\033[>31u") == NULL) {
        screen_watch(screen, 20 * MILLISECOND);
    }
    ck_assert(screen->alternate && screen->cursor_hidden && screen->mouse);
    ck_assert(!pty_modes_are_as_found(&screen->pty));
    return screen;
}

static const struct {
    const char *keys, *kitty_keys;
    int signal;
} ways_out[] = {
    {"q", "\033[113;1;113u", 0},    {"\033", "\033[27u", 0},
    {"\003", "\033[99;5u", SIGINT}, {"\034", "\033[92;5u", SIGQUIT},
    {NULL, NULL, SIGTERM},          {NULL, NULL, SIGHUP},
    {NULL, NULL, SIGABRT},          {NULL, NULL, SIGTRAP},
    {NULL, NULL, SIGSYS},           {NULL, NULL, SIGVTALRM},
    {NULL, NULL, SIGPROF},
#ifdef SIGPWR
    {NULL, NULL, SIGPWR},
#endif
};

TEST_EACH(every_way_out_restores_the_terminal, COUNT_OF(ways_out) * SETUPS)
{
    Screen *screen = start_running(i % SETUPS);
    const int signal = ways_out[i / SETUPS].signal;
    const char *keys =
        screen->speaks_kitty ? ways_out[i / SETUPS].kitty_keys : ways_out[i / SETUPS].keys;
    if (keys != NULL) {
        screen_type(screen, keys);
    } else {
        kill(screen->pty.job, signal);
    }
    const int status = screen_await_status(screen);
    ck_assert(signal == 0 ? status == 0 : WIFSIGNALED(status) && WTERMSIG(status) == signal);
    screen_assert_restored(screen);
}

TEST_EACH(ctrl_z_restores_the_terminal_and_fg_brings_all_back, SETUPS)
{
    Screen *screen = start_running(i);
    for (int32_t round = 0; round < 2; round++) {
        screen_type(screen, screen->speaks_kitty ? "\033[122;5u" : "\032");
        ck_assert(WIFSTOPPED(screen_await_status(screen)));
        screen_assert_restored(screen);
        kill(screen->pty.job, SIGCONT);
        screen_await_text(screen, "q quit");
        ck_assert(screen->alternate && screen->cursor_hidden && screen->mouse);
    }
    screen_type(screen, "\033OC");
    screen_await_text(screen, "wind → 1");
    screen_quit(screen);
}

static const int leavings[] = {SIGTERM, SIGTSTP, SIGABRT};

static const char *const after_a_shell[] = {"echo before; exec $K --painter curses",
                                            "echo before; exec $K --painter direct"};

static void leave_by(Screen *screen, int signal)
{
    screen_await_text(screen, "q quit");
    screen_await_text(screen, "▀");
    kill(screen->pty.job, signal);
    if (WIFSTOPPED(screen_await_status(screen))) {
        kill(screen->pty.job, SIGKILL);
        screen_await_status(screen);
    }
}

TEST_EACH(without_an_alternate_screen_no_picture_is_left, 2 * COUNT_OF(leavings))
{
    Screen *screen = screen_start_without_alternate(
        (Launch){.command = after_a_shell[i % 2], .term = "screen-256color"});
    leave_by(screen, leavings[i / 2]);
    for (int32_t k = 0; k < 80 * 24; k++) {
        const Cell cell = screen_cell(screen, k % 80, k / 80);
        require(cell_equals(&cell, &(Cell){.glyph = GLYPH_PIXELS}));
    }
    screen_assert_restored(screen);
}

TEST_EACH(with_an_alternate_screen_the_shell_gets_its_text_back, 2 * COUNT_OF(leavings))
{
    Screen *screen = screen_start((Launch){.command = after_a_shell[i % 2]});
    leave_by(screen, leavings[i / 2]);
    ck_assert_int_eq(strncmp(screen_text(screen), "before", 6), 0);
}

TEST(an_error_is_printed_on_the_restored_terminal)
{
    Screen *screen = screen_start((Launch){.command = "exec $K --trace /no/such/folder"});
    ck_assert_int_eq(screen_await_status(screen), 1 << 8);
    assert_contains(screen_text(screen), "cannot write the trace");
    screen_assert_restored(screen);
}

static void await_end_unread(Pty *pty)
{
    for (int32_t wait = 0; wait < 200 && !pty->ended; wait++) {
        pty_read(pty, NULL, 0, 100 * MILLISECOND);
    }
    ck_assert(pty->ended);
}

static const char *const hangups[] = {"trap '' HUP; exec $K",
                                      "trap '' HUP; exec $K --painter curses"};

TEST_EACH(a_closed_terminal_ends_it_even_with_sighup_ignored, 4)
{
    Screen *screen = screen_start((Launch){.command = hangups[i % 2]});
    screen_await_text(screen, "q quit");
    if (i >= 2) {
        screen_type(screen, "p");
        screen_await_quiet(screen);
    }
    close(screen->pty.master);
    await_end_unread(&screen->pty);
    ck_assert(WIFEXITED(screen->pty.status));
}

TEST_EACH(sigterm_ends_it_and_saves_while_nobody_reads_the_terminal, 2)
{
    Screen *screen = screen_play("rm -f hung.ini; exec $K --save hung.ini --painter %s",
                                 i == 0 ? "curses" : "direct");
    pty_read(&screen->pty, NULL, 0, SECOND);
    kill(screen->pty.job, SIGTERM);
    await_end_unread(&screen->pty);
    ck_assert_int_eq(WTERMSIG(screen->pty.status), SIGTERM);
    ck_assert(pty_modes_are_as_found(&screen->pty));
    ck_assert_int_eq(access(test_path("hung.ini"), R_OK), 0);
}

/* It answers nothing, so nothing holds the frames back, and their writes block. */
static Screen *start_on_a_stalled_terminal(void)
{
    Screen *screen = screen_start((Launch){.command = "exec $K --painter direct"});
    screen->mute = true;
    screen_await_text(screen, "q quit");
    tcflow(screen->pty.slave, TCOOFF);
    screen_watch(screen, 300 * MILLISECOND);
    return screen;
}

TEST(a_terminal_that_stalls_at_the_end_is_restored_when_it_goes_on)
{
    Screen *screen = start_on_a_stalled_terminal();
    screen_type(screen, "q");
    screen_watch(screen, 1500 * MILLISECOND);
    tcflow(screen->pty.slave, TCOON);
    ck_assert_int_eq(screen_await_status(screen), 0);
    screen_assert_restored(screen);
}

/* A stop stands in for a machine that is too busy to run the program. */
static void stop_for(Screen *screen, Nanoseconds time)
{
    kill(screen->pty.job, SIGSTOP);
    while (!screen->pty.changed) {
        pty_read(&screen->pty, NULL, 0, 10 * MILLISECOND);
    }
    screen->pty.changed = screen->pty.ended;
    pty_read(&screen->pty, NULL, 0, time);
}

TEST(a_signal_that_comes_as_a_write_times_out_restores_the_terminal)
{
    Screen *screen = start_on_a_stalled_terminal();
    stop_for(screen, 100 * MILLISECOND);
    tcflow(screen->pty.slave, TCOON);
    kill(screen->pty.job, SIGTERM);
    kill(screen->pty.job, SIGCONT);
    ck_assert_int_eq(WTERMSIG(screen_await_status(screen)), SIGTERM);
    screen_assert_restored(screen);
}

/* One step of this world takes minutes, and is given a moment to end. */
TEST(a_machine_that_stalls_after_a_signal_restores_the_terminal)
{
    Screen *screen = screen_start(
        (Launch){.command = "printf '[world]\\nrate = 1\\n[crowd]\\ncount = 5000\\nradius = 0.1\\n"
                            "speed = 10000\\n' >slow.ini; exec $K slow.ini"});
    screen_await_text(screen, "q quit");
    screen_watch(screen, 1500 * MILLISECOND);
    kill(screen->pty.job, SIGTERM);
    screen_watch(screen, 50 * MILLISECOND);
    stop_for(screen, 3500 * MILLISECOND);
    kill(screen->pty.job, SIGCONT);
    ck_assert_int_eq(WTERMSIG(screen_await_status(screen)), SIGTERM);
    screen_assert_restored(screen);
}

TEST(in_the_background_it_waits_untouched_and_still_ends_on_sigterm)
{
    Screen *screen = screen_start((Launch){.command = "exec $K", .background = true});
    ck_assert(WIFSTOPPED(screen_await_status(screen)));
    kill(screen->pty.job, SIGTERM);
    kill(screen->pty.job, SIGCONT);
    ck_assert_int_eq(WTERMSIG(screen_await_status(screen)), SIGTERM);
    ck_assert_int_eq(screen->output.count, 0);
}

TEST(reports_still_in_flight_do_not_reach_the_shell)
{
    Screen *screen = start_running(3);
    screen_type(screen, "p");
    screen_await_quiet(screen);
    screen_type(screen, "q");
    pty_read(&screen->pty, NULL, 0, 150 * MILLISECOND); /* a slow line */
    screen_type(screen, "\033[113;1:3u\033[<32;5;5M");
    ck_assert_int_eq(screen_await_status(screen), 0);
    screen_type(screen, "ls\n");
    char line[64] = "";
    ck_assert_int_eq(read(screen->pty.slave, line, sizeof line - 1), 3);
}

/* It ends before the first answer has come, after it, and on a signal. */
TEST_EACH(at_a_round_trip_of_over_a_second_no_answer_reaches_the_shell, 3)
{
    static const char *const commands[] = {"exec $K -d 0.2", "exec $K -d 2", "exec $K"};
    Screen *screen = screen_start((Launch){.command = commands[i]});
    screen->round_trip = 1200 * MILLISECOND;
    if (i == 2) {
        screen_await_text(screen, "q quit");
        screen_watch(screen, 2 * SECOND);
        kill(screen->pty.job, SIGTERM);
    }
    screen_await_status(screen);
    screen_assert_restored(screen);
    ck_assert_int_gt(screen->late.count, 0);
    ck_assert_int_eq(screen->late_sent, screen->late.count);
    screen_type(screen, "ls\n");
    char line[64] = "";
    ck_assert_int_eq(read(screen->pty.slave, line, sizeof line - 1), 3);
}
