/* A Vec2 in each lane. */
#ifndef KINETTY_CORE_GEOMETRY_VEC_LANES_H
#define KINETTY_CORE_GEOMETRY_VEC_LANES_H

#include "core/geometry/vec.h"
#include "core/parallel/lanes.h"

typedef struct Vectors {
    Floats x, y;
} Vectors;

LANES_INLINE Vectors vecs_all(Vec2 a)
{
    return (Vectors){lanes_all(a.x), lanes_all(a.y)};
}

LANES_INLINE Vec2 vecs_lane(const Vectors *a, int32_t lane)
{
    return vec(a->x[lane], a->y[lane]);
}

LANES_INLINE Vectors vecs_add(Vectors a, Vectors b)
{
    return (Vectors){a.x + b.x, a.y + b.y};
}

LANES_INLINE Vectors vecs_sub(Vectors a, Vectors b)
{
    return (Vectors){a.x - b.x, a.y - b.y};
}

LANES_INLINE Vectors vecs_negate(Vectors a)
{
    return (Vectors){-a.x, -a.y};
}

LANES_INLINE Vectors vecs_left(Vectors a)
{
    return (Vectors){-a.y, a.x};
}

LANES_INLINE Vectors vecs_along(Vectors from, Vectors direction, Floats amount)
{
    return (Vectors){from.x + direction.x * amount, from.y + direction.y * amount};
}

LANES_INLINE Floats vecs_dot(Vectors a, Vectors b)
{
    return a.x * b.x + a.y * b.y;
}

LANES_INLINE Floats vecs_cross(Vectors a, Vectors b)
{
    return a.x * b.y - a.y * b.x;
}

LANES_INLINE Vectors vecs_choose(Ints condition, Vectors if_true, Vectors if_false)
{
    return (Vectors){lanes_choose(condition, if_true.x, if_false.x),
                     lanes_choose(condition, if_true.y, if_false.y)};
}

#endif
