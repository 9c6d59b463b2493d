/* A hinge pins two bodies together at one point, and lets them turn about it. */
#include "core/joints/constraint.h"

#define SERVO_RATE 20.0F /* 1/s at which a motor closes the last of the way to its target */

/* With its control let go, a motor that has a target returns to 0, as a flipper does. */
static float motor_speed(const Motor *motor, float angle, float dt)
{
    if (isnan(motor->target)) {
        return motor->throttle * motor->speed;
    }
    const float wanted = (motor->throttle * motor->target - angle) * min_float(SERVO_RATE, 1 / dt);
    return motor->speed == 0 ? wanted
                             : clamp_float(wanted, -fabsf(motor->speed), fabsf(motor->speed));
}

void hinge_rules(const Joint *joint, const JointPose *pose, float dt, Constraints *constraints)
{
    constrain(constraints, MEASURE_POINT, RULE_LOCK, 0);
    constrain_to_limits(constraints, joint, MEASURE_ANGLE);
    if (joint->motor.strength > 0) {
        constrain(constraints, MEASURE_ANGLE, RULE_MOTOR,
                  motor_speed(&joint->motor, pose->angle, dt));
    }
}
