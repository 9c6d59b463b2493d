/* Marks the paths of the bodies that have a trail, with particles that stay where they are put. */
#ifndef KINETTY_CORE_TRAILS_H
#define KINETTY_CORE_TRAILS_H

#include "core/bodies.h"
#include "core/particles.h"

void trails_step(const Bodies *bodies, Particles *particles, const WorldDef *def);

#endif
