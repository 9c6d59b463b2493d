/* The real program, without a terminal. */
#ifndef KINETTY_TESTS_SUPPORT_COMMAND_H
#define KINETTY_TESTS_SUPPORT_COMMAND_H

#include "base/text.h"
#include "support/test.h"

/* The texts are good until the second command after. */
typedef struct Result {
    int status; /* the exit status */
    const char *out, *err;
} Result;

/* Runs a line of sh in the scratch folder. In it, $K is the program. If that crashes, the test
 * fails, wherever in the line it ran; except in a line that needs its process id and so has $!. */
Result command(const char *format, ...) PRINTF_LIKE(1);

int32_t count_lines(const char *text);
/* The number that a text begins with. Fails if there is none, where strtod would give 0. */
double number_in(const char *text);
/* The value of a name=value line. */
double stat_value(const char *stats, const char *name);
/* Expects this status, no output, and one line of error that holds `part`. */
void assert_refused(Result result, int status, const char *part);

#endif
