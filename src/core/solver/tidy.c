/* Now and then, a large world's bodies are moved in memory into order: band by band, and within a
 * band by this step's rank. They wander off slowly, so a band's records stay close together for a
 * while. */
#include "core/solver/stages.h"

#include <string.h>

enum { STEPS_BETWEEN_TIDYING = 48, SMALLEST_TIDIED = 4096 };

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
    const World *world = solver->world;
    for (Place place = 0; place < world->bodies.count && world->body_count < world->bodies.count;
         place++) {
        if (!world->bodies.items[place].alive) {
            *old++ = place;
        }
    }
}

static inline void reorder(Solver *solver, void *items, int32_t size, const Place *old)
{
    const int32_t count = solver->world->bodies.count;
    ARRAY_RESIZE(solver->spare, count * size);
    for (Place place = 0; place < count; place++) {
        memcpy(solver->spare.items + place * size, (char *)items + old[place] * size, (size_t)size);
    }
    memcpy(items, solver->spare.items, (size_t)solver->spare.count);
}

void tidy_bodies(Solver *solver)
{
    World *world = solver->world;
    if (world->bodies.count < SMALLEST_TIDIED || solver->tick % STEPS_BETWEEN_TIDYING != 1) {
        return;
    }
    ARRAY_RESIZE(solver->old_places, world->bodies.count);
    Place *old = solver->old_places.items;
    list_old_places(solver, old);
    reorder(solver, world->bodies.items, sizeof(Body), old);
    /* Only loads and sleepers have grips that will be read again. */
    if (solver->has_contacts || world->awake_count < world->body_count) {
        reorder(solver, solver->grips.items, sizeof(Grips), old);
    }
    reorder(solver, world->ids.items, sizeof(BodyId), old);
    for (Place place = 0; place < world->bodies.count; place++) {
        world->places.items[world->ids.items[place]] = place;
    }
}
