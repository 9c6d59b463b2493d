/* A rod (a distance joint) keeps two points at a fixed distance. */
#include "core/joints/constraint.h"

static void add_constraints(const Joint *joint, const JointPose *pose, float dt, Constraints *list)
{
    /* A rod of zero length has no direction, so it acts as a hinge. */
    constrain(list, joint->length > 0 ? MEASURE_DISTANCE : MEASURE_POINT, RULE_LOCK, joint->length);
}

const JointType rod_joint = {.add_constraints = add_constraints, .has_length = true};
