/* The stress within beams. docs/strength.md explains the method.
 *
 * Whatever pushes on a body reports where it does so. A force that is not reported, such as the
 * body's weight, is taken to be spread as its mass is, and so bends nothing by itself. */
#ifndef KINETTY_CORE_BENDING_H
#define KINETTY_CORE_BENDING_H

#include "core/beam.h"
#include "core/bodies.h"
#include "core/material.h"
#include "core/moments.h"

/* What is known of one beam. */
typedef struct Gauge {
    BodyId body;
    Beam beam;
    Diagram recent;   /* a moving average */
    Diagram latest;   /* a much shorter one, which only evens out the jitter of contacts */
    float peak;       /* N/m: the highest stress in that */
    bool can_snap;    /* its material has a toughness */
    bool is_new;      /* the solver has not yet seen it */
    float excused;    /* s for which it is not gauged; see solver/jams.h */
    float awake_time; /* s in this step */
    int32_t pushes;   /* the first of this step's, or NO_PUSH */
} Gauge;

/* Ready when zeroed. */
typedef struct Bending {
    ARRAY(Gauge);
    bool gauges_all; /* even beams that never snap, to show them */

    /* Private. */
    ARRAY(int32_t) places; /* by body number: of its gauge, if it has one */
    Pushes pushes;
} Bending;

void bending_copy(Bending *bending, const Bending *from);
void bending_free(Bending *bending);

/* Returns NULL for anything but a beam that is being gauged. */
static inline Gauge *bending_gauge(const Bending *bending, BodyId id)
{
    if (id < 0 || body_number(id) >= bending->places.count) {
        return NULL;
    }
    const int32_t place = bending->places.items[body_number(id)];
    return place < bending->count && bending->items[place].body == id ? &bending->items[place]
                                                                      : NULL;
}

/* These two report an impulse that a body gets in this step, and do not move it. They take any id,
 * and the world's coordinates. A force counts as its impulse over the step. */
void bending_add_impulse(Bending *bending, const Bodies *bodies, BodyId id, Vec2 impulse,
                         Vec2 point);
void bending_add_push(Bending *bending, const Bodies *bodies, BodyId id, Push push);

/* Finds the beams to gauge. One that is new to it must wake, for its load to be seen. */
void bending_begin_step(Bending *bending, Bodies *bodies, const Materials *materials);
/* The solver calls this for each slice. */
void bending_pass_time(Bending *bending, const Bodies *bodies, float dt);
/* Takes the step's pushes into the averages. */
void bending_end_step(Bending *bending, const Bodies *bodies, float gravity);

/* The stress at one of the beam's stations, in N/m. */
float gauge_stress(const Gauge *gauge, int32_t station);
/* The same as a share of what it bears there, which is less where it has charred. Only for one
 * that can snap. */
float gauge_utilisation(const Gauge *gauge, const Bodies *bodies, const Materials *materials,
                        int32_t station);

#endif
