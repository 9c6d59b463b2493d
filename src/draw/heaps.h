/* Balls too small to see are Braille dots, which look dim and striped in a crowd. So where they lie
 * close together, their pixels are filled in. */
#ifndef KINETTY_DRAW_HEAPS_H
#define KINETTY_DRAW_HEAPS_H

#include "core/geometry/vec.h"
#include "draw/canvas.h"

typedef struct HeapPixel {
    float covered, largest_share;
    Rgb color; /* of the ball with the largest share */
} HeapPixel;

/* Ready when zeroed. */
typedef struct Heaps {
    HeapPixel *pixels; /* with a border of one */
} Heaps;

/* The area is in square pixels. */
void heaps_add(Heaps *heaps, const Canvas *canvas, Vec2 at, float area, Rgb color);
/* Draws them, and frees them. */
void heaps_finish(Heaps *heaps, Canvas *canvas);

#endif
