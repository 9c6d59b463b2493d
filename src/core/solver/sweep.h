/* Continuous collision detection, for what the speculative contacts miss.
 *
 * A body that is hit hard may escape from its swept bounds, and reach bodies that it was never
 * paired with. One that spins or is heavily loaded may get deep into a wall. Each is swept along
 * its path and stopped at its first time of impact. The next step's contacts then resolve that
 * hit. */
#ifndef KINETTY_CORE_SOLVER_SWEEP_H
#define KINETTY_CORE_SOLVER_SWEEP_H

#include "core/solver/narrow.h"

/* How deep, as a share of its size, a body may get into something before it is stopped. */
#define SWEEP_DEPTH 0.5F

/* A fixed body. */
typedef struct Obstacle {
    Capsule capsule; /* that encloses it */
    int32_t index;
} Obstacle;

typedef ARRAY(Obstacle) Obstacles;
typedef ARRAY(int32_t) EscapedBodies;

typedef struct Sweeper {
    Narrow narrow; /* for the collision filter; its output is not used */
    const Grid *grid;
    const Obstacles *obstacles; /* the fixed bodies */
    Vec2 acceleration;
} Sweeper;

/* Lists the bodies that have ended too far outside their swept bounds. See escaped_bodies.c. */
DECLARE_WIDE(find_escaped_bodies, const States *states, Range range, EscapedBodies *escaped);

/* Returns whether it stopped the body on its way. */
bool sweep_escaped_body(const Sweeper *sweeper, int32_t index);
void sweep_fixed_contact(const Sweeper *sweeper, const FixedContact *contact);

#endif
