/* Characters as tiny bitmaps, for pictures that are made without a terminal and its font. */
#ifndef KINETTY_DRAW_TILES_H
#define KINETTY_DRAW_TILES_H

#include <stdbool.h>
#include <stdint.h>

enum { TILE_WIDTH = 4, TILE_HEIGHT = 8 };

/* A hexadecimal digit for each row, from the top. */
uint32_t tile_of(uint32_t glyph);

static inline bool tile_has(uint32_t tile, int32_t x, int32_t y)
{
    return tile >> (31 - TILE_WIDTH * y - x) & 1;
}

#endif
