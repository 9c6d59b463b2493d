/* Keeps the number of molecules bounded. Three that are near each other become two, which have
 * their mass, momentum, energy and heat. So the pressure stays, and only gets less even. */
#ifndef KINETTY_CORE_GAS_COARSENING_H
#define KINETTY_CORE_GAS_COARSENING_H

#include "core/gas/state.h"

/* Does so if there are more than MOST_MOLECULES. It overwrites the survey of the barriers. */
void gas_coarsen(const GasStep *step);

#endif
