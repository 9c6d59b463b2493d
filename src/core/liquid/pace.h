/* How stiff the liquid must be, and how finely it must be stepped. All of it follows from the
 * drops' spacing, the field of gravity, depths and speeds, so that a world behaves alike at any
 * size. */
#ifndef KINETTY_CORE_LIQUID_PACE_H
#define KINETTY_CORE_LIQUID_PACE_H

#include "core/liquid/drops.h"
#include "core/parallel/workers.h"

#define MOST_COMPRESSION 0.025F /* of the density, at the bottom of a pool */

typedef struct Pace {
    float field; /* m/s^2: the strength of gravity and the attractors, where the drops are */
    /* s: the liquid's own unit of time, sqrt(spacing / field). In one tick the smallest ripple
     * travels about a spacing. */
    float tick;
    float stiffness;          /* J: the bulk modulus, times the area of a drop */
    float burden;             /* J: the stiffness that the pressure has called for of late */
    float squeezed_stiffness; /* J: kept since a body last squeezed a pool */
    float blow_time;          /* s for which the last squeeze may still echo */
    float sound_speed;        /* m/s, in the lightest liquid */
    float swelling;   /* the share by which drops take more room than their own, at no pressure */
    float top_speed;  /* m/s, of any drop, or body in the liquid */
    float survey_age; /* s since the pools were surveyed */
    int32_t surveyed; /* the number of drops that were awake then */
    bool is_overfull; /* some pool is; see OVERFULL_DENSITY */
} Pace;

static inline float pace_ripple_speed(const Pace *pace, float spacing)
{
    return sqrtf(pace->field * spacing);
}

/* A flow that is stopped has the pressure of its kinetic energy (Bernoulli), here in J a drop. */
static inline float pace_stiffness_for_flow(float energy)
{
    return energy / MOST_COMPRESSION;
}

/* Sets the field and the tick, and returns into how many turns the coming step must be divided. */
int32_t pace_plan_step(Pace *pace, const Drops *drops, const Bodies *bodies, const WorldDef *def,
                       Workers *workers);

/* Moves the stiffness towards what is needed: up at once, and down gradually, if at all. Returns
 * whether it has changed. */
bool pace_adapt_stiffness(Pace *pace, Drops *drops, float needed, bool may_soften);
/* Sets the speed of sound and the swelling, and returns the number of substeps for a turn of this
 * length. */
int32_t pace_plan_turn(Pace *pace, float lightest, float spacing, float dt);

#endif
