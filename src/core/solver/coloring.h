/* Graph colouring: packs constraints into batches that vector code can solve side by side.
 *
 * Two constraints of one batch must not share a movable body. So each takes the first colour that
 * neither of its bodies has yet, and each colour fills batches of its own. */
#ifndef KINETTY_CORE_SOLVER_COLORING_H
#define KINETTY_CORE_SOLVER_COLORING_H

#include "core/parallel/width.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    BATCH_SIZE = MOST_LANES,
    NO_COLOR = 32, /* the colours are the bits of a word; a constraint with none is solved alone */
};

/* The lanes, counted through all batches, that a colour has yet to fill. */
typedef struct OpenLanes {
    int32_t next, end;
} OpenLanes;

/* Empty when zeroed. */
typedef struct Coloring {
    OpenLanes open[NO_COLOR + 1];
} Coloring;

/* `colors` has each body's so far. Nothing moves the ground, so a whole batch may share it. */
static inline int32_t coloring_choose(uint32_t *colors, int32_t a, int32_t b, int32_t ground)
{
    const uint32_t of_a = colors[a];
    const uint32_t of_b = colors[b];
    const uint32_t unused = ~(of_a | of_b);
    const uint32_t first_unused = unused & -unused;
    colors[a] = of_a | first_unused;
    colors[b] = of_b | first_unused;
    colors[ground] = 0;
    return unused != 0 ? __builtin_ctz(unused) : NO_COLOR;
}

static inline bool coloring_is_full(const Coloring *coloring, int32_t color)
{
    return coloring->open[color].next == coloring->open[color].end;
}

/* Gives a colour the batches from `first` on, and returns how many. Where constraints are many it
 * takes several: the processor can then start on one while it still waits for the last. */
static inline int32_t coloring_open(Coloring *coloring, int32_t color, int32_t first)
{
    const int32_t count = color == NO_COLOR || first < 128 ? 1 : 4;
    const int32_t lane = first * BATCH_SIZE;
    coloring->open[color] = (OpenLanes){lane, lane + (color == NO_COLOR ? 1 : count * BATCH_SIZE)};
    return count;
}

#endif
