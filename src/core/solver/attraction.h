/* Newtonian attraction, for bodies, drops and the energy sum alike. Outside an attractor the
 * acceleration is pull / r^2. Inside, it falls linearly to zero at the centre, as in a uniform
 * sphere, so it is finite everywhere. */
#ifndef KINETTY_CORE_SOLVER_ATTRACTION_H
#define KINETTY_CORE_SOLVER_ATTRACTION_H

#include "core/bodies.h"
#include "core/solver/states.h"

typedef struct Attractor {
    int32_t index; /* of its body */
    Vec2 centre;
    float size; /* m: the radius of that sphere */
    float pull; /* m^3/s^2: the gravitational parameter GM */
} Attractor;

typedef struct Attraction {
    ARRAY(Attractor);
    ARRAY(Vec2) other_accelerations; /* by index: each body's acceleration from all other causes */
} Attraction;

Attractor attractor_of(const Bodies *bodies, int32_t index);
/* The potential at a point, in J/kg. */
float attractor_potential(const Attractor *attractor, Vec2 point);

static inline Vec2 attractor_acceleration(const Attractor *attractor, Vec2 point)
{
    const Vec2 towards = vec_sub(attractor->centre, point);
    const float distance = max_float(vec_length(towards), attractor->size);
    return vec_scale(towards, attractor->pull / distance / square(distance));
}

/* Sets each body's acceleration for its current position. Call it before each substep. */
void attraction_act(Attraction *attraction, const States *states, int32_t substep);
void attraction_free(Attraction *attraction);

#endif
