/* The solver's working memory. It only grows, so a steady world allocates nothing. */
#include "core/solver/stages.h"

#include <string.h>

enum {
    GROUND_SPACING = 16, /* slots, so that threads do not share a cache line */
    EXTRA_SLOTS = 2 * BATCH_SIZE + GROUND_SPACING * (MAX_BANDS + 3),
};

/* Hands out the next array of a block. With no block, it only adds the sizes up. */
typedef struct Carver {
    char *block;
    size_t used, count;
} Carver;

static void *carve(Carver *carver, size_t size)
{
    const size_t start = carver->used;
    /* An odd number of lines, or all arrays would compete for the same places in the cache. */
    carver->used += (carver->count * size / CACHE_LINE + 1) / 2 * 2 * CACHE_LINE + CACHE_LINE;
    return carver->block != NULL ? carver->block + start : NULL;
}

#define CARVE(array) ((array) = carve(carver, sizeof *(array)))

static void carve_reaches(Carver *carver, Reaches *reaches)
{
    CARVE(reaches->x);
    CARVE(reaches->y);
    CARVE(reaches->radius);
    CARVE(reaches->cell);
}

static void carve_arrays(Carver *carver, Solver *solver)
{
    carve_reaches(carver, &solver->reach);
    carve_reaches(carver, &solver->sorted);
    CARVE(solver->slots);
    CARVE(solver->discs);
    CARVE(solver->traits);
    CARVE(solver->velocity);
    CARVE(solver->flights);
    CARVE(solver->unloaded);
    CARVE(solver->freshness);
    for (int32_t phase = 0; phase < PHASE_COUNT; phase++) {
        CARVE(solver->marks[phase].first_rebound);
        CARVE(solver->marks[phase].colors);
    }
}

static void grow_block(Solver *solver, int32_t capacity)
{
    Carver plan = {.count = (size_t)capacity};
    carve_arrays(&plan, solver);
    free(solver->block);
    solver->block = memory_block(plan.used);
    solver->slot_capacity = capacity;
    carve_arrays(&(Carver){.block = solver->block, .count = plan.count}, solver);
}

/* The last vector of bodies may run past the end, into bodies that are not alive. */
static void pad_bodies(Solver *solver)
{
    World *world = solver->world;
    const int32_t padded = world->bodies.count + BATCH_SIZE;
    ARRAY_RESERVE(world->bodies, padded);
    memset(world->bodies.items + world->bodies.count, 0, BATCH_SIZE * sizeof(Body));
    ARRAY_RESERVE(world->ids, padded);
    memset(world->ids.items + world->bodies.count, 0, BATCH_SIZE * sizeof(BodyId));
    /* The unused lanes of a batch look for grips at their ground's slot. */
    const int32_t grip_count = world->bodies.count + EXTRA_SLOTS;
    ARRAY_RESERVE(solver->grips, grip_count);
    while (solver->grips.count < grip_count) {
        *ARRAY_ADD(solver->grips) = (Grips){0};
    }
}

/* The slots from `first` on will be loaded anew, and wiped whatever they held. */
void scratch_outdate(Solver *solver, Slot first)
{
    for (int32_t group = first / BATCH_SIZE; group * BATCH_SIZE < solver->slot_count; group++) {
        solver->freshness[group] = SLOTS_OUTDATED;
    }
    for (int32_t phase = 0; phase < PHASE_COUNT; phase++) {
        solver->marks[phase].has_rebounds = solver->marks[phase].has_colors = true;
    }
}

void scratch_reserve(Solver *solver)
{
    pad_bodies(solver);
    const int32_t count = solver->slot_count;
    if (count + EXTRA_SLOTS > solver->slot_capacity) {
        grow_block(solver, count + count / 8 + 2 * EXTRA_SLOTS);
    }
    /* Bodies may now have slots that the bounds had. */
    if (solver->first_bound != count + BATCH_SIZE) {
        scratch_outdate(solver, clamp_int(solver->first_bound - BATCH_SIZE, 0, count));
    }
    solver->first_bound = count + BATCH_SIZE;
    const WorldDef *def = &solver->world->def;
    const Slot end = solver->first_bound + GROUND_SPACING * (solver->band_count + 2);
    for (Slot slot = count; slot < end; slot++) {
        solver->velocity[slot] = solver->unloaded[slot] = (Motion){0};
        solver->flights[slot] = (Flight){0};
        solver->discs[slot] = (Disc){0};
        solver->traits[slot] = (Traits){
            .bounce = def->bounce, .friction = def->friction, .id = solver->first_bound - slot - 1};
        for (int32_t phase = 0; phase < PHASE_COUNT; phase++) {
            solver->marks[phase].first_rebound[slot] = NO_REBOUND;
        }
    }
    for (int32_t i = 0; i <= solver->band_count; i++) {
        solver->bands[i].ground = solver->first_bound + GROUND_SPACING * (i + 1);
    }
}

static void free_all(void *const *arrays, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        free(arrays[i]);
    }
}

static void free_band(Band *band)
{
    void *const arrays[] = {
        band->pairs.items,         band->strays.items,     band->batches.items,
        band->notes.items,         band->restless.items,   band->rebounds.items,
        band->watched.items,       band->barriers.items,   band->runaways.items,
        band->woken_islands.items, band->collisions.items, band->new_loads.items};
    free_all(arrays, COUNT_OF(arrays));
    agenda_free(&band->agenda);
}

void scratch_free(Solver *solver)
{
    for (int32_t i = 0; i <= MAX_BANDS; i++) {
        free_band(&solver->bands[i]);
    }
    void *const arrays[] = {solver->block,
                            solver->grips.items,
                            solver->spare.items,
                            solver->old_places.items,
                            solver->cell_starts.items,
                            solver->islands.items,
                            solver->island_marks.items};
    free_all(arrays, COUNT_OF(arrays));
}
