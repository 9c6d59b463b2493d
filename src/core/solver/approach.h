/* Classifies how a pair approaches, for a vector of pairs. The narrow phase gives each pair to one
 * or both of these:
 *
 *     impacts.c         if it can bounce;
 *     contact_solver.c  if it cannot bounce, or is resting. */
#ifndef KINETTY_CORE_SOLVER_APPROACH_H
#define KINETTY_CORE_SOLVER_APPROACH_H

#include "core/parallel/lanes.h"
#include "core/solver/scale.h"

/* These two are multiples of fall_speed. A pair that closes slower than the first is resting. The
 * second is the restitution threshold: a bounce from it would rise by 0.6% of the body's size. */
#define RESTING_SPEED 3.0F
#define BOUNCING_SPEED 1.5F
/* A body on a floor seems to sink at a substep's gain of speed, until its contact is solved. That
 * must not count as an impact, so fall_speed is at least what this share of a slice adds. */
#define SINKING_SHARE 0.4F
/* Gravity does not press together two bodies that meet side by side, so they bounce at far lower
 * speeds. This share of it still counts, or a heap would never stop rattling. */
#define LEAST_PRESSING 0.01F

/* These are natural speeds under the Earth's gravity, so that they apply where there is none. */
#define NEGLIGIBLE_SPEED 2e-4F /* the lowest restitution threshold */
#define GENTLE_SPEED 0.011F    /* a contact that begins slower than this raises no event */
#define STUCK_SPEED 0.022F     /* an elastic pair that overlaps and is slower is resting */

typedef struct Approach {
    Floats gap, closing;         /* m and m/s, along the normal */
    Floats size;                 /* of the smaller body */
    Floats bounce, acceleration; /* the larger of each */
    float dt;
} Approach;

/* The speed that this acceleration gives in the usual step for things of the pair's size. */
LANES_INLINE Floats fall_speed(const Approach *approach, Floats acceleration)
{
    return lanes_max(USUAL_STEP * lanes_sqrt(acceleration * approach->size),
                     SINKING_SHARE * approach->dt * acceleration);
}

LANES_INLINE Ints is_slower(const Approach *approach, float natural_speeds)
{
    return approach->closing * approach->closing <=
           square(natural_speeds) * EARTH_GRAVITY * approach->size;
}

LANES_INLINE Ints approach_rests(const Approach *approach)
{
    const Ints stuck =
        ((approach->bounce < 1) | is_slower(approach, STUCK_SPEED)) & (approach->gap < 0);
    const Floats resting = RESTING_SPEED * fall_speed(approach, approach->acceleration);
    return (approach->bounce == 0) | (lanes_abs(approach->closing) < resting) | stuck;
}

/* `pressing` is the part of the acceleration that lies along the normal. */
LANES_INLINE Floats approach_threshold(const Approach *approach, Floats pressing)
{
    const Floats least = lanes_max(
        LEAST_PRESSING * approach->acceleration,
        lanes_all(square(NEGLIGIBLE_SPEED / BOUNCING_SPEED / USUAL_STEP) * EARTH_GRAVITY));
    return BOUNCING_SPEED * fall_speed(approach, lanes_max(pressing, least));
}

/* The speed to report if this turns out to be a new contact; 0 if it is to raise no event. */
LANES_INLINE Floats approach_event_speed(const Approach *approach)
{
    return lanes_if((approach->closing > 0) & ~is_slower(approach, GENTLE_SPEED),
                    approach->closing);
}

#endif
