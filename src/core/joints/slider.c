/* A slider (a prismatic joint) lets body a move along a line in body b, without turning. */
#include "core/joints/constraint.h"

static void add_constraints(const Joint *joint, const JointPose *pose, float dt, Constraints *list)
{
    constrain(list, MEASURE_ACROSS, RULE_LOCK, 0);
    constrain(list, MEASURE_ANGLE, RULE_LOCK, 0);
    constrain_to_limits(list, joint, MEASURE_ALONG);
    if (joint->motor.strength > 0) {
        const float travel = vec_dot(pose->separation, pose->axis);
        constrain(list, MEASURE_ALONG, RULE_MOTOR, motor_speed(&joint->motor, travel, dt));
    }
}

const JointType slider_joint = {.add_constraints = add_constraints, .slides = true};
