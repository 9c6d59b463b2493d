/* Cuts the world into horizontal bands of equally many bodies.
 *
 * A band may change bodies up to the middle of the band on either side, so bands two apart never
 * meet and can run at once. The cut depends on the world alone, never on the number of threads:
 * that is why every thread count gives the same result. */
#include "core/solver/stages.h"

enum {
    BODIES_PER_BAND = 4096, /* about what a core's own cache holds */

    SLOTS_PER_LINE = 4,
};

/* A multiple of every vector width, except at the very end. */
static int32_t share_start(int32_t total, int32_t band, int32_t band_count)
{
    return band == band_count
               ? total
               : (int32_t)((int64_t)total * band / band_count) / BATCH_SIZE * BATCH_SIZE;
}

void bands_share_bodies(Solver *solver)
{
    const World *world = solver->world;
    const int32_t count = clamp_int(world->body_count / BODIES_PER_BAND / 2 * 2, 1, MAX_BANDS);
    solver->band_count = count;
    solver->colors_are_clear &= solver->slot_count == world->body_count;
    solver->slot_count = world->body_count;
    for (int32_t i = 0; i < count; i++) {
        Band *band = &solver->bands[i];
        band->phase = i % 2 == 0 ? PHASE_EVEN : PHASE_ODD;
        band->first_place = share_start(world->bodies.count, i, count);
        band->end_place = share_start(world->bodies.count, i + 1, count);
        band->first_slot = share_start(solver->slot_count, i, count);
        band->end_slot = share_start(solver->slot_count, i + 1, count);
    }
    solver->bands[count].phase = PHASE_STRAYS;
    solver->bands[count].first_slot = solver->bands[count].end_slot = 0;
    solver->bands[count].own_bottom = -INFINITY;
    solver->bands[count].own_top = INFINITY;
    if (solver->workers == NULL && world->threads > 1 && count >= LARGE_WORLD_BANDS) {
        solver->workers = workers_start(min_int(world->threads, count / 2));
    }
}

static const Level *fullest_level(const Solver *solver)
{
    const Level *fullest = &solver->levels[0];
    for (int32_t i = 1; i < solver->level_count; i++) {
        fullest = solver->levels[i].body_count > fullest->body_count ? &solver->levels[i] : fullest;
    }
    return fullest;
}

/* The height below which `halves` half bands of the level's bodies lie. */
static float height_of(const Solver *solver, const Level *level, int32_t halves)
{
    if (halves <= 0 || halves >= 2 * solver->band_count) {
        return halves <= 0 ? -INFINITY : INFINITY;
    }
    const Slot slot = solver->cell_starts.items[level->first_cell] +
                      share_start(level->body_count, halves, 2 * solver->band_count);
    const int32_t row = level_row(solver, level, solver->reach.y[slot]);
    return solver->origin.y + ((float)row + 0.5F) / level->cells_per_metre;
}

void bands_cut_strips(Solver *solver)
{
    const Level *level = fullest_level(solver);
    for (int32_t i = 0; i < solver->band_count; i++) {
        Band *band = &solver->bands[i];
        band->own_bottom = height_of(solver, level, 2 * i - 1);
        band->bottom = height_of(solver, level, 2 * i);
        band->top = height_of(solver, level, 2 * i + 2);
        band->own_top = height_of(solver, level, 2 * i + 3);
    }
}

void bands_prefetch(const Solver *solver, const Band *band, const void *records)
{
    for (Slot slot = band->first_slot;
         slot < band->end_slot && solver->band_count >= LARGE_WORLD_BANDS; slot += SLOTS_PER_LINE) {
        __builtin_prefetch((const Motion *)records + slot, 0, 2);
    }
}

typedef struct Round {
    Solver *solver;
    BandKernel *stage;
    int32_t first, last; /* of the two bands in each job */
} Round;

static void run_job(void *context, int32_t index)
{
    const Round *round = context;
    for (int32_t i = 2 * index + round->first; i <= 2 * index + round->last; i++) {
        if (i < round->solver->band_count) {
            round->stage(round->solver, &round->solver->bands[i]);
        }
    }
}

static void run_round(Round round)
{
    workers_run(round.solver->workers, run_job, &round, (round.solver->band_count + 1) / 2);
}

void bands_run(Solver *solver, BandKernel *stage)
{
    run_round((Round){solver, stage, PHASE_EVEN, PHASE_ODD});
}

void bands_run_in_phases(Solver *solver, BandKernel *stage)
{
    run_round((Round){solver, stage, PHASE_EVEN, PHASE_EVEN});
    run_round((Round){solver, stage, PHASE_ODD, PHASE_ODD});
    stage(solver, &solver->bands[solver->band_count]);
}
