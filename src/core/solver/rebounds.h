/* The pairs that may bounce in this step, listed for each body that is in one. */
#ifndef KINETTY_CORE_SOLVER_REBOUNDS_H
#define KINETTY_CORE_SOLVER_REBOUNDS_H

#include "base/memory.h"
#include "core/geometry/vec.h"

/* They are numbered from 1, so that zeroed memory holds empty lists. */
enum { NO_REBOUND = 0 };

typedef struct Rebound {
    int32_t a, b;
    Vec2 offset;     /* b's centre from a's, at the start of the step */
    float touching;  /* the distance at which two plain balls touch; 0 for any other pair */
    float slowest;   /* m/s: a gentler meeting is no bounce */
    int32_t next[2]; /* a's and b's next rebound, or NO_REBOUND */
    int32_t version; /* makes the predictions from before a change stale */
    int16_t part_a, part_b;
} Rebound;

typedef struct Rebounds {
    ARRAY(Rebound);
    ARRAY(int32_t) watched; /* those that can happen as things stand */
    int32_t *first_of;      /* by body */
} Rebounds;

/* `first_of` must be zero for every body that it will meet. */
static inline void rebounds_begin(Rebounds *rebounds, int32_t *first_of)
{
    ARRAY_RESIZE(*rebounds, NO_REBOUND + 1);
    rebounds->watched.count = 0;
    rebounds->first_of = first_of;
}

/* Makes room to add this many. */
static inline void rebounds_reserve(Rebounds *rebounds, int32_t count)
{
    ARRAY_RESERVE(*rebounds, rebounds->count + count);
    ARRAY_RESERVE(rebounds->watched, rebounds->count + count);
}

static inline void rebounds_add(Rebounds *rebounds, Rebound rebound, bool b_is_fixed, bool watched)
{
    const int32_t number = rebounds->count++;
    rebound.next[0] = rebounds->first_of[rebound.a];
    rebounds->first_of[rebound.a] = number;
    if (!b_is_fixed) {
        rebound.next[1] = rebounds->first_of[rebound.b];
        rebounds->first_of[rebound.b] = number;
    }
    rebounds->items[number] = rebound;
    rebounds->watched.items[rebounds->watched.count] = number;
    rebounds->watched.count += watched;
}

#endif
