/* The motor of a hinge, a slider or a wheel. */
#include "core/joints/joint.h"

#include <math.h>

#define SERVO_RATE                                                                                 \
    20.0F /* 1/s: a motor's speed for each radian or metre that it is off its target */

/* When its control is released, a motor that has a target returns to 0, as a flipper does. */
float motor_speed(const Motor *motor, float position, float dt)
{
    if (isnan(motor->target)) {
        return motor_throttle(motor) * motor->speed;
    }
    const float wanted =
        (motor_throttle(motor) * motor->target - position) * min_float(SERVO_RATE, 1 / dt);
    return motor->speed == 0 ? wanted
                             : clamp_float(wanted, -fabsf(motor->speed), fabsf(motor->speed));
}
