/* Decodes the control sequences that curses does not know: mouse reports of any width, the
 * kitty keyboard protocol, and the terminal's answers to our questions. */
#ifndef KINETTY_TERM_REPORTS_H
#define KINETTY_TERM_REPORTS_H

#include "base/input.h"

typedef enum ReportKind {
    REPORT_NOTHING,
    REPORT_INPUT,
    REPORT_SIGNAL, /* a key such as Ctrl-C, which the kitty protocol keeps from the kernel */
    REPORT_STATUS, /* the answer to a status request */
    REPORT_HAS_KITTY,
    REPORT_BACKGROUND,
    REPORT_PASTE_BEGINS,
    REPORT_PASTE_ENDS,
} ReportKind;

/* What a press shares with its release, whatever the modifiers make of it. It is zero for text that
 * came as plain bytes or from an input method, which no release follows. */
typedef struct KeyIdentity {
    int32_t code;  /* in the user's layout */
    int32_t place; /* the same in every layout, if the terminal tells it */
} KeyIdentity;

typedef struct Report {
    ReportKind kind;
    Input input;
    KeyIdentity identity;
    int signal;
    bool is_light; /* the background */
} Report;

/* `sequence` is what followed CSI, up to and including the final byte. */
Report report_decode(const char *sequence);
/* What followed OSC, without its terminator. */
Report report_decode_string(const char *string);
/* The one byte after SS3: an arrow, or a key of the keypad. */
Report report_decode_keypad(char final);
/* The three bytes of a mouse report in the old encoding. */
Report report_decode_old_mouse(const int32_t bytes[3]);
/* A character or control code that came as plain text. */
Report report_character(int32_t code);
/* The press of one of the keys that input.h names. */
Report report_named_key(int32_t key);

#endif
