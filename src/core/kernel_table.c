#include "core/lanes.h"

const Kernels WIDE(kernels) = {
    .name = LANES_NAME,

    .measure_extent = WIDE(measure_extent),
    .find_cells = WIDE(find_cells),
    .measure_sizes = WIDE(measure_sizes),
    .load_slots = WIDE(load_slots),
    .store_slots = WIDE(store_slots),
    .find_pairs = WIDE(find_pairs),
    .examine_pairs = WIDE(examine_pairs),
    .recall_grips = WIDE(recall_grips),
    .keep_grips = WIDE(keep_grips),
    .kick = WIDE(kick),
    .drift = WIDE(drift),
    .warm_start = WIDE(warm_start),
    .push = WIDE(push),
    .relax = WIDE(relax),
    .burn_row = WIDE(burn_row),
};
