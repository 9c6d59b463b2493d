/* The geometry of bodies: their measures, their hulls, and how far apart two of them are. */
#ifndef KINETTY_CORE_SHAPES_H
#define KINETTY_CORE_SHAPES_H

#include "core/body.h"
#include "core/geometry/manifold.h"

/* Of its radius: a solid disc's moment of inertia is m r^2 / 2. */
#define BALL_GYRATION 0.70710678F

typedef struct Measures {
    float area;
    float gyration; /* m: its moment of inertia is mass * gyration^2 */
    float size;     /* m: half its thickness, in which its tolerances are measured */
    float radius;   /* m: of the circle round it */
} Measures;

/* `outlines` may be NULL for anything but a polygon. */
Measures shape_measures(const Outlines *outlines, const Body *body);
int32_t shape_part_count(const Outlines *outlines, const Body *body);
/* One of its convex parts, turned by `rotation` and measured from body_centre. */
void shape_part(const Outlines *outlines, const Body *body, int32_t part, Vec2 rotation,
                Hull *hull);

/* The half sizes of an upright box round it; for a polygon, a generous one. */
Vec2 shape_extent(const Body *body);
Bounds shape_bounds(const Body *body);
/* From its surface; negative inside. */
float shape_distance(const Outlines *outlines, const Body *body, Vec2 point);
/* Between their nearest parts. */
Manifold shapes_manifold(const Outlines *outlines, const Body *a, const Body *b);

/* A body's outline as it stands, to walk along. */
typedef struct Rim {
    Vec2 centre;
    Vec2 corners[OUTLINE_MOST_POINTS]; /* from the centre */
    int32_t count;                     /* 0 for a ball */
    float radius;                      /* by which it is wider than its corners */
    float length;
} Rim;

void shape_rim(const Outlines *outlines, const Body *body, Rim *rim);
/* The point that is this share of the way round, and so far outside. */
Vec2 rim_point(const Rim *rim, float share, float outside);

/* Leaves it this share of its area. A polygon must have its outline to itself. */
void shape_shrink(Outlines *outlines, Body *body, float share);

/* The two tests that games begin with. A shared edge counts as touching. */
bool shapes_boxes_touch(const Body *a, const Body *b);
bool shapes_balls_touch(const Body *a, const Body *b);
/* How deep the upright boxes round two bodies overlap on each axis. */
Vec2 shapes_box_depth(const Body *a, const Body *b);

static inline float ball_area(const Body *ball)
{
    return PI * square(ball->radius);
}

#endif
