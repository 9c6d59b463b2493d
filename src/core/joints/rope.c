/* A rope keeps two points from moving further apart than its length, and may go slack. */
#include "core/joints/constraint.h"

static void add_constraints(const Joint *joint, const JointPose *pose, float dt, Constraints *list)
{
    constrain(list, MEASURE_DISTANCE, RULE_AT_MOST, joint->length);
}

const JointType rope_joint = {.add_constraints = add_constraints, .has_length = true};
