#include "draw/button_bar.h"

void bar_new_row(ButtonBar *bar)
{
    bar->column = 0;
    bar->row++;
}

void bar_align_right(ButtonBar *bar, int32_t columns)
{
    bar->column = max_int(bar->column, bar->columns - columns);
}

/* A full bar gives its last button again. */
Button *bar_add(ButtonBar *bar, const char *label, Rgb color, int32_t choice)
{
    if (bar->column > 0 && bar->column + text_width(label) > bar->columns) {
        bar_new_row(bar);
    }
    bar->count = min_int(bar->count + 1, MOST_BUTTONS);
    Button *button = &bar->buttons[bar->count - 1];
    *button = (Button){.choice = choice, .color = color, .column = bar->column, .row = bar->row};
    memcpy(button->label, label, strnlen(label, LONGEST_LABEL - 1));
    bar->column += text_width(button->label) + 1;
    return button;
}

int32_t bar_button_before(const ButtonBar *bar, int32_t column, int32_t row)
{
    int32_t found = -1;
    for (int32_t i = 0; i < bar->count; i++) {
        if (bar->buttons[i].row == row && bar->buttons[i].column <= column) {
            found = i;
        }
    }
    return found;
}

int32_t bar_button_at(const ButtonBar *bar, int32_t column, int32_t row)
{
    const int32_t index = bar_button_before(bar, column, row);
    return index >= 0 &&
                   column <= bar->buttons[index].column + text_width(bar->buttons[index].label)
               ? index
               : -1;
}

void bar_draw(const ButtonBar *bar, Canvas *canvas, int32_t focus)
{
    for (int32_t i = 0; i < bar->count; i++) {
        const Button *button = &bar->buttons[i];
        Pen pen = {canvas, button->column, button->row};
        if (i != focus && !button->is_chosen) {
            pen_write(&pen, button->color, button->label);
            pen_write(&(Pen){canvas, button->column, button->row}, RGB_TEXT,
                      text_fitted(button->label, button->has_sign).text);
            continue;
        }
        pen_write_on(&pen, i == focus ? RGB_GOOD : RGB_ACCENT, button->label);
        if (canvas->display.depth == DEPTH_NONE) {
            pen_write(&pen, RGB_TEXT, i == focus ? "<" : "*");
        }
    }
}
