#include "support/test.h"

#include "base/text.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

enum { TIMEOUT = 240, LONG_TIMEOUT = 900 }; /* s: generous, for sanitizers on a busy machine */

typedef struct Entry {
    const TTest *test;
    int iteration;
    bool is_long;
} Entry;

static ARRAY(Entry) entries;
static Message scratch;
static void (*last_check)(void);

void test_register(const TTest *test, int iteration, bool is_long)
{
    *ARRAY_ADD(entries) = (Entry){test, iteration, is_long};
}

void test_check_at_end(void (*check)(void))
{
    last_check = check;
}

static void run_last_check(void)
{
    if (last_check != NULL) {
        last_check();
    }
}

const char *test_path(const char *name)
{
    static Message paths[4];
    static int32_t turn;
    Message *path = &paths[turn++ % COUNT_OF(paths)];
    message_set(path, "%s/%s", scratch.text, name);
    return path->text;
}

const char *test_write(const char *name, const char *text)
{
    const char *path = test_path(name);
    FILE *file = fopen(path, "w");
    require(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
    return path;
}

char *test_read(const char *path)
{
    FILE *file = fopen(path, "r");
    ck_assert_msg(file != NULL, "cannot open %s", path);
    fseek(file, 0, SEEK_END);
    const size_t size = (size_t)ftell(file);
    rewind(file);
    char *text = memory_zeroed(size + 1, 1);
    require(fread(text, 1, size, file) == size);
    fclose(file);
    return text;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    return remove(path);
}

/* A suite is named by its file's path under tests/. */
static const char *suite_name(const char *path)
{
    const char *name = path;
    for (const char *rest = path; (rest = strstr(rest, "tests/")) != NULL; rest++) {
        name = rest + strlen("tests/");
    }
    return name;
}

static TCase *add_case(Suite *suite, const char *name, double timeout)
{
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, timeout);
    tcase_add_checked_fixture(tests, NULL, run_last_check);
    suite_add_tcase(suite, tests);
    return tests;
}

static SRunner *gather_suites(void)
{
    SRunner *runner = srunner_create(NULL);
    TCase *quick_tests = NULL;
    TCase *long_tests = NULL;
    for (int32_t i = 0; i < entries.count; i++) {
        const Entry entry = entries.items[i];
        if (i == 0 || strcmp(entry.test->file, entries.items[i - 1].test->file) != 0) {
            Suite *suite = suite_create(suite_name(entry.test->file));
            quick_tests = add_case(suite, "quick", TIMEOUT);
            long_tests = add_case(suite, "long", LONG_TIMEOUT);
            srunner_add_suite(runner, suite);
        }
        tcase_add_loop_test(entry.is_long ? long_tests : quick_tests, entry.test, entry.iteration,
                            entry.iteration + 1);
    }
    return runner;
}

/* Prints the files that have long tests on one line, and returns whether there are any. */
static bool list_long_suites(void)
{
    const char *listed = NULL;
    for (int32_t i = 0; i < entries.count; i++) {
        const Entry entry = entries.items[i];
        if (entry.is_long && (listed == NULL || strcmp(entry.test->file, listed) != 0)) {
            printf("%stests/%s", listed != NULL ? " " : "", suite_name(entry.test->file));
            listed = entry.test->file;
        }
    }
    putchar('\n');
    return listed != NULL;
}

/* Usage: run-tests [FILE | --list-long]
 * FILE or CK_RUN_SUITE=core/test_fire.c picks one suite, and CK_RUN_CASE its quick or long tests.
 */
int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "--list-long") == 0) {
        return list_long_suites() ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    const char *temporary = getenv("TMPDIR");
    message_set(&scratch, "%s/kinetty-test-XXXXXX", temporary != NULL ? temporary : "/tmp");
    if (mkdtemp(scratch.text) == NULL) {
        perror(scratch.text);
        return EXIT_FAILURE;
    }
    setenv("XDG_STATE_HOME", test_path("state"), 1);
    setenv("LC_ALL", UTF8_LOCALE, 1);
    unsetenv("NO_COLOR");
    text_use_utf8();

    check_set_max_msg_size(1 << 20); /* a failed comparison of two saves quotes both */
    SRunner *runner = gather_suites();
    srunner_run(runner, argc > 1 ? suite_name(argv[1]) : NULL, NULL, CK_ENV);
    const bool ran = srunner_ntests_run(runner) > 0;
    const bool passed = ran && srunner_ntests_failed(runner) == 0;
    if (!ran) {
        fputs("no test was run\n", stderr);
    }
    srunner_free(runner);
    nftw(scratch.text, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
