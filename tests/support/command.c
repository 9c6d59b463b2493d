#include "support/command.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A pipeline or a list hides how the program ended, so $K is a script that notes a crash. It waits
 * out the signals that end a run, and makes a sanitizer's finding a crash too. */
static const char *write_watcher(void)
{
    Message script;
    message_set(
        &script,
        "#!/bin/sh\n"
        "trap : HUP INT TERM\n"
        "ASAN_OPTIONS=abort_on_error=1:$ASAN_OPTIONS "
        "UBSAN_OPTIONS=abort_on_error=1:$UBSAN_OPTIONS \"%s\" \"$@\"\n"
        "status=$?\n"
        "[ $status -gt 128 ] && case $(kill -l $status) in ABRT | BUS | FPE | ILL | SEGV | TRAP)\n"
        "    : >'%s'\n"
        "esac\n"
        "exit $status\n",
        PROGRAM, test_path(".crashed"));
    const char *path = test_path(".kinetty");
    if (access(path, X_OK) != 0) {
        require(chmod(test_write(".kinetty", script.text), 0700) == 0);
    }
    return path;
}

Result command(const char *format, ...)
{
    static char *kept[2][2];
    static int32_t turn;
    Message line;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    ck_assert_msg(length < (int)sizeof line.text, "the line is too long: %s", line.text);
    setenv("K", strstr(line.text, "$!") != NULL ? PROGRAM : write_watcher(), 1);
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
    ck_assert_msg(remove(test_path(".crashed")) != 0, "the program crashed in: %s\n%.2000s",
                  line.text, texts[1]);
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

double number_in(const char *text)
{
    char *end = NULL;
    const double number = strtod(text, &end);
    ck_assert_msg(end != text, "no number at the start of '%.200s'", text);
    return number;
}

double stat_value(const char *stats, const char *name)
{
    Message key;
    message_set(&key, "%s=", name);
    assert_contains(stats, key.text);
    return number_in(strstr(stats, key.text) + strlen(key.text));
}

void assert_refused(Result result, int status, const char *part)
{
    assert_contains(result.err, part);
    ck_assert_int_eq(result.status, status);
    ck_assert_str_eq(result.out, "");
    ck_assert_int_eq(count_lines(result.err), 1);
}
