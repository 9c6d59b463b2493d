/* Rectangles, lines and arrows. Places are in pixels, and may be far off the canvas. */
#ifndef KINETTY_DRAW_FIGURES_H
#define KINETTY_DRAW_FIGURES_H

#include "core/geometry/vec.h"
#include "draw/canvas.h"

/* Any two opposite corners. It is never thinner than a pixel. */
void figure_rectangle(Canvas *canvas, Vec2 corner, Vec2 opposite, Rgb color);
/* The same, with a lit top edge and a shaded bottom one. */
void figure_block(Canvas *canvas, Vec2 corner, Vec2 opposite, Rgb color);

/* These are drawn in Braille dots, or with the nearest ASCII. */
void figure_dot(Canvas *canvas, Vec2 at, Ink ink);
void figure_dotted_disc(Canvas *canvas, Vec2 centre, float radius, Ink ink);
void figure_line(Canvas *canvas, Vec2 from, Vec2 to, Rgb color);
void figure_arrow(Canvas *canvas, Vec2 from, Vec2 to, Rgb color);
void figure_circle(Canvas *canvas, Vec2 centre, float radius, Rgb color);
void figure_frame(Canvas *canvas, Vec2 corner, Vec2 opposite, Rgb color);

/* A character in the cell that holds this pixel. */
Cell *figure_glyph(Canvas *canvas, Vec2 at, uint32_t glyph, Rgb color);

#endif
