/* Copies the bodies into their states as a step begins (load.c), and back as it ends (store.c). */
#ifndef KINETTY_CORE_SOLVER_TRANSFER_H
#define KINETTY_CORE_SOLVER_TRANSFER_H

#include "core/solver/states.h"

/* The settings of one slice that apply to every body. */
typedef struct Conditions {
    float dt;             /* s */
    Vec2 acceleration;    /* m/s^2: gravity and wind */
    float drag;           /* 1/s, adjusted to be exact over one step */
    float turbulence;     /* N/kg */
    float gust_size;      /* m from one gust to the next */
    float gust_phase;     /* the gusts' phase, from 0 to 1 */
    float look_ahead;     /* s of motion that swept bounds cover */
    float bounds_scale;   /* above 1 where balls count as boxes */
    float rolling, cloth; /* as in WorldDef */
    bool sleep;
    bool has_interactions; /* any contact, joint, attractor or Load acts */
    bool begins_step;      /* this is the step's first slice */
} Conditions;

/* What load_states found out about the bodies. */
typedef struct BodySummary {
    ARRAY(int32_t) boxes;    /* the plain ones that do not attract */
    ARRAY(int32_t) specials; /* the other bodies that are fixed, attract, or are not balls */
    bool has_plain_polygon;  /* that is not a box */
    int32_t fast_count;      /* bodies that travel further than their own width */
    int32_t small_count;     /* bodies that are too small for so long a slice */
    int32_t awake_count;
    float size_sum;     /* m, of the awake bodies */
    float fastest_spin; /* rad/s, among bodies with corners */
} BodySummary;

/* What store_states found out. */
typedef struct Outcome {
    bool has_sleep_candidate; /* a body has been still for long enough */
    bool was_too_fast;        /* a body had to be slowed to BODY_MAX_SPEED */
} Outcome;

/* The bodies must be padded, as the states are, with some that are not alive. */
DECLARE_WIDE(load_states, States *states, const Body *bodies, const BodyId *ids,
             const Outlines *outlines, Range range, const Conditions *conditions,
             BodySummary *summary);
DECLARE_WIDE(store_states, const States *states, Body *bodies, Range range,
             const Conditions *conditions, Outcome *outcome);

#endif
