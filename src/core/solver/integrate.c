/* Semi-implicit Euler, once in each substep of length h:
 *
 *     kick:   velocity += acceleration * h
 *     drift:  position += velocity * h */
#include "core/lanes.h"
#include "core/solver/stages.h"

enum { SLOTS_PER_VECTOR = LANES / 4 };

/* Also repeats the contact impulses of the last substep, as the first guess for this one. Their
 * sum on a body is the change that they made, so no contact needs to be visited. */
void WIDE(kick)(Solver *solver, Band *band)
{
    Motion *velocities = solver->velocity;
    Motion *unloaded = solver->unloaded;
    const bool first = solver->substep == 0;
    const Motion *kicks = solver->kick;
    for (Slot slot = band->first_slot, end = band->end_slot; slot < end; slot += SLOTS_PER_VECTOR) {
        const Floats velocity = lanes_load(velocities + slot);
        const Floats load = first ? (Floats){0} : velocity - lanes_load(unloaded + slot);
        const Floats kicked = velocity + lanes_load(kicks + slot);
        lanes_store(unloaded + slot, kicked);
        lanes_store(velocities + slot, kicked + load);
    }
}

void WIDE(drift)(Solver *solver, Band *band)
{
    const Motion *velocities = solver->velocity;
    Motion *shifts = solver->shift;
    const float h = solver->h;
    for (Slot slot = band->first_slot, end = band->end_slot; slot < end; slot += SLOTS_PER_VECTOR) {
        lanes_store(shifts + slot, lanes_load(shifts + slot) + lanes_load(velocities + slot) * h);
    }
}

/* Kick and drift through a whole span in one pass, for a step with no contact to solve between
 * them. */
void WIDE(coast)(Solver *solver, Band *band)
{
    Motion *velocities = solver->velocity;
    Motion *shifts = solver->shift;
    const Motion *kicks = solver->kick;
    const float h = solver->h;
    const int32_t span = solver->span;
    for (Slot slot = band->first_slot, end = band->end_slot; slot < end; slot += SLOTS_PER_VECTOR) {
        Floats velocity = lanes_load(velocities + slot);
        Floats shift = lanes_load(shifts + slot);
        for (int32_t substep = 0; substep < span; substep++) {
            velocity += lanes_load(kicks + slot);
            shift += velocity * h;
        }
        lanes_store(velocities + slot, velocity);
        lanes_store(shifts + slot, shift);
    }
}
