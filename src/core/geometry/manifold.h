/* The contact manifold: where two hulls touch, or are about to. */
#ifndef KINETTY_CORE_GEOMETRY_MANIFOLD_H
#define KINETTY_CORE_GEOMETRY_MANIFOLD_H

#include "core/geometry/hull.h"

typedef struct ManifoldPoint {
    Vec2 at;   /* midway between the two surfaces, measured from a's centre */
    float gap; /* m along the normal; negative for an overlap */
} ManifoldPoint;

/* Flat sides touch along a segment, whose two ends are the contact points. */
typedef struct Manifold {
    Vec2 normal; /* from a towards b */
    float gap;   /* the least between any parts of the two, along the normal */
    int32_t count;
    ManifoldPoint points[2]; /* in order along vec_left(normal) */
} Manifold;

/* The position and motion of b relative to a, and the tolerances for their contact. */
typedef struct Placing {
    Vec2 offset; /* from a's centre to b's */
    Vec2 travel; /* that the offset is expected to make in this step */
    float slop;  /* m: how deep a resting body may be sunk into its floor */
    float range; /* m: with a wider gap than this, no points are wanted */
} Placing;

/* With no travel and no slop, this is exact. It has no points if the two will pass each other. */
Manifold manifold_between(const Hull *a, const Hull *b, Placing placing);

typedef struct OrientedBox {
    Vec2 rotation, half;
} OrientedBox;

/* The same, and quicker. */
Manifold manifold_between_boxes(OrientedBox a, OrientedBox b, Placing placing);

/* Detects a ghost collision: whether the corner that `hidden` meets lies flush with the surface
 * that `shield` meets, or behind it: as at the seam of two floor pieces. Both must have the same
 * body as a. */
bool manifold_is_hidden(const Manifold *hidden, const Manifold *shield, float slop);

#endif
