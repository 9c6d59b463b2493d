/* A coupling is a constraint that ties the turning of two bodies to their travel: a pair of gears,
 * a rack, or the rope between two sheaves. Its measure is a length,
 *
 *     lever a * angle a + lever b * angle b + a term that depends on where the bodies are
 *
 * It is laid out for the pose at the start of a slice, and measures the change from there. */
#ifndef KINETTY_CORE_JOINTS_COUPLING_H
#define KINETTY_CORE_JOINTS_COUPLING_H

#include "core/joints/joint.h"

typedef enum CouplingForm {
    COUPLING_MESH, /* The angles count from the line between the axles, which may turn. */
    COUPLING_RACK, /* They count from b's, and the travel along the axis is added. */
    COUPLING_SPAN, /* The rope runs straight from a to b. */
    COUPLING_PEGS, /* It runs from a to a fixed sheave, and from another to b. */
} CouplingForm;

/* A straight piece of rope, which is a tangent to two circles. A circle's radius is positive if the
 * rope goes anticlockwise round it, and 0 where the rope is tied. */
typedef struct RopeSpan {
    Vec2 line;    /* from the first centre to the second */
    float offset; /* the second radius minus the first */
} RopeSpan;

typedef struct Coupling {
    CouplingForm form;
    BodyId bodies[2];
    Vec2 arms[2];      /* from each body's centre to its axle, or to where the rope is tied */
    float levers[2];   /* m for each radian */
    RopeSpan spans[2]; /* the one at a, and with pegs the one at b; gears use only the line */
    Vec2 axis;         /* of a rack */
    float error;       /* m: its measure at the start */
    float force;       /* N, to warm start it */
    int32_t stops[2];  /* of a rope: the places of its bodies */
} Coupling;

/* How far the two bodies have moved and turned. */
typedef struct CouplingPose {
    Vec2 shifts[2];
    float turns[2];
} CouplingPose;

/* The measure in some pose, and its derivatives by each body's place and angle. */
typedef struct CouplingMeasure {
    float error;
    Vec2 linear[2];
    float angular[2];
    float swings[2]; /* rad by which the rope has swung where it meets each body */
} CouplingMeasure;

CouplingMeasure coupling_measure(const Coupling *coupling, const CouplingPose *pose);

typedef struct Tangent {
    Vec2 direction;
    float length;
} Tangent;

Tangent span_tangent(RopeSpan span);

/* These are for gears and belts, and are in gear.c. */
bool gear_is_coaxial(const Bodies *bodies, const Joint *gear);
Coupling gear_coupling(const Bodies *bodies, const Joint *gear);
/* A wheel that has come off its axle, or a rack off its rail, is driven no more. */
void gears_let_go_of_loose_wheels(Joints *joints, const Bodies *bodies);

#endif
