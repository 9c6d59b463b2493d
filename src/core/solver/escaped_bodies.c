#include "core/solver/body_lanes.h"
#include "core/solver/sweep.h"

void WIDE(find_escaped_bodies)(const States *states, Range range, EscapedBodies *escaped)
{
    escaped->count = 0;
    for (int32_t index = range.first; index < range.end; index += LANES) {
        const StartLanes start = {lanes_load_records(states->starts + index)};
        const DeltaLanes delta = {lanes_load_records(states->deltas + index)};
        const Ints awake = IS_AWAKE((Ints)start.role);
        Floats reach = (1 - SWEEP_DEPTH) * start.radius;
        FOR_EACH_BIT (lane, lanes_bits(awake & ((Ints)start.role != ROLE_PLAIN_BALL))) {
            reach[lane] = states->geometries[index + lane].radius -
                          SWEEP_DEPTH * states->geometries[index + lane].size;
        }
        const Floats off_x = (start.x - lanes_load(states->bounds.x + index)) + delta.x;
        const Floats off_y = (start.y - lanes_load(states->bounds.y + index)) + delta.y;
        const Floats leeway = lanes_load(states->bounds.radius + index) - reach;
        FOR_EACH_BIT (lane, lanes_bits(awake & (off_x * off_x + off_y * off_y > leeway * leeway))) {
            *ARRAY_ADD(*escaped) = index + (int32_t)lane;
        }
    }
}
