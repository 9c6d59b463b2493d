/* Check's tests, registered where they are written. Each file is one suite. */
#ifndef KINETTY_TESTS_SUPPORT_TEST_H
#define KINETTY_TESTS_SUPPORT_TEST_H

#include "base/memory.h"

#include <check.h>
#include <math.h>
#include <stdbool.h>

void test_register(const TTest *test, int iteration, bool is_long);

/* Runs `count` times, with `i` counting from 0. The runs for which `is_long`, an expression in `i`,
 * is true belong to `make check-long`, and the others to `make check`. */
#define TEST_PARTLY_LONG(name, count, is_long)                                                     \
    static void name(int i);                                                                       \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        static const TTest test = {#name, name, __FILE__, __LINE__};                               \
        const int runs = (count);                                                                  \
        for (int i = 0; i < runs; i++) {                                                           \
            test_register(&test, i, is_long);                                                      \
        }                                                                                          \
    }                                                                                              \
    static void name(int i)

#define TEST_EACH(name, count) TEST_PARTLY_LONG(name, count, false)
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

/* Has `check` called when this test has otherwise passed. There is room for one. */
void test_check_at_end(void (*check)(void));

/* A path in the run's own scratch folder, good until the fourth call after. */
const char *test_path(const char *name);
/* Writes the file and returns its path. */
const char *test_write(const char *name, const char *text);
/* The whole of a file, which the caller frees. */
char *test_read(const char *path);

#endif
