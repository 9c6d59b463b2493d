/* The real program on a pseudo-terminal, under a stand-in for a shell with job control. */
#ifndef KINETTY_TESTS_SUPPORT_PTY_H
#define KINETTY_TESTS_SUPPORT_PTY_H

#include "term/limiter.h"

#include <sys/types.h>
#include <termios.h>

typedef struct Launch {
    const char *command;   /* for sh, in which $K is the program */
    int32_t columns, rows; /* 0 for 80x24 */
    const char *term;      /* NULL for xterm-256color */
    bool background;
} Launch;

typedef struct Pty {
    int master, slave, reports;
    pid_t shell, job;
    struct termios modes_before;
    bool changed, ended; /* it has stopped or ended; it has ended */
    int status;          /* as from waitpid */
    Nanoseconds cpu;     /* once it has ended */
    int64_t peak_memory; /* KiB, likewise */
} Pty;

void pty_start(Pty *pty, Launch launch);
/* Kills what is left. */
void pty_close(Pty *pty);
void pty_resize(const Pty *pty, int32_t columns, int32_t rows);
void pty_type(const Pty *pty, const char *bytes);
/* Waits up to `patience` for output, and notes whether the job has stopped or ended. */
size_t pty_read(Pty *pty, char *bytes, size_t size, Nanoseconds patience);
bool pty_modes_are_as_found(const Pty *pty);

#endif
