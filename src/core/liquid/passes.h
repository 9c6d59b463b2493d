/* Runs the passes of sph.h over all the drops, on several threads if there are many. */
#ifndef KINETTY_CORE_LIQUID_PASSES_H
#define KINETTY_CORE_LIQUID_PASSES_H

#include "core/liquid/liquid.h"

void passes_find_neighbours(Liquid *liquid, const LiquidStep *step);
/* Moves the SPH arrays and the solids through a turn. It changes no drop and no body. */
void passes_run_substeps(Liquid *liquid, const LiquidStep *step);

#endif
