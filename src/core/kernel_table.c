#include "core/lanes.h"

const Kernels WIDE(kernels) = {
    .name = LANES_NAME,
    .find_pairs = WIDE(find_pairs),
    .kick = WIDE(kick),
    .drift = WIDE(drift),
    .coast = WIDE(coast),
    .warm_start = WIDE(warm_start),
    .push = WIDE(push),
    .relax = WIDE(relax),
    .burn_row = WIDE(burn_row),
};
