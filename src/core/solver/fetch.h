/* Asking for memory ahead of its use. Nothing here changes a result.
 *
 * A large world does not fit the cache, and the processor cannot guess which records a stage will
 * want. So the loops that compute most ask for what comes next, a few lines a turn, as hints that
 * come in a burst are dropped. */
#ifndef KINETTY_CORE_SOLVER_FETCH_H
#define KINETTY_CORE_SOLVER_FETCH_H

#include "core/solver/stages.h"

enum {
    SLOTS_AHEAD = 128,
    BATCHES_AHEAD = 16,
    SLOTS_ASTRAY = 768, /* about how far a body's slot may be from its rank */
};

/* A hint never faults, so it may lie outside its array. A pointer may not, hence the integers. */
ALWAYS_INLINE void fetch_bytes(const void *array, ptrdiff_t offset, size_t size)
{
#pragma GCC unroll 16
    for (size_t at = 0; at < size; at += CACHE_LINE) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        __builtin_prefetch((const void *)((uintptr_t)array + (uintptr_t)offset + at));
    }
}

#define FETCH(items, first, count)                                                                 \
    fetch_bytes(items, (first) * (ptrdiff_t)sizeof *(items), (count) * sizeof *(items))

/* Walks through a band's slots while a loop makes its turns over something else. */
typedef struct Walk {
    int32_t at, pace; /* in parts of a slot */
} Walk;

enum { WALK_PARTS = 256 };

/* The loop itself meets the band's bodies roughly in order. */
static inline Walk walk_ahead_of(const Band *band, int32_t turns)
{
    return (Walk){(band->first_slot + SLOTS_ASTRAY) * WALK_PARTS,
                  (band->end_slot - band->first_slot) * WALK_PARTS / max_int(turns, 1)};
}

static inline Slot walk_on(Walk *walk)
{
    walk->at += walk->pace;
    return walk->at / WALK_PARTS;
}

#endif
