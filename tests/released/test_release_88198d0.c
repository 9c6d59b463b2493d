/* What users have from commit 88198d0, the last before 2.0, must keep working. That build wrote all
 * that is in 88198d0/: the saves, which between them hold every section and key that it could
 * write, its state folder, and the lists of what it offered. Never change them. */
#include "released/checks.h"
#include "support/command.h"
#include "support/screen.h"

#define RELEASE SOURCE_DIR "/tests/released/88198d0"

static const char *const saves[] = {"bodies", "classic", "joints", "level",
                                    "matter", "notes",   "shards"};

/* A save leaves out a mass that follows from the area, and rounding decides if a shard's does. */
TEST_EACH(a_released_save_loads_whole_and_runs, COUNT_OF(saves))
{
    assert_save_is_whole(RELEASE, saves[i], "^.polygon. .* mass ");
}

TEST(the_released_level_is_won_by_its_solution)
{
    const Result result =
        command("$K '%s/saves/level.ini' -a -s 1 --headless -d 12 --stats", RELEASE);
    ck_assert(stat_value(result.err, "wins") >= 1 && stat_value(result.err, "losses") == 0);
}

/* A section that has nothing else may well be refused, but not for the sake of the key. */
TEST(the_released_sections_and_keys_are_all_known)
{
    const Result result = command(
        "try() { printf '[%%s]\\n%%s = 1\\n' $1 $2 >key.ini; $K key.ini --headless --steps 0 2>&1 "
        "| "
        "grep -E 'unknown (key|section)'; }; try ball nonsense >&2; try nonsense x >&2;"
        "while read -r section keys; do for key in $keys; do try $section $key; done; echo; done "
        "<'%s/sections.txt'",
        RELEASE);
    ck_assert_int_eq(count_lines(result.err), 2);
    ck_assert_msg(strspn(result.out, "\n") == 26 && strlen(result.out) == 26, "%s", result.out);
}

TEST(the_released_draft_is_recovered_whole)
{
    use_state_of(RELEASE);
    Screen *screen = screen_play("rm -f found.ini; exec $K --recover --save found.ini");
    screen_await_text(screen, "recovered");
    screen_quit(screen);
    const Result result =
        command("facts() { awk -f \"$SOURCE/tests/released/facts.awk\" \"$@\" | sort; };"
                "facts '%s'/state/kinetty/unsaved/* >said; facts found.ini >says;"
                "comm -23 said says; grep -c '^.hinge.* a = part 0$' says",
                RELEASE);
    ck_assert_str_eq(result.out, "1\n");
}

TEST(released_progress_is_read_and_shown)
{
    use_state_of(RELEASE);
    Screen *screen = screen_play("exec $K siege");
    screen_await_text(screen, "Space starts level 2, normal");
    screen_await_text(screen, "best 400");
    screen_type(screen, "<");
    screen_await_text(screen, "level 1/16 ★★★");
    screen_quit(screen);
    screen = screen_play("exec $K drive");
    screen_await_text(screen, "Space starts level 1, hard");
    screen_quit(screen);
}

/* The list holds whole paths, so the copy is pointed at files that exist here. */
TEST(the_released_list_of_recent_files_is_in_the_menu)
{
    use_state_of(RELEASE);
    const Result moved =
        command("cp '%s/saves/notes.ini' swing.ini && cp '%s/saves/joints.ini' 'my joints.ini' && "
                "sed \"s|^/tmp/builds|$PWD|\" '%s/state/kinetty/recent' >old/kinetty/recent",
                RELEASE, RELEASE, RELEASE);
    ck_assert_int_eq(moved.status, 0);
    Screen *screen = screen_play("exec $K");
    screen_type(screen, "m\033[D");
    screen_await_text(screen, "my joints.ini");
    screen_await_text(screen, "swing.ini");
    screen_type(screen, "swing.\r");
    screen_await_text(screen, "Größe");
    screen_quit(screen);
}

TEST(the_released_scenes_and_examples_run_by_name)
{
    assert_names_run(RELEASE, 26 + 31);
}

TEST(the_released_keys_keep_their_meaning)
{
    assert_keys_keep_their_meaning(RELEASE);
}

/* A line of sh that prints names, and the file that lists those which it once printed. */
static const char *const lists[][2] = {
    {"$K --list | cut -f1; KINETTY_EXAMPLES=$SOURCE/data/examples $K --examples", "names.txt"},
    {"$K --materials | cut -f1", "materials.txt"},
    {"$K --help | tr ', ' '\\n\\n'", "flags.txt"},
    {"$K siege -s 1 --headless --steps 1 --stats 2>&1 | cut -d= -f1", "stats.txt"},
    {"$K --headless --steps 0 --trace - | cut -d, -f1-12", "columns.csv"},
};

TEST_EACH(all_that_was_listed_is_still_listed, COUNT_OF(lists))
{
    const Result missing =
        command("{ %s; } >now; grep -vxFf now '%s/%s'", lists[i][0], RELEASE, lists[i][1]);
    ck_assert_str_eq(missing.out, "");
    ck_assert_int_eq(missing.status, 1);
}

/* Each succeeds only if the flags that are new since 1.0 had their effect. */
static const char *const scripts[] = {
    "run siege --level 3 | grep -qx level=3",
    ("for d in easy normal hard; do run siege --difficulty $d --record r.cast && "
     "grep -q $d r.cast || exit; done; run siege --difficulty auto"),
    ("run gas --record r.cast && run gas --no-status --record s.cast && grep -q quit r.cast && "
     "! grep -q quit s.cast"),
    ("for t in dark light; do run candle -s 1 --theme $t --record r.cast && sed 1d r.cast >$t || "
     "exit; done; run --theme auto && ! cmp dark light"),
    "run --playlist water,gas | grep -q '^drops=[1-9]'",
    ("printf '[world]\\nwalls = none\\ngravity = 10\\n[ball a]\\n' >a.ini && $K a.ini --headless "
     "--skip 2 --steps 0 --trace - | cut -d, -f7 | grep -qE '^-(20|19.99)'"),
    "run fire -p red,yellow",
    ("printf '[ball a]\\n' >a.ini && run a.ini --set a.radius=2 --save s.ini && "
     "grep -qx 'radius = 2' s.ini"),
};

TEST_EACH(the_released_flags_work, COUNT_OF(scripts))
{
    assert_script_succeeds(scripts[i]);
}

TEST(the_released_trace_columns_keep_their_meaning)
{
    test_write("one.ini", "[world]\nformat = 2\n[box a]\nangle = 90\nmaterial = wood\n"
                          "temperature = 94\n");
    ck_assert_str_eq(command("$K one.ini --headless --steps 0 --trace - | cut -d, -f10-12").out,
                     "angle,temperature,material\n90,94,wood\n");
}
