/* Points and directions in the plane. x points right and y up. */
#ifndef KINETTY_CORE_GEOMETRY_VEC_H
#define KINETTY_CORE_GEOMETRY_VEC_H

#include "base/scalar.h"

#include <stdbool.h>

typedef struct Vec2 {
    float x, y;
} Vec2;

static inline Vec2 vec(float x, float y)
{
    return (Vec2){x, y};
}

static inline Vec2 vec_add(Vec2 a, Vec2 b)
{
    return vec(a.x + b.x, a.y + b.y);
}

static inline Vec2 vec_sub(Vec2 a, Vec2 b)
{
    return vec(a.x - b.x, a.y - b.y);
}

static inline Vec2 vec_scale(Vec2 a, float factor)
{
    return vec(a.x * factor, a.y * factor);
}

/* from + direction * amount */
static inline Vec2 vec_along(Vec2 from, Vec2 direction, float amount)
{
    return vec(from.x + direction.x * amount, from.y + direction.y * amount);
}

static inline Vec2 vec_mix(Vec2 from, Vec2 to, float share)
{
    return vec_along(from, vec_sub(to, from), share);
}

static inline float vec_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* The 2D cross product: the anticlockwise torque of a force `b` that acts at `a`. */
static inline float vec_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* A rotation is the unit vector (cos, sin) of its angle. */
static inline Vec2 vec_rotate(Vec2 a, Vec2 rotation)
{
    return vec(rotation.x * a.x - rotation.y * a.y, rotation.y * a.x + rotation.x * a.y);
}

static inline Vec2 vec_unrotate(Vec2 a, Vec2 rotation)
{
    return vec_rotate(a, vec(rotation.x, -rotation.y));
}

static inline Vec2 vec_negate(Vec2 a)
{
    return vec(-a.x, -a.y);
}

/* A quarter turn anticlockwise. */
static inline Vec2 vec_left(Vec2 a)
{
    return vec(-a.y, a.x);
}

static inline float vec_length(Vec2 a)
{
    return sqrtf(vec_dot(a, a));
}

static inline float vec_distance(Vec2 a, Vec2 b)
{
    return vec_length(vec_sub(a, b));
}

/* The zero vector has no direction, and gets "up". */
static inline Vec2 vec_unit(Vec2 a)
{
    const float length = vec_length(a);
    return length > 1e-12F ? vec_scale(a, 1 / length) : vec(0, 1);
}

static inline Vec2 vec_limit(Vec2 a, float most)
{
    return vec_dot(a, a) > most * most ? vec_scale(a, most / vec_length(a)) : a;
}

static inline Vec2 vec_polar(float length, float angle)
{
    return vec(length * cosf(angle), length * sinf(angle));
}

static inline float vec_angle(Vec2 a)
{
    return atan2f(a.y, a.x);
}

static inline Vec2 vec_clamp(Vec2 a, Vec2 low, Vec2 high)
{
    return vec(clamp_float(a.x, low.x, high.x), clamp_float(a.y, low.y, high.y));
}

/* An axis-aligned bounding box. */
typedef struct Bounds {
    Vec2 low, high;
} Bounds;

/* It holds no point, and is where a union starts. */
#define NO_BOUNDS ((Bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline Bounds bounds_round(Vec2 centre, Vec2 half)
{
    return (Bounds){vec_sub(centre, half), vec_add(centre, half)};
}

static inline Bounds bounds_of_point(Vec2 point)
{
    return (Bounds){point, point};
}

static inline Bounds bounds_widened(Bounds bounds, float margin)
{
    return (Bounds){vec_sub(bounds.low, vec(margin, margin)),
                    vec_add(bounds.high, vec(margin, margin))};
}

static inline Bounds bounds_union(Bounds a, Bounds b)
{
    return (Bounds){{min_float(a.low.x, b.low.x), min_float(a.low.y, b.low.y)},
                    {max_float(a.high.x, b.high.x), max_float(a.high.y, b.high.y)}};
}

/* A shared edge counts as touching. */
static inline bool bounds_touch(Bounds a, Bounds b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline bool bounds_hold(Bounds bounds, Vec2 point)
{
    return bounds_touch(bounds, bounds_of_point(point));
}

typedef struct Disc {
    Vec2 centre;
    float radius;
} Disc;

/* With a radius, a ray is the path of a disc: a shape cast. */
typedef struct Ray {
    Vec2 origin;
    Vec2 direction; /* a unit vector */
    float length;   /* m; may be infinite */
    float radius;
} Ray;

/* The points within `radius` of a line segment. */
typedef struct Capsule {
    Vec2 from, to;
    float radius;
} Capsule;

static inline Vec2 nearest_on_line(Vec2 point, Vec2 from, Vec2 to)
{
    const Vec2 line = vec_sub(to, from);
    const float share =
        vec_dot(vec_sub(point, from), line) / max_float(vec_dot(line, line), 1e-30F);
    return vec_along(from, line, clamp_float(share, 0, 1));
}

#endif
