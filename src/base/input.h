/* What the user did, free of any terminal's way of saying it. */
#ifndef KINETTY_BASE_INPUT_H
#define KINETTY_BASE_INPUT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* A key is one byte, so that a string can list keys. Arrows borrow unused control codes. */
enum {
    INPUT_REDRAW = '\f',
    INPUT_TAB = '\t',
    INPUT_ENTER = '\n',
    INPUT_ESCAPE = 0x1b,
    INPUT_LEFT = 0x11,
    INPUT_RIGHT = 0x12,
    INPUT_DOWN = 0x13,
    INPUT_UP = 0x14,
    INPUT_BACK_TAB = 0x15,
    INPUT_OTHER = 0x16,
    INPUT_REDO = 0x17,
    INPUT_NEW = 0x18,
    INPUT_BACKSPACE = 0x7f, /* or Delete */
};

#define KEYS_LEFT_RIGHT "\x11\x12"
#define KEYS_DOWN_UP "\x13\x14"
#define KEYS_ARROWS KEYS_LEFT_RIGHT KEYS_DOWN_UP
#define KEYS_LEFT "\x11"
#define KEYS_RIGHT "\x12"
#define KEYS_DOWN "\x13"
#define KEYS_UP "\x14"
#define KEYS_BACK_TAB "\x15"
#define KEYS_REDO "\x17"
#define KEYS_NEW "\x18"
#define KEYS_BACKSPACE "\x7f"

enum { LONGEST_PASTE = 16 << 20 }; /* bytes */

typedef enum InputKind {
    INPUT_PRESS, /* or a repeat, where the terminal does not tell them apart */
    INPUT_REPEAT,
    INPUT_RELEASE,
    INPUT_FOCUS_LOST, /* no release will come for what is held */
    INPUT_PASTE,
    INPUT_WHEEL,      /* its key is INPUT_UP or INPUT_DOWN */
    INPUT_MOUSE_MOVE, /* with no button down */
    INPUT_MOUSE_DOWN,
    INPUT_MOUSE_DRAG,
    INPUT_MOUSE_UP,
} InputKind;

typedef struct Input {
    InputKind kind;
    /* The command. Where the character is not ASCII, it is the key in that place on a US keyboard
     * if the terminal tells that, and else INPUT_OTHER. */
    int32_t key;
    uint32_t character;  /* the printable character or combining mark that it types, or 0 */
    bool will_release;   /* an INPUT_RELEASE follows this press */
    int32_t column, row; /* of the mouse, from 0 */
    bool other_button;   /* not the left one */
    /* What was pasted, or NULL if not all of it came. Whoever reads the input frees it. */
    char *text;
} Input;

/* Not tolower, which follows the locale: in Turkish, I is not the capital of i. */
static inline int32_t input_lower_key(int32_t key)
{
    return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}

/* hjkl and wasd are arrows too, and neither Caps Lock nor Shift should matter. */
static inline int32_t input_plain_key(int32_t key)
{
    static const char aliases[] = "hljkadsw=_";
    static const char meanings[] = KEYS_ARROWS KEYS_ARROWS "+-";
    const int32_t lower = input_lower_key(key);
    const char *alias = lower > 0 ? strchr(aliases, lower) : NULL;
    return alias != NULL ? meanings[alias - aliases] : lower;
}

static inline bool input_is_mouse(const Input *input)
{
    return input->kind == INPUT_MOUSE_DOWN || input->kind == INPUT_MOUSE_DRAG ||
           input->kind == INPUT_MOUSE_UP;
}

static inline bool input_is_key_press(const Input *input)
{
    return input->kind == INPUT_PRESS || input->kind == INPUT_REPEAT;
}

static inline bool input_is_arrow(int32_t key)
{
    return key > 0 && strchr(KEYS_ARROWS, key) != NULL;
}

#endif
