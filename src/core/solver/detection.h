/* Collision detection, from the bodies to their contacts and bounce pairs. */
#ifndef KINETTY_CORE_SOLVER_DETECTION_H
#define KINETTY_CORE_SOLVER_DETECTION_H

#include "core/solver/workspace.h"

/* Loads the states, and runs the broad phase. */
SliceDemand detect_pairs(Solver *solver);
/* Runs the narrow phase. Returns false if it had to wake bodies, and detection must start again. */
bool detect_contacts(Solver *solver);

#endif
