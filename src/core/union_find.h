/* Disjoint sets of indices, as a union-find forest. Each index has a parent, and a root, which is
 * its own parent, stands for its whole set. */
#ifndef KINETTY_CORE_UNION_FIND_H
#define KINETTY_CORE_UNION_FIND_H

#include "base/scalar.h"

static inline void make_singletons(int32_t *parents, int32_t count)
{
    for (int32_t index = 0; index < count; index++) {
        parents[index] = index;
    }
}

/* Path halving keeps the trees shallow. */
static inline int32_t root_of(int32_t *parents, int32_t index)
{
    while (parents[index] != index) {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    return index;
}

static inline void unite(int32_t *parents, int32_t a, int32_t b)
{
    const int32_t first = root_of(parents, a);
    const int32_t second = root_of(parents, b);
    parents[max_int(first, second)] = min_int(first, second);
}

#endif
