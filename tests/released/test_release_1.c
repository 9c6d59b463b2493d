/* What users have from kinetty 1.0 must keep working. That release wrote all that is in 1.0/: the
 * saves, the score files, and the lists of its scenes, examples and keys. Never change them. */
#include "files/scores.h"
#include "scenes/catalog.h"
#include "scenes/stage/stage.h"
#include "support/command.h"
#include "support/screen.h"

#define RELEASE SOURCE_DIR "/tests/released/1.0"

static const char *const saves[] = {"billiards", "breakout", "classic",   "cradle",  "every-key",
                                    "fountain",  "furnace",  "hourglass", "lander",  "marbles",
                                    "mixing",    "pachinko", "pendulums", "volcano", "wrecking"};

/* Saved again before any step, a file must still say all that it said, section by section. A save
 * leaves defaults out, so for the settings and masses it is enough that both files then run alike.
 */
TEST_EACH(a_released_save_loads_whole_and_runs, COUNT_OF(saves))
{
    const Result result =
        command("old='%s/saves/%s.ini'; $K \"$old\" --headless --steps 0 --save new.ini &&"
                "facts() { awk -f \"$SOURCE/tests/released/facts.awk\" \"$1\" | sort; } &&"
                "facts \"$old\" >said && facts new.ini >says && test -s said && "
                "comm -23 said says | grep -vE '^.(world|flame)| mass ' ; "
                "run() { $K \"$1\" -s 1 --headless --steps 30 --every 30 --trace - --save "
                "again.ini; cat again.ini; } &&"
                "run \"$old\" >before && run new.ini | cmp before -",
                RELEASE, saves[i]);
    ck_assert_str_eq(result.err, "");
    ck_assert_str_eq(result.out, "");
    ck_assert_int_eq(result.status, 0);
}

static const char *const games[] = {"billiards", "breakout", "lander", "artillery", "platform"};

TEST_EACH(a_released_score_is_read_and_shown, COUNT_OF(games))
{
    ck_assert_int_eq(command("rm -rf old; cp -R '%s/state' old; chmod -R u+w old", RELEASE).status,
                     0);
    setenv("XDG_STATE_HOME", test_path("old"), 1);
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
    const Result result =
        command("export KINETTY_EXAMPLES=$SOURCE/data/examples; while read -r name; do "
                "$K $name --headless --steps 1 </dev/null && echo; done <'%s/names.txt'",
                RELEASE);
    ck_assert_str_eq(result.err, "");
    ck_assert_int_eq(count_lines(result.out), 17 + 9);
}

static void list_keys(Bytes *list, const char *scene, const KeyBinding *table)
{
    for (; table != NULL && table->keys != NULL; table++) {
        for (const char *key = table->keys; *key != '\0'; key++) {
            Message name;
            Message line;
            keys_name((const char[]){*key, '\0'}, &name);
            message_set(&line, "%s\t%s\t%s\n", scene, name.text, table->label);
            bytes_append(list, line.text);
        }
    }
}

TEST(the_released_keys_keep_their_meaning)
{
    Bytes list = {0};
    list_keys(&list, "*", common_keys);
    for (int32_t k = 0; k <= catalog_count; k++) {
        const Scene *scene = k < catalog_count ? catalog[k] : &file_scene;
        list_keys(&list, scene->name, scene->keys);
        list_keys(&list, scene->name, scene->more_keys);
    }
    test_write("keys.tsv", list.items);
    ARRAY_FREE(list);
    const Result missing = command("grep -vxFf keys.tsv '%s/keys.tsv'", RELEASE);
    ck_assert_str_eq(missing.out, "");
    ck_assert_int_eq(missing.status, 1);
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
    const Result result =
        command("run() { $K --headless --steps 20 --stats \"$@\" 2>&1; }; %s", scripts[i]);
    ck_assert_msg(result.status == 0, "%s\n%s", scripts[i], result.err);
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
