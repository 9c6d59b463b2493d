/* Filled figures with fine edges (patchwork.h). Places are in pixels, and may be far off the
 * canvas. */
#ifndef KINETTY_DRAW_SOLIDS_H
#define KINETTY_DRAW_SOLIDS_H

#include "core/geometry/vec.h"
#include "draw/canvas.h"

/* Convex, with its corners in order either way round. */
void solid_polygon(Canvas *canvas, const Vec2 *corners, int32_t count, Rgb color);
void solid_disc(Canvas *canvas, Vec2 centre, float radius, Rgb color);
/* A line with round ends. */
void solid_bar(Canvas *canvas, Vec2 from, Vec2 to, float radius, Rgb color);
/* A sphere, lit from the top left. */
void solid_ball(Canvas *canvas, Vec2 centre, float radius, Rgb color);

#endif
