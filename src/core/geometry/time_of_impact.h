/* When two moving, turning hulls first touch. */
#ifndef KINETTY_CORE_GEOMETRY_TIME_OF_IMPACT_H
#define KINETTY_CORE_GEOMETRY_TIME_OF_IMPACT_H

#include "core/geometry/manifold.h"

/* A hull that turns steadily about its body's centre. */
typedef struct Turning {
    const Hull *hull;
    float angle, spin; /* rad at time 0, and rad/s */
    float arm;         /* m: from the centre to its furthest corner */
} Turning;

typedef struct Sweep {
    Turning a, b;
    Vec2 offset, velocity; /* of b's centre, seen from a's */
    float slop;            /* as in Placing */
} Sweep;

Manifold sweep_manifold(const Sweep *sweep, float time);
/* The speed at which the two surfaces close, at a point of that manifold. */
float sweep_closing_speed(const Sweep *sweep, float time, const Manifold *manifold, int32_t point);

/* The first time up to `limit` at which a point is `depth` deep and closing faster than `slowest`;
 * else infinity. */
float time_of_impact(const Sweep *sweep, float limit, float depth, float slowest);

#endif
