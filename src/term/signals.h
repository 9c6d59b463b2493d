/* Signals. Handlers only take note, and the main loop acts; except where there is no going on. */
#ifndef KINETTY_TERM_SIGNALS_H
#define KINETTY_TERM_SIGNALS_H

#include "term/limiter.h"

#include <termios.h>

typedef enum SignalNote { NOTE_RESIZE, NOTE_SUSPEND, NOTE_CONTINUE, NOTE_COUNT } SignalNote;

/* Catches the signals that end a program, but leaves ignored ones ignored. */
void signals_catch_endings(void);
/* Also catches resizes, Ctrl-Z and `fg`. */
void signals_catch_terminal(void);

/* The signal that asked the program to end, or 0. */
int signals_ending(void);
/* Ends the program by that signal, so that its parent learns the cause. */
void signals_end_if_asked(void);

/* Whether the signal came since this was last asked. */
bool signals_take(SignalNote note);
/* Stops the program as Ctrl-Z would, and returns when it is continued. */
void signals_stop(void);

/* How to restore the terminal after a crash, or when it hangs while we are told to end. */
void signals_arm_rescue(int fd, const struct termios *modes, const char *sequence);
void signals_disarm_rescue(void);
/* Restores it now, if that is armed, as the last thing before the program dies. */
void signals_rescue_terminal(void);
/* These enclose calls that a hung terminal would block. Only time within them counts against it. */
void signals_begin_wait(void);
void signals_end_wait(void);
/* Says that the terminal is slow, not hung, so that it gets its time afresh. */
void signals_renew_patience(void);

/* Interrupts any system call that blocks for about this long; 0 turns that off. */
void signals_set_timeout(Nanoseconds time);

#endif
