/* A rod keeps two points at one distance. */
#include "core/joints/constraint.h"

void rod_rules(const Joint *joint, const JointPose *pose, float dt, Constraints *constraints)
{
    /* With no length it has no direction, and is a hinge. */
    constrain(constraints, joint->length > 0 ? MEASURE_DISTANCE : MEASURE_POINT, RULE_LOCK,
              joint->length);
}
