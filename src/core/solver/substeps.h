/* The substep loop: impacts, integration, warm starting, joints, contacts and relaxation. */
#ifndef KINETTY_CORE_SOLVER_SUBSTEPS_H
#define KINETTY_CORE_SOLVER_SUBSTEPS_H

#include "core/solver/workspace.h"

/* Leaves the states as they are at the end of the slice. Returns false if it was interrupted. */
bool run_substeps(Solver *solver);
/* Stores their impulses for the next slice, and raises the events of new contacts. */
void keep_impulses(Solver *solver);

#endif
