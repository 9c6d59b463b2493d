/* The flight of the molecules through one turn. */
#ifndef KINETTY_CORE_GAS_FLIGHT_H
#define KINETTY_CORE_GAS_FLIGHT_H

#include "core/gas/state.h"

/* The barriers must have been surveyed. Molecules that have gone are left with no mass. */
void gas_fly(const GasStep *step);

#endif
