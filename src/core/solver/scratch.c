/* The solver's working memory. It only grows, so a steady world allocates nothing. */
#include "core/solver/stages.h"

#include <string.h>

enum {
    GROUND_SPACING = 16, /* slots, so that threads do not share a cache line */
    EXTRA_SLOTS = 2 * BATCH_SIZE + GROUND_SPACING * (MAX_BANDS + 3),
};

#define GROW(array) ((array) = memory_resize((array), (size_t)capacity, sizeof *(array)))

static void grow_reaches(Reaches *reaches, int32_t capacity)
{
    GROW(reaches->x);
    GROW(reaches->y);
    GROW(reaches->radius);
    GROW(reaches->cell);
}

static void grow_slots(Solver *solver, int32_t capacity)
{
    solver->slot_capacity = capacity;
    grow_reaches(&solver->reach, capacity);
    GROW(solver->places);
    GROW(solver->ids);
    GROW(solver->size);
    GROW(solver->leeway);
    GROW(solver->discs);
    GROW(solver->traits);
    GROW(solver->velocity);
    GROW(solver->kick);
    GROW(solver->unloaded);
    GROW(solver->shift);
    GROW(solver->impacts);
    for (int32_t phase = 0; phase < PHASE_COUNT; phase++) {
        GROW(solver->colors[phase]);
    }
}

static void grow_ids(Solver *solver, int32_t capacity)
{
    grow_reaches(&solver->by_place, capacity);
    GROW(solver->grips);
    memset(solver->grips + solver->id_capacity, 0,
           sizeof(Grips) * (size_t)(capacity - solver->id_capacity));
    solver->id_capacity = capacity;
}

/* The last vector of bodies may run past the end, into bodies that are not alive. */
static void pad_bodies(Solver *solver)
{
    World *world = solver->world;
    const int32_t padded = world->bodies.count + BATCH_SIZE;
    ARRAY_RESERVE(world->bodies, padded);
    memset(world->bodies.items + world->bodies.count, 0, BATCH_SIZE * sizeof(Body));
    if (padded > solver->id_capacity) {
        grow_ids(solver, padded + padded / 4);
    }
    solver->by_place.cell[world->bodies.count] = -1;
    ARRAY_RESERVE(world->ids, padded);
    world->ids.items[world->bodies.count] = 0;
}

void scratch_reserve(Solver *solver)
{
    pad_bodies(solver);
    const int32_t count = solver->slot_count;
    if (count + EXTRA_SLOTS > solver->slot_capacity) {
        grow_slots(solver, count + count / 4 + 2 * EXTRA_SLOTS);
    }
    solver->first_bound = count + BATCH_SIZE;
    const Slot end = solver->first_bound + GROUND_SPACING * (solver->band_count + 2);
    for (Slot slot = count; slot < end; slot++) {
        const int32_t bound = slot - solver->first_bound;
        solver->places[slot] = solver->world->bodies.count;
        solver->ids[slot] = bound < 0 ? 0 : -1 - bound % BOUND_COUNT;
        solver->reach.x[slot] = solver->reach.y[slot] = solver->reach.radius[slot] = 0;
        solver->velocity[slot] = solver->kick[slot] = (Motion){0};
        solver->unloaded[slot] = solver->shift[slot] = (Motion){0};
        solver->discs[slot] = (Disc){0};
        solver->traits[slot] = (Traits){0};
        solver->impacts[slot] = (ImpactLog){0};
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
        band->pairs.items,    band->strays.items,        band->batches.items,
        band->notes.items,    band->springing.items,     band->rebounds.items,
        band->watched.items,  band->queue.items,         band->barriers.items,
        band->runaways.items, band->woken_islands.items, band->collisions.items};
    free_all(arrays, COUNT_OF(arrays));
}

static void free_reaches(Reaches *reaches)
{
    void *const arrays[] = {reaches->x, reaches->y, reaches->radius, reaches->cell};
    free_all(arrays, COUNT_OF(arrays));
}

void scratch_free(Solver *solver)
{
    for (int32_t i = 0; i <= MAX_BANDS; i++) {
        free_band(&solver->bands[i]);
    }
    free_reaches(&solver->by_place);
    free_reaches(&solver->reach);
    void *const arrays[] = {solver->grips,
                            solver->islands.items,
                            solver->island_marks.items,
                            solver->cell_starts.items,
                            solver->spare_bodies.items,
                            solver->places,
                            solver->ids,
                            solver->size,
                            solver->leeway,
                            solver->discs,
                            solver->traits,
                            solver->velocity,
                            solver->kick,
                            solver->unloaded,
                            solver->shift,
                            solver->impacts,
                            solver->colors[PHASE_EVEN],
                            solver->colors[PHASE_ODD],
                            solver->colors[PHASE_STRAYS]};
    free_all(arrays, COUNT_OF(arrays));
}
