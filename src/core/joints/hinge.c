/* A hinge (a revolute joint) pins two bodies together at one point, and lets them turn about it. */
#include "core/joints/constraint.h"

#define SERVO_RATE 20.0F /* 1/s: a motor's speed for each radian that it is off its target */

/* When its control is released, a motor that has a target returns to angle 0, as a flipper does. */
static float motor_speed(const Motor *motor, float angle, float dt)
{
    if (isnan(motor->target)) {
        return motor->throttle * motor->speed;
    }
    const float wanted = (motor->throttle * motor->target - angle) * min_float(SERVO_RATE, 1 / dt);
    return motor->speed == 0 ? wanted
                             : clamp_float(wanted, -fabsf(motor->speed), fabsf(motor->speed));
}

static void add_constraints(const Joint *joint, const JointPose *pose, float dt, Constraints *list)
{
    constrain(list, MEASURE_POINT, RULE_LOCK, 0);
    constrain_to_limits(list, joint, MEASURE_ANGLE);
    if (joint->motor.strength > 0) {
        constrain(list, MEASURE_ANGLE, RULE_MOTOR, motor_speed(&joint->motor, pose->angle, dt));
    }
}

const JointType hinge_joint = {.add_constraints = add_constraints, .is_pinned = true};
