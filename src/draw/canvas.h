/* A picture made of terminal cells. A cell holds two square pixels, one above the other; or
 * 2 x 4 Braille dots; or the edge of a solid figure; or a character. Drawing outside the canvas
 * does nothing. */
#ifndef KINETTY_DRAW_CANVAS_H
#define KINETTY_DRAW_CANVAS_H

#include "base/memory.h"
#include "draw/palette.h"
#include "draw/patchwork.h"

#include <string.h>

enum {
    GLYPH_PIXELS = 0,    /* only while drawing: `fg` is the top pixel and `bg` the bottom one */
    GLYPH_WIDE_TAIL = 1, /* the right half of a wide character */
    GLYPH_PATCHWORK = 2, /* only while drawing: `fg` is the number of its patchwork */
    GLYPH_TOP_HALF = 0x2580,
    GLYPH_BOTTOM_HALF = 0x2584,
    GLYPH_FULL = 0x2588,
    GLYPH_LIGHT_SHADE = 0x2591, /* followed by the medium and the dark one */
    GLYPH_BRAILLE = 0x2800,     /* plus a bit for each dot */
};

enum { CELL_MARKS = 2, DISPLAY_MAX_COLUMNS = 2000, DISPLAY_MAX_ROWS = 1000 };

typedef struct Cell {
    uint32_t glyph;
    uint16_t marks[CELL_MARKS]; /* combining characters, or 0 */
    Ink fg, bg;
} Cell;

/* What the terminal can show. */
typedef struct Display {
    int32_t columns, rows;
    ColorDepth depth;
    bool ascii;
    bool coarse; /* its font has half blocks, but no finer ones and no Braille */
    bool light;  /* its background is */
} Display;

static inline Display display_resized(Display display, int32_t columns, int32_t rows)
{
    display.columns = columns;
    display.rows = rows;
    return display;
}

typedef struct Canvas {
    Display display;
    ARRAY(Cell) cells; /* row by row, from the top */
    ARRAY(Patchwork) patchworks;
    Ramp own_colors; /* if it has any, they stand in for every palette */
} Canvas;

/* Makes the canvas empty, at this size. A zeroed Canvas is ready for it. */
void canvas_begin(Canvas *canvas, Display display);
/* Finishes a smaller canvas, and copies it into this one with its top left corner at that cell. */
void canvas_inset(Canvas *canvas, Canvas *inset, int32_t column, int32_t row);
/* Whether an unfinished canvas holds any characters or dots. */
bool canvas_has_characters(const Canvas *canvas);
/* Draws an unfinished canvas of the same size, which has none, over this one. */
void canvas_overlay(Canvas *canvas, const Canvas *layer);
/* Turns every cell into a plain character that the display has. Painters need this done. */
void canvas_finish(Canvas *canvas);
/* Takes a finished canvas this share of the way to being empty. */
void canvas_fade(Canvas *canvas, float share);
void canvas_copy(Canvas *canvas, const Canvas *from);
void canvas_free(Canvas *canvas);

/* A character keeps the background that is already there. The cell is NULL off the canvas. */
Cell *canvas_glyph(Canvas *canvas, int32_t column, int32_t row, uint32_t glyph, Ink ink);
/* The same for a character of any width. One that is not printable becomes '?'. */
Cell *canvas_character(Canvas *canvas, int32_t column, int32_t row, uint32_t glyph, Ink ink);
/* Adds a combining mark to the cell's character. One that the cell cannot hold is dropped. */
void cell_add_mark(Cell *cell, uint32_t mark);
void canvas_pixel(Canvas *canvas, int32_t x, int32_t y, Ink ink);
void canvas_cover(Canvas *canvas, int32_t column, int32_t row, Coverage coverage, Ink ink);
/* Mixes a colour into a pixel that has one. */
void canvas_tint(Canvas *canvas, int32_t x, int32_t y, Rgb color, float share);
Ink canvas_pixel_at(const Canvas *canvas, int32_t x, int32_t y);
void canvas_dot(Canvas *canvas, int32_t x, int32_t y, Ink ink);

static inline Ink canvas_ink(const Canvas *canvas, Rgb color)
{
    return ink_from_rgb(color, canvas->display.depth);
}

/* The terminal's background, as nearly as it is known. */
static inline Rgb canvas_paper(const Canvas *canvas)
{
    return canvas->display.light ? RGB_WHITE : RGB_BLACK;
}

/* The colour, darkened if it would be lost on that. */
static inline Rgb canvas_legible(const Canvas *canvas, Rgb color)
{
    return canvas->display.light ? rgb_for_light_paper(color) : color;
}

static inline Ramp canvas_ramp(const Canvas *canvas, int32_t palette)
{
    return canvas->own_colors.count > 0 ? ramp_spread(&canvas->own_colors, canvas_paper(canvas))
                                        : palette_ramp(palette, canvas->display.light);
}

static inline Cell *canvas_row(const Canvas *canvas, int32_t row)
{
    return &canvas->cells.items[row * canvas->display.columns];
}

static inline bool canvas_has(const Canvas *canvas, int32_t column, int32_t row)
{
    return (uint32_t)column < (uint32_t)canvas->display.columns &&
           (uint32_t)row < (uint32_t)canvas->display.rows;
}

/* Whether shading, and a picture behind the bodies, can be told apart from them. */
static inline bool canvas_is_rich(const Canvas *canvas)
{
    return canvas->display.depth >= DEPTH_256 && !canvas->display.ascii;
}

/* Whether the canvas can show lighter and darker tones of this colour. */
static inline bool canvas_shades(const Canvas *canvas, Rgb color)
{
    return canvas->display.depth >= DEPTH_256 && color != RGB_TEXT;
}

static inline bool cell_equals(const Cell *a, const Cell *b)
{
    uint64_t halves[4];
    memcpy(halves, a, sizeof *a);
    memcpy(halves + 2, b, sizeof *b);
    return ((halves[0] ^ halves[2]) | (halves[1] ^ halves[3])) == 0;
}

#endif
