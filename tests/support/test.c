#include "support/test.h"

#include "base/text.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

enum { TIMEOUT = 240 }; /* s: generous, for sanitizers on a busy machine */

typedef struct Entry {
    const TTest *test;
    int count;
} Entry;

static ARRAY(Entry) entries;
static Message scratch;

void test_register(const TTest *test, int count)
{
    *ARRAY_ADD(entries) = (Entry){test, count};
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

/* CK_RUN_SUITE=core/test_fire.c picks one file. */
static SRunner *gather_suites(void)
{
    SRunner *runner = srunner_create(NULL);
    TCase *cases = NULL;
    for (int32_t i = 0; i < entries.count; i++) {
        const TTest *test = entries.items[i].test;
        if (i == 0 || strcmp(test->file, entries.items[i - 1].test->file) != 0) {
            const char *name = test->file;
            for (const char *rest = name; (rest = strstr(rest, "tests/")) != NULL; rest++) {
                name = rest + strlen("tests/");
            }
            Suite *suite = suite_create(name);
            cases = tcase_create("test");
            tcase_set_timeout(cases, TIMEOUT);
            suite_add_tcase(suite, cases);
            srunner_add_suite(runner, suite);
        }
        tcase_add_loop_test(cases, test, 0, entries.items[i].count);
    }
    return runner;
}

int main(void)
{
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
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_failed(runner) == 0 && srunner_ntests_run(runner) > 0;
    srunner_free(runner);
    nftw(scratch.text, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
