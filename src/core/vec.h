/* Points and directions in the plane. x points right and y up. */
#ifndef KINETTY_CORE_VEC_H
#define KINETTY_CORE_VEC_H

#include "base/scalar.h"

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

#endif
