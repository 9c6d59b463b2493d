/* Many balls, spread evenly over an area. */
#ifndef KINETTY_CORE_STRUCTURES_CROWD_H
#define KINETTY_CORE_STRUCTURES_CROWD_H

#include "core/world.h"

typedef struct Crowd {
    Body ball; /* each is like this one, whose position is the centre of the area */
    int32_t count;
    float width, height; /* m */
    float speed;         /* m/s, added in a random direction */
} Crowd;

/* How many balls fit in the crowd's area without overlap. */
int32_t crowd_capacity(const Crowd *crowd);
/* Adds the balls, evenly spread; they overlap only if they are more than fit. */
void crowd_add(World *world, const Crowd *crowd);

#endif
