/* A few drops of oil are too weak to push through the water that packs them in, as real oil would.
 * So in a calm liquid, a drop now and then trades places with a lighter one under it. */
#ifndef KINETTY_CORE_LIQUID_LAYERING_H
#define KINETTY_CORE_LIQUID_LAYERING_H

#include "core/liquid/pace.h"
#include "core/liquid/sph.h"
#include "core/random.h"

/* Call it with each survey. It keeps a pool awake while it finds such pairs. It skips materials
 * that expand with heat, since which of those is lighter keeps changing. */
void swap_layers(Drops *drops, const Sph *sph, const Materials *materials, const Pace *pace,
                 Random *random);

#endif
