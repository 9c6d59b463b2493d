/* A joint between two bodies, or between one and the world. */
#ifndef KINETTY_CORE_JOINTS_JOINT_H
#define KINETTY_CORE_JOINTS_JOINT_H

#include "core/bodies.h"
#include "core/pieces.h"

typedef enum JointKind {
    JOINT_HINGE,
    JOINT_SLIDER,
    JOINT_WELD,
    JOINT_WHEEL,
    JOINT_SPRING,
    JOINT_ROD,
    JOINT_ROPE,
    JOINT_GEAR,
    JOINT_BELT,
    JOINT_GRAB,
    JOINT_KINDS
} JointKind;

/* The user's controls, each from -1 to 1. One that is a single key starts at 0. */
typedef enum Control {
    CONTROL_NONE,
    CONTROL_LEFT_RIGHT,
    CONTROL_UP_DOWN,
    CONTROL_SPACE,
    CONTROL_LEFT,
    CONTROL_RIGHT,
    CONTROL_UP,
    CONTROL_DOWN,
    CONTROL_COUNT
} Control;

/* The strength of a motor that is as strong as it needs to be, for all that is joined to it. */
#define MOTOR_AMPLE INFINITY

/* The units are radians and N m for a hinge or a wheel, and metres and N for a slider or a grab. */
typedef struct Motor {
    float strength;           /* the most that it can exert; 0 for no motor */
    float speed;              /* with a target: its top speed */
    float target;             /* NaN for none */
    int32_t control;          /* the Control that runs it; with none it always runs */
    float throttle;           /* that control's current value */
    bool is_off, is_reversed; /* by signals */
} Motor;

/* From -1 to 1: what its control and its signals together ask of it. */
static inline float motor_throttle(const Motor *motor)
{
    const float wanted = motor->is_reversed ? -motor->throttle : motor->throttle;
    return motor->is_off ? 0 : wanted;
}

/* The speed that it aims at, for a joint that stands at this angle or travel. In motor.c. */
float motor_speed(const Motor *motor, float position, float dt);

/* Whether it is trying to keep up a speed. One with a target stops when it gets there. */
static inline bool motor_is_running(const Motor *motor)
{
    return motor->strength > 0 && isnan(motor->target) && motor_throttle(motor) * motor->speed != 0;
}

/* It counts up from 1, so the id of a joint that has gone never comes to mean another. */
typedef int32_t JointId;

enum { JOINT_FORCES = 6 };

/* A joint's angle and translation are those of body a relative to body b. */
typedef struct Joint {
    JointId id;              /* given by the world; first, for ARRAY_FIND_BY_ID */
    int32_t kind;            /* a JointKind */
    BodyId a, b;             /* b is NO_BODY for the world */
    Vec2 anchor_a, anchor_b; /* each in its body's local frame */
    Vec2 axis;               /* in b's local frame: the line of a slider or a wheel */
    float reference;         /* rad: a's angle minus b's when the joint's angle is 0 */
    float low, high;         /* the limits of a hinge or a slider; infinite for none */
    float length;            /* m */
    float stiffness;         /* N/m */
    float damping;           /* N s/m */
    Motor motor;
    union {
        struct {              /* of a gear or a belt */
            float ratio;      /* turns of a for each turn of b */
            float slip;       /* m by which a is ahead of where it should be */
            JointId axles[2]; /* the joints that a and b turn or slide on; 0 for none */
        };
        struct { /* of a rope: where its stops are in Joints; it has none unless it is threaded */
            int32_t first_stop, stop_count;
        };
    };
    bool is_rack;       /* a gear whose b moves along the axis */
    bool goes_by_radii; /* a gear or a belt that was given no ratio */

    /* The DeviceIds of the signals that run its motor, reverse that, and make it let go; or 0. */
    int32_t when, reverse, release;
    float breaks;        /* N; 0 for never */
    float breaks_torque; /* N m; likewise */
    bool collide;        /* whether a and b still collide with each other */
    bool broken;         /* it will be removed before the next step */

    /* The material of a spring, rod or rope that can burn or melt. The next two are as in Body. */
    int32_t material;
    float heat, progress;
    float hot_spot; /* where it is hottest: 0 at a, 1 at b */

    /* Written by the solver. */
    float forces[JOINT_FORCES]; /* of its constraints, to warm start them */
    float load;                 /* N: its recent load, as a moving average */
    float torque;               /* N m: the same, of the torque that it passes on */
    bool is_in_net;             /* it is part of a mechanism too tangled to be solved directly */

    /* For the layers above; the core only carries them. */
    bool hidden;
    float thickness; /* m */
    uint32_t color;
    int32_t name, tag;
} Joint;

#define ROPE_COLOR 0xd7af87U

/* One of the ends of a threaded rope, or a sheave that it passes on the way; see tackle.h. */
typedef struct RopeStop {
    BodyId sheave; /* unused for an end */
    float side;    /* 1 if the rope goes anticlockwise round it, -1 if clockwise, 0 if it is tied */
    float wrap;    /* rad of the sheave that the rope covers */
    float stretch, force; /* m and N, of the rope from here to the next body that it turns */
} RopeStop;

typedef struct Joints {
    ARRAY(Joint);
    ARRAY(RopeStop) stops;
    ARRAY(Split) splits; /* the joints have followed these, and the devices are still to */
} Joints;

enum { MOST_JOINTS = 400000 };

/* Runs its statement with a pointer to each joint, even one that no longer holds. It must add none.
 */
#define FOR_EACH_JOINT(joint, joints)                                                              \
    for (Joint *joint = (joints)->items; /* NOLINT(bugprone-macro-parentheses): a name */          \
         (joint) != NULL && (joint) < (joints)->items + (joints)->count; (joint)++)

/* A joint's current geometry, in the world frame. */
typedef struct JointPose {
    Vec2 arm_a, arm_b; /* from each body's centre to its anchor */
    Vec2 separation;   /* from b's anchor to a's */
    Vec2 axis;
    float angle;
} JointPose;

typedef struct Constraints Constraints;

/* What all joints of one kind have in common. Each kind's file defines its own. */
typedef struct JointType {
    /* Adds the constraints that the solver is to enforce in this step. A gear or a belt has none,
     * but a coupling; see coupling.h. */
    void (*add_constraints)(const Joint *joint, const JointPose *pose, float dt,
                            Constraints *constraints);
    bool is_pinned;  /* its two anchors stay at one point */
    bool slides;     /* a's anchor moves along the axis */
    bool has_length; /* it acts along the line between two separate anchors */
} JointType;

const JointType *joint_type(JointKind kind);

/* A hinge, a weld, a slider or a wheel: it goes through its two bodies at one point. */
static inline bool joint_kind_is_pin(JointKind kind)
{
    return joint_type(kind)->is_pinned || joint_type(kind)->slides;
}

/* Returns a joint with default values and its anchors at these two world points. Its length is
 * their distance, and its angle is 0. */
Joint joint_between(const Bodies *bodies, JointKind kind, BodyId a, Vec2 on_a, BodyId b, Vec2 on_b);
/* Moves its anchors to these two world points, and makes it stand at this angle there. */
void joint_anchor(const Bodies *bodies, Joint *joint, Vec2 on_a, Vec2 on_b, float angle);
/* Sets the axis from a direction in the world. */
void joint_aim(const Bodies *bodies, Joint *joint, Vec2 direction);

/* Returns false once the joint has broken, or one of its bodies has been removed. */
bool joint_holds(const Bodies *bodies, const Joint *joint);
/* For NO_BODY, this returns a fixed body at the origin. */
const Body *joint_body(const Bodies *bodies, BodyId id);
JointPose joint_pose(const Bodies *bodies, const Joint *joint);
/* The same, for a caller that knows the bodies' rotations already. */
JointPose joint_pose_with(const Joint *joint, const Body *a, Vec2 rotation_a, const Body *b,
                          Vec2 rotation_b);
/* The point that is this share of the way from a's anchor to b's. */
Vec2 joint_point(const Bodies *bodies, const Joint *joint, const JointPose *pose, float share);
static inline bool joint_is_threaded(const Joint *joint)
{
    return joint->kind == JOINT_ROPE && joint->stop_count > 0;
}

static inline bool joint_is_gearing(const Joint *joint)
{
    return joint->kind == JOINT_GEAR || joint->kind == JOINT_BELT;
}

/* The bodies that a joint acts on, in order: a, any sheaves, and b, which may be NO_BODY. */
static inline int32_t joint_body_count(const Joint *joint)
{
    return joint_is_threaded(joint) ? joint->stop_count : 2;
}

/* A sheave that has gone is NO_BODY too. */
BodyId joint_body_at(const Joints *joints, const Bodies *bodies, const Joint *joint, int32_t place);

/* Its recent load as a share of what breaks it, by force or by torque; NaN if nothing does. */
float joint_utilisation(const Joint *joint);

/* The energy stored in its spring, in J. */
double joint_energy(const Bodies *bodies, const Joint *joint);

/* The velocity at which a grab wants the point that it holds to move. Defined in grab.c. */
Vec2 grab_velocity(const Joint *joint, Vec2 separation, float dt);

/* Call this after any change to a joint. */
void joint_wake(const Joints *joints, Bodies *bodies, const Joint *joint);
/* Counts the joints that hold, except the user's grab. */
int32_t joints_count(const Joints *joints, const Bodies *bodies);
/* Removes the joints that no longer hold, keeping the order of the others. */
void joints_prune(Joints *joints, Bodies *bodies);

#endif
