/* Sleep. Bodies that touch form an island, which sleeps once all of them have been still for a
 * while, and wakes as one when anything comes near it. */
#include "core/solver/stages.h"

#include <string.h>

enum { STEPS_BETWEEN_CHECKS = 8 };

static void wake(World *world, BodyId id, uint32_t last_tick)
{
    Body *body = world_body_raw(world, id);
    /* Its grips are as good as when it fell asleep. */
    world->solver->grips.items[world->places.items[id]].tick = last_tick;
    body->asleep = false;
    body->still_time = 0;
    world->awake_count++;
}

void solver_wake_all(World *world)
{
    for (BodyId id = 0; id < world->bodies.count; id++) {
        const Body *body = world_body(world, id);
        if (body->alive && body->asleep) {
            wake(world, id, world->solver->tick);
        }
    }
}

static bool *clear_marks(Solver *solver)
{
    ARRAY_RESIZE(solver->island_marks, solver->world->bodies.count);
    return memset(solver->island_marks.items, 0, (size_t)solver->island_marks.count * sizeof(bool));
}

bool sleep_wake_touched(Solver *solver)
{
    World *world = solver->world;
    bool *touched = NULL;
    for (int32_t i = 0; i < solver->band_count; i++) {
        const Band *band = &solver->bands[i];
        for (int32_t k = 0; k < band->woken_islands.count; k++) {
            touched = touched != NULL ? touched : clear_marks(solver);
            touched[band->woken_islands.items[k]] = true;
        }
    }
    if (touched == NULL) {
        return false;
    }
    for (BodyId id = 0; id < world->bodies.count; id++) {
        const Body *body = world_body(world, id);
        if (body->alive && body->asleep && touched[body->island]) {
            wake(world, id, solver->tick - 1);
        }
    }
    scratch_outdate(solver, 0);
    return true;
}

/* Union-find: each body points towards the one that names its island. */
static BodyId island_of(BodyId *islands, BodyId id)
{
    while (islands[id] != id) {
        islands[id] = islands[islands[id]];
        id = islands[id];
    }
    return id;
}

static BodyId *find_islands(Solver *solver)
{
    ARRAY_RESIZE(solver->islands, solver->world->bodies.count);
    BodyId *islands = solver->islands.items;
    for (BodyId id = 0; id < solver->islands.count; id++) {
        islands[id] = id;
    }
    for (int32_t i = 0; i < solver->band_count; i++) {
        const Band *band = &solver->bands[i];
        for (int32_t k = 0; k < band->pairs.count; k++) {
            const BodyId a = island_of(islands, solver->traits[band->pairs.items[k].a].id);
            const BodyId b = island_of(islands, solver->traits[band->pairs.items[k].b].id);
            islands[max_int(a, b)] = min_int(a, b);
        }
    }
    return islands;
}

static void put_to_sleep(World *world, BodyId id, BodyId island)
{
    Body *body = world_body_raw(world, id);
    body->asleep = true;
    body->island = island;
    body->velocity = vec(0, 0);
    body->spin = 0;
    body->previous = body->position;
    world->awake_count--;
}

void sleep_settle(Solver *solver)
{
    World *world = solver->world;
    bool has_drowsy = false;
    for (int32_t i = 0; i < solver->band_count; i++) {
        has_drowsy |= solver->bands[i].has_drowsy;
    }
    if (!has_drowsy || world->steps % STEPS_BETWEEN_CHECKS != 0) {
        return;
    }
    BodyId *islands = find_islands(solver);
    bool *restless = clear_marks(solver);
    for (BodyId id = 0; id < world->bodies.count; id++) {
        restless[island_of(islands, id)] |= world_body(world, id)->still_time < SLEEP_DELAY;
    }
    for (BodyId id = 0; id < world->bodies.count; id++) {
        const Body *body = world_body(world, id);
        const BodyId island = island_of(islands, id);
        if (body_is_movable(body) && !body->asleep && !restless[island]) {
            put_to_sleep(world, id, island);
        }
    }
}
