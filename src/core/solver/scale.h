/* The natural units in which the solver states its thresholds.
 *
 * A world that is k times as large does the same thing, with its speeds and times √k times as
 * large (Froude's law of similarity). So no threshold is in metres or seconds. Lengths are in a
 * body's size, which is half its thickness, and speeds and times are in
 *
 *     natural speed = √(g · size),    natural time = √(size / g)
 *
 * For the usual ball, of radius 0.5 m, those are 2.2 m/s and 0.23 s. */
#ifndef KINETTY_CORE_SOLVER_SCALE_H
#define KINETTY_CORE_SOLVER_SCALE_H

#include "core/world_def.h"

#define USUAL_SIZE 0.5F /* m */
/* In natural times: the usual ball's step at the usual rate. The solver is tuned for this. */
#define USUAL_STEP 0.074F

typedef struct Scale {
    float size;  /* m */
    float speed; /* m/s */
    float time;  /* s */
} Scale;

/* The g of the natural units. Weaker gravity counts as the Earth's, so that a world with none has
 * units too. */
static inline float scale_gravity(Vec2 acceleration)
{
    return max_float(vec_length(acceleration), EARTH_GRAVITY);
}

static inline Scale scale_at(float size, float gravity)
{
    const float speed = sqrtf(gravity * size);
    return (Scale){.size = size, .speed = speed, .time = size / speed};
}

#endif
