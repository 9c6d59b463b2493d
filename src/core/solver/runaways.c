#include "core/parallel/lanes.h"
#include "core/solver/sweep.h"

void WIDE(find_runaways)(const States *states, Range range, Runaways *runaways)
{
    runaways->count = 0;
    for (int32_t index = range.first; index < range.end; index += LANES) {
        const Fields start = lanes_load_records(states->starts + index);
        const Fields shift = lanes_load_records(states->shifts + index);
        Floats reach = (1 - SWEEP_DEPTH) * start.z;
        FOR_EACH_BIT (
            lane, lanes_bits(((Ints)start.w >= ROLE_AWAKE) & ((Ints)start.w != ROLE_PLAIN_BALL))) {
            reach[lane] =
                states->forms[index + lane].radius - SWEEP_DEPTH * states->forms[index + lane].size;
        }
        const Floats off_x = (start.x - lanes_load(states->bounds.x + index)) + shift.x;
        const Floats off_y = (start.y - lanes_load(states->bounds.y + index)) + shift.y;
        const Floats leeway = lanes_load(states->bounds.radius + index) - reach;
        FOR_EACH_BIT (lane, lanes_bits(((Ints)start.w >= ROLE_AWAKE) &
                                       (off_x * off_x + off_y * off_y > leeway * leeway))) {
            *ARRAY_ADD(*runaways) = index + (int32_t)lane;
        }
    }
}
