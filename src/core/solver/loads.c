/* What the contacts bore in this step: kept as the next step's first guess, and reported. */
#include "core/solver/fetch.h"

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

static Collision describe(const Solver *solver, const Batch *batch, int32_t lane, ContactNote note)
{
    const Vec2 normal = {batch->normal_x[lane], batch->normal_y[lane]};
    return (Collision){note.a,
                       note.b,
                       contact_point(solver, batch->a[lane], note.b, normal),
                       normal,
                       batch->total_impulse[lane],
                       note.closing};
}

static uint32_t loaded_lanes(const Batch *batch)
{
    uint32_t lanes = 0;
    for (int32_t lane = 0; lane < BATCH_SIZE; lane++) {
        lanes |= (uint32_t)(batch->total_impulse[lane] > 0) << lane;
    }
    return lanes;
}

static void keep_grip(Grips *grips, uint32_t tick, BodyId other, const Batch *batch, int32_t lane)
{
    const int32_t grip = min_int(grips->count & -(grips->tick == tick), GRIPS_PER_BODY - 1);
    grips->other[grip] = other;
    grips->normal_impulse[grip] = batch->normal_impulse[lane];
    grips->tangent_impulse[grip] = batch->tangent_impulse[lane];
    grips->count = grip + 1;
    grips->tick = tick;
}

void solver_forget(Solver *solver, Place place)
{
    if (place < solver->grips.count) {
        solver->grips.items[place].count = 0;
    }
}

ALWAYS_INLINE void fetch_for_recording(const Solver *solver, const Band *band, int32_t number)
{
    const int32_t last = band->batches.count - 1;
    const int32_t later = min_int(number + BATCHES_AHEAD, last);
    FETCH_ITEM(band->batches, later);
    FETCH_SLOTS(band->notes.items, later * BATCH_SIZE);
    const Batch *soon = &band->batches.items[min_int(number + BATCHES_AHEAD / 2, last)];
    for (int32_t lane = 0; lane < BATCH_SIZE; lane++) {
        FETCH_ITEM(solver->grips, soon->a[lane]);
    }
}

void loads_record(Solver *solver, Band *band)
{
    for (int32_t i = 0; i < band->batches.count; i++) {
        fetch_for_recording(solver, band, i);
        const Batch *batch = &band->batches.items[i];
        for (uint32_t lanes = loaded_lanes(batch); lanes != 0; lanes &= lanes - 1) {
            const int32_t lane = __builtin_ctz(lanes);
            const ContactNote note = band->notes.items[i * BATCH_SIZE + lane];
            keep_grip(&solver->grips.items[batch->a[lane]], solver->tick, note.b, batch, lane);
            if (note.closing > 0) {
                *ARRAY_ADD(band->collisions) = describe(solver, batch, lane, note);
            }
            band->contact_count++;
        }
    }
}

void solver_list_contacts(const World *world, CollisionList *list)
{
    Solver *solver = world->solver;
    list->count = 0;
    for (int32_t i = 0; i <= solver->band_count && solver->has_contacts; i++) {
        const Band *band = &solver->bands[i];
        for (int32_t number = 0; number < band->notes.count; number++) {
            const Batch *batch = &band->batches.items[number / BATCH_SIZE];
            const ContactNote note = band->notes.items[number];
            if (batch->total_impulse[number % BATCH_SIZE] > 0 && world_has(world, note.a) &&
                world_has(world, note.b)) {
                *ARRAY_ADD(*list) = describe(solver, batch, number % BATCH_SIZE, note);
            }
        }
    }
}
