/* Now and then, a large world's bodies are moved in memory into the order of their slots.
 * They wander off slowly, so loading and storing the slots then runs through memory in order. */
#include "core/solver/stages.h"

#include <string.h>

enum { STEPS_BETWEEN_TIDYING = 48 };

void tidy_bodies(Solver *solver)
{
    World *world = solver->world;
    if (solver->band_count < 2 || solver->tick % STEPS_BETWEEN_TIDYING != 2) {
        return;
    }
    solver_sort(solver);
    const int32_t count = world->bodies.count;
    ARRAY_RESIZE(solver->spare_bodies, count);
    Place next_dead = solver->slot_count;
    for (Place place = 0; next_dead < count; place++) {
        if (!world->bodies.items[place].alive) {
            solver->spare_bodies.items[next_dead] = world->bodies.items[place];
            world->places.items[world->ids.items[place]] = next_dead++;
        }
    }
    for (Slot slot = 0; slot < solver->slot_count; slot++) {
        solver->spare_bodies.items[slot] = world->bodies.items[solver->places[slot]];
        world->places.items[solver->ids[slot]] = slot;
    }
    memcpy(world->bodies.items, solver->spare_bodies.items, sizeof(Body) * (size_t)count);
    for (BodyId id = 0; id < count; id++) {
        world->ids.items[world->places.items[id]] = id;
    }
}
