/* Predicts a pair's time of impact. Within a substep bodies move in straight lines, so a path is a
 * few straight segments, and the time can be computed on each. */
#ifndef KINETTY_CORE_SOLVER_PATHS_H
#define KINETTY_CORE_SOLVER_PATHS_H

#include "core/geometry/time_of_impact.h"
#include "core/solver/impact_queue.h"
#include "core/solver/narrow.h"

#include <float.h>

/* The substeps whose impacts are resolved together: one, or all if no constraint acts between. */
typedef struct Span {
    float dt, h; /* s: the step and the substep */
    int32_t first, count;
} Span;

/* One straight segment of a body's path, or of b's path relative to a. */
typedef struct Path {
    Vec2 start, velocity;
    Vec2 velocity_gain; /* m/s, from one substep to the next */
} Path;

/* The segment in the span's first substep. `start` is relative to where the body began the step. */
static inline Path body_path(const States *states, int32_t index, float h)
{
    const Vec2 velocity_gain = vec_scale(states->accelerations[index].linear, h);
    return (Path){states->deltas[index].offset,
                  vec_add(states->motions[index].velocity, velocity_gain), velocity_gain};
}

static inline Path relative_path(const States *states, const BouncePair *pair, float h)
{
    const Path a = body_path(states, pair->a, h);
    const Path b = body_path(states, pair->b, h);
    return (Path){vec_add(pair->offset, vec_sub(b.start, a.start)), vec_sub(b.velocity, a.velocity),
                  vec_sub(b.velocity_gain, a.velocity_gain)};
}

/* The segment n substeps later, extended back to the start of the span. */
static inline Path later_segment(Path path, int32_t n, float h)
{
    return (Path){vec_along(path.start, path.velocity_gain, -h * (float)(n * (n + 1)) / 2),
                  vec_along(path.velocity, path.velocity_gain, (float)n), path.velocity_gain};
}

static inline bool is_curved(Path path)
{
    return vec_dot(path.velocity_gain, path.velocity_gain) > 0;
}

/* Solves |offset + velocity t| = radius_sum for the first t, in the form of the quadratic formula
 * that avoids cancellation. */
static inline float time_until_balls_touch(const BouncePair *pair, Vec2 offset, Vec2 velocity)
{
    const float closing = -vec_dot(offset, velocity);
    const float excess = vec_dot(offset, offset) - square(pair->radius_sum);
    const float discriminant = square(closing) - vec_dot(velocity, velocity) * excess;
    /* The table avoids a branch that the processor could not predict. */
    const float times[] = {INFINITY, max_float(excess, 0) /
                                         (fabsf(closing) + sqrtf(fabsf(discriminant)) + FLT_MIN)};
    return times[(closing > pair->threshold * pair->radius_sum) & (discriminant >= 0)];
}

/* The sweep of the two hulls along a segment, from `now` on. `spares` holds the hulls of balls. */
Sweep path_sweep(const States *states, const BouncePair *pair, Path segment, float now, float dt,
                 Hull spares[2]);
Prediction predict_by_segments(const States *states, const BouncePair *pair, Span span, float now);

/* If the pair does not touch within the span, the predicted time lies after its end. */
static inline Prediction predict(const States *states, const BouncePairs *bounce_pairs,
                                 int32_t number, Span span)
{
    const BouncePair *pair = &bounce_pairs->items[number];
    const Path path = relative_path(states, pair, span.h);
    const float last_impact =
        max_float(states->deltas[pair->a].last_impact, states->deltas[pair->b].last_impact);
    const float now = max_float(last_impact - (float)span.first * span.h, 0);
    /* Two balls with the same acceleration move in one straight line relative to each other. */
    if (pair->radius_sum > 0 && !is_curved(path)) {
        const float wait =
            time_until_balls_touch(pair, vec_along(path.start, path.velocity, now), path.velocity);
        return (Prediction){.time = now + wait, .pair = number, .version = pair->version};
    }
    Prediction first = predict_by_segments(states, pair, span, now);
    first.pair = number;
    first.version = pair->version;
    return first;
}

#endif
