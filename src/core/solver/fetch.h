/* Asking for memory ahead of its use. Nothing here changes a result.
 *
 * A large world does not fit the cache, and the processor cannot guess which records a stage will
 * want. It also drops hints that come in a burst, so each loop asks for a few lines a turn. */
#ifndef KINETTY_CORE_SOLVER_FETCH_H
#define KINETTY_CORE_SOLVER_FETCH_H

#include "core/solver/stages.h"

enum {
    SLOTS_AHEAD = 64,
    BATCHES_AHEAD = 8,
    SLOTS_AHEAD_OF_BATCHES = 512, /* a batch's bodies lie a few columns apart */
};

ALWAYS_INLINE void fetch_bytes(const void *start, size_t size)
{
#pragma GCC unroll 16
    for (size_t at = 0; at < size; at += CACHE_LINE) {
        __builtin_prefetch((const char *)start + at, 0, 2);
    }
}

/* The records of a batch's worth of slots. */
#define FETCH_SLOTS(records, slot) fetch_bytes((records) + (slot), BATCH_SIZE * sizeof *(records))

/* An item of a growing array, which need not be in use yet. */
#define FETCH_ITEM(array, index)                                                                   \
    fetch_bytes((array).items + min_int(index, (array).capacity - 1), sizeof *(array).items)

/* The slot to ask for, in a loop over slots. */
static inline Slot fetch_slot_after(const Solver *solver, Slot slot)
{
    return min_int(slot + SLOTS_AHEAD, solver->slot_count);
}

/* The same in a loop over a band's batches, which come in about the order of its slots. */
static inline Slot fetch_slot_after_batch(const Band *band, int32_t number)
{
    const float pace = (float)(band->end_slot - band->first_slot) / (float)band->batches.count;
    return min_int(band->first_slot + SLOTS_AHEAD_OF_BATCHES + (int32_t)(pace * (float)number),
                   band->end_slot);
}

/* A read that is never dropped. Unlike a hint, it is only for what this thread may read. */
static inline void fetch_surely(const void *record)
{
    (void)*(const volatile char *)record;
}

#endif
