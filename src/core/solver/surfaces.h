/* How two surfaces meet, for a vector of pairs. The narrow phase gives each pair to one or both of:
 *
 *     impacts.c,        if it can bounce;
 *     contact_solver.c, if it cannot, or rests: it then bears a load until something hits it. */
#ifndef KINETTY_CORE_SOLVER_SURFACES_H
#define KINETTY_CORE_SOLVER_SURFACES_H

#include "core/parallel/lanes.h"

/* Speeds in steps of free fall. A pair rests below the first, and then bounces above the second. */
#define RESTING_STEPS 3.0F
#define BOUNCING_STEPS 1.5F
/* Whatever rests on a floor seems to sink this fast, until its contact holds it. That is no hit. */
#define SINKING_STEPS 0.5F

/* Speeds in sizes a second. */
#define NEGLIGIBLE_SPEED 1e-3F
#define GENTLE_SPEED 0.05F /* a contact that begins slower than this raises no event */
#define STUCK_SPEED 0.1F   /* an overlap that lasts needs pushing apart */

typedef uint32_t Keys __attribute__((vector_size(sizeof(Floats))));

typedef struct Approach {
    Floats gap, closing; /* m and m/s, along the normal */
    Floats size;         /* of the smaller body */
    Floats bounce, fall; /* the larger of each */
} Approach;

LANES_INLINE Ints approach_rests(const Approach *approach)
{
    const Floats speed = lanes_abs(approach->closing);
    const Ints stuck =
        ((approach->bounce < 1) | (speed < STUCK_SPEED * approach->size)) & (approach->gap < 0);
    return (approach->bounce == 0) | (speed < RESTING_STEPS * approach->fall) | stuck;
}

LANES_INLINE Floats approach_slowest_bounce(const Approach *approach, Ints rests)
{
    const Floats steps = lanes_choose(rests, lanes_all(BOUNCING_STEPS), lanes_all(SINKING_STEPS));
    return lanes_max(steps * approach->fall, NEGLIGIBLE_SPEED * approach->size);
}

/* The speed for the event, should it turn out to be a new contact; 0 for none. */
LANES_INLINE Floats approach_event_speed(const Approach *approach)
{
    return lanes_if(approach->closing > GENTLE_SPEED * approach->size, approach->closing);
}

#endif
