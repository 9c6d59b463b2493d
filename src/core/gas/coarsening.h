/* Keeps the number of molecules bounded. Three that are near each other become two, which have
 * their mass, momentum, energy and heat. So the pressure stays, and only gets less even. */
#ifndef KINETTY_CORE_GAS_COARSENING_H
#define KINETTY_CORE_GAS_COARSENING_H

#include "core/gas/state.h"

/* Does so until there is room for this many more. It overwrites the survey of the barriers. */
void gas_make_room(const GasStep *step, int32_t wanted);

#endif
