/* When a pair will touch. Within a substep bodies move in straight lines, so a flight is a few
 * straight pieces, and on each the moment of a touch can be computed. */
#ifndef KINETTY_CORE_SOLVER_PATHS_H
#define KINETTY_CORE_SOLVER_PATHS_H

#include "core/solver/stages.h"

#include <float.h>

/* A straight piece of a body's flight, or of b's seen from a. */
typedef struct Path {
    Vec2 start, velocity;
    Vec2 bend; /* the velocity gained from one substep to the next */
} Path;

/* The piece in the first substep of the span. `start` counts from where the step began. */
static inline Path flight_of(const Solver *solver, Slot slot)
{
    const Vec2 kick = solver->flights[slot].kick;
    return (Path){solver->flights[slot].shift, vec_add(solver->velocity[slot].linear, kick), kick};
}

static inline Path path_of(const Solver *solver, const Rebound *rebound)
{
    const Path a = flight_of(solver, rebound->a);
    const Path b = flight_of(solver, rebound->b);
    return (Path){vec_add(rebound->offset, vec_sub(b.start, a.start)),
                  vec_sub(b.velocity, a.velocity), vec_sub(b.bend, a.bend)};
}

/* The piece n substeps later, extended back to the start of the span. */
static inline Path later_piece(const Solver *solver, Path path, int32_t n)
{
    return (Path){vec_along(path.start, path.bend, -solver->h * (float)(n * (n + 1)) / 2),
                  vec_along(path.velocity, path.bend, (float)n), path.bend};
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

static inline float time_until_touch(const Solver *solver, const Rebound *rebound, Vec2 offset,
                                     Vec2 velocity, float limit)
{
    if (rebound->touching > 0) {
        return time_until_balls_touch(rebound, offset, velocity);
    }
    if (vec_dot(velocity, velocity) <= square(rebound->slowest)) {
        return INFINITY;
    }
    const Approach approach =
        shapes_approach(solver_body(solver, rebound->a), solver_body(solver, rebound->b), offset,
                        velocity, limit, 0);
    const bool hard = -vec_dot(velocity, approach.gap.normal) > rebound->slowest;
    return approach.touches && hard ? approach.time : INFINITY;
}

static inline bool is_bent(Path path)
{
    return vec_dot(path.bend, path.bend) > 0;
}

static inline Prediction predict_piece_by_piece(const Solver *solver, const Rebound *rebound,
                                                float now)
{
    const Path whole = path_of(solver, rebound);
    const int32_t length = is_bent(whole) ? 1 : solver->span;
    for (int32_t piece = 0; piece < solver->span; piece += length) {
        const Path path = later_piece(solver, whole, piece);
        const float end = (float)(piece + length) * solver->h;
        const float time =
            now > end
                ? INFINITY
                : now + time_until_touch(solver, rebound, vec_along(path.start, path.velocity, now),
                                         path.velocity, end - now);
        if (time <= end) {
            return (Prediction){.time = time, .piece = piece};
        }
        now = max_float(now, end);
    }
    return (Prediction){.time = INFINITY};
}

/* Its time is after the span if the pair does not touch in it. */
ALWAYS_INLINE Prediction predict(const Solver *solver, const Band *band, int32_t number)
{
    const Rebound *rebound = &band->rebounds.items[number];
    const Path path = path_of(solver, rebound);
    const float last_impact =
        max_float(solver->discs[rebound->a].last_impact, solver->discs[rebound->b].last_impact);
    const float now = max_float(last_impact - (float)solver->substep * solver->h, 0);
    /* Balls that fall alike see each other move in one straight line. */
    if (rebound->touching > 0 && !is_bent(path)) {
        const float wait = time_until_balls_touch(
            rebound, vec_along(path.start, path.velocity, now), path.velocity);
        return (Prediction){now + wait, 0, number, rebound->version};
    }
    const Prediction first = predict_piece_by_piece(solver, rebound, now);
    return (Prediction){first.time, first.piece, number, rebound->version};
}

#endif
