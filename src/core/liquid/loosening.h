/* Drops under pressure interlock a little, and the more so the deeper they lie. Real water cannot
 * hold up a body of another density, so the drops round one that they hold up are jostled. */
#ifndef KINETTY_CORE_LIQUID_LOOSENING_H
#define KINETTY_CORE_LIQUID_LOOSENING_H

#include "core/liquid/boundary.h"
#include "core/liquid/pace.h"
#include "core/random.h"

/* Call it once a turn, after the drops have been stored. It keeps their pool awake. */
void loosen_round_bodies(Drops *drops, const Sph *sph, const Boundary *boundary,
                         const Bodies *bodies, const Pace *pace, float dt, Random *random);

#endif
