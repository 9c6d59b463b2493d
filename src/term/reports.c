#include "term/reports.h"

#include "base/memory.h"
#include "base/scalar.h"
#include "base/text.h"
#include "draw/ink.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

enum { FIELDS = 3, PARTS = 3, LARGEST_NUMBER = 0x10ffff };
enum { CONTROL_N = 'N' - '@', CONTROL_R = 'R' - '@' };
enum { TILDE_DELETE = 3 }; /* as in CSI 3 ~ */
enum { MOUSE_BUTTON = 3, MOUSE_MOTION = 32, MOUSE_WHEEL = 64 };

/* The kitty protocol's modifier bits, events and keys. Keys that type nothing have their codes in
 * Unicode's private use area. */
enum { KITTY_SHIFT = 1, KITTY_ALT = 2, KITTY_CTRL = 4, KITTY_SUPER = 8, KITTY_CAPS_LOCK = 64 };
enum { KITTY_REPEAT = 2, KITTY_RELEASE = 3 };
enum { KITTY_FIRST_FUNCTION = 57344, KITTY_LAST_FUNCTION = 63743 };
enum { KITTY_FIRST_LOCK = 57358, KITTY_LAST_LOCK = 57360 };
enum { KITTY_KEYPAD = 57399, KITTY_KEYPAD_DELETE = 57426 };
enum { KITTY_FIRST_MODIFIER = 57441, KITTY_LAST_MODIFIER = 57454 };

/* CSI code : shifted : base ; modifiers + 1 : event ; text u, where what is missing is 0. */
typedef struct KittyKey {
    int32_t code;
    int32_t shifted; /* the code with Shift */
    int32_t base;    /* the code of the key in that place on a US keyboard */
    int32_t modifiers;
    int32_t event;
    int32_t text;
} KittyKey;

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

Report report_named_key(int32_t key)
{
    Report report = key_report(key);
    if (input_is_arrow(key)) {
        report.identity = (KeyIdentity){.code = key, .place = key};
    }
    return report;
}

static bool is_printable_ascii(int32_t code)
{
    return code >= ' ' && code <= '~';
}

static int32_t key_of(int32_t code)
{
    switch (code) {
    case CONTROL_N:
        return INPUT_NEW;
    case CONTROL_R:
        return INPUT_REDO;
    case '\b':
        return INPUT_BACKSPACE;
    case '\r':
        return INPUT_ENTER;
    case INPUT_BACKSPACE:
    case INPUT_ENTER:
    case INPUT_ESCAPE:
    case INPUT_REDRAW:
    case INPUT_TAB:
        return code;
    default:
        return is_printable_ascii(code) ? code : INPUT_OTHER;
    }
}

Report report_character(int32_t code)
{
    Report report = key_report(key_of(code));
    if (text_character_width((uint32_t)code) >= 0) {
        report.input.character = (uint32_t)code;
    }
    return report;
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
    if (code >= MOUSE_WHEEL) {
        return (Report){.kind = REPORT_NOTHING};
    }
    if (moved && no_button) {
        return (Report){.kind = REPORT_INPUT,
                        .input = {.kind = INPUT_MOUSE_MOVE, .column = column - 1, .row = row - 1}};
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
    const bool known = code == 'l' || code == 'n' || code == 'r';
    return key_report(known ? key_of(code - 'a' + 1) : INPUT_OTHER);
}

/* A release comes without its text, and so does a press in some terminals. */
static int32_t typed_by(KittyKey key)
{
    const bool shift = (key.modifiers & KITTY_SHIFT) != 0;
    const bool caps_lock = (key.modifiers & KITTY_CAPS_LOCK) != 0;
    if (key.text != 0) {
        return key.text;
    }
    if (key.code >= KITTY_FIRST_FUNCTION && key.code <= KITTY_LAST_FUNCTION) {
        return 0;
    }
    if (shift && key.shifted != 0) {
        return key.shifted;
    }
    return shift || caps_lock ? (int32_t)towupper((wint_t)key.code) : key.code;
}

static Report kitty_meaning(KittyKey key)
{
    if ((key.code >= KITTY_FIRST_MODIFIER && key.code <= KITTY_LAST_MODIFIER) ||
        (key.code >= KITTY_FIRST_LOCK && key.code <= KITTY_LAST_LOCK)) {
        return (Report){.kind = REPORT_NOTHING};
    }
    if ((key.modifiers & (KITTY_CTRL | KITTY_ALT | KITTY_SUPER)) != 0 &&
        key.event != KITTY_RELEASE) {
        const int32_t latin = key.code < 0x80 ? key.code : key.base;
        return control_key(key.modifiers & KITTY_CTRL ? latin : 0);
    }
    if (key.code == '\t') {
        return key_report(key.modifiers & KITTY_SHIFT ? INPUT_BACK_TAB : INPUT_TAB);
    }
    if (key.code == KITTY_KEYPAD_DELETE) {
        return key_report(INPUT_BACKSPACE);
    }
    if (key.code >= KITTY_KEYPAD && key.code < KITTY_KEYPAD + COUNT_OF(kitty_keypad) - 1) {
        const int32_t meaning = (uint8_t)kitty_keypad[key.code - KITTY_KEYPAD];
        return is_printable_ascii(meaning) ? report_character(meaning) : key_report(meaning);
    }
    Report report = report_character(typed_by(key));
    if (report.input.character > '~' && is_printable_ascii(key.base)) {
        report.input.key = key.base;
    }
    return report;
}

static Report kitty_key(const Numbers *numbers)
{
    const KittyKey key = {.code = numbers->at[0][0],
                          .shifted = numbers->at[0][1],
                          .base = numbers->at[0][2],
                          .modifiers = max_int(numbers->at[1][0] - 1, 0),
                          .event = numbers->at[1][1],
                          .text = numbers->at[2][0]};
    Report report = kitty_meaning(key);
    report.identity = (KeyIdentity){.code = key.code, .place = key.base != 0 ? key.base : key.code};
    return report;
}

/* These keys mean the same with any modifiers, among which are Num Lock and Caps Lock. */
static Report function_key(const Numbers *numbers, char final)
{
    static const char finals[] = "DCBAZ";
    static const char keys[] = KEYS_ARROWS KEYS_BACK_TAB;
    const char *named = strchr(finals, final);
    if (final == '~' && numbers->at[0][0] == TILDE_DELETE) {
        return report_named_key(INPUT_BACKSPACE);
    }
    return report_named_key(named != NULL ? keys[named - finals] : INPUT_OTHER);
}

static Report any_key(const Numbers *numbers, char final)
{
    const int32_t event = numbers->at[1][1];
    Report report = final == 'u' ? kitty_key(numbers) : function_key(numbers, final);
    if (event == KITTY_REPEAT) {
        report.input.kind = INPUT_REPEAT;
    } else if (event == KITTY_RELEASE) {
        report.input.kind = INPUT_RELEASE;
        report.input.character = 0;
    }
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
    return final == 'M' || (final >= 'j' && final <= 'y') ? report_character(final - 64)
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
