/* Bodies that attract: all else accelerates towards them by pull / r^2. */
#ifndef KINETTY_CORE_SOLVER_ATTRACTION_H
#define KINETTY_CORE_SOLVER_ATTRACTION_H

#include "core/solver/states.h"

typedef struct Attractor {
    int32_t index;
    float pull;
} Attractor;

typedef struct Attraction {
    ARRAY(Attractor);
    ARRAY(Vec2) otherwise; /* by index: each body's acceleration without them */
} Attraction;

/* Sets each body's acceleration for where it is now. Call it before each substep. */
void attraction_act(Attraction *attraction, const States *states, int32_t substep, float dt);
void attraction_free(Attraction *attraction);

/* J/kg, at this distance from an attractor of this size. */
float attraction_potential(float pull, float size, float distance);

#endif
