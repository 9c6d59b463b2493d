#include "term/signals.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/select.h>
#include <sys/time.h>
#include <unistd.h>

/* Alarms, a second apart, for which a terminal may keep us from ending. They are counted, so that a
 * stray one from a timeout, or a late one on a busy machine, does not use the patience up. */
enum { PATIENCE = 3 };

enum { LAST_REPORTS_MS = 100 };

/* After these there is no going on. */
static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS};

/* Handlers can reach nothing but globals. */
static volatile sig_atomic_t ending;
static volatile sig_atomic_t notes[NOTE_COUNT];
static volatile sig_atomic_t rescue_armed;
static volatile sig_atomic_t waits;       /* for the terminal; they can be nested */
static volatile sig_atomic_t alarms_left; /* 0 while the timer is free for timeouts */
static struct {
    int fd;
    struct termios modes;
    char sequence[512];
} rescue;

/* Without SA_RESTART, so that a signal cuts a blocked call short. */
static void set_handler(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void catch_unless_ignored(int number, void (*handler)(int))
{
    struct sigaction before;
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
        set_handler(number, handler);
    }
}

static void die_by(int number)
{
    set_handler(number, SIG_DFL);
    raise(number);
}

void signals_rescue_terminal(void)
{
    if (rescue_armed) {
        rescue_armed = 0;
        alarms_left = 0;
        alarm(1);
        (void)!write(STDOUT_FILENO, rescue.sequence, strlen(rescue.sequence));
        /* Unlike nanosleep, select may be called from a handler. */
        select(0, NULL, NULL, NULL, &(struct timeval){.tv_usec = LAST_REPORTS_MS * 1000});
        tcflush(rescue.fd, TCIFLUSH);
        tcsetattr(rescue.fd, TCSANOW, &rescue.modes);
    }
}

static void on_crash(int number)
{
    signals_rescue_terminal();
    die_by(number);
}

/* Curses would retry a hung terminal for ever. Writing to nowhere, it lets us go on and save. */
static void on_alarm(int number)
{
    const int saved_errno = errno;
    if (alarms_left > 1) {
        alarms_left--;
        alarm(1);
    } else if (alarms_left == 1 && rescue_armed) {
        rescue_armed = 0;
        tcsetattr(rescue.fd, TCSANOW, &rescue.modes);
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    }
    errno = saved_errno;
}

void signals_renew_patience(void)
{
    if (ending != 0 && waits > 0) {
        alarms_left = PATIENCE;
        alarm(1);
    }
}

void signals_begin_wait(void)
{
    waits++;
    signals_renew_patience();
}

void signals_end_wait(void)
{
    if (--waits == 0 && alarms_left > 0) {
        alarms_left = 0;
        alarm(0);
    }
}

static void on_ending(int number)
{
    const int saved_errno = errno;
    if (ending == 0) {
        ending = number;
        signals_renew_patience();
    }
    errno = saved_errno;
}

static void on_note(int number)
{
    notes[number == SIGWINCH ? NOTE_RESIZE : (number == SIGTSTP ? NOTE_SUSPEND : NOTE_CONTINUE)] =
        1;
}

static bool is_among(int number, const int *numbers, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        if (numbers[i] == number) {
            return true;
        }
    }
    return false;
}

/* Systems differ in their signals, so this goes by the few that do not end a program. */
void signals_catch_endings(void)
{
    static const int harmless[] = {
        SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH,
#ifdef SIGINFO
        SIGINFO,
#endif
    };
    for (int number = 1; number < NSIG; number++) {
        if (!is_among(number, harmless, COUNT_OF(harmless)) &&
            !is_among(number, crashes, COUNT_OF(crashes))) {
            catch_unless_ignored(number, on_ending);
        }
    }
    /* A closed pipe or a file size limit then shows as a failed write. */
    set_handler(SIGPIPE, SIG_IGN);
    set_handler(SIGXFSZ, SIG_IGN);
}

void signals_catch_terminal(void)
{
    for (int32_t i = 0; i < COUNT_OF(crashes); i++) {
        set_handler(crashes[i], on_crash);
    }
    set_handler(SIGALRM, on_alarm);
    set_handler(SIGWINCH, on_note);
    set_handler(SIGCONT, on_note);
    catch_unless_ignored(SIGTSTP, on_note);
}

int signals_ending(void)
{
    return ending;
}

void signals_end_if_asked(void)
{
    if (ending != 0) {
        die_by(ending);
    }
}

bool signals_take(SignalNote note)
{
    if (!notes[note]) {
        return false;
    }
    notes[note] = 0;
    return true;
}

void signals_stop(void)
{
    die_by(SIGTSTP);
    set_handler(SIGTSTP, on_note);
}

void signals_arm_rescue(int fd, const struct termios *modes, const char *sequence)
{
    rescue_armed = 0;
    rescue.fd = fd;
    rescue.modes = *modes;
    snprintf(rescue.sequence, sizeof rescue.sequence, "%s", sequence);
    rescue_armed = 1;
}

void signals_disarm_rescue(void)
{
    rescue_armed = 0;
}

/* It repeats, in case the first tick comes before the call has begun. While patience is
 * running out, the timer is taken; signals are blocked so that this cannot come in between. */
void signals_set_timeout(Nanoseconds time)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (alarms_left == 0) {
        const struct timeval span = {(time_t)(time / SECOND), (suseconds_t)(time % SECOND / 1000)};
        setitimer(ITIMER_REAL, &(struct itimerval){span, span}, NULL);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
