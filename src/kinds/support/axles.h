/* Finds what a gear or a sheave turns on. */
#ifndef KINETTY_KINDS_SUPPORT_AXLES_H
#define KINETTY_KINDS_SUPPORT_AXLES_H

#include "core/world.h"

/* Its hinge or its wheel's axle, and else its centre. For NO_BODY, that is the origin. */
Vec2 axle_of(const World *world, BodyId id);

/* Hinges a loose round body to the world, so that a tool's one drag makes something that works. */
void axle_provide(World *world, BodyId id);

#endif
