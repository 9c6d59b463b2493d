#include "support/pty.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct JobReport {
    pid_t job;
    int status;
    Nanoseconds cpu;
    int64_t peak_memory;
} JobReport;

static void must(bool succeeded, const char *what)
{
    if (!succeeded) {
        perror(what);
        abort();
    }
}

static void become_job(const Launch *launch, int slave)
{
    static const int signals[] = {SIGINT,  SIGQUIT, SIGTERM, SIGHUP,
                                  SIGTSTP, SIGTTOU, SIGTTIN, SIGALRM};
    setpgid(0, 0);
    if (!launch->background) {
        tcsetpgrp(slave, getpid());
    }
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        signal(signals[i], SIG_DFL);
    }
    for (int fd = 0; fd < 3; fd++) {
        dup2(slave, fd);
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setenv("TERM", launch->term != NULL ? launch->term : "xterm-256color", 1);
    setenv("K", PROGRAM, 1);
    setenv("SOURCE", SOURCE_DIR, 1);
    execl("/bin/sh", "sh", "-c", launch->command, (char *)NULL);
    _exit(127);
}

/* Without a parent in its session, a job could not be stopped by Ctrl-Z. */
static void be_shell(const Launch *launch, int slave, int reports)
{
    setsid();
    ioctl(slave, TIOCSCTTY, 0);
    signal(SIGTTOU, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    signal(SIGALRM, SIG_DFL);
    alarm(3600); /* in case a failed test leaves it behind */
    JobReport report = {.job = fork()};
    if (report.job == 0) {
        become_job(launch, slave);
    }
    do {
        must(write(reports, &report, sizeof report) == sizeof report, "report");
        struct rusage usage = {0};
        if (wait4(report.job, &report.status, WUNTRACED, &usage) < 0) {
            break;
        }
        report.peak_memory = usage.ru_maxrss;
        report.cpu = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * SECOND +
                     (Nanoseconds)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000;
    } while (true);
    /* The terminal is revoked when its session ends, so stay until the test lets go. */
    poll(&(struct pollfd){.fd = slave}, 1, -1);
    _exit(0);
}

void pty_start(Pty *pty, Launch launch)
{
    *pty = (Pty){.master = posix_openpt(O_RDWR | O_NOCTTY)};
    must(pty->master >= 0 && grantpt(pty->master) == 0 && unlockpt(pty->master) == 0, "openpt");
    pty->slave = open(ptsname(pty->master), O_RDWR | O_NOCTTY);
    int reports[2];
    must(pty->slave >= 0 && pipe(reports) == 0, "pty");
    fcntl(pty->master, F_SETFL, O_NONBLOCK);
    pty_resize(pty, launch.columns > 0 ? launch.columns : 80, launch.rows > 0 ? launch.rows : 24);
    tcgetattr(pty->slave, &pty->modes_before);
    pty->shell = fork();
    if (pty->shell == 0) {
        close(pty->master);
        close(reports[0]);
        be_shell(&launch, pty->slave, reports[1]);
    }
    close(reports[1]);
    pty->reports = reports[0];
    JobReport report;
    must(read(pty->reports, &report, sizeof report) == sizeof report, "job");
    pty->job = report.job;
}

void pty_close(Pty *pty)
{
    if (!pty->ended) {
        kill(-pty->job, SIGKILL);
    }
    kill(pty->shell, SIGKILL);
    waitpid(pty->shell, NULL, 0);
    close(pty->master);
    close(pty->slave);
    close(pty->reports);
}

void pty_resize(const Pty *pty, int32_t columns, int32_t rows)
{
    const struct winsize size = {.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns};
    ioctl(pty->master, TIOCSWINSZ, &size);
}

void pty_type(const Pty *pty, const char *bytes)
{
    (void)!write(pty->master, bytes, strlen(bytes));
}

size_t pty_read(Pty *pty, char *bytes, size_t size, Nanoseconds patience)
{
    struct pollfd sources[] = {{.fd = size > 0 ? pty->master : -1, .events = POLLIN},
                               {.fd = pty->reports, .events = POLLIN}};
    poll(sources, 2, (int)(patience / MILLISECOND));
    JobReport report;
    if ((sources[1].revents & POLLIN) &&
        read(pty->reports, &report, sizeof report) == sizeof report) {
        pty->changed = true;
        pty->ended = !WIFSTOPPED(report.status);
        pty->status = report.status;
        pty->cpu = report.cpu;
        pty->peak_memory = report.peak_memory;
    }
    const ssize_t count = size > 0 ? read(pty->master, bytes, size) : 0;
    return count > 0 ? (size_t)count : 0;
}

bool pty_modes_are_as_found(const Pty *pty)
{
    struct termios now = {0}; /* musl fills only the part of c_cc that the kernel has */
    const struct termios *then = &pty->modes_before;
    return tcgetattr(pty->slave, &now) == 0 && now.c_iflag == then->c_iflag &&
           now.c_oflag == then->c_oflag && now.c_lflag == then->c_lflag &&
           memcmp(now.c_cc, then->c_cc, sizeof now.c_cc) == 0;
}
