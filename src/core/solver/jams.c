#include "core/solver/jams.h"

#include "core/union_find.h"

#define LEAST_OVERLAP 1e-3F /* in the smaller body's sizes */
#define LEAST_FORCE 3.0F    /* in weights of all that can move, so that no resting load is a jam */

static bool may_be_jammed(const Gauge *gauge)
{
    return gauge->is_new || gauge->excused > 0;
}

static float movable_mass(const Bodies *bodies)
{
    float mass = 0;
    for (const Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        mass += body_is_movable(body) ? body->mass : 0;
    }
    return mass;
}

/* The body that stands for all those which are joined to this one. */
static int32_t root_of_mechanism(Solver *solver, int32_t index)
{
    return solver->joint_batches.packed.count > 0 ? root_of(solver->mechanisms.parents.items, index)
                                                  : index;
}

static void mark_jams(Solver *solver, const Contacts *contacts, float least_impulse, bool *marks)
{
    for (int32_t number = 0; number < contacts->count * BATCH_SIZE; number++) {
        const ContactBatch *batch = &contacts->items[number / BATCH_SIZE];
        const AngularBatch *angular = contacts_angular(contacts, number / BATCH_SIZE);
        const int32_t lane = number % BATCH_SIZE;
        const float gap = min_float(batch->first.base_gap[lane],
                                    angular != NULL ? angular->second.base_gap[lane] : FAR_APART);
        if (batch->total_impulse[lane] > least_impulse &&
            gap < -LEAST_OVERLAP * states_geometry(&solver->states, batch->a[lane]).size) {
            marks[root_of_mechanism(solver, batch->a[lane])] = true;
            if (batch->b[lane] != contacts->ground) {
                marks[root_of_mechanism(solver, batch->b[lane])] = true;
            }
        }
    }
}

void excuse_jammed_beams(Solver *solver)
{
    Bending *bending = &solver->bending;
    const Bodies *bodies = solver->step.bodies;
    bool has_cause = false;
    for (int32_t i = 0; i < bending->count; i++) {
        has_cause |= may_be_jammed(&bending->items[i]);
    }
    if (!has_cause) {
        return;
    }
    const float gravity = scale_gravity(solver->conditions.acceleration);
    const float least_impulse =
        LEAST_FORCE * movable_mass(bodies) * gravity * solver->conditions.dt;
    bool *marks = memory_zeroed((size_t)solver->states.count, sizeof *marks);
    for (int32_t band = 0; band <= solver->bands.count; band++) {
        mark_jams(solver, &solver->work[band].output.contacts, least_impulse, marks);
    }
    for (Gauge *gauge = bending->items; gauge < bending->items + bending->count; gauge++) {
        /* The force comes and goes, so the excuse outlasts it by a natural time. */
        if (may_be_jammed(gauge) && bodies_has(bodies, gauge->body) &&
            marks[root_of_mechanism(solver, bodies_index(bodies, gauge->body))]) {
            gauge->excused = scale_at(gauge->beam.thickness / 2, gravity).time;
        }
        gauge->is_new = false;
    }
    free(marks);
}
