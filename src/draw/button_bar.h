/* Rows of buttons, which wrap like the words of a paragraph. */
#ifndef KINETTY_DRAW_BUTTON_BAR_H
#define KINETTY_DRAW_BUTTON_BAR_H

#include "draw/lettering.h"

enum { MOST_BUTTONS = 80, LONGEST_LABEL = 64 /* bytes */ };

typedef struct Button {
    char label[LONGEST_LABEL];
    int32_t choice; /* for its owner to know it by */
    Rgb color;
    bool is_chosen;
    bool has_sign; /* as its first character, which is then set off from the rest */
    int32_t column, row;
} Button;

/* Begin with `columns` and `row`. */
typedef struct ButtonBar {
    Button buttons[MOST_BUTTONS];
    int32_t count, columns;
    int32_t column, row; /* of the next one */
} ButtonBar;

Button *bar_add(ButtonBar *bar, const char *label, Rgb color, int32_t choice);
void bar_new_row(ButtonBar *bar);
/* Leaves a gap, so that buttons which take so many columns end at the right edge. */
void bar_align_right(ButtonBar *bar, int32_t columns);

/* These return an index, or -1. The second finds the last one that begins at or before a column. */
int32_t bar_button_at(const ButtonBar *bar, int32_t column, int32_t row);
int32_t bar_button_before(const ButtonBar *bar, int32_t column, int32_t row);

/* `focus` is the index of the button that has the keyboard, or -1. */
void bar_draw(const ButtonBar *bar, Canvas *canvas, int32_t focus);

#endif
