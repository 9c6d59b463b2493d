/* How the fire grid and the things in it act on each other. */
#ifndef KINETTY_CORE_COUPLING_H
#define KINETTY_CORE_COUPLING_H

#include "base/interrupt.h"
#include "core/joints/joint.h"
#include "core/liquid/drops.h"
#include "core/particles.h"

typedef struct Coupling {
    Fire *fire;
    Bodies *bodies;
    const Joints *joints;
    const Drops *drops;
    const Materials *materials;
    Particles *particles;
    Random *random;
    const WorldDef *def;
    const Interrupt *interrupt;
} Coupling;

void coupling_step(const Coupling *step);

#endif
