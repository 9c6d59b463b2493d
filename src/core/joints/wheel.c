/* A wheel turns freely on an axle, which rides on a spring along a line in the chassis. */
#include "core/joints/constraint.h"

void wheel_rules(const Joint *joint, const JointPose *pose, float dt, Constraints *constraints)
{
    constrain(constraints, MEASURE_ACROSS, RULE_LOCK, 0);
    constrain(constraints, MEASURE_ALONG, RULE_SPRING, 0);
    constrain_to_limits(constraints, joint, MEASURE_ALONG);
    if (joint->motor.strength > 0 && joint->motor.throttle != 0) { /* else it coasts */
        constrain(constraints, MEASURE_ANGLE, RULE_MOTOR,
                  joint->motor.throttle * joint->motor.speed);
    }
}
