/* The measures of how well an engine ran a benchmark world. */
#ifndef KINETTY_BENCH_QUALITY_H
#define KINETTY_BENCH_QUALITY_H

#include "core/world.h"

typedef struct Quality {
    double mean_overlap, worst_overlap; /* of twice the smaller size, where there is any */
    double mean_speed;                  /* m/s */
    double kinetic_energy;              /* J */
    double top;                         /* m: the height of the highest centre */
    double worst_gap;                   /* m: at any joint */
    int32_t outside;
    double depth;      /* of the liquid, as a share of what its volume gives */
    double water_mass; /* with the steam */
    int32_t molecules;
} Quality;

Quality quality_of(const World *world);

#endif
