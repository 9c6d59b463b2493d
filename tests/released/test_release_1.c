/* What users have from kinetty 1.0 must keep working. That release wrote all that is in 1.0/: the
 * saves, the score files, and the lists of its scenes, examples and keys. Never change them. */
#include "files/scores.h"
#include "released/checks.h"
#include "support/command.h"
#include "support/screen.h"

#define RELEASE SOURCE_DIR "/tests/released/1.0"

static const char *const saves[] = {"billiards", "breakout", "classic",   "cradle",  "every-key",
                                    "fountain",  "furnace",  "hourglass", "lander",  "marbles",
                                    "mixing",    "pachinko", "pendulums", "volcano", "wrecking"};

/* A save leaves defaults out, and those of the settings and masses have changed since. */
TEST_EACH(a_released_save_loads_whole_and_runs, COUNT_OF(saves))
{
    assert_save_is_whole(RELEASE, saves[i], "^.(world|flame)| mass ");
}

static const char *const games[] = {"billiards", "breakout", "lander", "artillery", "platform"};

TEST_EACH(a_released_score_is_read_and_shown, COUNT_OF(games))
{
    use_state_of(RELEASE);
    ck_assert_int_eq(scores_load(games[i]), 1230 + 1000 * i);
    Message text;
    message_set(&text, "exec $K %s", games[i]);
    Screen *screen = screen_start((Launch){.command = text.text});
    message_set(&text, "best %d", 1230 + 1000 * i);
    screen_await_text(screen, text.text);
    screen_quit(screen);
}

TEST(the_released_scenes_and_examples_run_by_name)
{
    assert_names_run(RELEASE, 17 + 9);
}

TEST(the_released_keys_keep_their_meaning)
{
    assert_keys_keep_their_meaning(RELEASE);
}

/* Each is a line of sh that succeeds only if the flags had their effect. */
static const char *const scripts[] = {
    "$K -l | grep -q '^gas.[A-Z]' && $K --list | grep -q ^learn",
    "KINETTY_EXAMPLES=$SOURCE/data/examples $K --examples | grep -qx hourglass",
    "$K -h | grep -q Usage && $K --help | grep -q Usage",
    "$K -V | grep -q '^kinetty [0-9]' && $K --version | grep -q ^kinetty",
    "run -n 7 | grep -qx bodies=7 && run --count 8 | grep -qx bodies=8",
    "run -s 7 | grep -qx seed=7 && run --seed 8 | grep -qx seed=8",
    "run -f 30 --frames 4 | grep -qx steps=8 && run --fps 20 --frames 2 | grep -qx steps=6",
    "run -d 0.1 | grep -qx steps=6 && run --duration 0.2 | grep -qx steps=12",
    "run --set gravity=1.5 --save s.ini && grep -q '^gravity = 1.5' s.ini",
    "run -p gas --save s.ini && grep -q gas s.ini",
    "for p in fire ember gas toxic violet sunset smoke water; do run --palette $p || exit; done",
    "for c in auto truecolor 256 16 8 none; do run --colors $c || exit; done",
    "for p in auto curses direct; do run --painter $p --threads 2 || exit; done",
    ("run --ascii --size 33x11 --record r.cast && grep -q '\"width\": 33' r.cast && ! grep -q ▀ "
     "r.cast"),
    "run -S --record r.cast && run --screensaver --record s.cast && ! grep -q quit r.cast s.cast",
    ("for a in -a --autoplay; do $K breakout $a -s 1 --headless -d 20 --stats 2>&1 | grep "
     "'score=[1-9]' || exit; done"),
    "run -n 1 --every 10 --trace t.csv && test \"$(cut -d, -f1 t.csv | xargs)\" = 'step 0 10 20'",
    "$K --no-such-flag; test $? = 2 && { $K missing.ini --headless; test $? = 1; }",
};

TEST_EACH(the_released_flags_and_exit_codes_work, COUNT_OF(scripts))
{
    assert_script_succeeds(scripts[i]);
}

TEST(the_released_trace_columns_keep_their_place_and_meaning)
{
    test_write("one.ini", "[ball a]\nx = 1\ny = 2\nvx = 3\nvy = 4\nspin = 5\nheat = 0.5\n");
    ck_assert_str_eq(command("$K one.ini --headless --steps 0 --trace - | cut -d, -f1-9").out,
                     "step,time,id,x,y,vx,vy,spin,heat\n0,0,a,1,2,3,4,5,0.5\n");
}

TEST(the_released_stats_are_all_there)
{
    const Result result = command(
        "$K lander --headless --steps 1 --stats 2>stats; for name in steps frames bodies awake "
        "contacts particles energy step_ms draw_ms canvas_ms paint_cpu_ms score wins losses seed; "
        "do "
        "grep \"^$name=-*[0-9]\" stats; done");
    ck_assert_int_eq(count_lines(result.out), 15);
}
