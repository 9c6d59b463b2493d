/* A convex shape: the points within `radius` of a convex polygon. With one corner that is a ball,
 * and with two a wall, so one set of rules serves every shape. Its corners are measured from the
 * centre of the body that it belongs to. */
#ifndef KINETTY_CORE_GEOMETRY_HULL_H
#define KINETTY_CORE_GEOMETRY_HULL_H

#include "core/geometry/vec.h"

enum { HULL_CORNERS = 8 };

/* Corners run anticlockwise, and face i runs from corner i to the next. Each array is filled up
 * with copies of its last value, so that vector code can take it whole. */
typedef struct Hull {
    float x[HULL_CORNERS], y[HULL_CORNERS];
    float normal_x[HULL_CORNERS], normal_y[HULL_CORNERS];
    int32_t count;
    float radius;
    /* Above 0, this is a whole Curve of that radius. Its corners are then its two ends, and its
     * first normal points at its middle. */
    float bend;
} Hull;

void hull_make(Hull *hull, const Vec2 *points, int32_t point_count, float radius);
void hull_make_ball(Hull *hull, float radius);
void hull_make_box(Hull *hull, Vec2 half, Vec2 rotation);
void hull_rotate(Hull *turned, const Hull *hull, Vec2 rotation);

/* The support function: how far it reaches from its body's centre in a unit direction. */
float hull_support(const Hull *hull, Vec2 direction);
Bounds hull_bounds(const Hull *hull);
/* The signed distance of a point from its surface: negative inside. */
float hull_distance(const Hull *hull, Vec2 point);

/* A quick test: whether a point is further than this in front of one of its faces. */
bool hull_is_further_than(const Hull *hull, Vec2 point, float distance);

/* As hull_distance, with the outward normal at the nearest point. */
float hull_distance_and_normal(const Hull *hull, Vec2 point, Vec2 *normal);

/* Returns how far the ray goes before it touches the hull, and sets the normal there; or returns
 * infinity. A ray that starts in contact hits at 0 if it points inwards, and else misses. */
float hull_cast_ray(const Hull *hull, Ray ray, Vec2 *normal);

/* For a bent hull: the nearest point of its middle line. */
Vec2 hull_nearest_on_bend(const Hull *hull, Vec2 point);

typedef struct Interval {
    float low, high;
} Interval;

/* The x that are within `margin` of all its faces at this y; `high` is less than `low` for none. */
Interval hull_interval_at(const Hull *hull, float y, float margin);

static inline Vec2 hull_corner(const Hull *hull, int32_t i)
{
    return vec(hull->x[i], hull->y[i]);
}

static inline Vec2 hull_normal(const Hull *hull, int32_t i)
{
    return vec(hull->normal_x[i], hull->normal_y[i]);
}

static inline int32_t hull_next(const Hull *hull, int32_t i)
{
    return i + 1 < hull->count ? i + 1 : 0;
}

#endif
