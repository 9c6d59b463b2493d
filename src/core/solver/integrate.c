#include "core/solver/integrate.h"

#include "core/parallel/lanes.h"

/* A Motion, a Flight and a Shift are laid out alike, so a vector holds whole records here. */
enum { BODIES_PER_VECTOR = LANES / 4 };

LANES_INLINE Floats without_mass(Floats motions)
{
    return lanes_if((LANE_NUMBERS & 3) != 3, motions);
}

void WIDE(integrate_velocities)(const States *states, Range range, float h, bool warm_start)
{
    Motion *motions = states->motions;
    Motion *unloaded = states->unloaded;
    const Flight *flights = states->flights;
    for (int32_t i = range.first; i < range.end; i += BODIES_PER_VECTOR) {
        const Floats motion = lanes_load(motions + i);
        const Floats load = warm_start ? motion - lanes_load(unloaded + i) : (Floats){0};
        const Floats free = motion + lanes_load(flights + i) * h;
        lanes_store(unloaded + i, free);
        lanes_store(motions + i, free + load);
    }
}

void WIDE(integrate_positions)(const States *states, Range range, float h)
{
    const Motion *motions = states->motions;
    Shift *shifts = states->shifts;
    for (int32_t i = range.first; i < range.end; i += BODIES_PER_VECTOR) {
        lanes_store(shifts + i, lanes_load(shifts + i) + without_mass(lanes_load(motions + i)) * h);
    }
}

/* Over n substeps, the mean velocity is the one that substep (n + 1) / 2 has. */
void WIDE(integrate_flight)(const States *states, Range range, float h, int32_t substeps)
{
    Motion *motions = states->motions;
    Shift *shifts = states->shifts;
    const Flight *flights = states->flights;
    const float n = (float)substeps;
    for (int32_t i = range.first; i < range.end; i += BODIES_PER_VECTOR) {
        const Floats motion = lanes_load(motions + i);
        const Floats gain = lanes_load(flights + i) * h;
        lanes_store(shifts + i,
                    lanes_load(shifts + i) + (without_mass(motion) + (n + 1) / 2 * gain) * (n * h));
        lanes_store(motions + i, motion + n * gain);
    }
}
