/* The benchmark worlds, and the measures of how well an engine ran them. */
#ifndef KINETTY_TESTS_BENCH_WORKLOADS_H
#define KINETTY_TESTS_BENCH_WORKLOADS_H

#include "core/world.h"

enum { WORKLOAD_STEPS = 600 };

typedef enum Workload { WORKLOAD_PILE, WORKLOAD_GAS, WORKLOAD_MIXED, WORKLOAD_COUNT } Workload;

typedef struct Quality {
    double mean_overlap, worst_overlap; /* of the smaller diameter, over the pairs that overlap */
    double mean_speed;                  /* m/s */
    double kinetic_energy;              /* J */
    int32_t outside;
} Quality;

const char *workload_name(Workload workload);
void workload_build(World *world, Workload workload, int32_t count);
Quality workload_quality(const World *world);

#endif
