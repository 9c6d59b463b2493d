/* Balls too small to see are Braille dots, which look dim and striped in a crowd. So where they lie
 * close together, their pixels are filled in. */
#ifndef KINETTY_DRAW_HEAPS_H
#define KINETTY_DRAW_HEAPS_H

#include "core/geometry/vec.h"
#include "draw/canvas.h"

/* A ball that is too small for a character. */
typedef struct Speck {
    Vec2 centre;  /* pixels */
    float radius; /* pixels */
    Rgb color;
} Speck;

void heaps_draw(Canvas *canvas, const Speck *specks, int32_t count);

#endif
