/* Check's tests, registered where they are written. Each file is one suite. */
#ifndef KINETTY_TESTS_SUPPORT_TEST_H
#define KINETTY_TESTS_SUPPORT_TEST_H

#include "base/memory.h"

#include <check.h>
#include <math.h>

void test_register(const TTest *test, int count);

/* Runs `count` times, with `i` counting from 0. */
#define TEST_EACH(name, count)                                                                     \
    static void name(int i);                                                                       \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        static const TTest test = {#name, name, __FILE__, __LINE__};                               \
        test_register(&test, count);                                                               \
    }                                                                                              \
    static void name(int i)

#define TEST(name) TEST_EACH(name, 1)

#define assert_near(value, expected, tolerance)                                                    \
    ck_assert_double_eq_tol((double)(value), (double)(expected), (double)(tolerance))

#define assert_within_1_percent(value, expected)                                                   \
    assert_near(value, expected, 0.01 * fabs((double)(expected)))

/* For inner loops: Check notes every assertion that passes, which is slow. */
#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            ck_abort_msg("%s", #condition);                                                        \
        }                                                                                          \
    } while (0)

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part) != NULL, "no '%s' in: %.2000s", part, text)

/* A path in the run's own scratch folder, good until the fourth call after. */
const char *test_path(const char *name);
/* Writes the file and returns its path. */
const char *test_write(const char *name, const char *text);
/* The whole of a file, which the caller frees. */
char *test_read(const char *path);

#endif
