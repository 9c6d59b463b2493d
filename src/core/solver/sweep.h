/* The safety net: nothing passes through anything, and nothing leaves the bounds.
 *
 * A body that was hit hard may have left its swept bounds, and met things that it was never paired
 * with. One that spins, or bears a great load, may get deep into a wall. Each is followed along its
 * path, and stopped where it first gets deep into something. The next step answers that touch. */
#ifndef KINETTY_CORE_SOLVER_SWEEP_H
#define KINETTY_CORE_SOLVER_SWEEP_H

#include "core/solver/narrow.h"

/* How deep, as a share of its size, a body may get into something before it is stopped. */
#define SWEEP_DEPTH 0.5F

typedef struct Obstacle {
    Capsule capsule; /* round it */
    int32_t index;
} Obstacle;

typedef ARRAY(Obstacle) Obstacles;
typedef ARRAY(int32_t) Runaways;

typedef struct Sweeper {
    Narrow narrow; /* tells which pairs collide; its findings are not used */
    const Grid *grid;
    const Obstacles *obstacles; /* the fixed bodies */
    Vec2 acceleration;
} Sweeper;

/* In runaways.c: lists those that have ended too far outside their swept bounds. */
DECLARE_WIDE(find_runaways, const States *states, Range range, Runaways *runaways);

void sweep_runaway(const Sweeper *sweeper, int32_t index);
void sweep_barrier(const Sweeper *sweeper, const Barrier *barrier);

#endif
