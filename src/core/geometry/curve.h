/* A curve is a piece of a circle, with a thickness and round ends: an arc, or a whole ring. It is
 * concave, so it is no hull. A disc meets it exactly, and all else meets a row of capsules. */
#ifndef KINETTY_CORE_GEOMETRY_CURVE_H
#define KINETTY_CORE_GEOMETRY_CURVE_H

#include "core/geometry/manifold.h"

enum { MOST_CURVE_PIECES = 48 };

/* It is measured from the centre of its circle. */
typedef struct Curve {
    float radius; /* m: of its middle line */
    float half_thickness;
    Vec2 start;  /* the direction of its first end */
    float sweep; /* rad, anticlockwise from there; at most a whole turn */
} Curve;

int32_t curve_piece_count(const Curve *curve);

/* The direction from the centre of the point that is this share of the way along it. */
Vec2 curve_direction(const Curve *curve, float share);
void curve_piece(const Curve *curve, int32_t piece, Hull *capsule);

/* The signed distance of a point from its surface: negative inside. */
float curve_distance(const Curve *curve, Vec2 point);

/* Makes a bent hull of the whole curve. Only manifold_between takes one, and only with a disc. */
void curve_make_hull(const Curve *curve, Hull *hull);

#endif
