/* The narrow phase's two kinds of answer, rebounds and contacts, and the rules for choosing.
 *
 * Contacts are packed into batches that vector code can solve side by side. Two contacts of one
 * batch must not share a movable body. So each contact takes the first colour that neither of its
 * bodies has yet, and each colour fills batches of its own (runs.c). */
#ifndef KINETTY_CORE_SOLVER_ANSWERS_H
#define KINETTY_CORE_SOLVER_ANSWERS_H

#include "core/solver/fetch.h"

/* Speeds in steps of free fall. A pair rests below the first, and then bounces above the second. */
#define RESTING_STEPS 3.0F
#define BOUNCING_STEPS 1.5F
/* Whatever rests on a floor seems to sink this fast, until its contact holds it. That is no hit. */
#define SINKING_STEPS 0.5F

/* Speeds in sizes a second. */
#define NEGLIGIBLE_SPEED 1e-3F
#define GENTLE_SPEED 0.05F /* a contact that begins slower than this raises no event */
#define STUCK_SPEED 0.1F   /* an overlap that lasts needs pushing apart */

/* The normal hardly turns in a step that is shorter than this share of a body's size. */
#define SHORT_TRAVEL 0.3F

/* Makes room for this many more rebounds. */
static inline void answers_reserve(Band *band, int32_t count)
{
    ARRAY_RESERVE(band->rebounds, band->rebounds.count + count);
    ARRAY_RESERVE(band->watched, band->watched.count + count);
}

/* Adds it to the list of each movable body, and to the watch list if it is watched. */
static inline void answers_add_rebound(Solver *solver, Band *band, Rebound rebound, bool b_is_fixed,
                                       bool watched)
{
    const int32_t number = band->rebounds.count++;
    FETCH(band->rebounds.items, number + SLOTS_AHEAD, 1);
    int32_t *first_of_a = &solver->marks[band->phase].first_rebound[rebound.a];
    rebound.next[0] = *first_of_a;
    *first_of_a = number;
    if (!b_is_fixed) {
        int32_t *first_of_b = &solver->marks[band->phase].first_rebound[rebound.b];
        rebound.next[1] = *first_of_b;
        *first_of_b = number;
    }
    band->rebounds.items[number] = rebound;
    band->watched.items[band->watched.count] = number;
    band->watched.count += watched;
}

ALWAYS_INLINE int32_t answers_claim_lane(Solver *solver, Band *band, Pair pair)
{
    uint32_t *colors = solver->marks[band->phase].colors;
    const uint32_t of_a = colors[pair.a];
    const uint32_t of_b = colors[pair.b];
    const uint32_t unused = ~(of_a | of_b);
    const uint32_t first_unused = unused & -unused;
    colors[pair.a] = of_a | first_unused;
    colors[pair.b] = of_b | first_unused;
    const int32_t color = unused != 0 ? __builtin_ctz(unused) : NO_COLOR;
    /* Each of these takes a whole batch; only a heap on one spot has more of them than bodies. */
    if (color == NO_COLOR && band->lone_contacts++ > solver->slot_count / solver->band_count) {
        return -1;
    }
    Run *run = &band->runs[color];
    if (run->next_lane == run->end_lane) {
        runs_renew(solver, band, color);
    }
    return run->next_lane++;
}

/* `pair.b` is the band's ground if that body is fixed. */
ALWAYS_INLINE void answers_add_contact(Solver *solver, Band *band, Pair pair, Gap gap,
                                       float friction, BodyId other, float closing)
{
    FETCH(solver->grips.items, pair.a, 1);
    const int32_t claimed = answers_claim_lane(solver, band, pair);
    if (claimed < 0) {
        return;
    }
    const uint32_t number = (uint32_t)claimed;
    Batch *batch = &band->batches.items[number / BATCH_SIZE];
    const uint32_t lane = number % BATCH_SIZE;
    batch->a[lane] = pair.a * RECORD_SIZE;
    batch->b[lane] = pair.b * RECORD_SIZE;
    batch->normal_x[lane] = gap.normal.x;
    batch->normal_y[lane] = gap.normal.y;
    batch->first_gap[lane] = gap.distance;
    batch->friction[lane] = friction;
    BatchNotes *notes = &band->notes.items[number / BATCH_SIZE];
    notes->other[lane] = other;
    notes->closing[lane] = closing;
}

#endif
