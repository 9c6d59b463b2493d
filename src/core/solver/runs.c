/* Hands batches out to the colours, in runs of a few.
 *
 * The batches of a run share no movable body either, so the processor can start on one while it
 * still waits for the results of the last. */
#include "core/solver/fetch.h"

enum {
    RUN_BATCHES = 4,
    FEWEST_PAIRS_FOR_RUNS = 2000, /* with fewer, too many batches would stay empty */
};

static void add_idle_contact(Band *band, int32_t number)
{
    Batch *batch = &band->batches.items[number / BATCH_SIZE];
    BatchNotes *notes = &band->notes.items[number / BATCH_SIZE];
    const int32_t lane = number % BATCH_SIZE;
    batch->a[lane] = batch->b[lane] = band->ground * RECORD_SIZE;
    batch->normal_x[lane] = batch->normal_y[lane] = batch->friction[lane] = 0;
    batch->first_gap[lane] = 1;
    notes->other[lane] = NO_BODY;
    notes->closing[lane] = 0;
}

/* Its grips are looked up now, while its batches are in the cache. */
static void close_run(Solver *solver, Band *band, Run *run)
{
    if (run->first_batch < run->end_batch) {
        for (int32_t number = run->next_lane; number < run->end_batch * BATCH_SIZE; number++) {
            add_idle_contact(band, number);
        }
        solver->world->kernels->recall_grips(solver, band, run->first_batch, run->end_batch);
        *run = (Run){0};
    }
}

void runs_renew(Solver *solver, Band *band, int32_t color)
{
    close_run(solver, band, &band->runs[color]);
    const bool alone = color == NO_COLOR;
    const int32_t first = band->batches.count;
    const int32_t end =
        first + (alone || band->pairs.count < FEWEST_PAIRS_FOR_RUNS ? 1 : RUN_BATCHES);
    ARRAY_RESIZE(band->batches, end);
    ARRAY_RESIZE(band->notes, end);
    for (int32_t number = first; number < end; number++) {
        FETCH(band->batches.items, number + BATCHES_AHEAD, 1);
        FETCH(band->notes.items, number + BATCHES_AHEAD, 1);
    }
    const int32_t lane = first * BATCH_SIZE;
    band->runs[color] = (Run){first, end, lane, alone ? lane + 1 : end * BATCH_SIZE};
}

void runs_close_all(Solver *solver, Band *band)
{
    for (int32_t color = 0; color <= NO_COLOR; color++) {
        close_run(solver, band, &band->runs[color]);
    }
}
