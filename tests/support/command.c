#include "support/command.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/wait.h>

Result command(const char *format, ...)
{
    static char *kept[2][2];
    static int32_t turn;
    Message line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    setenv("K", PROGRAM, 1);
    setenv("SOURCE", SOURCE_DIR, 1);
    setenv("SCRATCH", test_path(""), 1);
    setenv("LINE", line.text, 1);
    /* NOLINTNEXTLINE(cert-env33-c): running a shell is the point */
    const int status = system("cd \"$SCRATCH\" && (eval \"$LINE\") </dev/null >.out 2>.err");
    char **texts = kept[turn++ % 2];
    free(texts[0]);
    free(texts[1]);
    texts[0] = test_read(test_path(".out"));
    texts[1] = test_read(test_path(".err"));
    return (Result){WEXITSTATUS(status), texts[0], texts[1]};
}

int32_t count_lines(const char *text)
{
    int32_t count = 0;
    for (; *text != '\0'; text++) {
        count += *text == '\n';
    }
    return count;
}

double stat_value(const char *stats, const char *name)
{
    Message key;
    message_set(&key, "%s=", name);
    assert_contains(stats, key.text);
    return strtod(strstr(stats, key.text) + strlen(key.text), NULL);
}

void assert_refused(Result result, int status, const char *part)
{
    assert_contains(result.err, part);
    ck_assert_int_eq(result.status, status);
    ck_assert_str_eq(result.out, "");
    ck_assert_int_eq(count_lines(result.err), 1);
}
