/* Cloth: a grid of knots, each tied to its neighbours by threads that may go slack, or tear. */
#ifndef KINETTY_CORE_STRUCTURES_NET_H
#define KINETTY_CORE_STRUCTURES_NET_H

#include "core/world.h"

typedef enum Hanging { HANGS_TOP, HANGS_CORNERS, HANGS_LEFT, HANGS_SIDES, HANGS_NONE } Hanging;

typedef struct Net {
    Body knot;             /* each is like this ball, whose position is the net's centre */
    float width, height;   /* m */
    int32_t columns, rows; /* of knots; at least 2 */
    int32_t hangs;         /* a Hanging: which knots are fixed */
    float breaks;          /* N, of each thread; 0 for never */
    float thickness;       /* m, as its threads are drawn */
} Net;

void net_add(World *world, const Net *net);

#endif
