/* Under pressure, SPH particles jam into a lattice, which a real liquid does not. They would hold a
 * cork on the bottom, or oil under water. These two heuristics let what is lighter rise. */
#ifndef KINETTY_CORE_LIQUID_UNJAMMING_H
#define KINETTY_CORE_LIQUID_UNJAMMING_H

#include "core/liquid/liquid.h"

/* Gives random kicks to the drops round a submerged body, with this strength, and to those whose
 * weight heat has changed. Returns whether there are any of the latter. Call it once a step, after
 * find_pressures. */
bool agitate(Liquid *liquid, const LiquidStep *step, float strength);

/* For a nearly calm liquid: now and then swaps a drop with a lighter one under it. Returns whether
 * any such pair was found. It skips materials that expand with heat, since which of those is
 * lighter keeps changing. */
bool swap_layers(Liquid *liquid, const LiquidStep *step);

#endif
