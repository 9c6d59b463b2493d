/* The second half of the broad phase: lists the pairs that may touch in this step. */
#ifndef KINETTY_CORE_BROAD_PAIRS_H
#define KINETTY_CORE_BROAD_PAIRS_H

#include "core/broad/grid.h"

typedef struct Pair {
    int32_t a, b;
} Pair;

/* Thousands of balls at one point would make millions of pairs. Once the list is longer than its
 * allowance, a search takes only a few pairs for each body, which is enough to spread them out. */
typedef struct PairList {
    ARRAY(Pair);
    int32_t allowance;
} PairList;

/* Each of these appends the pairs of the bodies in one strip. */

/* Finds each pair of overlapping circles once. */
DECLARE_WIDE(find_pairs, const Grid *grid, Strip strip, PairList *pairs);
/* Pairs `b` with each circle that overlaps the capsule. Fixed bodies are found this way and are not
 * in the grid, so they never pair with each other, and a long wall visits only the cells along
 * it. */
DECLARE_WIDE(find_pairs_with_capsule, const Grid *grid, Strip strip, Capsule capsule, int32_t b,
             PairList *pairs);
/* Pairs each circle that crosses the low y, low x, high x or high y limit with `first_b` plus 0, 1,
 * 2 or 3. */
DECLARE_WIDE(find_pairs_with_limits, const Grid *grid, Strip strip, Bounds limits, int32_t first_b,
             PairList *pairs);

#endif
