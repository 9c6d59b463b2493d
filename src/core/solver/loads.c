/* What the contacts bore in this step: kept as the next step's first guess, and reported. */
#include "core/solver/stages.h"

/* A contact that begins more gently than this many sizes a second is no collision. */
#define GENTLE_SPEED 0.05F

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

void loads_record(Solver *solver, Band *band)
{
    for (int32_t i = 0; i < band->batches.count; i++) {
        const Batch *batch = &band->batches.items[i];
        for (uint32_t lanes = loaded_lanes(batch); lanes != 0; lanes &= lanes - 1) {
            const int32_t lane = __builtin_ctz(lanes);
            const ContactNote note = band->notes.items[i * BATCH_SIZE + lane];
            Body *body = &solver->world->bodies.items[note.a];
            if (body->grip_count < GRIPS_PER_BODY) {
                Grips *grips = &solver->grips.items[note.a];
                const int32_t grip = body->grip_count++;
                grips->other[grip] = note.b;
                grips->normal_impulse[grip] = batch->normal_impulse[lane];
                grips->tangent_impulse[grip] = batch->tangent_impulse[lane];
            }
            if (note.closing > GENTLE_SPEED * body_inner_radius(body)) {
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
