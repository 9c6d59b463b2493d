/* Classifies how a pair approaches, for a vector of pairs. The narrow phase gives each pair to one
 * or both of these:
 *
 *     impacts.c         if it can bounce;
 *     contact_solver.c  if it cannot bounce, or is resting. */
#ifndef KINETTY_CORE_SOLVER_APPROACH_H
#define KINETTY_CORE_SOLVER_APPROACH_H

#include "core/parallel/lanes.h"

/* These speeds are multiples of the speed gained in one step of free fall. A pair that closes
 * slower than the first is resting, and the second is then its restitution threshold. */
#define RESTING_STEPS 3.0F
#define BOUNCING_STEPS 1.5F
/* The threshold of any other pair. A body on a floor seems to sink this fast until its contact is
 * solved, and that must not count as an impact. */
#define SINKING_STEPS 0.5F

/* These speeds are in body sizes a second. */
#define NEGLIGIBLE_SPEED 1e-3F /* the lowest restitution threshold, for worlds with no gravity */
#define GENTLE_SPEED 0.05F     /* a contact that begins slower than this raises no event */
#define STUCK_SPEED 0.1F /* an elastic pair that overlaps and is slower than this is resting */

typedef uint32_t Keys __attribute__((vector_size(sizeof(Floats))));

typedef struct Approach {
    Floats gap, closing;       /* m and m/s, along the normal */
    Floats size;               /* of the smaller body */
    Floats bounce, fall_speed; /* the larger of each */
} Approach;

LANES_INLINE Ints approach_rests(const Approach *approach)
{
    const Floats speed = lanes_abs(approach->closing);
    const Ints stuck =
        ((approach->bounce < 1) | (speed < STUCK_SPEED * approach->size)) & (approach->gap < 0);
    return (approach->bounce == 0) | (speed < RESTING_STEPS * approach->fall_speed) | stuck;
}

LANES_INLINE Floats approach_threshold(const Approach *approach, Ints rests)
{
    const Floats steps = lanes_choose(rests, lanes_all(BOUNCING_STEPS), lanes_all(SINKING_STEPS));
    return lanes_max(steps * approach->fall_speed, NEGLIGIBLE_SPEED * approach->size);
}

/* The speed to report if this turns out to be a new contact; 0 if it is to raise no event. */
LANES_INLINE Floats approach_event_speed(const Approach *approach)
{
    return lanes_if(approach->closing > GENTLE_SPEED * approach->size, approach->closing);
}

#endif
