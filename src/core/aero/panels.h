/* A body's outline, divided into the short panels on which the air presses. */
#ifndef KINETTY_CORE_AERO_PANELS_H
#define KINETTY_CORE_AERO_PANELS_H

#include "core/bodies.h"

typedef struct Panel {
    Vec2 arm;       /* m from the body's centre, in the frame of panels_rotation */
    Vec2 normal;    /* outwards, in the same frame */
    float length;   /* m; 0 if no air reaches it */
    float updraft;  /* m/s */
    float shelter;  /* the share by which its air moves with `blocker`, and not with the breeze */
    BodyId blocker; /* in whose wake it lies */
    Vec2 source;    /* m from the centre of that, to the part of it that the air has come past */
} Panel;

typedef ARRAY(Panel) Panels;

/* The panels of one body. */
typedef struct Skin {
    BodyId body;
    int32_t first, end;
} Skin;

/* Appends the body's panels, all of them in the open. A ring's hole has none. */
Skin panels_add(Panels *panels, const Bodies *bodies, BodyId id);

/* The air cannot tell that a round body turns, so its panels do not. */
static inline float panels_spin(const Body *body)
{
    return body_is_round(body) || body->fixed ? 0 : body->spin;
}

static inline Vec2 panels_rotation(const Body *body)
{
    return body_is_round(body) ? vec(1, 0) : body_rotation(body);
}

/* The velocity of a point that moves with the body's panels. `arm` is in the world's frame. */
static inline Vec2 panels_velocity(const Body *body, Vec2 arm)
{
    return body->fixed ? vec(0, 0) : vec_along(body->velocity, vec_left(arm), panels_spin(body));
}

#endif
