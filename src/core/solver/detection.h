/* Collision detection, from the bodies to their contacts and rebounds. */
#ifndef KINETTY_CORE_SOLVER_DETECTION_H
#define KINETTY_CORE_SOLVER_DETECTION_H

#include "core/solver/workspace.h"

/* Loads the states, and runs the broad phase. */
Traffic detect_pairs(Solver *solver);
/* Runs the narrow phase. Returns false if sleepers turned out to be in the way: they have been
 * woken, and detection must begin again. */
bool detect_contacts(Solver *solver);

#endif
