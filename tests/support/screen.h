/* The real program as a user sees it: its pseudo-terminal, read through libvterm. */
#ifndef KINETTY_TESTS_SUPPORT_SCREEN_H
#define KINETTY_TESTS_SUPPORT_SCREEN_H

#include "draw/encoder.h"
#include "support/pty.h"
#include "support/test.h"

#include <vterm.h>

typedef struct LateByte {
    Nanoseconds due;
    char byte;
} LateByte;

typedef struct Screen {
    Pty pty;
    VTerm *vterm;
    Bytes output; /* all that the program wrote */
    int32_t fed;  /* how much of it libvterm has had */
    Bytes text;
    bool alternate, cursor_hidden, mouse;
    bool mute; /* it answers no questions */
    bool speaks_kitty;
    Nanoseconds round_trip; /* by which its answers are late */
    Nanoseconds gap;        /* between an answer's Esc and its rest */
    ARRAY(LateByte) late;
    int32_t late_sent;
} Screen;

/* Runs a line of sh in the scratch folder, and waits for the status line. */
Screen *screen_play(const char *format, ...) PRINTF_LIKE(1);
/* Returns the test's one screen, afresh. */
Screen *screen_start(Launch launch);
/* The same, ignoring the switch to the alternate screen, as GNU screen does at first. */
Screen *screen_start_without_alternate(Launch launch);
/* An emulator with no program, for screen_feed. */
Screen *screen_blank(int32_t columns, int32_t rows);
void screen_feed(Screen *screen, const char *bytes, size_t count);

void screen_watch(Screen *screen, Nanoseconds time);
/* These fail the test if they wait in vain. */
void screen_await_text(Screen *screen, const char *text);
void screen_await_no_text(Screen *screen, const char *text);
void screen_await_quiet(Screen *screen);
int screen_await_status(Screen *screen);

void screen_type(Screen *screen, const char *bytes);
void screen_resize(Screen *screen, int32_t columns, int32_t rows);

/* A line for each row. */
const char *screen_text(Screen *screen);
/* With half blocks and blanks in one spelling, so that equal pictures give equal cells. */
Cell screen_cell(const Screen *screen, int32_t column, int32_t row);
Cell cell_as_pixels(Cell cell);
void screen_assert_restored(Screen *screen);
/* Types q, and expects exit 0 and a restored terminal. */
void screen_quit(Screen *screen);

#endif
