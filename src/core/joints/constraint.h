/* Each kind of joint is a short list of constraints, and the solver knows only those. A constraint
 * applies one rule to one measure of body a's pose relative to body b. */
#ifndef KINETTY_CORE_JOINTS_CONSTRAINT_H
#define KINETTY_CORE_JOINTS_CONSTRAINT_H

#include "core/joints/joint.h"

typedef enum Measure {
    MEASURE_POINT,    /* the separation of the anchors, in x and y; only with RULE_LOCK */
    MEASURE_DISTANCE, /* the length of the separation */
    MEASURE_ALONG,    /* its component along the axis */
    MEASURE_ACROSS,   /* its component across the axis */
    MEASURE_ANGLE,
} Measure;

typedef enum Rule { RULE_LOCK, RULE_AT_LEAST, RULE_AT_MOST, RULE_SPRING, RULE_MOTOR } Rule;

typedef struct Constraint {
    Measure measure;
    Rule rule;
    float value; /* the measure's target or limit; for a motor, its speed */
} Constraint;

/* A point constraint uses two of a joint's `forces`, and any other constraint one. */
struct Constraints {
    Constraint items[JOINT_FORCES];
    int32_t count;
};

/* A spring takes its stiffness and damping from the joint, and a motor its strength. */
static inline void constrain(Constraints *constraints, Measure measure, Rule rule, float value)
{
    constraints->items[constraints->count++] = (Constraint){measure, rule, value};
}

/* Adds a constraint for each of the joint's two limits that is set. */
static inline void constrain_to_limits(Constraints *constraints, const Joint *joint,
                                       Measure measure)
{
    if (joint->low > -INFINITY) {
        constrain(constraints, measure, RULE_AT_LEAST, joint->low);
    }
    if (joint->high < INFINITY) {
        constrain(constraints, measure, RULE_AT_MOST, joint->high);
    }
}

extern const JointType hinge_joint, slider_joint, weld_joint, wheel_joint, spring_joint, rod_joint,
    rope_joint, gear_joint, grab_joint;

#endif
