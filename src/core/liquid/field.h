/* The field in which drops fall: gravity, and the pull of attractors. */
#ifndef KINETTY_CORE_LIQUID_FIELD_H
#define KINETTY_CORE_LIQUID_FIELD_H

#include "base/interrupt.h"
#include "core/liquid/sph.h"
#include "core/solver/attraction.h"

Attractor attractor_for_drops(const Bodies *bodies, int32_t index, float spacing);
/* Returns its mean strength where the drops are, in m/s^2. There must be some. */
float field_strength(const Drops *drops, const Bodies *bodies, const WorldDef *def);
/* Adds the attractors' pull to each drop's `fall`. */
void field_add_attractors(const Sph *sph, const Bodies *bodies, const Interrupt *interrupt);

#endif
