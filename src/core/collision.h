/* The event that a step raises when two bodies meet. */
#ifndef KINETTY_CORE_COLLISION_H
#define KINETTY_CORE_COLLISION_H

#include "core/body.h"

/* `a` is movable; `b` may be one of the bounds. */
typedef struct Collision {
    BodyId a, b;
    Vec2 point;
    Vec2 normal;   /* from a towards b */
    float impulse; /* N s */
    float speed;   /* m/s at which they approached */
} Collision;

typedef ARRAY(Collision) CollisionList;

#endif
