/* Cuts the world into upright bands of equally many bodies. Worlds are wide, and gravity sorts
 * their contents into layers, so upright bands are the thicker and the more alike.
 *
 * A band may change bodies up to the middle of the band on either side, so bands two apart never
 * meet and can run at once. The cut depends on the world alone, never on the number of threads:
 * that is why every thread count gives the same result. */
#include "core/solver/stages.h"

#include <stdatomic.h>

enum { BODIES_PER_BAND = 4096 }; /* about what a core's own cache holds */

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
    solver->slot_count = world->bodies.count;
    while (solver->slot_count > 0 && !world->bodies.items[solver->slot_count - 1].alive) {
        solver->slot_count--;
    }
    for (int32_t i = 0; i < count; i++) {
        Band *band = &solver->bands[i];
        band->phase = i % 2 == 0 ? PHASE_EVEN : PHASE_ODD;

        band->first_slot = share_start(solver->slot_count, i, count);
        band->end_slot = share_start(solver->slot_count, i + 1, count);
    }
    solver->bands[count].phase = PHASE_STRAYS;
    solver->bands[count].first_slot = solver->bands[count].end_slot = 0;
    solver->bands[count].own_left = -INFINITY;
    solver->bands[count].own_right = INFINITY;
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

/* The x that has `halves` half bands of the level's bodies to its left. */
static float cut_at(const Solver *solver, const Level *level, int32_t halves)
{
    if (halves <= 0 || halves >= 2 * solver->band_count) {
        return halves <= 0 ? -INFINITY : INFINITY;
    }
    const Rank rank = solver->cell_starts.items[level->first_cell] +
                      share_start(level->body_count, halves, 2 * solver->band_count);
    const int32_t column = level_column(solver, level, solver->reach.x[solver->slots[rank]]);
    return solver->origin.x + ((float)column + 0.5F) / level->cells_per_metre;
}

void bands_cut_strips(Solver *solver)
{
    const Level *level = fullest_level(solver);
    for (int32_t i = 0; i < solver->band_count; i++) {
        Band *band = &solver->bands[i];
        band->own_left = cut_at(solver, level, 2 * i - 1);
        band->left = cut_at(solver, level, 2 * i);
        band->right = cut_at(solver, level, 2 * i + 2);
        band->own_right = cut_at(solver, level, 2 * i + 3);
    }
}

typedef struct Round {
    Solver *solver;
    BandKernel *stage;
    atomic_int neighbours_done[MAX_BANDS]; /* of each odd band */
} Round;

static void run_band(void *context, int32_t number)
{
    const Round *round = context;
    round->stage(round->solver, &round->solver->bands[number]);
}

/* An odd band follows the later of its neighbours at once, while their bodies are in the cache. */
static void run_even_band(void *context, int32_t index)
{
    Round *round = context;
    const int32_t count = round->solver->band_count;
    const int32_t even = 2 * index;
    run_band(round, even);
    for (int32_t odd = even > 0 ? even - 1 : 1; odd <= even + 1 && odd < count; odd += 2) {
        const int32_t neighbours = odd + 1 < count ? 2 : 1;
        if (atomic_fetch_add(&round->neighbours_done[odd], 1) + 1 == neighbours) {
            run_band(round, odd);
        }
    }
}

/* One thread takes them in the order 0, 2, 1, 4, 3 and so on. */
const Band *bands_likely_next(const Solver *solver, const Band *band)
{
    const int32_t number = (int32_t)(band - solver->bands);
    const int32_t next = number == 0 ? 2 : number % 2 == 0 ? number - 1 : number + 3;
    return &solver->bands[min_int(next, solver->band_count - 1)];
}

void bands_run(Solver *solver, BandKernel *stage)
{
    workers_run(solver->workers, run_band, &(Round){.solver = solver, .stage = stage},
                solver->band_count);
}

void bands_run_in_phases(Solver *solver, BandKernel *stage)
{
    workers_run(solver->workers, run_even_band, &(Round){.solver = solver, .stage = stage},
                (solver->band_count + 1) / 2);
    stage(solver, &solver->bands[solver->band_count]);
}
