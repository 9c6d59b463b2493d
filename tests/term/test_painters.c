#include "support/command.h"
#include "support/screen.h"

#include <signal.h>

enum { COLUMNS = 100, ROWS = 30, LOOKS = 3 };

static void take_picture(Screen *screen, Cell *cells, int32_t columns, int32_t rows)
{
    screen_await_quiet(screen);
    for (int32_t k = 0; k < columns * rows; k++) {
        cells[k] = screen_cell(screen, k % columns, k / columns);
    }
}

/* Paused from the first step on, so that both painters get the very same frames. */
static void watch_painter(const char *painter, const char *scene, const char *term,
                          Cell pictures[LOOKS][COLUMNS * ROWS])
{
    Message line;
    message_set(&line, "exec $K %s -s 4 --painter %s", scene, painter);
    Screen *screen = screen_start((Launch){.command = line.text, .term = term});
    screen_await_text(screen, "q quit");
    screen_type(screen, "pr");
    for (int32_t k = 0; k < 8; k++) {
        screen_type(screen, "..........");
        screen_watch(screen, 30 * MILLISECOND);
    }
    take_picture(screen, pictures[0], 80, 24);
    screen_resize(screen, COLUMNS, ROWS);
    screen_await_quiet(screen);
    screen_type(screen, "..");
    take_picture(screen, pictures[1], COLUMNS, ROWS);
    screen_type(screen, "\032");
    screen_await_status(screen);
    kill(screen->pty.job, SIGCONT);
    screen_await_text(screen, "q quit");
    screen_type(screen, "..");
    take_picture(screen, pictures[2], COLUMNS, ROWS);
    screen_quit(screen);
}

TEST_EACH(both_painters_give_the_same_picture_also_after_a_resize_and_ctrl_z, 4)
{
    /* `screen` has only 64 colour pairs. */
    static const char *const cases[][2] = {{"bonfire", NULL},
                                           {"billiards", NULL},
                                           {"\"$SOURCE/data/examples/wrecking.ini\"", NULL},
                                           {"bonfire -n 150 -p sunset", "screen"}};
    static Cell pictures[2][LOOKS][COLUMNS * ROWS];
    watch_painter("curses", cases[i][0], cases[i][1], pictures[0]);
    watch_painter("direct", cases[i][0], cases[i][1], pictures[1]);
    int32_t colored = 0;
    for (int32_t look = 0; look < LOOKS; look++) {
        for (int32_t k = 0; k < COLUMNS * ROWS; k++) {
            if (!cell_equals(&pictures[0][look][k], &pictures[1][look][k])) {
                ck_abort_msg("picture %d differs at cell %d", look, k);
            }
            colored += pictures[0][look][k].bg != INK_DEFAULT;
        }
    }
    ck_assert_int_gt(colored, 300);
}

TEST_EACH(each_frame_is_marked_for_synchronised_output, 2)
{
    Screen *screen =
        screen_start((Launch){.command = i == 0 ? "exec $K fire --frames 20"
                                                : "exec $K fire --frames 20 --painter curses"});
    ck_assert_int_eq(screen_await_status(screen), 0);
    int32_t frames = 0;
    for (const char *rest = screen->output.items; (rest = strstr(rest, "\033[?2026h")) != NULL;
         frames++) {
        rest = strstr(rest, "\033[?2026l");
        ck_assert_ptr_nonnull(rest);
    }
    ck_assert_int_ge(frames, 15);
}

/* As over ssh: the bytes are taken at once, but reach the terminal only as it is fed them here. */
TEST(behind_a_large_buffer_little_output_is_ever_under_way)
{
    Screen *screen = screen_start((Launch){.command = "exec $K fire", .columns = 200, .rows = 50});
    static char line[1 << 23];
    size_t sent = 0;
    size_t delivered = 0;
    const Nanoseconds start = clock_now();
    while (clock_now() - start < 3 * SECOND) {
        sent += pty_read(&screen->pty, line + sent, sizeof line - sent, 5 * MILLISECOND);
        const size_t possible = (size_t)((clock_now() - start) * 100000 / SECOND);
        const size_t arrived = possible < sent ? possible : sent;
        screen_feed(screen, line + delivered, arrived - delivered);
        delivered = arrived;
        require(clock_now() - start < 2 * SECOND || sent - delivered < 30000);
    }
    ck_assert_uint_gt(delivered, 50000);
    screen_feed(screen, line + delivered, sent - delivered);
    screen_quit(screen);
}

/* Pure blue is the RGB value 255, which some of these would take for a palette number. */
TEST_EACH(dark_colours_stay_rgb_on_every_direct_colour_terminal, 3)
{
    static const char *const terms[] = {"xterm-direct", "xterm-direct16", "xterm-direct256"};
    Message line;
    message_set(&line, "exec $K '%s' --painter curses",
                test_write("blue.ini",
                           "[ball]\nx = 9\nfixed = yes\nglyph = A\ncolor = "
                           "#0000ff\n[ball]\nfixed = yes\nglyph = B\ncolor = #00000c\n"));
    Screen *screen = screen_start((Launch){.command = line.text, .term = terms[i]});
    screen_await_text(screen, "q quit");
    screen_await_quiet(screen);
    assert_contains(screen->output.items, i == 2 ? ":0:1:255mA" : ":0:0:255mA");
    assert_contains(screen->output.items, i == 0 ? ":0:0:12mB" : ":0:1:12mB");
    screen_quit(screen);
}

/* A mark without a character before it has nothing to stand on. */
TEST_EACH(a_label_keeps_its_combining_marks, 2)
{
    Screen *screen = screen_play(
        "exec $K '%s' --painter %s",
        test_write("marks.ini", "[label]\ntext = \u0300Vie\u0323\u0302t 橋\u0301 end\n"),
        i == 0 ? "curses" : "direct");
    screen_await_text(screen, " end");
    assert_contains(screen->output.items, "Vie\u0323\u0302t");
    assert_contains(screen->output.items, "橋\u0301");
    ck_assert_ptr_null(strstr(screen->output.items, "\u0300"));
    screen_quit(screen);
}
