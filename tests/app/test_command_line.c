#include "scenes/catalog.h"
#include "support/command.h"

#include <unistd.h>

static const struct {
    const char *arguments, *names, *allows;
} mistakes[] = {
    {"bonfier", "bonfier", "bonfire"},
    {"--colour", "--colour", "--colors"},
    {"-z", "-z", "--help"},
    {"--count", "--count", "needs a value"},
    {"--stats=1", "--stats", "no value"},
    {"-n 12x", "12x", "0 to 1000000"},
    {"-n 1000001", "1000001", "0 to 1000000"},
    {"-n ''", "--count", "0 to 1000000"},
    {"--seed -1", "--seed", "whole number"},
    {"--seed 18446744073709551616", "--seed", "18446744073709551615"},
    {"--fps 1.5", "--fps", "0 to 1000"},
    {"-d nan", "nan", "a number"},
    {"-d 0,5", "0,5", "decimal point"},
    {"-d 5s", "5s", "leave out the unit"},
    {"--set gravity=−1", "gravity", "typographic"},
    {"fire –headless", "–headless", "typographic dash"},
    {"--every 0", "--every", "from 1"},
    {"--size 80", "--size", "COLSxROWS"},
    {"--size 0x5", "0x5", "1x1"},
    {"--set gravity", "gravity", "KEY=VALUE"},
    {"--set gravty=1", "gravty", "gravity"},
    {"--set rate=0", "rate", "1 to 10000"},
    {"--set rules=fair", "fair", "swap"},
    {"-p plaid", "plaid", "ember"},
    {"--colors 88", "88", "truecolor"},
    {"--trace -", "--trace", "--headless"},
    {"fire smoke", "smoke", "one scene"},
    {"\"$(printf 'a\\033[31m%%s\\nb')\"", "a?[31m%s?b", "bonfire"},
};

TEST_EACH(a_usage_error_is_one_line_that_names_it_and_what_is_allowed, COUNT_OF(mistakes))
{
    const Result result = command("$K %s", mistakes[i].arguments);
    assert_refused(result, 2, mistakes[i].names);
    assert_contains(result.err, mistakes[i].allows);
}

TEST(no_terminal_is_one_line_and_exit_1)
{
    assert_refused(command("$K"), 1, "terminal");
}

TEST(list_help_and_version_need_no_terminal)
{
    ck_assert_int_eq(count_lines(command("$K --list").out), catalog_count);
    assert_contains(command("$K -l").out, "\nballs\t");
    assert_contains(command("$K --help").out, "--headless");
    ck_assert_str_eq(command("$K -V").out, PACKAGE_STRING "\n");
}

TEST(the_trace_has_a_row_for_each_body_at_every_nth_step_from_0)
{
    const Result result =
        command("$K balls -n 3 --headless --steps 25 --every 10 --trace - --stats");
    ck_assert_int_eq(strncmp(result.out, "step,time,id,x,y,vx,vy", 22), 0);
    ck_assert_int_eq(count_lines(result.out), 1 + 3 * 3);
    assert_contains(result.out, "\n0,0,2,");
    assert_contains(result.out, "\n20,0.3333333333");
    assert_near(stat_value(result.err, "steps"), 25, 0.1);
    assert_near(stat_value(result.err, "bodies"), 3, 0.1);
}

/* Some scenes have no body to trace, so their counts are compared too. */
TEST_EACH(a_seed_fixes_the_trace_at_any_frame_rate, catalog_count)
{
    const Result first = command(
        "$K %s -a -s 7 --headless --steps 150 --every 50 --trace - --stats", catalog[i]->name);
    const Result second = command(
        "$K %s -a -s 7 --headless --steps 150 --every 50 --trace - --fps 7 --frames 99 --stats",
        catalog[i]->name);
    ck_assert(first.status == 0 && second.status == 0);
    ck_assert_int_eq(strncmp(first.out, "step,", 5), 0);
    ck_assert(strcmp(first.out, second.out) == 0);
    ck_assert(stat_value(first.err, "particles") == stat_value(second.err, "particles"));
    ck_assert(stat_value(first.err, "steps") == 150 && stat_value(second.err, "steps") == 150);
}

TEST(another_seed_gives_another_trace)
{
    const Result first = command("$K -s 1 --headless --steps 0 --trace -");
    const Result second = command("$K -s 2 --headless --steps 0 --trace -");
    ck_assert(count_lines(first.out) > 1 && count_lines(second.out) > 1);
    ck_assert(strcmp(first.out, second.out) != 0);
}

TEST(duration_and_frames_count_world_time_when_headless)
{
    assert_near(stat_value(command("$K balls --headless -d 0.5 --stats").err, "steps"), 30, 0.1);
    assert_near(stat_value(command("$K balls --headless --frames 10 -f 20 --stats").err, "steps"),
                30, 0.1);
}

TEST(a_trace_that_cannot_be_written_is_an_error)
{
    assert_refused(command("$K --headless --steps 1 --trace no/such/folder"), 1, "no/such/folder");
    assert_refused(command("ulimit -f 1; $K --headless --trace big.csv"), 1, "big.csv");
    if (access("/dev/full", W_OK) == 0) {
        assert_refused(command("$K --headless --steps 1 --trace /dev/full"), 1, "No space");
    }
}

TEST(a_closed_pipe_ends_quietly)
{
    const Result result = command("{ $K --headless --trace -; echo \"exit $?\" >&2; } | head -n 1");
    ck_assert_str_eq(result.err, "exit 0\n");
}

TEST(missing_examples_are_named_as_the_cause)
{
    assert_refused(command("KINETTY_EXAMPLES=gone $K --examples"), 1,
                   "no examples in gone (No such");
    assert_refused(command("KINETTY_EXAMPLES=gone $K hourglass"), 2,
                   "no examples in gone (No such");
    assert_refused(command("mkdir bare; KINETTY_EXAMPLES=bare $K --examples"), 1, "no .ini file");
}

TEST(any_number_of_examples_is_listed_whole)
{
    const Result result =
        command("mkdir lots; for n in $(seq 400); do : >\"lots/world $n.ini\"; done;"
                "KINETTY_EXAMPLES=lots $K --examples");
    ck_assert_int_eq(count_lines(result.out), 400);
    assert_contains(result.out, "\nworld 399\n");
}
