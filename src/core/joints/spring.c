/* A spring follows Hooke's law: force = -stiffness * stretch - damping * speed. */
#include "core/joints/constraint.h"

void spring_rules(const Joint *joint, const JointPose *pose, float dt, Constraints *constraints)
{
    constrain(constraints, MEASURE_DISTANCE, RULE_SPRING, joint->length);
}
