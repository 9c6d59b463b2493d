/* Semi-implicit Euler, once in each substep of length h:
 *
 *     velocity += acceleration * h
 *     position += velocity * h */
#ifndef KINETTY_CORE_SOLVER_INTEGRATE_H
#define KINETTY_CORE_SOLVER_INTEGRATE_H

#include "core/solver/states.h"

/* With `warm_start`, this also repeats the last substep's impulses. Their sum on a body is the
 * difference between its motion and its free motion, so no constraint needs to be visited. */
DECLARE_WIDE(integrate_velocities, const States *states, Range range, float h, bool warm_start);
DECLARE_WIDE(integrate_positions, const States *states, Range range, float h);
/* Integrates velocities and positions over several substeps at once, in free flight. */
DECLARE_WIDE(integrate_flight, const States *states, Range range, float h, int32_t substeps);

#endif
