#include "term/keyboard.h"

#include "base/memory.h"
#include "term/decoder.h"

#include <curses.h>
#include <string.h>

enum { CURSES_ESCAPE_DELAY_MS = 10 }; /* the decoder waits on, without blocking */

struct Keyboard {
    WINDOW *pad; /* reading from a pad never makes curses repaint */
    Decoder decoder;
    char bytes[LONGEST_SEQUENCE]; /* of a key that curses knew and we do not */
    size_t count, taken;
    bool was_away;
};

Keyboard *keyboard_open(void)
{
    Keyboard *keyboard = memory_zeroed(1, sizeof *keyboard);
    keyboard->pad = memory_required(newpad(1, 1));
    keypad(keyboard->pad, TRUE);
    nodelay(keyboard->pad, TRUE);
    set_escdelay(CURSES_ESCAPE_DELAY_MS);
    /* Curses would decode only the mouse encoding that terminfo names, and no drags. */
    keyok(KEY_MOUSE, FALSE);
    return keyboard;
}

void keyboard_close(Keyboard *keyboard)
{
    delwin(keyboard->pad);
    ARRAY_FREE(keyboard->decoder.pasted);
    free(keyboard);
}

static int32_t named_key(int code)
{
    static const int keys[][2] = {{KEY_LEFT, INPUT_LEFT},     {KEY_RIGHT, INPUT_RIGHT},
                                  {KEY_DOWN, INPUT_DOWN},     {KEY_UP, INPUT_UP},
                                  {KEY_BTAB, INPUT_BACK_TAB}, {KEY_DC, INPUT_BACKSPACE},
                                  {KEY_ENTER, INPUT_ENTER}};
    for (int32_t i = 0; i < COUNT_OF(keys); i++) {
        if (code == keys[i][0]) {
            return keys[i][1];
        }
    }
    return INPUT_OTHER;
}

/* What terminfo calls a key may be part of a report: column 95 of the mouse reads as Backspace.
 * Returns whether the decoder has use for the bytes. */
static bool turn_back_into_bytes(Keyboard *keyboard, int code)
{
    char *bytes =
        named_key(code) == INPUT_OTHER || code == KEY_BACKSPACE ? keybound(code, 0) : NULL;
    const bool useful = bytes != NULL && (strlen(bytes) == 1 || strncmp(bytes, "\033O", 2) == 0 ||
                                          (strncmp(bytes, "\033[", 2) == 0 && bytes[2] != '['));
    if (useful) {
        snprintf(keyboard->bytes, sizeof keyboard->bytes, "%s", bytes);
        keyboard->count = strlen(keyboard->bytes);
    }
    free(bytes);
    return useful;
}

bool keyboard_read(Keyboard *keyboard, bool report_is_expected, Report *report)
{
    Decoder *decoder = &keyboard->decoder;
    if (keyboard->was_away) {
        keyboard->was_away = false;
        const Report lost = {.kind = REPORT_INPUT, .input = {.kind = INPUT_FOCUS_LOST}};
        *report = decoder_filter(decoder, lost, clock_now());
        return true;
    }
    if (keyboard->taken == keyboard->count) {
        const int code = wgetch(keyboard->pad);
        if (code == ERR || code == KEY_RESIZE) {
            *report = decoder_wait(decoder, clock_now(), report_is_expected);
            return code == KEY_RESIZE || report->kind != REPORT_NOTHING;
        }
        keyboard->taken = keyboard->count = 0;
        if (code <= UINT8_MAX) {
            keyboard->bytes[keyboard->count++] = (char)code;
        } else if (!turn_back_into_bytes(keyboard, code)) {
            *report = decoder_filter(decoder, report_named_key(named_key(code)), clock_now());
            return true;
        }
    }
    keyboard->taken +=
        decoder_take(decoder, (uint8_t)keyboard->bytes[keyboard->taken], clock_now(), report);
    return true;
}

void keyboard_note_absence(Keyboard *keyboard)
{
    keyboard->was_away = true;
}

bool keyboard_is_undecided(const Keyboard *keyboard)
{
    return keyboard->decoder.reading != READING_KEYS;
}
