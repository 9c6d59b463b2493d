/* A rope keeps two points from moving further apart than its length, and may go slack. */
#include "core/joints/constraint.h"

void rope_rules(const Joint *joint, const JointPose *pose, float dt, Constraints *constraints)
{
    constrain(constraints, MEASURE_DISTANCE, RULE_AT_MOST, joint->length);
}
