/* Reads keys and reports through curses. */
#ifndef KINETTY_TERM_KEYBOARD_H
#define KINETTY_TERM_KEYBOARD_H

#include "term/reports.h"

typedef struct Keyboard Keyboard;

/* Curses must be running. */
Keyboard *keyboard_open(void);
void keyboard_close(Keyboard *keyboard);

/* Returns false when nothing is waiting. */
bool keyboard_read(Keyboard *keyboard, bool report_is_expected, Report *report);
/* Another program has had the keyboard, and with it the releases of the keys that were down. */
void keyboard_note_absence(Keyboard *keyboard);
/* Whether it holds the start of something, which time alone may settle. */
bool keyboard_is_undecided(const Keyboard *keyboard);

#endif
