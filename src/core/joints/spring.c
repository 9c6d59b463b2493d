/* A spring follows Hooke's law: force = -stiffness * stretch - damping * speed. */
#include "core/joints/constraint.h"

static void add_constraints(const Joint *joint, const JointPose *pose, float dt, Constraints *list)
{
    constrain(list, MEASURE_DISTANCE, RULE_SPRING, joint->length);
}

const JointType spring_joint = {.add_constraints = add_constraints, .has_length = true};
