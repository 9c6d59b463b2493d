/* Semi-implicit Euler, once in each substep of length h:
 *
 *     velocity += acceleration * h
 *     position += velocity * h */
#ifndef KINETTY_CORE_SOLVER_INTEGRATE_H
#define KINETTY_CORE_SOLVER_INTEGRATE_H

#include "core/solver/states.h"

/* With `warm_start`, it also repeats the impulses of the last substep, as the first guess for this
 * one. Their sum on a body is the change that they made, so no constraint needs to be visited. */
DECLARE_WIDE(integrate_velocities, const States *states, Range range, float h, bool warm_start);
DECLARE_WIDE(integrate_positions, const States *states, Range range, float h);
/* Both, for several substeps at once, where nothing acts between them. */
DECLARE_WIDE(integrate_flight, const States *states, Range range, float h, int32_t substeps);

#endif
