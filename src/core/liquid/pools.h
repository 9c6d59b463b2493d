/* A pool is a set of drops that are joined through their neighbours, or through a movable body.
 * Each falls asleep and wakes by itself. */
#ifndef KINETTY_CORE_LIQUID_POOLS_H
#define KINETTY_CORE_LIQUID_POOLS_H

#include "core/liquid/boundary.h"
#include "core/liquid/pace.h"

/* Sums and extremes over the drops of an awake pool. */
typedef struct PoolSummary {
    int32_t count, new_count;
    Bounds extent; /* x is across gravity, and y along it */
    float mass, density, compression;
    float squared_speeds, top_squared_speed;
    float squared_sideways_speeds;
    float top_solid_speed;
    float calm_time;      /* s: the least of any drop or solid */
    int32_t island;       /* if it falls asleep */
    float solid_energy;   /* J: the kinetic energy of its bodies */
    float mass_per_width; /* kg/m: the highest among its bodies */
} PoolSummary;

/* Working memory. */
typedef struct Pools {
    ARRAY(PoolSummary);
    ARRAY(int32_t) labels;      /* by drop: its pool */
    ARRAY(int32_t) solid_drops; /* by solid: an awake drop that it meets, or -1 */
} Pools;

/* Finds the awake pools, from the drops' neighbours and contacts. */
void pools_survey(Pools *pools, const Sph *sph, const Boundary *boundary, Workers *workers);
/* Updates the burden, and returns the stiffness that the deepest or most burdened pool needs. */
float pools_stiffness_needed(const Pools *pools, Pace *pace, float spacing);
/* The lattice that a pool is filled with is not quite the tightest packing, and it would rearrange
 * with a commotion. So a pool that is filled at rest is thick at first. This ends that, by degrees
 * if the pool stands, and at once if it begins to flow. */
void pools_let_settle(const Pools *pools, Drops *drops, const Pace *pace);
/* Puts to sleep those that have been calm for long enough. */
void pools_put_to_sleep(Pools *pools, Drops *drops, Solids *solids, const Pace *pace);
void pools_free(Pools *pools);

#endif
