/* Semi-implicit Euler, once in each substep of length h:
 *
 *     kick:   velocity += acceleration * h
 *     drift:  position += velocity * h */
#include "core/lanes.h"
#include "core/solver/stages.h"

/* A vector holds whole records here: the first two floats of each are a Motion's linear velocity
 * or a Flight's kick, and the last two a Flight's shift. */
enum { SLOTS_PER_VECTOR = LANES / 4 };

LANES_INLINE Floats first_halves(Floats records)
{
    return lanes_choose((LANE_NUMBERS & 2) == 0, records, (Floats){0});
}

/* Also repeats the contact impulses of the last substep, as the first guess for this one. Their
 * sum on a body is the change that they made, so no contact needs to be visited. */
void WIDE(kick)(Solver *solver, Band *band)
{
    Motion *velocities = solver->velocity;
    Motion *unloaded = solver->unloaded;
    const bool first = solver->substep == 0;
    const Flight *flights = solver->flights;
    for (Slot slot = band->first_slot, end = band->end_slot; slot < end; slot += SLOTS_PER_VECTOR) {
        const Floats velocity = lanes_load(velocities + slot);
        const Floats load = first ? (Floats){0} : velocity - lanes_load(unloaded + slot);
        const Floats kicked = velocity + first_halves(lanes_load(flights + slot));
        lanes_store(unloaded + slot, kicked);
        lanes_store(velocities + slot, kicked + load);
    }
}

void WIDE(drift)(Solver *solver, Band *band)
{
    const Motion *velocities = solver->velocity;
    Flight *flights = solver->flights;
    const float h = solver->h;
    for (Slot slot = band->first_slot, end = band->end_slot; slot < end; slot += SLOTS_PER_VECTOR) {
        const Floats path = lanes_swap_halves(first_halves(lanes_load(velocities + slot))) * h;
        lanes_store(flights + slot, lanes_load(flights + slot) + path);
    }
}
