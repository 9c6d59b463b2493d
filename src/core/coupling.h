/* Bodies and the fire grid act on each other. */
#ifndef KINETTY_CORE_COUPLING_H
#define KINETTY_CORE_COUPLING_H

#include "base/interrupt.h"
#include "core/bodies.h"
#include "core/particles.h"

void coupling_step(Fire *fire, Bodies *bodies, Particles *particles, Random *random,
                   const WorldDef *def, const Interrupt *interrupt);

#endif
