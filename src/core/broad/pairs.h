/* Broad phase, second half: lists the pairs that may touch in this step. */
#ifndef KINETTY_CORE_BROAD_PAIRS_H
#define KINETTY_CORE_BROAD_PAIRS_H

#include "core/broad/grid.h"

typedef struct Pair {
    int32_t a, b;
} Pair;

/* Thousands of balls on one spot would make millions of pairs. Past its allowance a search takes
 * only a few for each body, which is enough to spread the heap. */
typedef struct PairList {
    ARRAY(Pair);
    int32_t allowance;
} PairList;

/* These add to the list, for the bodies of one strip. */

/* Each pair of circles that meet, once. */
DECLARE_WIDE(find_pairs, const Grid *grid, Strip strip, PairList *pairs);
/* Each circle that meets the capsule, as a, with `b`. Fixed bodies are found this way, and are not
 * in the grid: so they never pair with each other, and a long wall visits only the cells along it.
 */
DECLARE_WIDE(find_pairs_with_capsule, const Grid *grid, Strip strip, Capsule capsule, int32_t b,
             PairList *pairs);
/* Each circle that crosses the limits' low y, low x, high x or high y, with `first_b` + 0 to 3. */
DECLARE_WIDE(find_pairs_with_limits, const Grid *grid, Strip strip, Bounds limits, int32_t first_b,
             PairList *pairs);

#endif
