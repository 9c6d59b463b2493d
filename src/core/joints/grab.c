/* A grab is the mouse joint: two motors that pull a point of the body towards the pointer. The
 * body's velocity is thus a smoothed copy of the pointer's, and it keeps that when released. */
#include "core/joints/constraint.h"

#define FOLLOW_RATE 12.0F /* 1/s: the speed for each metre of distance to the pointer */

Vec2 grab_velocity(const Joint *joint, Vec2 separation, float dt)
{
    return vec_limit(vec_scale(separation, -min_float(FOLLOW_RATE, 1 / dt)), joint->motor.speed);
}

static void add_constraints(const Joint *joint, const JointPose *pose, float dt, Constraints *list)
{
    const Vec2 velocity = grab_velocity(joint, pose->separation, dt);
    constrain(list, MEASURE_ALONG, RULE_MOTOR, vec_dot(velocity, pose->axis));
    constrain(list, MEASURE_ACROSS, RULE_MOTOR, vec_cross(pose->axis, velocity));
}

const JointType grab_joint = {.add_constraints = add_constraints};
