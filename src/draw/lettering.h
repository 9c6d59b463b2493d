/* Text on the canvas. It stands on the terminal's own background, so it reads on any theme. */
#ifndef KINETTY_DRAW_LETTERING_H
#define KINETTY_DRAW_LETTERING_H

#include "base/text.h"
#include "draw/camera.h"
#include "draw/canvas.h"

/* Where the next character goes. */
typedef struct Pen {
    Canvas *canvas;
    int32_t column, row;
} Pen;

void pen_write(Pen *pen, Rgb color, const char *text);
void pen_print(Pen *pen, Rgb color, const char *format, ...) PRINTF_LIKE(3);
/* Black letters on a coloured field. */
void pen_write_on(Pen *pen, Rgb field, const char *text);
/* A key's name and what the key does, for the status line. */
void pen_hint(Pen *pen, const char *key, const char *label);
/* A bar of `width` cells, of which `share` is filled. */
void pen_gauge(Pen *pen, Rgb color, float share, int32_t width);

void lettering_centred(Canvas *canvas, int32_t row, Rgb color, const char *text);
/* Breaks the text at spaces to fit the area's width. It ends with the area, unless that has 0 rows.
 */
void lettering_paragraph(Canvas *canvas, Area area, Rgb color, const char *text);
void lettering_clear(Canvas *canvas, Area area);
/* Clears the area and draws a border just outside it. */
void lettering_panel(Canvas *canvas, Area area, const char *title);
/* The same, in the middle of the canvas. Returns the inside. */
Area lettering_centred_panel(Canvas *canvas, int32_t columns, int32_t rows, const char *title);

#endif
