/* Relieves joints that are strained, by a blow or by a load far heavier than their bodies. Left to
 * sequential impulses, such a joint would stretch like a spring, and throw the load back. */
#ifndef KINETTY_CORE_SOLVER_STRAIN_H
#define KINETTY_CORE_SOLVER_STRAIN_H

#include "core/solver/mechanisms.h"

/* Call these after the contacts have been solved, and before the bodies move. */

bool strain_is_high(const Mechanisms *mechanisms);
/* Solves each strained mechanism again, directly. The contacts must have been linked. */
void strain_relieve(Mechanisms *mechanisms, int32_t substep);

#endif
