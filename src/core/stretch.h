/* Moves bodies and joints when their world changes its size. */
#ifndef KINETTY_CORE_STRETCH_H
#define KINETTY_CORE_STRETCH_H

#include "core/joints/joint.h"

/* Each body keeps its position relative to the world's size, except that bodies connected by joints
 * move together and keep their distances. */
void stretch_machines(Bodies *bodies, Joints *joints, Vec2 old_size, Vec2 size);

static inline Vec2 stretched(Vec2 point, Vec2 factor)
{
    return vec(point.x * factor.x, point.y * factor.y);
}

#endif
