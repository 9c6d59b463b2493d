/* What the contacts bore in this step: kept as the next step's first guess, and reported. */
#include "core/solver/stages.h"

enum { LOOK_AHEAD = 6 }; /* batches */

static Collision describe(const Solver *solver, const Batch *batch, int32_t lane, ContactNote note)
{
    const Body *a = world_body(solver->world, note.a);
    const Body *b = note.b >= 0 ? world_body(solver->world, note.b) : &solver->bounds[-1 - note.b];
    const Vec2 normal = {batch->normal_x[lane], batch->normal_y[lane]};
    return (Collision){note.a,
                       note.b,
                       shapes_touch_point(a, a->position, b, normal),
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

void solver_forget(Solver *solver, BodyId id)
{
    if (id < solver->id_capacity) {
        solver->grips[id].count = 0;
    }
}

void loads_record(Solver *solver, Band *band)
{
    for (int32_t i = 0; i < band->batches.count; i++) {
        const Batch *batch = &band->batches.items[i];
        if (i + LOOK_AHEAD < band->batches.count) {
            for (int32_t lane = 0; lane < BATCH_SIZE; lane++) {
                __builtin_prefetch(
                    &solver->grips[max_int(solver->ids[batch[LOOK_AHEAD].a[lane]], 0)].count);
            }
        }
        for (uint32_t lanes = loaded_lanes(batch); lanes != 0; lanes &= lanes - 1) {
            const int32_t lane = __builtin_ctz(lanes);
            const ContactNote note = band->notes.items[i * BATCH_SIZE + lane];
            keep_grip(&solver->grips[note.a], solver->tick, note.b, batch, lane);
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
