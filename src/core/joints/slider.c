/* A slider lets a travel along a line in b, without turning against it. */
#include "core/joints/constraint.h"

void slider_rules(const Joint *joint, const JointPose *pose, float dt, Constraints *constraints)
{
    constrain(constraints, MEASURE_ACROSS, RULE_LOCK, 0);
    constrain(constraints, MEASURE_ANGLE, RULE_LOCK, 0);
    constrain_to_limits(constraints, joint, MEASURE_ALONG);
    if (joint->motor.strength > 0) {
        constrain(constraints, MEASURE_ALONG, RULE_MOTOR,
                  joint->motor.throttle * joint->motor.speed);
    }
}
