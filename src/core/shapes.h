/* The geometry of bodies: their measures, their hulls, and how far apart two of them are. */
#ifndef KINETTY_CORE_SHAPES_H
#define KINETTY_CORE_SHAPES_H

#include "core/body.h"
#include "core/geometry/curve.h"

/* A disc's radius of gyration, as a share of its radius: its moment of inertia is m r^2 / 2. */
#define BALL_GYRATION 0.70710678F

#define THINNEST_RING 1e-4F /* half its thickness, as a share of its radius */

typedef struct Measures {
    float area;
    float gyration; /* m: its moment of inertia is mass * gyration^2 */
    float size;     /* m: half its thickness; tolerances scale with this */
    float radius;   /* m: of its bounding circle */
} Measures;

/* `outlines` may be NULL for anything but a polygon. */
Measures shape_measures(const Outlines *outlines, const Body *body);
/* For a ring or an arc, turned by `rotation`. */
Curve shape_curve(const Body *body, Vec2 rotation);

int32_t shape_part_count(const Outlines *outlines, const Body *body);
/* Writes one of the body's convex parts to `hull`, turned by `rotation` and relative to
 * body_centre. */
void shape_part(const Outlines *outlines, const Body *body, int32_t part, Vec2 rotation,
                Hull *hull);

/* The half sizes of its axis-aligned bounding box; for a polygon or an arc, that of its bounding
 * circle. */
Vec2 shape_extent(const Body *body);
/* The same, for a caller that knows its rotation already. */
Vec2 shape_extent_at(const Body *body, Vec2 turn);
Bounds shape_bounds(const Body *body);
/* The signed distance of a point from its surface: negative inside. */
float shape_distance(const Outlines *outlines, const Body *body, Vec2 point);
/* As hull_cast_ray, for the nearest of its convex parts. */
float shape_cast_ray(const Outlines *outlines, const Body *body, Ray ray, Vec2 *normal);
/* The manifold between the nearest convex parts of two bodies. */
Manifold shapes_manifold(const Outlines *outlines, const Body *a, const Body *b);

/* A body's perimeter at its present angle, for sampling points along it. */
typedef struct Rim {
    Vec2 centre;
    Vec2 corners[OUTLINE_MOST_POINTS]; /* relative to the centre */
    int32_t count;                     /* 0 for a ball */
    float radius;                      /* m by which the surface lies outside those corners */
    float length;
} Rim;

void shape_rim(const Outlines *outlines, const Body *body, Rim *rim);
/* Returns the point that is this share of the way round, moved `outside` metres outwards. */
Vec2 rim_point(const Rim *rim, float share, float outside);

/* Shrinks a body to this share of its area. A polygon must not share its outline. */
void shape_shrink(Outlines *outlines, Body *body, float share);

/* Overlap tests of two bounding boxes, and of two circles. A shared edge counts as touching. */
bool shapes_boxes_touch(const Body *a, const Body *b);
bool shapes_balls_touch(const Body *a, const Body *b);
/* Returns how far the bounding boxes of two bodies overlap on each axis. */
Vec2 shapes_box_depth(const Body *a, const Body *b);

static inline bool shape_is_shard(const Outlines *outlines, const Body *body)
{
    return body->shape == SHAPE_POLYGON && outlines->items[body->outline].is_shard;
}

static inline float ball_area(const Body *ball)
{
    return PI * square(ball->radius);
}

/* No less than the extent of a movable body along either axis, at any angle. It takes no sine. */
static inline float shape_reach(const Body *body)
{
    if (body->shape == SHAPE_BOX) {
        return body->half.x + body->half.y;
    }
    const Vec2 extent = shape_extent(body);
    return max_float(extent.x, extent.y);
}

#endif
