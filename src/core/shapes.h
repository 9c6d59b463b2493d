/* The geometry of two bodies: how far apart they are, and when they will touch. */
#ifndef KINETTY_CORE_SHAPES_H
#define KINETTY_CORE_SHAPES_H

#include "core/body.h"

typedef struct Gap {
    float distance; /* m; negative for an overlap */
    Vec2 normal;    /* from the first body towards the second */
} Gap;

typedef struct Approach {
    bool touches;
    float time; /* of the touch; else where the search stopped */
    Gap gap;    /* at that time */
} Approach;

/* The gap when b's centre lies at `offset` from a's. One of the two must be a ball or a box. */
Gap shapes_gap(const Body *a, const Body *b, Vec2 offset);

/* The gap where the bodies are now. */
Gap shapes_gap_now(const Body *a, const Body *b);

/* Follows b, moving at `velocity` against a, until they overlap by `depth` or `limit` is up. */
Approach shapes_approach(const Body *a, const Body *b, Vec2 offset, Vec2 velocity, float limit,
                         float depth);

/* How far the body reaches from its centre in a unit direction. */
float shapes_reach(const Body *body, Vec2 direction);

/* Where a, with its centre at `centre`, touches b, given the normal between them. */
Vec2 shapes_touch_point(const Body *a, Vec2 centre, const Body *b, Vec2 normal);

/* The two tests that games begin with. A shared edge counts as touching. */
bool shapes_boxes_touch(const Body *a, const Body *b);
bool shapes_balls_touch(const Body *a, const Body *b);

/* How deep the upright boxes round two bodies overlap on each axis. */
Vec2 shapes_box_depth(const Body *a, const Body *b);

#endif
