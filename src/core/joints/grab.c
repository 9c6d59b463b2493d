/* The user's hand: two motors that draw a point of the body after the pointer. The body's
 * velocity is thus a smoothed copy of the pointer's, and that is what it keeps when let go. */
#include "core/joints/constraint.h"

#define FOLLOWING 12.0F /* 1/s at which it closes in */

Vec2 grab_velocity(const Joint *joint, Vec2 separation, float dt)
{
    return vec_limit(vec_scale(separation, -min_float(FOLLOWING, 1 / dt)), joint->motor.speed);
}

void grab_rules(const Joint *joint, const JointPose *pose, float dt, Constraints *constraints)
{
    const Vec2 velocity = grab_velocity(joint, pose->separation, dt);
    constrain(constraints, MEASURE_ALONG, RULE_MOTOR, vec_dot(velocity, pose->axis));
    constrain(constraints, MEASURE_ACROSS, RULE_MOTOR, vec_cross(pose->axis, velocity));
}
