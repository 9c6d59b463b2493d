/* The hot loops, as a table. Their files are compiled once for each vector width (see lanes.h). */
#ifndef KINETTY_CORE_KERNELS_H
#define KINETTY_CORE_KERNELS_H

#include <stdint.h>

struct Band;
struct FireRow;
struct Level;
struct Solver;

typedef void BandKernel(struct Solver *solver, struct Band *band);
typedef void BatchKernel(struct Solver *solver, struct Band *band, int32_t first, int32_t end);
typedef void SizeKernel(const struct Solver *solver, struct Level *level);
typedef void RowKernel(const struct FireRow *row);

typedef struct Kernels {
    const char *name;
    BandKernel *measure_extent, *find_cells;
    SizeKernel *measure_sizes;
    BandKernel *load_slots, *store_slots;
    BandKernel *find_pairs, *examine_pairs;
    BatchKernel *recall_grips;
    BandKernel *keep_grips;
    BandKernel *kick, *drift;
    BandKernel *warm_start, *push, *relax;
    RowKernel *burn_row;
} Kernels;

extern const Kernels kernels_portable;
extern const Kernels kernels_avx2;

/* The widest table that this processor runs. Every table gives the same results, bit for bit. */
const Kernels *kernels_fastest(void);

#endif
