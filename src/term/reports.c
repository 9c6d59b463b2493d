#include "term/reports.h"

#include "base/memory.h"
#include "base/scalar.h"
#include "draw/ink.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { FIELDS = 3, PARTS = 3, LARGEST_NUMBER = 0x10ffff };
enum { CONTROL_R = 'R' - '@' };
enum { MOUSE_BUTTON = 3, MOUSE_MOTION = 32, MOUSE_WHEEL = 64 };
enum { KITTY_SHIFT = 1, KITTY_ALT = 2, KITTY_CTRL = 4, KITTY_SUPER = 8 };
enum { KITTY_KEYPAD = 57399, KITTY_FIRST_MODIFIER = 57441, KITTY_LAST_MODIFIER = 57454 };

/* "1:2;3" is {{1, 2}, {3}}. What is missing is 0. */
typedef struct Numbers {
    int32_t at[FIELDS][PARTS];
} Numbers;

static Numbers read_numbers(const char *text)
{
    Numbers numbers = {{{0}}};
    for (int32_t field = 0, part = 0; *text != '\0' && field < FIELDS; text++) {
        if (*text == ';') {
            field++;
            part = 0;
        } else if (*text == ':') {
            part++;
        } else if (*text >= '0' && *text <= '9' && part < PARTS) {
            int32_t *number = &numbers.at[field][part];
            *number = min_int(*number * 10 + (*text - '0'), LARGEST_NUMBER);
        }
    }
    return numbers;
}

/* The keypad, in the order of the kitty protocol's codes. */
static const char kitty_keypad[] = "0123456789./*-+\n=," KEYS_LEFT_RIGHT KEYS_UP KEYS_DOWN;

static Report key_report(int32_t key)
{
    return (Report){.kind = REPORT_INPUT, .input = {.kind = INPUT_PRESS, .key = key}};
}

Report report_key(int32_t byte)
{
    const bool known = (byte >= ' ' && byte < 0x7f) || byte == INPUT_TAB || byte == INPUT_ENTER ||
                       byte == INPUT_REDRAW || byte == INPUT_ESCAPE;
    if (byte == CONTROL_R || byte == '\b' || byte == INPUT_BACKSPACE) {
        return key_report(byte == CONTROL_R ? INPUT_REDO : INPUT_BACKSPACE);
    }
    if (byte == '\r') {
        return key_report(INPUT_ENTER);
    }
    return key_report(known ? byte : INPUT_OTHER);
}

static Report mouse_report(int32_t code, int32_t column, int32_t row, bool released)
{
    const bool no_button = (code & MOUSE_BUTTON) == MOUSE_BUTTON;
    const bool moved = (code & MOUSE_MOTION) != 0;
    if (code >= MOUSE_WHEEL && code < 2 * MOUSE_WHEEL && (code & MOUSE_BUTTON) < 2 && !released) {
        return (Report){.kind = REPORT_INPUT,
                        .input = {.kind = INPUT_WHEEL,
                                  .key = code & 1 ? INPUT_DOWN : INPUT_UP,
                                  .column = column - 1,
                                  .row = row - 1}};
    }
    if (code >= MOUSE_WHEEL || (moved && no_button)) {
        return (Report){.kind = REPORT_NOTHING};
    }
    const InputKind held = moved ? INPUT_MOUSE_DRAG : INPUT_MOUSE_DOWN;
    return (Report){.kind = REPORT_INPUT,
                    .input = {.kind = released || no_button ? INPUT_MOUSE_UP : held,
                              .column = column - 1,
                              .row = row - 1,
                              .other_button = (code & MOUSE_BUTTON) != 0}};
}

/* A place that does not fit its byte is sent as 0. */
static int32_t old_mouse_place(int32_t byte)
{
    return (byte > ' ' ? byte : UINT8_MAX) - ' ';
}

Report report_decode_old_mouse(const int32_t bytes[3])
{
    return mouse_report(bytes[0] - ' ', old_mouse_place(bytes[1]), old_mouse_place(bytes[2]),
                        false);
}

static Report control_key(int32_t code)
{
    const int signal = code == 'c' ? SIGINT : (code == 'z' ? SIGTSTP : SIGQUIT);
    if (code == 'c' || code == 'z' || code == '\\') {
        return (Report){.kind = REPORT_SIGNAL, .signal = signal};
    }
    return key_report(code == 'l' ? INPUT_REDRAW : (code == 'r' ? INPUT_REDO : INPUT_OTHER));
}

/* CSI code : shifted code : code on a US layout ; modifiers : event ; text u */
static Report kitty_key(const Numbers *numbers, int32_t modifiers)
{
    const int32_t code = numbers->at[0][0];
    const bool shifted = (modifiers & KITTY_SHIFT) != 0;
    if (code >= KITTY_FIRST_MODIFIER && code <= KITTY_LAST_MODIFIER) {
        return (Report){.kind = REPORT_NOTHING};
    }
    if ((modifiers & (KITTY_CTRL | KITTY_ALT | KITTY_SUPER)) != 0 && numbers->at[1][1] != 3) {
        const int32_t latin = code < 0x80 ? code : numbers->at[0][2];
        return control_key(modifiers & KITTY_CTRL ? latin : 0);
    }
    if (code == '\t') {
        return key_report(shifted ? INPUT_BACK_TAB : INPUT_TAB);
    }
    if (code >= KITTY_KEYPAD && code < KITTY_KEYPAD + COUNT_OF(kitty_keypad) - 1) {
        return key_report(kitty_keypad[code - KITTY_KEYPAD]);
    }
    if (numbers->at[2][0] != 0) {
        return report_key(numbers->at[2][0]);
    }
    return report_key(shifted && numbers->at[0][1] != 0 ? numbers->at[0][1] : code);
}

static Report any_key(const Numbers *numbers, char final)
{
    static const char finals[] = "DCBAZ";
    const int32_t event = numbers->at[1][1];
    const char *named = strchr(finals, final);
    Report report =
        key_report(named != NULL ? INPUT_LEFT + (int32_t)(named - finals) : INPUT_OTHER);
    if (final == 'u') {
        report = kitty_key(numbers, max_int(numbers->at[1][0] - 1, 0));
    }
    report.input.kind = event == 3 ? INPUT_RELEASE : (event == 2 ? INPUT_REPEAT : INPUT_PRESS);
    return report;
}

Report report_decode(const char *sequence)
{
    const char final = sequence[strlen(sequence) - 1];
    const Numbers numbers = read_numbers(sequence);
    if (sequence[0] == '<' && (final == 'M' || final == 'm')) {
        return mouse_report(numbers.at[0][0], numbers.at[1][0], numbers.at[2][0], final == 'm');
    }
    if (sequence[0] == '?') {
        return (Report){.kind = final == 'u' ? REPORT_HAS_KITTY : REPORT_NOTHING};
    }
    if (final == 'n' || final == 'I' || sequence[0] == '>') {
        return (Report){.kind = final == 'n' ? REPORT_STATUS : REPORT_NOTHING};
    }
    if (final == 'O') {
        return (Report){.kind = REPORT_INPUT, .input = {.kind = INPUT_FOCUS_LOST}};
    }
    if (strcmp(sequence, "200~") == 0 || strcmp(sequence, "201~") == 0) {
        return (Report){.kind = sequence[2] == '0' ? REPORT_PASTE_BEGINS : REPORT_PASTE_ENDS};
    }
    return any_key(&numbers, final);
}

Report report_decode_keypad(char final)
{
    /* Each key is sent as its own character plus 64. */
    return final == 'M' || (final >= 'j' && final <= 'y') ? report_key(final - 64)
                                                          : any_key(&(Numbers){{{0}}}, final);
}

/* "11;rgb:ffff/ffff/dddd", with one to four digits a channel; some terminals send "rgba". */
Report report_decode_string(const char *string)
{
    const char *separator = strncmp(string, "11;rgb", 6) == 0 ? strchr(string, ':') : NULL;
    Rgb color = 0;
    for (int32_t channel = 0; channel < 3; channel++) {
        const size_t digits = separator != NULL && *separator != '\0'
                                  ? strspn(separator + 1, "0123456789abcdefABCDEF")
                                  : 0;
        if (digits < 1 || digits > 4) {
            return (Report){.kind = REPORT_NOTHING};
        }
        const Rgb level = (Rgb)strtoul(separator + 1, NULL, 16);
        color = color << 8 | (level * UINT8_MAX / ((1U << 4 * digits) - 1) & UINT8_MAX);
        separator += digits + 1;
    }
    return (Report){.kind = REPORT_BACKGROUND, .is_light = rgb_brightness(color) > 0.5F};
}
