/* However hard a world is, the program answers, and its memory follows the number of things. */
#include "support/command.h"
#include "support/screen.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>

#define MANY(count, section)                                                                       \
    "awk 'BEGIN { for (i = 0; i < " #count "; i++) print \"" section "\" }'"

/* One step or picture of each would take from many seconds to hours. */
static const char *const slow_worlds[] = {
    "printf '[world]\\nrate = 1\\n[crowd]\\ncount = 5000\\nradius = 0.1\\nspeed = 10000\\n'",
    MANY(60000, "[ball]\\nradius = 9\\nfixed = yes\\nheat = 1"),
    MANY(10000, "[emitter]\\nrate = 100000"),
    MANY(30000, "[wall]\\n[box]\\nvx = 9000"),
};

/* The bound is loose, for a busy machine under a sanitizer. */
TEST_EACH(q_and_signals_end_any_world_promptly_and_it_is_still_saved, 3 * COUNT_OF(slow_worlds))
{
    ck_assert_int_eq(command("rm -f saved.ini; %s >slow.ini", slow_worlds[i / 3]).status, 0);
    Message line;
    message_set(&line, "cd '%s'; exec $K slow.ini --save saved.ini --trace t.csv --every 999999 %s",
                test_path(""), i % 3 == 2 ? "--headless" : "");
    remove(test_path("t.csv"));
    Screen *screen = screen_start((Launch){line.text, 300, 100, NULL, false});
    while (command("test -e t.csv").status != 0) {
        ck_assert(!screen->pty.ended);
        screen_watch(screen, 50 * MILLISECOND);
    }
    screen_watch(screen, 1500 * MILLISECOND);
    const Nanoseconds asked = clock_now();
    if (i % 3 == 0) {
        screen_type(screen, "q");
    } else {
        kill(screen->pty.job, SIGTERM);
    }
    const int status = screen_await_status(screen);
    ck_assert_int_lt(clock_now() - asked, 8 * SECOND);
    ck_assert(i % 3 == 0 ? WIFEXITED(status) : WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    screen_assert_restored(screen);
    ck_assert_int_eq(command("$K saved.ini --headless --steps 0").status, 0);
}

/* A sanitizer reserves terabytes, so it cannot run under a limit. */
#ifndef __SANITIZE_ADDRESS__
static const char *const heaps[] = {
    MANY(10000, "[ball]"),
    MANY(10000, "[box]"),
    MANY(5000, "[ball]\\n[wall]"),
    MANY(5000, "[ball]\\nbounce = 0\\n[ball]\\nradius = 5"),
    "printf '[emitter]\\nrate = 100000\\nlife = 0.1\\n'",
};

/* The limit is one of addresses, of which each further thread reserves 72 MB that it never uses. */
TEST_EACH(ten_thousand_things_on_one_spot_fit_in_100_megabytes, COUNT_OF(heaps))
{
    const Result result = command(
        "%s >heap.ini; ulimit -v 100000; $K heap.ini --headless --steps 12 --threads 1", heaps[i]);
    ck_assert_str_eq(result.err, "");
    ck_assert_int_eq(result.status, 0);
}

static const char *const greedy[] = {
    "balls -n 1000000",
    "balls -n 200000 --threads 4",
    "--size 2000x1000 --record a.cast",
#ifdef HAVE_GIF
    "--size 600x200 --record a.gif",
#endif
};

TEST_EACH(out_of_memory_is_a_message_and_status_1, COUNT_OF(greedy))
{
    assert_refused(
        command("echo old >s.ini; ulimit -v 60000; $K --headless --steps 9 --save s.ini %s",
                greedy[i]),
        1, "out of memory");
    ck_assert_str_eq(command("cat s.ini").out, "old\n");
}

TEST(out_of_memory_restores_the_terminal)
{
    Screen *screen = screen_start((Launch){.command = "ulimit -v 60000; exec $K balls -n 1000000"});
    ck_assert_int_eq(screen_await_status(screen), 1 << 8);
    assert_contains(screen_text(screen), "out of memory");
    screen_assert_restored(screen);
}
#endif

TEST_EACH(a_world_that_cannot_be_followed_says_so, 3)
{
    const char *const worlds[] = {"[ball]\\nvx = 1e6\\nax = 1e4",
                                  "[box]\\nspin = 1e5\\n[ball]\\nx = 21",
                                  "[box]\\nspin = 1e3\\n[ball]\\nx = 21"};
    ck_assert_int_eq(
        command("printf '[world]\\nwalls = none\\n%s\\n' >fast.ini; "
                "$K fast.ini --headless --steps 2 2>&1 | grep -q 'warning: a body is too fast'",
                worlds[i])
            .status,
        i == 2);
}

TEST(a_spin_that_would_be_clipped_is_refused)
{
    ck_assert_int_eq(command("printf '[ball]\\nspin = 1e7\\n' >fast.ini; "
                             "$K fast.ini --headless --steps 2 2>&1 | grep -q 'can have at most'")
                         .status,
                     0);
}
