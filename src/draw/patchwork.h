/* A cell on the edge of a solid figure. It notes which ink each of 8 x 8 samples has, and in the
 * end becomes the block character, in two of those inks, that gets most samples right. */
#ifndef KINETTY_DRAW_PATCHWORK_H
#define KINETTY_DRAW_PATCHWORK_H

#include "draw/ink.h"

/* A bit for each sample: a byte a row from the top, and in it the lowest bit is on the left. */
typedef uint64_t Coverage;
enum { SAMPLES = 8, MOST_PATCHES = 5 };
#define COVERS_ALL UINT64_MAX
#define COVERS_TOP ((Coverage)UINT32_MAX)

/* The patches do not overlap. */
typedef struct Patchwork {
    Coverage patches[MOST_PATCHES];
    Ink inks[MOST_PATCHES];
    int32_t count;
} Patchwork;

typedef struct Block {
    uint32_t glyph;
    Ink inside, outside;
} Block;

void patchwork_paint(Patchwork *patchwork, Coverage coverage, Ink ink);
/* The commonest ink in that part of the cell. */
Ink patchwork_ink(const Patchwork *patchwork, Coverage part);
Block patchwork_best_block(const Patchwork *patchwork);

/* 0 for a character that is no block. */
Coverage block_coverage(uint32_t glyph);
/* Of a best block: the one that covers just the rest of the cell, or 0 if there is none. */
uint32_t block_opposite(uint32_t glyph);

static inline int32_t coverage_count(Coverage coverage)
{
    return __builtin_popcountll(coverage);
}

#endif
