/* Packs contacts into batches that vector code can solve side by side.
 *
 * Two contacts of one batch must not share a movable body. So each contact takes the first colour
 * that neither of its bodies has yet, and each colour fills batches of its own. */
#ifndef KINETTY_CORE_SOLVER_BATCHES_H
#define KINETTY_CORE_SOLVER_BATCHES_H

#include "core/solver/stages.h"

/* Adds a batch of lanes that do nothing, and returns the number of its first lane. */
static inline int32_t batches_open(Band *band)
{
    Batch *batch = ARRAY_ADD(band->batches);
    const int32_t first = band->notes.count;
    ARRAY_RESIZE(band->notes, first + BATCH_SIZE);
    for (int32_t lane = 0; lane < BATCH_SIZE; lane++) {
        batch->a[lane] = batch->b[lane] = band->ground;
        batch->normal_x[lane] = batch->normal_y[lane] = batch->friction[lane] = 0;
        batch->normal_impulse[lane] = batch->tangent_impulse[lane] = 0;
        batch->total_impulse[lane] = 0;
        batch->first_gap[lane] = 1;
    }
    return first;
}

/* Finds a lane for a contact; `b` is the band's ground if that body is fixed. */
static inline int32_t batches_claim_lane(Solver *solver, Band *band, Slot a, Slot b)
{
    uint64_t *colors = solver->colors[band->phase];
    colors[band->ground] = 0;
    const uint64_t unused = ~(colors[a] | colors[b]);
    if (unused == 0) {
        return batches_open(band);
    }
    const int32_t color = __builtin_ctzll(unused);
    colors[a] |= UINT64_C(1) << color;
    colors[b] |= UINT64_C(1) << color;
    int32_t lane = band->next_lane[color];
    if (lane % BATCH_SIZE == 0) {
        lane = batches_open(band);
    }
    band->next_lane[color] = lane + 1;
    return lane;
}

#endif
