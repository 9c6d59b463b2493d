/* A hinge (a revolute joint) pins two bodies together at one point, and lets them turn about it. */
#include "core/joints/constraint.h"

static void add_constraints(const Joint *joint, const JointPose *pose, float dt, Constraints *list)
{
    constrain(list, MEASURE_POINT, RULE_LOCK, 0);
    constrain_to_limits(list, joint, MEASURE_ANGLE);
    if (joint->motor.strength > 0) {
        constrain(list, MEASURE_ANGLE, RULE_MOTOR, motor_speed(&joint->motor, pose->angle, dt));
    }
}

const JointType hinge_joint = {.add_constraints = add_constraints, .is_pinned = true};
