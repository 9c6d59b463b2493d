/* An output never destroys what the user did not mean to replace, nor is it cut short silently. */
#include "support/command.h"
#include "support/screen.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define WORLD "[ball mine]\n"
#define FRESH_FOLDER "rm -rf work; mkdir work; cd work; printf '[ball mine]\\n' >m.ini; "
#define RUN "$K --headless --steps 1 "

static const char *const clashes[][2] = {
    {RUN "m.ini --trace m.ini", "the scene file"},
    {RUN "m.ini --trace ../work/./m.ini", "the scene file"},
    {"ln m.ini hard; " RUN "m.ini --trace hard", "the scene file"},
    {"ln -s m.ini a.cast; " RUN "m.ini --record a.cast", "the scene file"},
    {RUN "m.ini --trace - >>m.ini", "the scene file"},
    {RUN "m.ini --save /dev/stdout >>m.ini", "the scene file"},
    {"KINETTY_EXAMPLES=. " RUN "m --trace m.ini", "the scene file"},
    {RUN "text --trace m.ini <m.ini", "standard input"},
    {RUN "--trace m.ini --save m.ini", "--trace"},
    {RUN "--trace new.cast --record ./new.cast", "--trace"},
    {"ln -s new dangling; " RUN "--trace dangling --save new", "--trace"},
    {RUN "--trace - --save m.ini >>m.ini", "--trace"},
    {RUN "--trace - --save /dev/stdout", "--trace"},
    {RUN "--trace ../.err --stats", "standard error"},
};

TEST_EACH(an_output_that_would_destroy_an_input_or_another_output_is_refused, COUNT_OF(clashes))
{
    assert_refused(command(FRESH_FOLDER "%s", clashes[i][0]), 2, clashes[i][1]);
    ck_assert_str_eq(command("cat work/m.ini work/new*").out, WORLD);
}

TEST(outputs_may_share_what_holds_nothing_and_a_world_may_replace_its_own_file)
{
    ck_assert_int_eq(command(RUN "--trace /dev/null --save /dev/null").status, 0);
    assert_contains(command(RUN "--trace - --stats 2>&1").out, "\nsteps=1\n");
    assert_contains(command(FRESH_FOLDER RUN "m.ini --save m.ini && cat m.ini").out, "vy = -0.16");
}

TEST(a_run_that_cannot_begin_changes_no_file)
{
    assert_refused(command(FRESH_FOLDER RUN "--trace m.ini --record no/a.cast"), 1, "no/a.cast");
    assert_refused(command("cd work; " RUN "--save m.ini --trace new --record no/a.cast"), 1,
                   "no/a.cast");
    ck_assert_str_eq(command("cd work; ls -A; cat m.ini").out, "m.ini\n" WORLD);
}

static const char *const appends[] = {"--save /dev/stdout >>m.ini", "--trace /dev/stdout >>m.ini",
                                      "--save /dev/stderr 2>>m.ini", "--trace /dev/fd/7 7>>m.ini",
                                      "--save link >>m.ini"};

TEST_EACH(an_open_descriptor_is_added_to, COUNT_OF(appends))
{
    const Result result =
        command(FRESH_FOLDER "ln -s /dev/stdout link; " RUN "%s && cat m.ini", appends[i]);
    ck_assert_int_eq(strncmp(result.out, WORLD, strlen(WORLD)), 0);
    ck_assert_int_gt(count_lines(result.out), 5);
}

TEST(a_save_goes_through_links_even_dangling_ones_and_keeps_the_mode)
{
    const Result result =
        command(FRESH_FOLDER
                "mkdir d; ln -s ../real d/b; ln -s d/b a; " RUN "--save a;"
                "chmod 604 real; " RUN
                "--save a; test -L a && test -L d/b && head -n 1 real && ls -l real | cut -c -10");
    ck_assert_str_eq(result.out, "[world]\n-rw----r--\n");
    assert_refused(command("cd work; ln -s loop loop; " RUN "--save loop"), 1, "ymbolic link");
}

TEST(a_save_may_have_the_longest_name)
{
    ck_assert_str_eq(command(FRESH_FOLDER RUN "--save %0255d && head -n 1 000*", 0).out,
                     "[world]\n");
}

static const struct {
    const char *arguments, *keys;
    const char *stays; /* in m.ini at the end */
    bool is_told;
} endings[] = {
    {"balls -n 0", "6\r\ro\tq", "fixed = yes", true},
    {"balls -n 0", "6\r\rorq", "fixed = yes", true},
    {"balls -n 0", "o6\r\rq", "fixed = yes", false},
    {"bonfire", "\t6\r\rq", "fixed = yes", false},
    {"m.ini", "\tq", "[ball mine]", true},
    {"m.ini", "\t\toq", "[ball mine]", true},
    {"m.ini", "6\r\rorq", "fixed = yes", true},
    {"m.ini", "r6\r\rq", "fixed = yes", false},
};

TEST_EACH(a_build_is_never_replaced_by_another_world_at_exit, COUNT_OF(endings))
{
    Screen *screen = screen_play(FRESH_FOLDER "exec $K %s --save m.ini", endings[i].arguments);
    screen_type(screen, endings[i].keys);
    ck_assert_int_eq(screen_await_status(screen), 0);
    const char *saved = command("cat work/m.ini").out;
    assert_contains(saved, endings[i].stays);
    ck_assert((strstr(screen_text(screen), "m.ini is left as it is") != NULL) ==
              endings[i].is_told);
}

TEST(an_edit_that_could_not_be_loaded_is_not_saved_over)
{
    Screen *screen = screen_play(FRESH_FOLDER "exec $K m.ini --save m.ini");
    test_write("work/m.ini", "[ball half done\n");
    screen_await_text(screen, "line 1");
    screen_quit(screen);
    ck_assert_str_eq(command("cat work/m.ini").out, "[ball half done\n");
}

TEST_EACH(holding_o_writes_one_new_file_and_follows_no_link, 2)
{
    Screen *screen = screen_play(FRESH_FOLDER "ln -s victim kinetty-1.ini; exec $K m.ini");
    screen_type(screen, i == 0 ? "o" : "\033[111;1;111u");
    screen_watch(screen, 500 * MILLISECOND);
    for (int32_t repeat = 0; repeat < 30; repeat++) {
        screen_type(screen, i == 0 ? "o" : "\033[111;1:2;111u");
        screen_watch(screen, 30 * MILLISECOND);
    }
    screen_quit(screen);
    ck_assert_str_eq(command("ls work | xargs").out, "kinetty-1.ini kinetty-2.ini m.ini\n");
}

/* 200 balls for 50 steps are several times what a pipe holds. Returns the pipe's reading end. */
static int fill_a_pipe(Screen **screen)
{
    ck_assert_int_eq(command("rm -f pipe; mkfifo pipe").status, 0);
    const int pipe = open(test_path("pipe"), O_RDONLY | O_NONBLOCK);
    *screen = screen_play("exec $K balls -n 200 --steps 50 --trace pipe");
    screen_await_quiet(*screen);
    return pipe;
}

TEST_EACH(a_trace_that_waits_on_a_full_pipe_outlasts_a_resize_and_ctrl_z, 2)
{
    Screen *screen = NULL;
    const int pipe = fill_a_pipe(&screen);
    if (i == 0) {
        screen_resize(screen, 90, 30);
    } else {
        screen_type(screen, "\032");
        ck_assert(WIFSTOPPED(screen_await_status(screen)));
        screen_assert_restored(screen);
        kill(screen->pty.job, SIGCONT);
    }
    screen_watch(screen, 200 * MILLISECOND);
    int32_t lines = 0;
    for (ssize_t count = 1; count != 0; screen_watch(screen, MILLISECOND)) {
        char bytes[1 << 16];
        count = read(pipe, bytes, sizeof bytes - 1);
        bytes[count > 0 ? count : 0] = '\0';
        lines += count_lines(bytes);
    }
    ck_assert_int_eq(screen_await_status(screen), 0);
    ck_assert_int_eq(lines, 1 + 200 * 51);
}

TEST_EACH(a_trace_that_is_cut_short_says_so, 2)
{
    Screen *screen = NULL;
    fill_a_pipe(&screen);
    screen_type(screen, i == 0 ? "q" : "\003");
    const int status = screen_await_status(screen);
    ck_assert(i == 0 ? status == 1 << 8 : WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    assert_contains(screen_text(screen), "cannot write the trace to pipe: the run was ended");
    screen_assert_restored(screen);
}

TEST(a_reader_that_leaves_cuts_no_other_output_short)
{
    const Result result =
        command("$K balls --headless --steps 600 --trace - --save end.ini --stats | head -n 1");
    assert_near(stat_value(result.err, "steps"), 600, 0.1);
    assert_contains(
        command("$K --headless -d 3 --trace - --record a.cast | true; tail -n 1 a.cast").out,
        "[3.0000,");
}
