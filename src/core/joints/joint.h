/* A joint between two bodies, or between one and the world. */
#ifndef KINETTY_CORE_JOINTS_JOINT_H
#define KINETTY_CORE_JOINTS_JOINT_H

#include "core/bodies.h"

typedef enum JointKind {
    JOINT_HINGE,
    JOINT_SLIDER,
    JOINT_WELD,
    JOINT_WHEEL,
    JOINT_SPRING,
    JOINT_ROD,
    JOINT_ROPE,
    JOINT_GRAB,
    JOINT_KINDS
} JointKind;

/* The user's controls, each from -1 to 1. */
typedef enum Control {
    CONTROL_NONE,
    CONTROL_LEFT_RIGHT,
    CONTROL_UP_DOWN,
    CONTROL_SPACE,
    CONTROL_COUNT
} Control;

/* Of a hinge or a wheel in radians and N m; of a slider or a grab in metres and N. */
typedef struct Motor {
    float strength;  /* the most that it can exert; 0 for no motor */
    float speed;     /* with a target: its top speed */
    float target;    /* NaN for none */
    int32_t control; /* the Control that runs it; with none it always runs */
    float throttle;  /* where that control stands */
} Motor;

enum { JOINT_FORCES = 6 };

/* Angles and travel are those of a against b. */
typedef struct Joint {
    int32_t kind;            /* a JointKind */
    BodyId a, b;             /* b is NO_BODY for the world */
    Vec2 anchor_a, anchor_b; /* each from its body's centre, as if that were not turned */
    Vec2 axis;               /* likewise, in b: along which a slider or a wheel travels */
    float reference;         /* rad: a's angle less b's, when the joint's own angle is 0 */
    float low, high;         /* the limits of a hinge or a slider; infinite for none */
    float length;            /* m */
    float stiffness;         /* N/m */
    float damping;           /* N s/m */
    Motor motor;
    float breaks; /* N; 0 for never */
    bool collide; /* whether a and b do */
    bool broken;  /* it goes before the next step */

    /* What a line is made of, if it can burn or melt; and then as in Body. */
    int32_t material;
    float heat, progress;
    float hot_spot; /* the share of the way from a to b */

    /* Kept by the solver. */
    float forces[JOINT_FORCES]; /* of its constraints, to warm start them */
    float load;                 /* N: the force that it has borne of late */

    /* For the layers above; the core only carries them. */
    bool hidden;
    float thickness; /* m */
    uint32_t color;
    int32_t name, tag;
} Joint;

#define ROPE_COLOR 0xd7af87U

typedef ARRAY(Joint) Joints;
enum { MOST_JOINTS = 400000 };

/* How a joint stands now, in the world's directions. */
typedef struct JointPose {
    Vec2 arm_a, arm_b; /* from each body's centre to its anchor */
    Vec2 separation;   /* from b's anchor to a's */
    Vec2 axis;
    float angle;
} JointPose;

/* With default values, and anchors at these two points of the world. Its length is their distance,
 * and its angle 0. */
Joint joint_between(const Bodies *bodies, JointKind kind, BodyId a, Vec2 on_a, BodyId b, Vec2 on_b);
/* Sets the axis from a direction in the world. */
void joint_aim(const Bodies *bodies, Joint *joint, Vec2 direction);

/* False once it has broken, or one of its bodies has gone. */
bool joint_holds(const Bodies *bodies, const Joint *joint);
/* For NO_BODY, a fixed body at the origin. */
const Body *joint_body(const Bodies *bodies, BodyId id);
JointPose joint_pose(const Bodies *bodies, const Joint *joint);
/* The same, for a caller that knows the bodies' rotations already. */
JointPose joint_pose_with(const Joint *joint, const Body *a, Vec2 rotation_a, const Body *b,
                          Vec2 rotation_b);
/* The point that is this share of the way from a's anchor to b's. */
Vec2 joint_point(const Bodies *bodies, const Joint *joint, const JointPose *pose, float share);
/* J, in its spring. */
double joint_energy(const Bodies *bodies, const Joint *joint);

/* In grab.c: the velocity that a grab wants of the point that it holds. */
Vec2 grab_velocity(const Joint *joint, Vec2 separation, float dt);

/* Call this after any change to a joint. */
void joint_wake(Bodies *bodies, const Joint *joint);
/* Of those that hold, without the user's grab. */
int32_t joints_count(const Joints *joints, const Bodies *bodies);
/* Drops those that no longer hold, keeping the order of the others. */
void joints_prune(Joints *joints, Bodies *bodies);

#endif
