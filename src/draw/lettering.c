#include "draw/lettering.h"

#include <string.h>

/* Returns the character's cell, or NULL if that is off the canvas. */
static Cell *put(Pen *pen, Rgb color, uint32_t character)
{
    const int32_t columns = max_int(text_character_width(character), 1);
    lettering_clear(pen->canvas, (Area){pen->column, pen->row, columns, 1});
    Cell *cell = canvas_character(pen->canvas, pen->column, pen->row, character,
                                  character == ' ' ? INK_DEFAULT : canvas_ink(pen->canvas, color));
    pen->column += columns;
    return cell;
}

void pen_write(Pen *pen, Rgb color, const char *text)
{
    Cell *last = NULL;
    while (*text != '\0') {
        const uint32_t character = text_next(&text);
        if (text_character_width(character) != 0) {
            last = put(pen, color, character);
        } else if (last != NULL) {
            cell_add_mark(last, character);
        }
    }
}

void pen_print(Pen *pen, Rgb color, const char *format, ...)
{
    Message line;
    va_list arguments;
    va_start(arguments, format);
    message_vset(&line, format, arguments);
    va_end(arguments);
    pen_write(pen, color, line.text);
}

void pen_write_on(Pen *pen, Rgb field, const char *text)
{
    const int32_t first = pen->column;
    pen_write(pen, RGB_BLACK, text);
    for (int32_t column = first; column < pen->column; column++) {
        if (canvas_has(pen->canvas, column, pen->row)) {
            canvas_row(pen->canvas, pen->row)[column].bg = canvas_ink(pen->canvas, field);
        }
    }
}

void pen_hint(Pen *pen, const char *key, const char *label)
{
    pen_print(pen, RGB_ACCENT, "  %s ", key);
    pen_write(pen, RGB_TEXT, label);
}

void pen_gauge(Pen *pen, Rgb color, float share, int32_t width)
{
    for (int32_t i = 0; i < width; i++) {
        const bool filled = (float)i + 0.25F < share * (float)width;
        put(pen, filled ? color : RGB_FAINT, filled ? GLYPH_FULL : GLYPH_LIGHT_SHADE);
    }
}

void lettering_centred(Canvas *canvas, int32_t row, Rgb color, const char *text)
{
    const int32_t column = max_int((canvas->display.columns - text_width(text)) / 2, 0);
    pen_write(&(Pen){canvas, column, row}, color, text);
}

void lettering_paragraph(Canvas *canvas, Area area, Rgb color, const char *text)
{
    Pen pen = {canvas, area.column, area.row};
    while (*text != '\0') {
        const size_t length = strcspn(text, " ");
        Message word;
        message_set(&word, "%.*s ", (int)length, text);
        if (pen.column > area.column &&
            pen.column + text_width(word.text) - 1 > area.column + area.columns) {
            pen = (Pen){canvas, area.column, pen.row + 1};
        }
        if (area.rows > 0 && pen.row == area.row + area.rows) {
            return;
        }
        word.text[strlen(word.text) - 1] = '\0';
        pen_write(&pen, color, text_fitted(word.text, area.columns).text);
        pen_write(&pen, color, pen.column < area.column + area.columns ? " " : "");
        text += length + strspn(text + length, " ");
    }
}

void lettering_clear(Canvas *canvas, Area area)
{
    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        for (int32_t column = area.column; column < area.column + area.columns; column++) {
            Cell *cell = canvas_glyph(canvas, column, row, ' ', INK_DEFAULT);
            if (cell != NULL) {
                cell->bg = INK_DEFAULT;
            }
        }
    }
}

static void draw_rule(Pen pen, int32_t columns, const char *left, const char *middle,
                      const char *right)
{
    pen_write(&pen, RGB_FAINT, left);
    for (int32_t i = 0; i < columns; i++) {
        pen_write(&pen, RGB_FAINT, middle);
    }
    pen_write(&pen, RGB_FAINT, right);
}

void lettering_panel(Canvas *canvas, Area area, const char *title)
{
    const int32_t left = area.column - 2;
    draw_rule((Pen){canvas, left, area.row - 1}, area.columns + 2, "╭", "─", "╮");
    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        draw_rule((Pen){canvas, left, row}, area.columns + 2, "│", " ", "│");
    }
    draw_rule((Pen){canvas, left, area.row + area.rows}, area.columns + 2, "╰", "─", "╯");
    pen_print(&(Pen){canvas, area.column, area.row - 1}, RGB_ACCENT, " %s ", title);
}

Area lettering_centred_panel(Canvas *canvas, int32_t columns, int32_t rows, const char *title)
{
    const Area area = {max_int((canvas->display.columns - columns) / 2, 0),
                       max_int((canvas->display.rows - rows - 1) / 2, 1), columns, rows};
    lettering_panel(canvas, area, title);
    return area;
}
