/* Solves the couplings of gears and threaded ropes, by sequential impulses as joint_solver.c does
 * the other rows. They are few, and each has geometry of its own, so this is not vector code. */
#ifndef KINETTY_CORE_SOLVER_COUPLINGS_H
#define KINETTY_CORE_SOLVER_COUPLINGS_H

#include "core/solver/direct.h"
#include "core/solver/joint_batches.h"

/* A constraint as it stands now. `error` is its measure minus the target, and `curvature` the
 * second derivative of that in free flight. */
typedef struct Measured {
    Equation equation;
    float error, curvature;
} Measured;

/* `motions` are those in which the bodies will fly. */
Measured couplings_measure(const JointBatches *batches, int32_t number, const States *states,
                           const Motion *motions, float h);

/* Without `correct`, it only warm starts. */
void couplings_solve(const JointBatches *batches, const States *states, float h, bool correct);

#endif
