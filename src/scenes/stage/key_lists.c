/* Shows keys by name, for the help and for a game's opening card. */
#include "scenes/stage/stage.h"
#include "scenes/stage/world_keys.h"

enum { KEY_COLUMN = 8 };

void keys_name(const char *keys, Message *name)
{
    static const char *const names[] = {
        [INPUT_TAB] = "Tab",    [INPUT_ENTER] = "Enter", [INPUT_REDRAW] = "Ctrl-L",
        [INPUT_LEFT] = "←",     [INPUT_RIGHT] = "→",     [INPUT_DOWN] = "↓",
        [INPUT_UP] = "↑",       [INPUT_ESCAPE] = "Esc",  [INPUT_BACK_TAB] = "Shift-Tab",
        [' '] = "Space",        [INPUT_REDO] = "Ctrl-R", [INPUT_BACKSPACE] = "Del",
        [INPUT_NEW] = "Ctrl-N",
    };
    const size_t count = strlen(keys);
    if (count > 2 && keys[0] >= '0' && keys[0] <= '9') {
        message_set(name, "%c-%c", keys[0], keys[count - 1]);
        return;
    }
    name->text[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        const unsigned char key = (unsigned char)keys[i];
        const bool arrow = input_is_arrow(key);
        const char plain[] = {keys[i], '\0'};
        message_add(name, "%s%s", i > 0 && !arrow ? " " : "",
                    key <= ' ' || key == INPUT_BACKSPACE ? names[key] : plain);
    }
}

int32_t keys_list(const KeyBinding *table, Pen pen, int32_t key_column)
{
    int32_t rows = 0;
    for (; table != NULL && table[rows].keys != NULL; rows++) {
        Message keys;
        keys_name(table[rows].keys, &keys);
        if (pen.canvas != NULL) {
            Pen line = {pen.canvas, pen.column, pen.row + rows};
            pen_write(&line, RGB_ACCENT, keys.text);
            line.column = max_int(pen.column + key_column, line.column + 1);
            pen_write(&line, RGB_TEXT, table[rows].label);
        }
    }
    return rows;
}

int32_t keys_list_of_scene(const Stage *stage, Pen pen)
{
    const int32_t first_row = pen.row;
    KeyList list;
    key_list_of_stage(stage, &list);
    pen.row += keys_list(list.bindings, pen, KEY_COLUMN);
    if (stage->scene->mouse != NULL && pen.canvas != NULL) {
        pen_print(&pen, RGB_ACCENT, "%-*s", KEY_COLUMN, "Mouse");
        pen_write(&pen, RGB_TEXT, stage->scene->mouse);
    }
    return pen.row - first_row + (stage->scene->mouse != NULL);
}
