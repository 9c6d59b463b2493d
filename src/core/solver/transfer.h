/* From the bodies to their states as a step begins, and back as it ends. */
#ifndef KINETTY_CORE_SOLVER_TRANSFER_H
#define KINETTY_CORE_SOLVER_TRANSFER_H

#include "core/solver/states.h"

/* What acts on every body alike. */
typedef struct Conditions {
    float dt;             /* s */
    Vec2 acceleration;    /* m/s^2: gravity and wind */
    float drag;           /* 1/s, adjusted to be exact over one step */
    float turbulence;     /* N/kg */
    float gust_size;      /* m from one gust to the next */
    float gust_phase;     /* turns */
    float look_ahead;     /* s of motion that swept bounds cover */
    float bounds_scale;   /* above 1 where balls count as boxes */
    float rolling, cloth; /* as in WorldDef */
    bool sleep;
    bool is_loaded;   /* whether any contact or joint has acted */
    bool begins_step; /* false for the later slices of one */
} Conditions;

/* What loading noticed. */
typedef struct Survey {
    ARRAY(int32_t) specials; /* the bodies that are fixed, attract, or are no balls */
    int32_t fast_count;      /* of those that travel more than their own width */
    float fastest_spin;      /* rad/s, among long bodies */
} Survey;

#define SLEEP_DELAY 0.5F /* s of stillness */

/* The bodies must be padded, as the states are, with some that are not alive. */
DECLARE_WIDE(load_states, States *states, const Body *bodies, const BodyId *ids,
             const Outlines *outlines, Range range, const Conditions *conditions, Survey *survey);
/* Sets `has_drowsy` if one has been still for long enough to sleep. */
DECLARE_WIDE(store_states, const States *states, Body *bodies, Range range,
             const Conditions *conditions, bool *has_drowsy);

#endif
