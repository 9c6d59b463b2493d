/* Copies the drops into the arrays of the SPH passes, and back. */
#ifndef KINETTY_CORE_LIQUID_TRANSFER_H
#define KINETTY_CORE_LIQUID_TRANSFER_H

#include "core/liquid/sph.h"
#include "core/parallel/workers.h"

/* Also takes the tally. A drop's `share` is its viscous rate until the passes are planned. */
void sph_load(Sph *sph, const Materials *materials, Workers *workers);
void sph_store(Sph *sph, Workers *workers);

#endif
