/* A kind of joint is a short list of constraints, and the solver knows only those. Each watches
 * one measure of how a stands to b, and has one rule for it. */
#ifndef KINETTY_CORE_JOINTS_CONSTRAINT_H
#define KINETTY_CORE_JOINTS_CONSTRAINT_H

#include "core/joints/joint.h"

typedef enum Measure {
    MEASURE_POINT, /* the anchors' separation, in both directions at once; it can only be locked */
    MEASURE_DISTANCE, /* its length */
    MEASURE_ALONG,    /* its part along the axis */
    MEASURE_ACROSS,   /* ... and across it */
    MEASURE_ANGLE,
} Measure;

typedef enum Rule { RULE_LOCK, RULE_AT_LEAST, RULE_AT_MOST, RULE_SPRING, RULE_MOTOR } Rule;

typedef struct Constraint {
    Measure measure;
    Rule rule;
    float value; /* that the rule holds the measure to; for a motor, its speed */
} Constraint;

/* A point takes two of a joint's forces, and any other constraint one. */
typedef struct Constraints {
    Constraint items[JOINT_FORCES];
    int32_t count;
} Constraints;

/* A spring takes its stiffness and damping from the joint, and a motor its strength. */
static inline void constrain(Constraints *constraints, Measure measure, Rule rule, float value)
{
    constraints->items[constraints->count++] = (Constraint){measure, rule, value};
}

/* For those of the joint's `low` and `high` that are set. */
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

typedef void JointRules(const Joint *joint, const JointPose *pose, float dt,
                        Constraints *constraints);

JointRules hinge_rules, slider_rules, weld_rules, wheel_rules, spring_rules, rod_rules, rope_rules,
    grab_rules;

static inline void joint_constraints(const Joint *joint, const JointPose *pose, float dt,
                                     Constraints *constraints)
{
    static JointRules *const table[JOINT_KINDS] = {
        [JOINT_HINGE] = hinge_rules, [JOINT_SLIDER] = slider_rules, [JOINT_WELD] = weld_rules,
        [JOINT_WHEEL] = wheel_rules, [JOINT_SPRING] = spring_rules, [JOINT_ROD] = rod_rules,
        [JOINT_ROPE] = rope_rules,   [JOINT_GRAB] = grab_rules,
    };
    constraints->count = 0;
    table[joint->kind](joint, pose, dt, constraints);
}

#endif
