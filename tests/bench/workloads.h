/* The benchmark worlds. */
#ifndef KINETTY_TESTS_BENCH_WORKLOADS_H
#define KINETTY_TESTS_BENCH_WORKLOADS_H

#include "core/world.h"

enum { WORKLOAD_STEPS = 600 };

typedef enum Workload {
    WORKLOAD_PILE,
    WORKLOAD_GAS,
    WORKLOAD_MIXED,
    WORKLOAD_PYRAMID,
    WORKLOAD_RUBBLE,
    WORKLOAD_NET,
    WORKLOAD_DAM,
    WORKLOAD_INFERNO,
    WORKLOAD_COUNT
} Workload;

const char *workload_name(Workload workload);
/* A pyramid or a net gets the least size that has `count` bodies or more. A dam has so many
 * drops, and an inferno three drops for each of so many boxes. */
void workload_build(World *world, Workload workload, int32_t count);

#endif
