/* How bodies and the fire act on each other. */
#ifndef KINETTY_CORE_FIRE_COUPLING_H
#define KINETTY_CORE_FIRE_COUPLING_H

#include "core/world.h"

void coupling_step(World *world);

#endif
