/* A soft blob: rings of balls round one in the middle, each on springs to its six neighbours. */
#ifndef KINETTY_CORE_STRUCTURES_JELLY_H
#define KINETTY_CORE_STRUCTURES_JELLY_H

#include "core/world.h"

enum {
    JELLY_RINGS = 3,
    JELLY_BALLS = 1 + 3 * JELLY_RINGS * (JELLY_RINGS + 1),
    JELLY_SPRINGS = 3 * JELLY_RINGS * (3 * JELLY_RINGS + 1)
};

typedef struct Jelly {
    Body ball; /* each is like this one, which has the whole blob's place, motion and mass */
    float width, height;      /* m */
    float stiffness, damping; /* of each spring */
    float breaks;
} Jelly;

void jelly_add(World *world, const Jelly *jelly);

#endif
