#include "support/command.h"
#include "support/screen.h"
#include "support/stages.h"

#include <signal.h>
#include <sys/wait.h>

/* Feeds every event's text to the screen, and returns the last event's time. */
static double play_cast(Screen *screen, const char *cast)
{
    double time = 0;
    for (const char *line = strchr(cast, '\n') + 1; *line != '\0'; line += 3) {
        char *rest = NULL;
        const double next = strtod(line + 1, &rest);
        require(line[0] == '[' && next >= time && strncmp(rest, ", \"o\", \"", 8) == 0);
        time = next;
        for (line = rest + 8; *line != '"'; line += *line == '\\' ? 6 : 1) {
            require((unsigned char)*line >= ' ');
            const char byte =
                *line == '\\' ? (char)strtol((char[]){line[4], line[5], '\0'}, NULL, 16) : *line;
            screen_feed(screen, &byte, 1);
        }
        require(strncmp(line, "\"]\n", 3) == 0);
    }
    return time;
}

TEST(a_cast_plays_back_to_the_last_picture)
{
    const char *cast = command("$K -s 3 --headless -d 0.5 --record a.cast && cat a.cast").out;
    assert_contains(cast, "{\"version\": 2, \"width\": 80, \"height\": 24");
    Screen *screen = screen_blank(80, 24);
    assert_near(play_cast(screen, cast), 0.5, 1e-3);
    Stage *stage = test_stage("bonfire", SEEDED(3), USUAL_DISPLAY);
    play_for(stage, 0.5F);
    const Canvas *canvas = picture_of(stage);
    for (int32_t k = 0; k < canvas->cells.count; k++) {
        const Cell meant = cell_as_pixels(canvas->cells.items[k]);
        const Cell seen = screen_cell(screen, k % 80, k / 80);
        require(cell_equals(&meant, &seen));
    }
}

static void interrupt_recording(const char *path)
{
    Message line;
    message_set(&line, "exec $K --record '%s'", path);
    Screen *screen = screen_start((Launch){.command = line.text});
    screen_await_text(screen, "rec    1s");
    screen_type(screen, "\003");
    const int status = screen_await_status(screen);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    screen_assert_restored(screen);
}

TEST(ctrl_c_leaves_a_whole_cast)
{
    interrupt_recording(test_path("live.cast"));
    Screen *screen = screen_blank(80, 24);
    ck_assert(play_cast(screen, command("cat live.cast").out) > 0.4);
    ck_assert(!screen->cursor_hidden);
}

TEST(a_recording_needs_a_known_ending_and_room)
{
    assert_refused(command("$K --record a.mp4"), 2, ".cast or .gif");
    assert_refused(command("ulimit -f 1; $K --headless --record full.cast"), 1, "cannot record");
}

TEST_EACH(recording_sends_no_colour_where_none_is_wanted, 2)
{
    Message line;
    message_set(&line, "NO_COLOR=%s exec $K --frames 5 --record '%s'", i == 0 ? "" : "1",
                test_path("r.cast"));
    Screen *screen = screen_start((Launch){.command = line.text, .term = i == 0 ? "vt100" : NULL});
    ck_assert_int_eq(screen_await_status(screen), 0);
    assert_contains(screen->output.items, "rec");
    ck_assert(strstr(screen->output.items, "[38;") == NULL &&
              strstr(screen->output.items, "[48;") == NULL);
}

TEST(a_headless_recording_heeds_no_color_unless_colours_are_asked_for)
{
    ck_assert_str_eq(
        command("NO_COLOR=1 $K --headless -d 0.2 --record n.cast && grep -c '8;5;' n.cast").out,
        "0\n");
    assert_contains(
        command("NO_COLOR=1 $K --headless -d 0.2 --colors 256 --record n.cast && cat n.cast").out,
        "8;5;");
}

#ifdef HAVE_GIF
static const uint8_t *skip_blocks(const uint8_t *at)
{
    while (*at != 0) {
        at += 1 + *at;
    }
    return at + 1;
}

/* Walks the file to its trailer, and returns its length in hundredths of a second. */
static int32_t gif_length(const char *path, int32_t *frames)
{
    char *file = test_read(path);
    const uint8_t *at = (const uint8_t *)file + 13 + 3 * 256;
    ck_assert(strncmp(file, "GIF89a", 6) == 0 &&
              strncmp((const char *)at + 3, "NETSCAPE2.0", 11) == 0);
    int32_t length = 0;
    while (*at != ';') {
        require(*at == '!' || *at == ',');
        length += at[0] == '!' && at[1] == 0xf9 ? at[4] + 256 * at[5] : 0;
        *frames += *at == ',';
        at = skip_blocks(at + (*at == '!' ? 2 : 11));
    }
    free(file);
    return length;
}

TEST_EACH(a_gif_loops_lasts_as_long_as_the_run_and_has_up_to_25_frames_a_second, 6)
{
    static const int32_t rates[] = {10, 20, 24, 25, 50, 60};
    ck_assert_int_eq(
        command("$K fire --headless -d 4 -f %d --size 20x8 --record a.gif", rates[i]).status, 0);
    int32_t frames = 0;
    ck_assert_int_eq(gif_length(test_path("a.gif"), &frames), 400);
    ck_assert_int_eq(frames, 4 * min_int(rates[i], 25));
}

TEST(ctrl_c_leaves_a_whole_gif)
{
    interrupt_recording(test_path("live.gif"));
    ck_assert_int_gt(gif_length(test_path("live.gif"), &(int32_t){0}), 40);
}
#endif
