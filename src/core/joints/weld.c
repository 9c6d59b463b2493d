/* A weld makes two bodies move as one. */
#include "core/joints/constraint.h"

void weld_rules(const Joint *joint, const JointPose *pose, float dt, Constraints *constraints)
{
    constrain(constraints, MEASURE_POINT, RULE_LOCK, 0);
    constrain(constraints, MEASURE_ANGLE, RULE_LOCK, 0);
}
