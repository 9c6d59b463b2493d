/* A weld makes two bodies move as one. */
#include "core/joints/constraint.h"

static void add_constraints(const Joint *joint, const JointPose *pose, float dt, Constraints *list)
{
    constrain(list, MEASURE_POINT, RULE_LOCK, 0);
    constrain(list, MEASURE_ANGLE, RULE_LOCK, 0);
}

const JointType weld_joint = {.add_constraints = add_constraints, .is_pinned = true};
