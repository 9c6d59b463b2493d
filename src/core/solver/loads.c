/* What the contacts bore in this step, as collisions for the layers above. */
#include "core/solver/stages.h"

static Vec2 contact_point(const Solver *solver, Slot slot, BodyId other, Vec2 normal)
{
    const Disc *disc = &solver->discs[slot];
    if (disc->radius > 0) {
        return vec_along(vec_add(disc->position, solver->flights[slot].shift), normal,
                         disc->radius);
    }
    const Body *a = solver_body(solver, slot);
    const Body *b = other >= 0 ? world_body(solver->world, other) : &solver->bounds[-1 - other];
    return shapes_touch_point(a, a->position, b, normal);
}

Collision loads_describe(const Solver *solver, const Batch *batch, const BatchNotes *notes,
                         int32_t lane)
{
    const Vec2 normal = {batch->normal_x[lane], batch->normal_y[lane]};
    return (Collision){solver->traits[batch->a[lane]].id,
                       notes->other[lane],
                       contact_point(solver, batch->a[lane], notes->other[lane], normal),
                       normal,
                       batch->total_impulse[lane],
                       notes->closing[lane]};
}

void solver_list_contacts(const World *world, CollisionList *list)
{
    Solver *solver = world->solver;
    list->count = 0;
    for (int32_t i = 0; i <= solver->band_count && solver->has_contacts; i++) {
        const Band *band = &solver->bands[i];
        for (int32_t number = 0; number < band->batches.count * BATCH_SIZE; number++) {
            const Batch *batch = &band->batches.items[number / BATCH_SIZE];
            const BatchNotes *notes = &band->notes.items[number / BATCH_SIZE];
            const int32_t lane = number % BATCH_SIZE;
            if (batch->total_impulse[lane] > 0 &&
                world_has(world, solver->traits[batch->a[lane]].id) &&
                world_has(world, notes->other[lane])) {
                *ARRAY_ADD(*list) = loads_describe(solver, batch, notes, lane);
            }
        }
    }
}
