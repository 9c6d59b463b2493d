#include "base/descriptor.h"
#include "base/input.h"
#include "core/random.h"
#include "files/outlet.h"
#include "support/command.h"
#include "support/screen.h"

#include <locale.h>
#include <sys/resource.h>
#include <unistd.h>

static const struct {
    const char *term, *setting;
    Ink lowest, highest; /* of the colours in the flame */
    bool ascii;
} terminals[] = {
    {"xterm-256color", "", INK_INDEXED + 16, INK_INDEXED + 255, false},
    {"xterm-direct", "", INK_DIRECT, INK_DIRECT + 0xffffff, false},
    {"tmux-256color", "", INK_INDEXED + 16, INK_INDEXED + 255, false},
    {"xterm-16color", "", INK_INDEXED + 1, INK_INDEXED + 15, false},
    {"screen", "", INK_INDEXED + 1, INK_INDEXED + 7, false},
    {"linux", "", INK_INDEXED + 1, INK_INDEXED + 7, false},
    {"vt100", "", INK_DEFAULT, INK_DEFAULT, false},
    {"xterm-256color", "NO_COLOR=1", INK_DEFAULT, INK_DEFAULT, false},
    {"xterm-256color", "LC_ALL=C", INK_INDEXED + 16, INK_INDEXED + 255, true},
    {"xterm-direct", "LC_ALL=C", INK_DIRECT, INK_DIRECT + 0xffffff, true},
    {"vt100", "LC_ALL=C", INK_DEFAULT, INK_DEFAULT, true},
};

TEST_EACH(the_fire_uses_what_the_terminal_has_and_no_more, COUNT_OF(terminals))
{
    Message line;
    message_set(&line, "%s exec $K fire", terminals[i].setting);
    Screen *screen = screen_start((Launch){.command = line.text, .term = terminals[i].term});
    screen_await_text(screen, "q quit");
    screen_type(screen, "prp");
    screen_watch(screen, 500 * MILLISECOND);
    screen_type(screen, "p....................");
    screen_await_quiet(screen);
    int32_t burning = 0;
    for (int32_t k = 80 * 21; k < 80 * 23; k++) {
        const Cell cell = screen_cell(screen, k % 80, k / 80);
        const Ink ink = cell.fg == INK_TEXT ? INK_DEFAULT : cell.fg;
        burning += cell.glyph != GLYPH_PIXELS || cell.fg != INK_DEFAULT;
        require(ink == INK_DEFAULT || (ink >= terminals[i].lowest && ink <= terminals[i].highest));
        require(terminals[i].lowest == INK_DEFAULT || ink != INK_DEFAULT ||
                cell.glyph == GLYPH_PIXELS);
    }
    ck_assert_int_gt(burning, 100);
    for (int32_t k = 0; terminals[i].ascii && k < screen->output.count; k++) {
        require((screen->output.items[k] & 0x80) == 0);
    }
    screen_quit(screen);
}

TEST_EACH(it_runs_at_every_size_on_every_terminal, 3 * COUNT_OF(terminals))
{
    static const int32_t sizes[][2] = {{1, 1}, {20, 5}, {500, 200}};
    Message line;
    message_set(&line, "%s exec $K --frames 3", terminals[i / 3].setting);
    Screen *screen = screen_start(
        (Launch){line.text, sizes[i % 3][0], sizes[i % 3][1], terminals[i / 3].term, false});
    vterm_set_size(screen->vterm, max_int(sizes[i % 3][1], 2), max_int(sizes[i % 3][0], 2));
    ck_assert_int_eq(screen_await_status(screen), 0);
    screen_assert_restored(screen);
}

TEST_EACH(a_storm_of_resizes_and_random_bytes_is_survived, 4)
{
    Screen *screen = screen_start((Launch){.command = "exec $K", .term = terminals[2 * i].term});
    screen_await_text(screen, "q quit");
    screen->mute = true;
    Random random = {(uint64_t)i};
    for (int32_t round = 0; round < 150; round++) {
        char bytes[] = "?\033[?;?;?M\033[???\t";
        for (char *byte = bytes; *byte != '\0'; byte++) {
            const char any = (char)random_int(&random, 1, 255);
            /* All but what quits, saves or raises a signal. */
            *byte =
                *byte != '?' ? *byte : (strchr("qQoO\003\032\033\034", any) != NULL ? 'x' : any);
        }
        screen_type(screen, bytes);
        pty_resize(&screen->pty, random_int(&random, 1, 80), random_int(&random, 1, 24));
        screen_watch(screen, 5 * MILLISECOND);
    }
    pty_resize(&screen->pty, 80, 24);
    screen_type(screen, "xxxxxxxx");
    screen_watch(screen, 300 * MILLISECOND);
    ck_assert(!screen->pty.changed);
    /* The storm may have left fields, questions and panels open. Esc closes each, and then quits.
     */
    for (int32_t presses = 0; presses < 100 && !screen->pty.changed; presses++) {
        screen_type(screen, "\033");
        screen_watch(screen, 200 * MILLISECOND);
    }
    ck_assert_int_eq(screen_await_status(screen), 0);
    screen_assert_restored(screen);
}

TEST(numbers_keep_their_point_in_a_decimal_comma_locale)
{
    const Result result = command("localedef -i de_DE -f UTF-8 \"$PWD/comma\" && export "
                                  "LOCPATH=$PWD LC_ALL=comma && locale decimal_point &&"
                                  "printf '[ball]\\nx = 1.5\\n' >comma.ini && $K comma.ini --set "
                                  "gravity=0.5 --headless --steps 0 --trace - --stats");
    ck_assert_int_eq(strncmp(result.out, ",\n", 2), 0);
    assert_contains(result.out, "\n0,0,0,1.5,10,");
    assert_contains(result.err, "energy=3.92"); /* pi 0.5^2 * 0.5 * 10 */
}

TEST(a_capital_i_is_the_key_i_in_a_turkish_locale)
{
    ck_assert_int_eq(command("localedef -i tr_TR -f UTF-8 \"$PWD/dotless\"").status, 0);
    setenv("LOCPATH", test_path(""), 1);
    ck_assert_ptr_nonnull(setlocale(LC_CTYPE, "dotless"));
    const int32_t key = input_plain_key('I');
    unsetenv("LOCPATH");
    text_use_utf8();
    ck_assert_int_eq(key, 'i');
}

TEST_EACH(no_braille_reaches_the_linux_console, 3)
{
    static const char *const terms[] = {"xterm", "linux", "screen.linux"};
    Screen *screen =
        screen_start((Launch){.command = "exec $K orbits --frames 30", .term = terms[i]});
    ck_assert_int_eq(screen_await_status(screen), 0);
    bool braille = false;
    for (const char *rest = screen->output.items; *rest != '\0';) {
        braille |= text_next(&rest) >> 8 == GLYPH_BRAILLE >> 8;
    }
    ck_assert(braille == (i == 0));
}

TEST(a_descriptor_beyond_the_end_of_a_set_can_be_awaited)
{
    struct rlimit limit;
    ck_assert_int_eq(getrlimit(RLIMIT_NOFILE, &limit), 0);
    limit.rlim_cur = limit.rlim_max < 2 * FD_SETSIZE ? limit.rlim_max : 2 * FD_SETSIZE;
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &limit), 0);
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    const int high = dup2(ends[0], (int)limit.rlim_cur - 1);
    ck_assert_int_ge(high, 0);
    ck_assert(!descriptor_await(high, READY_TO_READ, 1));
    ck_assert_int_eq(write(ends[1], "x", 1), 1);
    ck_assert(descriptor_await(high, READY_TO_READ, 1));
    close(high);
    close(ends[0]);
    close(ends[1]);
}

/* Only a C library such as musl shows the fault. */
TEST(an_outlet_that_is_closed_just_after_passing_on_writes_nothing_twice)
{
    Destination destination;
    Outlet outlet;
    ck_assert(destination_find(&destination, test_path("once.txt")));
    ck_assert(outlet_open(&outlet, &destination, NULL) && outlet_begin(&outlet));
    fprintf(outlet.file, "%*s", 2 * BUFSIZ, "end");
    ck_assert(outlet_pass_on(&outlet) && outlet_close(&outlet));
    char *text = test_read(test_path("once.txt"));
    ck_assert_uint_eq(strlen(text), 2 * BUFSIZ);
    free(text);
}
