/* Now and then, a large world's bodies are moved in memory into order: band by band, and within a
 * band by this step's rank. They wander off slowly, so a band's records stay close together for a
 * while. */
#include "core/solver/fetch.h"

#include <string.h>

enum { STEPS_BETWEEN_TIDYING = 48, SMALLEST_TIDIED = 4096, PLACES_AHEAD = 16 };

/* For each new place, the old one. Bodies that are not alive go last. */
static void list_old_places(const Solver *solver, Place *old)
{
    for (const Band *band = solver->bands; band < solver->bands + solver->band_count; band++) {
        for (const Level *level = solver->levels; level < solver->levels + solver->level_count;
             level++) {
            const Rank end = level_rank_at(solver, level, band->right);
            for (Rank rank = level_rank_at(solver, level, band->left); rank < end; rank++) {
                *old++ = solver->slots[rank];
            }
        }
    }
    for (Place place = 0; place < solver->slot_count; place++) {
        if (solver->reach.cell[place] < 0) {
            *old++ = place;
        }
    }
}

/* An array that is indexed by place. */
typedef struct Reordering {
    const Solver *solver;
    char *items;
    size_t size;
} Reordering;

static void gather_share(void *context, int32_t number)
{
    const Reordering *array = context;
    const Solver *solver = array->solver;
    const Band *band = &solver->bands[number];
    const Place *old = solver->old_places.items;
    for (Place place = band->first_slot; place < band->end_slot; place++) {
        const Place soon = old[min_int(place + PLACES_AHEAD, band->end_slot - 1)];
        fetch_bytes(array->items, soon * (ptrdiff_t)array->size, array->size);
        memcpy(solver->spare.items + (size_t)place * array->size,
               array->items + (size_t)old[place] * array->size, array->size);
    }
}

static void return_share(void *context, int32_t number)
{
    const Reordering *array = context;
    const Band *band = &array->solver->bands[number];
    const size_t start = (size_t)band->first_slot * array->size;
    memcpy(array->items + start, array->solver->spare.items + start,
           (size_t)band->end_slot * array->size - start);
}

static void reorder(Solver *solver, void *items, int32_t size)
{
    Reordering array = {solver, items, (size_t)size};
    ARRAY_RESIZE(solver->spare, solver->slot_count * size);
    workers_run(solver->workers, gather_share, &array, solver->band_count);
    workers_run(solver->workers, return_share, &array, solver->band_count);
}

void tidy_bodies(Solver *solver)
{
    World *world = solver->world;
    if (solver->slot_count < SMALLEST_TIDIED || solver->tick % STEPS_BETWEEN_TIDYING != 1) {
        return;
    }
    ARRAY_RESIZE(solver->old_places, solver->slot_count);
    list_old_places(solver, solver->old_places.items);
    reorder(solver, world->bodies.items, sizeof(Body));
    /* Only loads and sleepers have grips that will be read again. */
    if (solver->has_contacts || world->awake_count < world->body_count) {
        reorder(solver, solver->grips.items, sizeof(Grips));
    }
    reorder(solver, world->ids.items, sizeof(BodyId));
    scratch_outdate(solver, 0);
    for (Place place = 0; place < solver->slot_count; place++) {
        world->places.items[world->ids.items[place]] = place;
    }
}
