/* Reports the impulses of a slice to the beams that they act on; see core/bending.h. */
#ifndef KINETTY_CORE_SOLVER_BEAM_LOADS_H
#define KINETTY_CORE_SOLVER_BEAM_LOADS_H

#include "core/solver/workspace.h"

/* Call it after the substeps, while the bodies still stand as they did before them, and the only
 * collisions listed are the bounces. */
void report_beam_loads(Solver *solver);

#endif
