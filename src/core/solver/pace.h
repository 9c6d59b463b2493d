/* Measures how fast things turn and vibrate, which sets how finely a step must be divided. */
#ifndef KINETTY_CORE_SOLVER_PACE_H
#define KINETTY_CORE_SOLVER_PACE_H

#include "core/broad/pairs.h"
#include "core/joints/joint.h"
#include "core/solver/scale.h"
#include "core/solver/states.h"

/* The highest spin, in rad/s, of a body with corners that has one of these pairs. A body whose
 * bounding radius is below `least_radius` does not count. */
float pace_of_pairs(const States *states, const PairList *pairs, float least_radius);
/* The highest angular speed at which a joint swings a body round on an arc. The knots of a net
 * always flap, and do not count. */
float pace_of_swings(const Joints *joints, const Bodies *bodies, const States *states);

/* The longest substep, in s, that follows the vibration of this spring, or of all of them. For a
 * spring that is too fast to be followed, it is 0 and does not count among all. */
float pace_of_spring(const Joint *spring, const Bodies *bodies, const States *states);
float pace_of_springs(const Joints *joints, const Bodies *bodies, const States *states);
/* In rad/s: the highest at which the spring can vibrate, whatever its direction. */
float spring_frequency(const Joint *spring, const Bodies *bodies, const States *states);

#endif
