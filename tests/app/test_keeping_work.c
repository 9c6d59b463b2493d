/* Nothing that a user made is replaced unasked. These work whole sessions, with their files, but
 * without a terminal. */
#include "app/session.h"
#include "base/path.h"
#include "files/scene_file.h"
#include "support/building.h"
#include "support/command.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

#define A_BALL "[world]\nheight = 19\n[ball a]\n"
enum { MOST_WORDS = 8 };

typedef struct Copy {
    Session session;
    Options options;
    Message words;
} Copy;

static void enter_fresh_folder(void)
{
    ck_assert_int_eq(command("rm -rf work state; mkdir work").status, 0);
    ck_assert_int_eq(chdir(test_path("work")), 0);
    setenv("KINETTY_EXAMPLES", SOURCE_DIR "/data/examples", 1);
}

/* What a session says on standard error goes to the file `said`. */
static int divert_errors(void)
{
    const int errors = dup(STDERR_FILENO);
    const int said = open(test_path("said"), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(said, STDERR_FILENO);
    close(said);
    return errors;
}

static void restore_errors(int errors)
{
    dup2(errors, STDERR_FILENO);
    close(errors);
}

/* Starts one of two copies of the program. */
static Stage *launch(int32_t which, const char *arguments)
{
    static Copy copies[2];
    Copy *copy = memset(&copies[which], 0, sizeof *copy);
    char *words[MOST_WORDS] = {NULL};
    char *rest = NULL;
    int count = 0;
    message_set(&copy->words, "kinetty -s 1 %s", arguments);
    while ((words[count] = strtok_r(count == 0 ? copy->words.text : NULL, " ", &rest)) != NULL) {
        count++;
    }
    Message error = {""};
    optind = 0;
    ck_assert_msg(options_parse(&copy->options, count, words, &error), "%s", error.text);
    copy->session.options = &copy->options;
    int status = EXIT_FAILURE;
    const int errors = divert_errors();
    const Scene *scene = session_open(&copy->session, &status);
    restore_errors(errors);
    ck_assert_msg(scene != NULL, "%s", copy->session.outputs.error.text);
    session_begin(&copy->session, scene, USUAL_DISPLAY, NULL);
    return &copy->session.stage;
}

static Session *session_of(const Stage *stage)
{
    return stage->host->context;
}

static void quit(Stage *stage)
{
    Session *session = session_of(stage);
    const int errors = divert_errors();
    session_end(session, 0);
    restore_errors(errors);
    ck_assert_msg(!session->outputs.failed, "%s", session->outputs.error.text);
    session_close(session);
}

/* It takes two looks to see that a file has settled. */
static void notice_changes(Stage *stage)
{
    for (int32_t look = 0; look < 2; look++) {
        session_of(stage)->source.last_look = 0;
        source_watch(&session_of(stage)->source, stage);
    }
}

static void press_o(Stage *stage)
{
    stage_pass_time(stage, 2); /* or it would be taken for a held key */
    type_keys(stage, "o");
}

static void add_box(Stage *stage, int32_t column)
{
    type_keys(stage, "5");
    drag_mouse(stage, column, 7, column, 7);
}

static void open_from_menu(Stage *stage, const char *name)
{
    type_keys(stage, "m");
    type_keys(stage, name);
    type_keys(stage, "\n");
}

/* Lists the working folder, with the number of boxes in each file. */
static const char *boxes_in_files(void)
{
    return command("cd work; grep -Hc '^.box' * | LC_ALL=C sort | xargs").out;
}

static const char *said(void)
{
    return command("cat said").out;
}

TEST(a_name_that_is_taken_is_replaced_only_after_a_yes)
{
    enter_fresh_folder();
    for (int32_t day = 0; day < 2; day++) {
        Stage *stage = launch(0, "workshop");
        add_box(stage, 10);
        type_keys(stage, "fmine\n");
        if (day == 1) {
            assert_contains(text_of(stage), "mine.ini holds other work. Replace it?");
            type_keys(stage, "\n");
            assert_contains(text_of(stage), "save as: mine-2.ini");
            type_keys(stage, "\033");
            add_box(stage, 20);
            type_keys(stage, "fmine\nq\033");
            ck_assert_str_eq(boxes_in_files(), "mine.ini:1\n");
            type_keys(stage, "fmine\ny");
        }
        quit(stage);
    }
    ck_assert_str_eq(boxes_in_files(), "mine.ini:2\n");
}

TEST(the_name_that_is_offered_is_never_that_of_another_build)
{
    enter_fresh_folder();
    for (int32_t day = 0; day < 3; day++) {
        Stage *stage = launch(0, "car");
        type_keys(stage, "f\nf\n");
        quit(stage);
    }
    ck_assert_str_eq(command("ls work | LC_ALL=C sort | xargs").out,
                     "car-2.ini car-3.ini car.ini\n");
}

TEST(f_and_the_draft_hold_the_build_and_o_the_moment)
{
    enter_fresh_folder();
    Stage *stage = launch(0, "workshop");
    add_box(stage, 10);
    type_keys(stage, "p");
    play_for(stage, 3);
    type_keys(stage, "fmine\nrf\np");
    play_for(stage, 3);
    press_o(stage);
    add_box(stage, 30);
    quit(stage);
    ck_assert_str_eq(command("grep -h '^y' work/mine.ini state/kinetty/unsaved/* | xargs").out,
                     "y = 14.5 y = 14.5 y = 14.5\n");
    assert_near(number_in(command("sed -n 's/^y = //p' work/kinetty-1.ini").out), 0.95, 0.02);
}

TEST(a_new_world_or_another_file_does_not_inherit_the_file_or_the_history)
{
    enter_fresh_folder();
    test_write("work/a.ini", A_BALL);
    test_write("work/b.ini", A_BALL "[box]\n[box]\n");
    quit(launch(0, "b.ini"));
    Stage *stage = launch(0, "a.ini");
    add_box(stage, 10);
    open_from_menu(stage, "b.ini");
    type_keys(stage, "uuuf\n" KEYS_NEW "f\n\033");
    open_from_menu(stage, "a.ini");
    ck_assert_int_eq(stage->world.bodies.alive_count, 2);
    quit(stage);
    ck_assert_str_eq(boxes_in_files(), "a.ini:0 b.ini:2 b.ini~:2\n");
}

TEST_EACH(two_copies_on_one_file_lose_neither_build, 2)
{
    enter_fresh_folder();
    test_write("work/m.ini", A_BALL);
    Stage *first = launch(0, "m.ini");
    Stage *second = launch(1, "m.ini");
    add_box(first, 10);
    add_box(second, 20);
    add_box(second, 30);
    type_keys(first, "f\n");
    if (i == 1) {
        notice_changes(second);
        ck_assert_int_eq(second->world.bodies.alive_count, 2);
        type_keys(second, "u");
    }
    type_keys(second, "fm\n");
    assert_contains(text_of(second), "Replace it?");
    type_keys(second, "n\n");
    quit(first);
    quit(second);
    ck_assert_str_eq(boxes_in_files(), "m-2.ini:2 m.ini:1 m.ini~:0\n");
}

TEST(a_save_at_exit_keeps_the_build_that_the_file_held)
{
    enter_fresh_folder();
    Stage *stage = launch(0, "workshop --save m.ini");
    add_box(stage, 10);
    quit(stage);
    quit(launch(0, "workshop --save m.ini"));
    assert_contains(said(), "m.ini is left as it is");
    stage = launch(0, "workshop --save m.ini");
    add_box(stage, 10);
    add_box(stage, 20);
    quit(stage);
    assert_contains(said(), "is kept in m.ini~");
    ck_assert_str_eq(boxes_in_files(), "m.ini:2 m.ini~:1\n");
    command("cd work; for n in 1 2 3; do $K balls -n $n --headless --steps 1 --save m.ini; done");
    ck_assert_str_eq(boxes_in_files(), "m.ini.~2~:2 m.ini:0 m.ini~:1\n");
}

/* The last keeps its run as the build. */
static const char *const ways_out[] = {"\t", "p", KEYS_NEW, "u", "p"};

TEST_EACH(a_build_that_f_saved_is_not_replaced_at_exit, COUNT_OF(ways_out))
{
    enter_fresh_folder();
    Stage *stage = launch(0, "workshop --save m.ini");
    add_box(stage, 10);
    type_keys(stage, "fm\n");
    type_keys(stage, ways_out[i]);
    play_for(stage, stage->paused ? 0 : 1);
    type_keys(stage, i == 4 ? "z" : "");
    quit(stage);
    ck_assert_str_eq(command("ls work; grep ^y work/m.ini").out, "m.ini\ny = 14.5\n");
}

TEST(what_o_saved_is_kept_when_the_exit_saves_something_else)
{
    enter_fresh_folder();
    for (int32_t boxes = 1; boxes <= 2; boxes++) {
        Stage *stage = launch(0, boxes == 1 ? "workshop --save a.ini" : "workshop --save b.ini");
        add_box(stage, 10);
        press_o(stage);
        if (boxes == 2) {
            add_box(stage, 20);
        }
        quit(stage);
    }
    ck_assert_str_eq(boxes_in_files(), "a.ini:1 b.ini:2 b.ini~:1\n");
}

TEST(a_script_does_not_destroy_a_build_under_any_name)
{
    enter_fresh_folder();
    Stage *stage = launch(0, "workshop");
    add_box(stage, 10);
    type_keys(stage, "fv1.2\n");
    quit(stage);
    assert_refused(command("cd work; mv v1.2.ini m.ini; $K --headless --steps 1 --trace m.ini"), 2,
                   "would replace a build");
    assert_contains(command("cd work; $K m --headless --steps 0 --stats").err, "bodies=1\n");
    command("cd work; for n in 1 2; do $K balls -n $n --headless --steps 1 --save m.ini; done");
    ck_assert_str_eq(boxes_in_files(), "m.ini:0 m.ini~:1\n");
}

TEST(the_menu_opens_an_older_draft_which_remembers_its_name)
{
    enter_fresh_folder();
    Stage *stage = launch(0, "car");
    add_box(stage, 10);
    const int32_t bodies = stage->world.bodies.alive_count;
    quit(stage);
    command("cd state/kinetty/unsaved; mv * \"999999998-$(ls | cut -d- -f2-)\"; echo '[ball]' "
            ">999999999-1-0.ini");
    stage = launch(0, "bonfire");
    open_from_menu(stage, "unsaved car.ini");
    ck_assert(stage->paused && stage->world.bodies.alive_count == bodies);
    type_keys(stage, "f\n");
    quit(stage);
    ck_assert_str_eq(command("ls work; ls state/kinetty/unsaved").out,
                     "car.ini\n999999999-1-0.ini\n");
}

TEST(what_is_copied_in_one_file_is_pasted_in_another)
{
    enter_fresh_folder();
    Stage *stage = launch(0, "dominoes");
    type_keys(stage, "pt");
    use(stage, "select", 0, 3, 79, 21);
    const int32_t copied = stage->world.bodies.alive_count;
    type_keys(stage, "y");
    open_from_menu(stage, "car");
    const int32_t before = stage->world.bodies.alive_count;
    type_keys(stage, "n");
    ck_assert_int_gt(stage->world.bodies.alive_count, before + copied / 2);
    quit(stage);
}

TEST(no_backup_replaces_another_and_none_is_made_twice)
{
    const Result result = command("rm -rf work; mkdir work; cd work; for text in one two one; do "
                                  "echo \"[ball] # $text\" >m.ini; $K m.ini --headless --steps 0 "
                                  "--save m.ini; done; cat m.ini~ m.ini.~2~; ls | wc -l");
    ck_assert_str_eq(result.out, "[ball] # one\n[ball] # two\n3\n");
}

TEST(a_name_in_any_script_is_saved_under_that_name)
{
    enter_fresh_folder();
    test_write("work/m.ini", A_BALL);
    Stage *stage = launch(0, "m.ini");
    type_keys(stage, "fмост\nfBrücke\n");
    quit(stage);
    ck_assert_str_eq(boxes_in_files(), "Brücke.ini:0 m.ini:0 мост.ini:0\n");
    ck_assert_str_eq(command("cat work/m.ini").out, A_BALL);
}

TEST(recovery_passes_over_a_bad_draft_and_a_script_changes_none)
{
    enter_fresh_folder();
    Stage *stage = launch(0, "workshop");
    add_box(stage, 10);
    quit(stage);
    const Result result = command(
        "cd state/kinetty/unsaved; mv * 999999998-1-0.ini; echo '[bal]' >999999999-1-0.ini; "
        "cksum * >\"$SCRATCH/sums\"; $K --recover --headless --steps 200 --stats --save "
        "\"$SCRATCH/moment.ini\" && cksum * | cmp - \"$SCRATCH/sums\"");
    assert_contains(result.err, "999999999-1-0.ini:1: unknown section");
    assert_contains(result.err, "bodies=1\n");
    ck_assert_int_eq(result.status, 0);
    stage = launch(0, "--recover");
    type_keys(stage, "f\n");
    quit(stage);
    ck_assert_str_eq(command("ls state/kinetty/unsaved; grep ^y work/recovered.ini").out,
                     "999999999-1-0.ini\ny = 14.5\n");
}

TEST_EACH(a_run_with_edits_of_its_own_is_recovered_after_its_build, 3)
{
    enter_fresh_folder();
    Stage *stage = launch(0, "workshop");
    add_box(stage, 10);
    type_keys(stage, "p");
    play_for(stage, 3);
    use(stage, "hinge", 10, 21, 10, 21);
    static const char *const afterwards[] = {"", "r", "rp "};
    type_keys(stage, afterwards[i]);
    quit(stage);
    for (int32_t joints = 0; joints < 2; joints++) {
        stage = launch(0, "--recover");
        ck_assert_int_eq(stage->world.joints.count, joints);
        type_keys(stage, "f\n");
        quit(stage);
    }
    ck_assert_str_eq(command("ls state/kinetty/unsaved").out, "");
}

#ifdef __linux__
/* user::rw- user:1234:rw- group::--- mask::rw- other::---, as the kernel stores it. */
TEST(a_save_and_its_backup_keep_an_access_control_list)
{
    static const char list[] = "\2\0\0\0"
                               "\1\0\6\0\377\377\377\377"
                               "\2\0\6\0\322\4\0\0"
                               "\4\0\0\0\377\377\377\377"
                               "\20\0\6\0\377\377\377\377"
                               "\40\0\0\0\377\377\377\377";
    static const char attribute[] = "system.posix_acl_access";
    enter_fresh_folder();
    test_write("work/m.ini", A_BALL);
    if (setxattr("m.ini", attribute, list, sizeof list - 1, 0) != 0) {
        ck_assert_int_eq(errno, ENOTSUP);
        fputs("access control lists were not tested: the scratch folder has none\n", stderr);
        return;
    }
    ck_assert_int_eq(command("$K work/m.ini --headless --steps 1 --save work/m.ini").status, 0);
    static const char *const files[] = {"m.ini", "m.ini~"};
    for (int32_t k = 0; k < COUNT_OF(files); k++) {
        char kept[sizeof list] = "";
        ck_assert_int_eq(getxattr(files[k], attribute, kept, sizeof kept), sizeof list - 1);
        ck_assert_mem_eq(kept, list, sizeof list);
    }
}
#endif

/* The property test knows texts by their hashes. */
typedef ARRAY(uint64_t) Texts;
enum { MOST_BUILDS = 512 };

/* What a person would know of a build that has been on the screen. */
typedef struct Known {
    uint64_t first, last; /* its own text */
    uint64_t file;        /* the text of the file that it came from, or was last saved to */
} Known;

typedef struct Ledger {
    Texts owed;    /* on disk, and not to be lost */
    Texts seen;    /* in the working folder at any time, and so lost only as `audit` allows */
    uint64_t by_o; /* this run's own last save to the file of --save, which the next may replace */
    Known builds[MOST_BUILDS];
} Ledger;

static uint64_t hash_and_free(char *text)
{
    uint64_t hash = 1;
    for (const char *next = text; *next != '\0'; next++) {
        hash = hash * 1099511628211U + (unsigned char)*next;
    }
    free(text);
    return hash;
}

static uint64_t text_in(const char *path)
{
    return access(path, F_OK) == 0 ? hash_and_free(test_read(path)) : 0;
}

static bool is_among(const Texts *texts, uint64_t text)
{
    for (int32_t i = 0; i < texts->count; i++) {
        if (texts->items[i] == text) {
            return true;
        }
    }
    return false;
}

static void read_files(const char *pattern, Texts *texts, Texts *seen)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const uint64_t text = *ARRAY_ADD(*texts) = text_in(found.gl_pathv[i]);
        if (!is_among(seen, text)) {
            World world;
            Message error = {""};
            ck_assert_msg(scene_file_load(found.gl_pathv[i], &(Overrides){0}, 1, &world, &error),
                          "%s", error.text);
            world_free(&world);
            *ARRAY_ADD(*seen) = text;
        }
    }
    globfree(&found);
}

/* Only the two texts that are given may have gone since the last look. */
static void audit(Ledger *ledger, const char *action, uint64_t given_up, uint64_t also_given_up)
{
    Texts present = {0};
    read_files("*", &present, &ledger->seen);
    for (const uint64_t *text = ledger->owed.items; text < ledger->owed.items + ledger->owed.count;
         text++) {
        if (!is_among(&present, *text) && *text != given_up && *text != also_given_up) {
            ck_abort_msg("a file's text was lost by %s", action);
        }
    }
    ARRAY_COPY(ledger->owed, present);
    ARRAY_FREE(present);
}

static Known *observe(Ledger *ledger, const Stage *stage)
{
    static Known none;
    if (stage->workspace == NULL) {
        return &none;
    }
    require(stage->workspace->id < MOST_BUILDS);
    Known *known = &ledger->builds[stage->workspace->id];
    known->last = hash_and_free(saved_text(&stage_editor(stage)->document.build));
    if (known->first == 0) {
        known->first = known->last;
        known->file = stage->scene == &file_scene ? text_in(session_of(stage)->source.path) : 0;
    }
    return known;
}

static void save_at_random(Ledger *ledger, Stage *stage, Random *random)
{
    static const char *const names[] = {"", "", "a", "b", "m"};
    const Editor *editor = stage_editor(stage);
    Known *known = observe(ledger, stage);
    type_keys(stage, "f");
    type_keys(stage, names[random_int(random, 0, COUNT_OF(names) - 1)]);
    stage->notice.text[0] = '\0';
    type_keys(stage, "\n");
    uint64_t agreed = 0;
    if (editor->prompt.answer != NULL && editor->prompt.refusal != NULL) {
        const bool agrees = random_chance(random, 0.3F);
        agreed = agrees ? text_in(editor->prompt.text.text) : 0;
        type_keys(stage, agrees ? "y" : "n\n");
    }
    type_keys(stage, editor->prompt.answer != NULL ? "\033" : "");
    audit(ledger, "f", known->file, agreed);
    if (strstr(stage->notice.text, "saved to") != NULL) {
        known->file = text_in(editor->document.file.name.text);
        require(known->file == known->last);
    }
}

/* A build may replace its own file, but the moment of a run may not. */
static uint64_t own_file_if_at_build(Ledger *ledger, const Stage *stage)
{
    const bool is_build = stage->workspace != NULL && stage->world.steps == 0;
    return is_build ? observe(ledger, stage)->file : 0;
}

static void save_moment(Ledger *ledger, Stage *stage)
{
    const Message name = stage_editor(stage)->document.file.name;
    const uint64_t own_file = own_file_if_at_build(ledger, stage);
    const bool is_own = own_file == text_in("m.ini") && strcmp(path_leaf(name.text), "m.ini") == 0;
    press_o(stage);
    audit(ledger, "o", own_file, ledger->by_o);
    if (strstr(stage->notice.text, "saved to m.ini") != NULL) {
        ledger->by_o = text_in("m.ini");
        if (is_own) {
            observe(ledger, stage)->file = ledger->by_o;
        }
    }
}

static void act_at_random(Ledger *ledger, Stage *stage, Random *random)
{
    static const char *const moves[] = {"r", "p", "z", "u", "uuu", KEYS_REDO, KEYS_NEW};
    const float choice = random_float(random, 0, 1);
    Editor *editor = stage_editor(stage);
    while (editor != NULL && editor_captures(editor, INPUT_ESCAPE) && choice >= 0.5F) {
        type_keys(stage, "\033");
        observe(ledger, stage);
    }
    if (editor == NULL) {
        stage_open(stage, &workshop_scene);
    } else if (choice < 0.5F) {
        const StageHost *host = stage->host;
        stage->host = &host_without_files; /* a stray key must not save behind the ledger's back */
        edit_at_random(stage, random);
        stage->host = host;
    } else if (choice < 0.6F) {
        add_box(stage, random_int(random, 2, 77));
    } else if (choice < 0.73F) {
        for (const char *key = moves[random_int(random, 0, COUNT_OF(moves) - 1)]; *key != '\0';
             key++) {
            type_keys(stage, (const char[]){*key, '\0'});
            observe(ledger, stage);
        }
    } else if (choice < 0.85F) {
        save_at_random(ledger, stage, random);
    } else if (choice < 0.9F) {
        save_moment(ledger, stage);
    } else if (choice < 0.94F) {
        open_from_menu(stage, random_chance(random, 0.5F) ? "a.ini" : "m.ini");
    } else if (choice < 0.98F) {
        Message text;
        message_set(&text, A_BALL "# note %d\n", random_int(random, 0, 1000000));
        const uint64_t old = text_in("a.ini");
        unlink("a.ini");
        test_write("work/a.ini", text.text);
        audit(ledger, "another program", old, 0);
        notice_changes(stage);
    } else {
        type_keys(stage, "\t");
    }
    observe(ledger, stage);
    audit(ledger, "a key", 0, 0);
}

/* WORK_ROUNDS asks for a longer run. */
TEST_EACH(after_any_edits_runs_saves_and_restarts_all_loads_and_no_build_is_lost,
          getenv("WORK_ROUNDS") != NULL ? 300 : 8)
{
    static const char *const starts[] = {
        "workshop", "workshop --save m.ini", "a.ini --save m.ini", "m.ini --save m.ini", "m.ini",
        "--recover"};
    static Ledger ledger;
    Random random = {(uint64_t)i};
    enter_fresh_folder();
    test_write("work/a.ini", A_BALL);
    test_write("work/m.ini", A_BALL "[box]\n");
    audit(&ledger, "the start", 0, 0);
    Texts drafts = {0};
    for (int32_t day = 0; day < 5; day++) {
        Stage *stage =
            launch(0, starts[random_int(&random, 0, COUNT_OF(starts) - 1 - (drafts.count == 0))]);
        memset(ledger.builds, 0, sizeof ledger.builds);
        ledger.by_o = 0;
        observe(&ledger, stage);
        for (int32_t turn = 0; turn < 50; turn++) {
            act_at_random(&ledger, stage, &random);
            session_of(stage)->recovery.next_time *= turn % 10 != 0;
            recovery_tend(&session_of(stage)->recovery, stage);
        }
        quit(stage);
        audit(&ledger, "the exit", 0, 0);
        drafts.count = 0;
        Texts loaded = {0};
        read_files(test_path("state/kinetty/unsaved/*"), &drafts, &loaded);
        ARRAY_FREE(loaded);
        for (const Known *known = ledger.builds; known < ledger.builds + MOST_BUILDS; known++) {
            require(known->last == known->first || is_among(&drafts, known->last) ||
                    is_among(&ledger.seen, known->last));
        }
    }
    ARRAY_FREE(drafts);
}
