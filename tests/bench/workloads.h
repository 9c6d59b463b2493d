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
    WORKLOAD_DRUM,
    WORKLOAD_BOILER,
    WORKLOAD_CITY,
    WORKLOAD_COUNT
} Workload;

typedef struct WorkloadDef {
    const char *name;
    void (*build)(World *world, int32_t count);
    int32_t count;   /* its usual size */
    bool suits_peer; /* Chipmunk has no liquid or gas, and its net flies apart */
} WorkloadDef;

extern const WorkloadDef workloads[WORKLOAD_COUNT];
/* A pyramid or a net gets the smallest size that has at least `count` bodies. A dam has `count`
 * drops, and an inferno has `count` boxes and three times as many drops. A boiler has `count`
 * molecules, or as many as a world holds. A city has about `count` boxes, and four times as many
 * drops. */
void workload_build(World *world, Workload workload, int32_t count);
/* The number of boxes that have got out of a drum. */
int32_t count_outside_drum(const World *world);

#endif
