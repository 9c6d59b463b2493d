/* Greedy graph colouring, which packs constraints into batches that vector code solves at once.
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
    /* Colours are the bits of a word. A constraint that finds none free gets a batch to itself. */
    OVERFLOW_COLOR = 32,
    /* Past MANY_BATCHES, a colour opens several batches at a time. Batches of one colour are
     * independent, so the processor can overlap their work. */
    MANY_BATCHES = 128,
    BATCHES_AT_A_TIME = 4,
    /* Higher colours come only from a large body that touches many, and would leave those empty. */
    COMMON_COLORS = 10,
};

/* The lanes, counted through all batches, that a colour has yet to fill. */
typedef struct OpenLanes {
    int32_t next, end;
} OpenLanes;

/* Empty when zeroed. */
typedef struct Coloring {
    OpenLanes open[OVERFLOW_COLOR + 1];
} Coloring;

/* `colors` holds each body's colours so far. The ground never moves, so a batch may share it. */
static inline int32_t coloring_choose(uint32_t *colors, int32_t a, int32_t b, int32_t ground)
{
    const uint32_t of_a = colors[a];
    const uint32_t of_b = colors[b];
    const uint32_t unused = ~(of_a | of_b);
    const uint32_t first_unused = unused & -unused;
    colors[a] = of_a | first_unused;
    colors[b] = of_b | first_unused;
    colors[ground] = 0;
    return unused != 0 ? __builtin_ctz(unused) : OVERFLOW_COLOR;
}

static inline bool coloring_is_full(const Coloring *coloring, int32_t color)
{
    return coloring->open[color].next == coloring->open[color].end;
}

static inline int32_t coloring_count_open_lanes(const Coloring *coloring)
{
    int32_t count = 0;
    for (int32_t color = 0; color < OVERFLOW_COLOR; color++) {
        count += coloring->open[color].end - coloring->open[color].next;
    }
    return count;
}

/* Gives a colour new batches, numbered from `first`, and returns how many. */
static inline int32_t coloring_open(Coloring *coloring, int32_t color, int32_t first)
{
    const int32_t count = color >= COMMON_COLORS || first < MANY_BATCHES ? 1 : BATCHES_AT_A_TIME;
    const int32_t lane = first * BATCH_SIZE;
    coloring->open[color] =
        (OpenLanes){lane, lane + (color == OVERFLOW_COLOR ? 1 : count * BATCH_SIZE)};
    return count;
}

#endif
