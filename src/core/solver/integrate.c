#include "core/solver/integrate.h"

#include "core/parallel/lanes.h"

/* A Motion, an Acceleration and a Delta are laid out alike, so these loops need no transposing: a
 * vector holds whole records. */
enum { BODIES_PER_VECTOR = LANES / 4 };

LANES_INLINE Floats without_mass(Floats motions)
{
    return lanes_if((LANE_NUMBERS & 3) != 3, motions); /* it is the last of four fields */
}

void WIDE(integrate_velocities)(const States *states, Range range, float h, bool warm_start)
{
    Motion *motions = states->motions;
    Motion *free_motions = states->free_motions;
    const Acceleration *accelerations = states->accelerations;
    for (int32_t i = range.first; i < range.end; i += BODIES_PER_VECTOR) {
        const Floats motion = lanes_load(motions + i);
        const Floats from_impulses =
            warm_start ? motion - lanes_load(free_motions + i) : (Floats){0};
        const Floats free = motion + lanes_load(accelerations + i) * h;
        lanes_store(free_motions + i, free);
        lanes_store(motions + i, free + from_impulses);
    }
}

void WIDE(integrate_positions)(const States *states, Range range, float h)
{
    const Motion *motions = states->motions;
    Delta *deltas = states->deltas;
    for (int32_t i = range.first; i < range.end; i += BODIES_PER_VECTOR) {
        lanes_store(deltas + i, lanes_load(deltas + i) + without_mass(lanes_load(motions + i)) * h);
    }
}

/* Over n substeps, the mean velocity is the one that substep (n + 1) / 2 has. */
void WIDE(integrate_flight)(const States *states, Range range, float h, int32_t substeps)
{
    Motion *motions = states->motions;
    Delta *deltas = states->deltas;
    const Acceleration *accelerations = states->accelerations;
    const float n = (float)substeps;
    for (int32_t i = range.first; i < range.end; i += BODIES_PER_VECTOR) {
        const Floats motion = lanes_load(motions + i);
        const Floats gain = lanes_load(accelerations + i) * h;
        lanes_store(deltas + i,
                    lanes_load(deltas + i) + (without_mass(motion) + (n + 1) / 2 * gain) * (n * h));
        lanes_store(motions + i, motion + n * gain);
    }
}
