/* Copies a world: all that it carries from step to step, and none of its working memory. */
#include "core/solver/solver.h"
#include "core/world.h"

enum { BYTES_OF_ANY_WORLD = 16384, REMEMBERED_BY_SOLVER = 112 /* bytes a body */ };

static void copy_liquid(Liquid *liquid, const Liquid *from)
{
    ARRAY_COPY(liquid->drops, from->drops);
    liquid->drops.spacing = from->drops.spacing;
    liquid->drops.next_serial = from->drops.next_serial;
    liquid->drops.changed = from->drops.changed;
    ARRAY_COPY(liquid->shore.solids, from->shore.solids);
    liquid->settling_time = from->settling_time;
    liquid->calm_time = from->calm_time;
    liquid->asleep = from->asleep;
    liquid->random = from->random;
}

void world_copy(World *world, const World *from)
{
    world_free(world);
    *world = (World){.def = from->def,
                     .random = from->random,
                     .steps = from->steps,
                     .effort = from->effort,
                     .def_at_last_step = from->def_at_last_step,
                     .haze = {.columns = from->haze.columns, .cell = from->haze.cell},
                     .matter = {.is_active = from->matter.is_active},
                     .solver = solver_clone(from->solver)};
    bodies_copy(&world->bodies, &from->bodies);
    copy_liquid(&world->liquid, &from->liquid);
    fire_copy(&world->fire, &from->fire);
    ARRAY_COPY(world->joints, from->joints);
    ARRAY_COPY(world->emitters, from->emitters);
    ARRAY_COPY(world->burners, from->burners);
    ARRAY_COPY(world->drains, from->drains);
    ARRAY_COPY(world->notes, from->notes);
    ARRAY_COPY(world->particles, from->particles);
    ARRAY_COPY(world->collisions, from->collisions);
    ARRAY_COPY(world->names, from->names);
    ARRAY_COPY(world->haze.cells, from->haze.cells);
    ARRAY_COPY(world->matter.materials, from->matter.materials);
    memcpy(world->matter.airborne, from->matter.airborne, sizeof world->matter.airborne);
}

#define BYTES_IN(array) ((size_t)(array).count * sizeof *(array).items)

size_t world_bytes(const World *world)
{
    const Fire *fire = &world->fire;
    const size_t cells = 2 * (size_t)fire->stride * (size_t)(fire->rows + AIR_ROWS) +
                         5 * (size_t)fire->air.columns * AIR_ROWS;
    return BYTES_OF_ANY_WORLD + BYTES_IN(world->bodies) +
           (size_t)world->bodies.count * REMEMBERED_BY_SOLVER +
           BYTES_IN(world->bodies.outlines.parts) + BYTES_IN(world->joints) +
           BYTES_IN(world->liquid.drops) + BYTES_IN(world->particles) +
           BYTES_IN(world->haze.cells) + BYTES_IN(world->names) + cells * sizeof(float);
}
