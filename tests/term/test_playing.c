#include "support/command.h"
#include "support/screen.h"

#include <signal.h>

static const char *const painters[] = {"curses", "direct"};

static Screen *play(int32_t painter, const char *arguments)
{
    Message line;
    message_set(&line, "exec $K -s 1 --painter %s %s", painters[painter], arguments);
    Screen *screen = screen_start((Launch){.command = line.text});
    screen_await_text(screen, "q quit");
    return screen;
}

TEST_EACH(the_bonfire_is_half_blocks_in_256_colours_with_moving_ball_glyphs, 2)
{
    Screen *screen = play(i, "");
    bool visited[80 * 23] = {false};
    bool colors[256] = {false};
    int32_t places = 0;
    int32_t shades = 0;
    for (int32_t look = 0; look < 600 && (places < 40 || shades < 12); look++) {
        screen_watch(screen, 30 * MILLISECOND);
        for (int32_t k = 0; k < 80 * 23; k++) {
            const Cell cell = screen_cell(screen, k % 80, k / 80);
            places += cell.glyph == U'●' && !visited[k];
            visited[k] |= cell.glyph == U'●';
            if (cell.glyph == GLYPH_PIXELS && (cell.fg & cell.bg & INK_INDEXED) &&
                cell.fg != cell.bg) {
                shades += !colors[cell.fg & 0xff];
                colors[cell.fg & 0xff] = true;
            }
        }
    }
    ck_assert(places >= 40 && shades >= 12);
    assert_contains(screen->output.items, "▀");
    ck_assert_ptr_null(strstr(screen->output.items, "\033]4;"));
    screen_quit(screen);
}

TEST_EACH(keys_work_the_scene_the_help_and_the_menu, 2)
{
    Screen *screen = play(i, "");
    screen_type(screen, "\033OC\033[Cl");
    screen_await_text(screen, "wind → 3");
    screen_type(screen, "c");
    screen_await_text(screen, "palette: ember");
    screen_type(screen, "?");
    screen_await_text(screen, "single step");
    screen_type(screen, "\033");
    screen_await_no_text(screen, "single step");
    screen_type(screen, "\t");
    screen_await_text(screen, "\nballs");
    screen_type(screen, "msmo\r");
    screen_await_text(screen, "\nsmoke");
    screen_type(screen, "\033[Z");
    screen_await_text(screen, "\nfire");
    screen_quit(screen);
}

TEST_EACH(a_pause_writes_nothing_until_a_single_step, 2)
{
    Screen *screen = play(i, "");
    screen_type(screen, "p");
    screen_await_text(screen, "paused");
    screen_await_quiet(screen);
    const int32_t written = screen->output.count;
    screen_watch(screen, 600 * MILLISECOND);
    ck_assert_int_eq(screen->output.count, written);
    screen_type(screen, ".");
    screen_await_quiet(screen);
    ck_assert_int_gt(screen->output.count, written);
    screen_quit(screen);
}

TEST(a_sleeping_scene_writes_nothing_until_a_key_wakes_it)
{
    Screen *screen = play(1, "balls -n 6 --set rolling=20");
    screen_await_quiet(screen);
    screen_watch(screen, SECOND);
    screen_await_quiet(screen);
    screen_type(screen, "+");
    screen_await_text(screen, "balls 7");
    screen_quit(screen);
}

TEST_EACH(a_resize_down_to_1x1_keeps_the_scene, 2)
{
    Screen *screen = play(i, "balls -n 17");
    screen_type(screen, "--");
    screen_await_text(screen, "balls 15");
    pty_resize(&screen->pty, 1, 1);
    screen_await_no_text(screen, "balls");
    screen_resize(screen, 120, 40);
    screen_await_text(screen, "q quit \n");
    assert_contains(screen_text(screen), "\nballs 15");
    ck_assert_uint_eq(screen_cell(screen, 0, 39).glyph, 'b');
    screen_quit(screen);
}

TEST(the_mouse_drags_beyond_column_223)
{
    Screen *screen = screen_start((Launch){"exec $K balls -n 0", 300, 40, "tmux-256color", false});
    screen_await_text(screen, "balls 0");
    assert_contains(screen->output.items, "\033[?1002h\033[?1006h");
    screen_type(screen, "4");
    screen_await_text(screen, "drag from end to end");
    screen_await_quiet(screen);
    screen_type(screen, "\033[<0;250;20M\033[<32;270;20M");
    screen_await_quiet(screen);
    screen_type(screen, "\033[<0;2"); /* a report may come in pieces */
    screen_watch(screen, 100 * MILLISECOND);
    screen_type(screen, "90;20m");
    screen_await_text(screen, "balls 1");
    screen_await_quiet(screen);
    ck_assert_uint_ne(screen_cell(screen, 280, 19).fg, INK_DEFAULT);
    ck_assert_uint_eq(screen_cell(screen, 240, 19).fg, INK_DEFAULT);
    screen_quit(screen);
}

TEST(the_live_trace_equals_the_headless_one)
{
    Message line;
    message_set(&line, "exec $K -s 5 -f 23 --steps 40 --trace '%s'", test_path("live.csv"));
    ck_assert_int_eq(screen_await_status(screen_start((Launch){.command = line.text})), 0);
    ck_assert_int_eq(command("$K -s 5 --headless --steps 40 --trace - | cmp - live.csv").status, 0);
}

static const char *const bad_terminals[] = {"no-such-terminal", "dumb", ""};

TEST_EACH(an_unusable_terminal_gets_one_line_and_no_escape, COUNT_OF(bad_terminals))
{
    Screen *screen = screen_start((Launch){.command = "exec $K", .term = bad_terminals[i]});
    ck_assert_int_eq(screen_await_status(screen), 1 << 8);
    assert_contains(screen->output.items, "TERM");
    ck_assert_int_eq(count_lines(screen->output.items), 1);
    ck_assert_ptr_null(strchr(screen->output.items, '\033'));
}

TEST(pasted_text_is_no_keys)
{
    Screen *screen = play(1, "");
    assert_contains(screen->output.items, "\033[?2004h");
    screen_type(screen, "\033[200~pq\t\033OC\033[201~");
    screen_await_text(screen, "bonfire  that is no build");
    screen_quit(screen);
}

TEST(answers_that_come_in_two_pieces_are_no_esc)
{
    Screen *screen = play(1, "");
    screen->gap = 40 * MILLISECOND;
    screen_watch(screen, 1500 * MILLISECOND);
    ck_assert(!screen->pty.ended && screen->late_sent > 20);
    kill(screen->pty.job, SIGTERM); /* a q could land in the middle of an answer */
    screen_await_status(screen);
}

static const int32_t old_columns[] = {94, 95, 96, 150, 223};

TEST_EACH(the_old_mouse_encoding_reaches_its_last_column, COUNT_OF(old_columns))
{
    Screen *screen = screen_start((Launch){"exec $K balls -n 0", 240, 40, NULL, false});
    screen_await_text(screen, "balls 0");
    Message click;
    const char column = (char)(' ' + old_columns[i]);
    message_set(&click, "5\033[M %c5\033[M#%c5p", column, column);
    screen_type(screen, click.text);
    screen_await_text(screen, "balls paused 1");
    screen_type(screen, "5");
    screen_await_quiet(screen);
    ck_assert_uint_eq(screen_cell(screen, old_columns[i] - 1, 20).glyph, '+');
    screen_quit(screen);
}

TEST(a_change_of_focus_does_not_end_the_screensaver)
{
    Screen *screen = screen_start((Launch){.command = "exec $K fire -S"});
    screen_await_text(screen, "▀");
    assert_contains(screen->output.items, "\033[?1004h");
    screen_type(screen, "\033[O\033[I");
    screen_watch(screen, 500 * MILLISECOND);
    ck_assert(!screen->pty.ended);
    screen_quit(screen);
}

/* A paddle that turns for as long as an arrow is held, in a terminal with the kitty protocol. */
static Screen *play_paddle(void)
{
    test_write("paddle.ini", "[world]\ngravity = 0\n[box paddle]\nx = 10\ny = 10\nwidth = 8\n"
                             "height = 1\n[hinge]\na = paddle\nkeys = left-right\nspin = 3\n"
                             "torque = 10000\n");
    Screen *screen = screen_start((Launch){.command = "exec $K paddle.ini"});
    screen->speaks_kitty = true;
    screen_await_text(screen, "q quit");
    screen_await_quiet(screen);
    assert_contains(screen->output.items, "\033[>31u");
    return screen;
}

static bool is_moving(Screen *screen)
{
    const int32_t written = screen->output.count;
    screen_watch(screen, SECOND);
    return screen->output.count > written;
}

TEST(one_tap_steers_only_briefly_where_no_release_ever_comes)
{
    Screen *screen = play_paddle();
    screen_type(screen, "\033[C");
    ck_assert(is_moving(screen));
    screen_await_quiet(screen);
    screen_quit(screen);
}

/* The hold ends with its release, or with Ctrl-Z, after which the release goes to the shell. */
TEST_EACH(once_a_release_has_come_a_key_steers_until_it_is_let_go, 2)
{
    Screen *screen = play_paddle();
    screen_type(screen, "\033[1;1:3D\033[1074::100;129;1074u");
    screen_watch(screen, 2 * SECOND);
    ck_assert(is_moving(screen));
    if (i == 0) {
        screen_type(screen, "\033[1074::100;129:3u");
    } else {
        screen_type(screen, "\033[122;5u");
        screen_await_status(screen);
        kill(screen->pty.job, SIGCONT);
        screen_await_text(screen, "q quit");
    }
    screen_await_quiet(screen);
    screen_quit(screen);
}
