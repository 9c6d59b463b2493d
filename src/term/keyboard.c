#include "term/keyboard.h"

#include "base/memory.h"

#include <curses.h>

enum { ESCAPE_DELAY_MS = 25, LONGEST_SEQUENCE = 48 };

/* A sequence may arrive in pieces, frames apart. */
typedef enum Reading { READING_KEYS, READING_SEQUENCE, READING_OLD_MOUSE } Reading;

struct Keyboard {
    WINDOW *pad; /* reading from a pad never makes curses repaint */
    Reading reading;
    int32_t length;
    char sequence[LONGEST_SEQUENCE + 2];
    int32_t mouse[3];
};

Keyboard *keyboard_open(void)
{
    Keyboard *keyboard = memory_zeroed(1, sizeof *keyboard);
    keyboard->pad = newpad(1, 1);
    keypad(keyboard->pad, TRUE);
    nodelay(keyboard->pad, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    /* Curses would decode only the mouse encoding that terminfo names, and no drags. */
    keyok(KEY_MOUSE, FALSE);
    return keyboard;
}

void keyboard_close(Keyboard *keyboard)
{
    delwin(keyboard->pad);
    free(keyboard);
}

static Report named_key(int code)
{
    static const int codes[] = {KEY_LEFT, KEY_RIGHT, KEY_DOWN, KEY_UP, KEY_BTAB};
    Report report = report_key(code == KEY_ENTER ? '\n' : code);
    for (int32_t i = 0; i < COUNT_OF(codes); i++) {
        report.input.key = code == codes[i] ? INPUT_LEFT + i : report.input.key;
    }
    report.kind = code == KEY_RESIZE ? REPORT_NOTHING : report.kind;
    return report;
}

/* Curses has already waited for the rest of a sequence, so an Esc with nothing after is the key. */
static Report after_escape(Keyboard *keyboard)
{
    const int next = wgetch(keyboard->pad);
    if (next == '[' || next == 'O') {
        keyboard->reading = READING_SEQUENCE;
        keyboard->length = 0;
        return (Report){.kind = REPORT_NOTHING};
    }
    if (next == INPUT_ESCAPE || next > UINT8_MAX) {
        ungetch(next);
    }
    const bool alone = next == ERR || next == INPUT_ESCAPE || next > UINT8_MAX;
    return report_key(alone ? INPUT_ESCAPE : INPUT_OTHER);
}

static Report continue_sequence(Keyboard *keyboard, int code)
{
    const bool final = code >= '@';
    if (keyboard->length < LONGEST_SEQUENCE || final) {
        keyboard->sequence[keyboard->length++] = (char)code;
        keyboard->sequence[keyboard->length] = '\0';
    }
    if (code == 'M' && keyboard->length == 1) {
        keyboard->reading = READING_OLD_MOUSE;
        keyboard->length = 0;
    } else if (final) {
        keyboard->reading = READING_KEYS;
        return report_decode(keyboard->sequence);
    }
    return (Report){.kind = REPORT_NOTHING};
}

static Report continue_old_mouse(Keyboard *keyboard, int code)
{
    keyboard->mouse[keyboard->length++] = code;
    if (keyboard->length < COUNT_OF(keyboard->mouse)) {
        return (Report){.kind = REPORT_NOTHING};
    }
    keyboard->reading = READING_KEYS;
    return report_decode_old_mouse(keyboard->mouse);
}

bool keyboard_read(Keyboard *keyboard, Report *report)
{
    const int code = wgetch(keyboard->pad);
    if (code == ERR) {
        return false;
    }
    if (keyboard->reading == READING_OLD_MOUSE) {
        *report = continue_old_mouse(keyboard, code);
    } else if (keyboard->reading == READING_SEQUENCE && code >= ' ' && code < 0x7f) {
        *report = continue_sequence(keyboard, code);
    } else {
        keyboard->reading = code == KEY_RESIZE ? keyboard->reading : READING_KEYS;
        *report = code == INPUT_ESCAPE ? after_escape(keyboard) : named_key(code);
    }
    return true;
}
