/* When a pair will touch. Within a substep bodies move in straight lines, so a flight is a few
 * straight pieces, and on each the moment of a touch can be computed. */
#ifndef KINETTY_CORE_SOLVER_PATHS_H
#define KINETTY_CORE_SOLVER_PATHS_H

#include "core/geometry/time_of_impact.h"
#include "core/solver/agenda.h"
#include "core/solver/narrow.h"

#include <float.h>

/* The substeps whose impacts are resolved together: one, or all if no constraint acts between. */
typedef struct Span {
    float dt, h; /* s: the step and the substep */
    int32_t first, count;
} Span;

/* A straight piece of a body's flight, or of b's seen from a. */
typedef struct Path {
    Vec2 start, velocity;
    Vec2 bend; /* the velocity gained from one substep to the next */
} Path;

/* The piece in the first substep of the span. `start` counts from where the step began. */
static inline Path flight_of(const States *states, int32_t index, float h)
{
    const Vec2 gain = vec_scale(states->flights[index].acceleration, h);
    return (Path){states->shifts[index].offset, vec_add(states->motions[index].velocity, gain),
                  gain};
}

static inline Path path_of(const States *states, const Rebound *rebound, float h)
{
    const Path a = flight_of(states, rebound->a, h);
    const Path b = flight_of(states, rebound->b, h);
    return (Path){vec_add(rebound->offset, vec_sub(b.start, a.start)),
                  vec_sub(b.velocity, a.velocity), vec_sub(b.bend, a.bend)};
}

/* The piece n substeps later, extended back to the start of the span. */
static inline Path later_piece(Path path, int32_t n, float h)
{
    return (Path){vec_along(path.start, path.bend, -h * (float)(n * (n + 1)) / 2),
                  vec_along(path.velocity, path.bend, (float)n), path.bend};
}

static inline bool is_bent(Path path)
{
    return vec_dot(path.bend, path.bend) > 0;
}

/* |offset + velocity t| = touching, solved for the first t. */
static inline float time_until_balls_touch(const Rebound *rebound, Vec2 offset, Vec2 velocity)
{
    const float closing = -vec_dot(offset, velocity);
    const float excess = vec_dot(offset, offset) - square(rebound->touching);
    const float discriminant = square(closing) - vec_dot(velocity, velocity) * excess;
    /* Choosing by table is quicker than a branch that goes either way. */
    const float times[] = {INFINITY, max_float(excess, 0) /
                                         (fabsf(closing) + sqrtf(fabsf(discriminant)) + FLT_MIN)};
    return times[(closing > rebound->slowest * rebound->touching) & (discriminant >= 0)];
}

/* The two hulls on that piece, from `now` on. `spares` holds those of balls. */
Sweep path_sweep(const States *states, const Rebound *rebound, Path piece, float now, float dt,
                 Hull spares[2]);
Prediction predict_piece_by_piece(const States *states, const Rebound *rebound, Span span,
                                  float now);

/* Its time is after the span if the pair does not touch in it. */
static inline Prediction predict(const States *states, const Rebounds *rebounds, int32_t number,
                                 Span span)
{
    const Rebound *rebound = &rebounds->items[number];
    const Path path = path_of(states, rebound, span.h);
    const float last_impact =
        max_float(states->shifts[rebound->a].last_impact, states->shifts[rebound->b].last_impact);
    const float now = max_float(last_impact - (float)span.first * span.h, 0);
    /* Balls that fall alike see each other move in one straight line. */
    if (rebound->touching > 0 && !is_bent(path)) {
        const float wait = time_until_balls_touch(
            rebound, vec_along(path.start, path.velocity, now), path.velocity);
        return (Prediction){now + wait, 0, number, rebound->version};
    }
    const Prediction first = predict_piece_by_piece(states, rebound, span, now);
    return (Prediction){first.time, first.piece, number, rebound->version};
}

#endif
