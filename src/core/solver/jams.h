/* Excuses the beams of a build whose parts were put inside each other.
 *
 * Where joints keep such parts from moving apart, the solver goes on pushing with a force that
 * comes from its own stiffness. That is no load, and would snap anything. */
#ifndef KINETTY_CORE_SOLVER_JAMS_H
#define KINETTY_CORE_SOLVER_JAMS_H

#include "core/solver/workspace.h"

/* Call it after the substeps. A jam only counts from a beam's first slice, and while it lasts. */
void excuse_jammed_beams(Solver *solver);

#endif
