/* Under pressure, drops lock like a crystal, which a real liquid does not: they would hold a cork
 * at the bottom of the sea, or oil under water. These two rules see to it that what is lighter
 * rises. */
#ifndef KINETTY_CORE_LIQUID_LOOSENING_H
#define KINETTY_CORE_LIQUID_LOOSENING_H

#include "core/liquid/liquid.h"

/* Once a step, when the pressures are known: drops jostle their neighbours where they engulf a
 * body, with this strength, and where heat has changed their weight. True if there are such. */
bool loosen(Liquid *liquid, const LiquidStep *step, float strength);

/* For a liquid that is nearly calm: a drop trades places now and then with a lighter one under it.
 * True if any is left to. Those that expand with heat do not, as which is lighter keeps changing.
 */
bool seep(Liquid *liquid, const LiquidStep *step);

#endif
