/* Finds the strength of a motor that has no stated torque or force. */
#ifndef KINETTY_CORE_SOLVER_MOTORS_H
#define KINETTY_CORE_SOLVER_MOTORS_H

#include "core/joints/joint.h"
#include "core/solver/scale.h"
#include "core/solver/states.h"

/* The movable bodies that joints of any kind connect. */
typedef struct Linkage {
    float mass;
    float force, torque; /* of its springs, and of its brakes and motors with a stated strength */
    float gearing;       /* the most by which its gears and belts can multiply a speed */
    Bounds bounds;
} Linkage;

/* Ready when zeroed. Set the count to 0 whenever the bodies have changed. */
typedef struct Linkages {
    ARRAY(Linkage);         /* by the index of the root body */
    ARRAY(int32_t) parents; /* a union-find forest */
} Linkages;

/* In N m or N. It is ample for all that is joined to the motor, but finite, so that a motor that is
 * jammed stalls. */
float motor_ample_strength(Linkages *linkages, const Joint *joint, const Joints *joints,
                           const Bodies *bodies, const States *states, Scale scale);
void linkages_free(Linkages *linkages);

#endif
