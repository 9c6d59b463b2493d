/* Carries each contact's impulses over to the next step, where they are the first guess:
 *
 *     j = the pair's j at the end of the last step, or 0 if it bore no load then
 *
 * A pair's first body keeps them in its Grips, under the other's id. */
#include "core/lanes.h"
#include "core/solver/fetch.h"

_Static_assert(sizeof(Grips) % RECORD_SIZE == 0, "a Seat can be scaled to find its Grips");
_Static_assert(GRIPS_PER_BODY == 6 && offsetof(Grips, count) == 24 && offsetof(Grips, tick) == 28,
               "the head of Grips is read as two records of four numbers");

/* From a Seat to the place of its Grips, in bytes. */
enum { GRIPS_STRIDE = sizeof(Grips) / RECORD_SIZE };

LANES_INLINE void recall_lanes(const Solver *solver, Batch *batch, BatchNotes *notes, int32_t lane)
{
    const Grips *grips = solver->grips.items;
    const Fields front = lanes_gather_strided(grips->other, GRIPS_STRIDE, batch->a + lane);
    const Fields back = lanes_gather_strided(grips->other + 4, GRIPS_STRIDE, batch->a + lane);
    const Floats others[GRIPS_PER_BODY] = {front.x, front.y, front.z, front.w, back.x, back.y};
    const Ints wanted = (Ints)lanes_load(notes->other + lane);
    Ints grip = {0};
    Ints missed = ~grip;
#pragma GCC unroll 6
    for (int32_t i = 0; i < GRIPS_PER_BODY; i++) {
        missed &= (Ints)others[i] != wanted;
        grip -= missed;
    }
    const Ints known = (grip < (Ints)back.z) & ((Ints)back.w == (int32_t)(solver->tick - 1));

    Floats normal;
    Floats tangent;
    const Ints start = (Ints)lanes_load(batch->a + lane) * GRIPS_STRIDE / (int32_t)sizeof(float);
    lanes_gather_neighbours(&grips->impulse[0].normal, start + 2 * (grip & known), &normal,
                            &tangent);
    const Floats zero = {0};
    lanes_store(batch->normal_impulse + lane, lanes_choose(known, normal, zero));
    lanes_store(batch->tangent_impulse + lane, lanes_choose(known, tangent, zero));
    lanes_store(batch->total_impulse + lane, zero);
    lanes_store(notes->closing + lane,
                lanes_choose(known, zero, lanes_load(notes->closing + lane)));
}

void WIDE(recall_grips)(Solver *solver, Band *band, int32_t first, int32_t end)
{
    for (int32_t i = first; i < end; i++) {
        for (int32_t lane = 0; lane < BATCH_SIZE; lane += LANES) {
            recall_lanes(solver, &band->batches.items[i], &band->notes.items[i], lane);
        }
    }
}

/* A bit for each of a batch's values that is above zero. */
LANES_INLINE uint32_t positive_lanes(const float *values)
{
    uint32_t lanes = 0;
    for (int32_t lane = 0; lane < BATCH_SIZE; lane += LANES) {
        lanes |= lanes_bits(lanes_load(values + lane) > 0) << lane;
    }
    return lanes;
}

LANES_INLINE Grips *grips_at(const Solver *solver, Seat seat)
{
    return (void *)lanes_target(solver->grips.items, GRIPS_STRIDE, seat);
}

LANES_INLINE void keep_grip(Grips *grips, uint32_t tick, BodyId other, const Batch *batch,
                            int32_t lane)
{
    const int32_t grip = min_int(grips->count & -(grips->tick == tick), GRIPS_PER_BODY - 1);
    grips->other[grip] = other;
    grips->impulse[grip].normal = batch->normal_impulse[lane];
    grips->impulse[grip].tangent = batch->tangent_impulse[lane];
    grips->count = grip + 1;
    grips->tick = tick;
}

LANES_INLINE void fetch_for_keeping(const Solver *solver, const Band *band, int32_t number)
{
    fetch_bytes(band->batches.items, (number + BATCHES_AHEAD) * (ptrdiff_t)sizeof(Batch),
                offsetof(Batch, b));
    FETCH(band->notes.items, number + BATCHES_AHEAD, 1);
    const Batch *soon =
        &band->batches.items[min_int(number + BATCHES_AHEAD / 2, band->batches.count - 1)];
    if (positive_lanes(soon->total_impulse) != 0) {
        for (int32_t lane = 0; lane < BATCH_SIZE; lane++) {
            FETCH(grips_at(solver, soon->a[lane]), 0, 1);
        }
    }
}

/* Also reports the loads that are new: at the end, once their bodies' records have arrived. */
void WIDE(keep_grips)(Solver *solver, Band *band)
{
    const uint32_t tick = solver->tick;
    for (int32_t i = 0; i < band->batches.count; i++) {
        fetch_for_keeping(solver, band, i);
        const Batch *batch = &band->batches.items[i];
        const BatchNotes *notes = &band->notes.items[i];
        const uint32_t loaded = positive_lanes(batch->total_impulse);
        for (uint32_t left = loaded; left != 0; left &= left - 1) {
            const int32_t lane = __builtin_ctz(left);
            keep_grip(grips_at(solver, batch->a[lane]), tick, notes->other[lane], batch, lane);
        }
        for (uint32_t left = loaded & positive_lanes(notes->closing); left != 0; left &= left - 1) {
            const int32_t lane = __builtin_ctz(left);
            const Slot slot = batch->a[lane] / RECORD_SIZE;
            FETCH(solver->discs, slot, 1);
            FETCH(solver->flights, slot, 1);
            FETCH(solver->traits, slot, 1);
            *ARRAY_ADD(band->new_loads) = i * BATCH_SIZE + lane;
        }
        band->contact_count += __builtin_popcount(loaded);
    }
    loads_report_new(solver, band);
}
