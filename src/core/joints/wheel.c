/* A wheel turns freely on an axle, which rides on a spring along a line in the chassis. */
#include "core/joints/constraint.h"

static void add_constraints(const Joint *joint, const JointPose *pose, float dt, Constraints *list)
{
    constrain(list, MEASURE_ACROSS, RULE_LOCK, 0);
    constrain(list, MEASURE_ALONG, RULE_SPRING, 0);
    constrain_to_limits(list, joint, MEASURE_ALONG);
    if (joint->motor.strength > 0 && motor_throttle(&joint->motor) != 0) { /* else it coasts */
        constrain(list, MEASURE_ANGLE, RULE_MOTOR, motor_speed(&joint->motor, pose->angle, dt));
    }
}

const JointType wheel_joint = {.add_constraints = add_constraints, .slides = true};
