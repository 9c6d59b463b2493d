/* What the contacts bore in this step, as collisions for the layers above. */
#include "core/solver/stages.h"

static Vec2 contact_point(const Solver *solver, Slot slot, BodyId other, Vec2 normal)
{
    const Disc *disc = &solver->discs[slot];
    if (disc->radius > 0) {
        return vec_along(vec_add(disc->position, solver->flights[slot].shift), normal,
                         disc->radius);
    }
    const Body *a = world_body(solver->world, solver->traits[slot].id);
    const Body *b = other >= 0 ? world_body(solver->world, other) : &solver->bounds[-1 - other];
    return shapes_touch_point(a, a->position, b, normal);
}

/* `number` counts the lanes of all of the band's batches. */
static Collision describe(const Solver *solver, const Band *band, int32_t number)
{
    const Batch *batch = &band->batches.items[number / BATCH_SIZE];
    const BatchNotes *notes = &band->notes.items[number / BATCH_SIZE];
    const int32_t lane = number % BATCH_SIZE;
    const Slot slot = batch->a[lane] / RECORD_SIZE;
    const Vec2 normal = {batch->normal_x[lane], batch->normal_y[lane]};
    return (Collision){solver->traits[slot].id,
                       notes->other[lane],
                       contact_point(solver, slot, notes->other[lane], normal),
                       normal,
                       batch->total_impulse[lane],
                       notes->closing[lane]};
}

void loads_report_new(Solver *solver, Band *band)
{
    for (int32_t i = 0; i < band->new_loads.count; i++) {
        *ARRAY_ADD(band->collisions) = describe(solver, band, band->new_loads.items[i]);
    }
    band->new_loads.count = 0;
}

void solver_list_contacts(const World *world, CollisionList *list)
{
    Solver *solver = world->solver;
    list->count = 0;
    for (int32_t i = 0; i <= solver->band_count && solver->has_contacts; i++) {
        const Band *band = &solver->bands[i];
        for (int32_t number = 0; number < band->batches.count * BATCH_SIZE; number++) {
            const Batch *batch = &band->batches.items[number / BATCH_SIZE];
            const int32_t lane = number % BATCH_SIZE;
            if (batch->total_impulse[lane] > 0 &&
                world_has(world, solver->traits[batch->a[lane] / RECORD_SIZE].id) &&
                world_has(world, band->notes.items[number / BATCH_SIZE].other[lane])) {
                *ARRAY_ADD(*list) = describe(solver, band, number);
            }
        }
    }
}
