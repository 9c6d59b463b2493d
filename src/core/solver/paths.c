#include "core/solver/paths.h"

static Turning turning_of(const States *states, int32_t index, int32_t part, float now, Hull *spare)
{
    const float per_gyration = states_form(states, index).per_gyration;
    const float spin = states->motions[index].spin * per_gyration;
    return (Turning){states_hull(states, index, part, spare),
                     states->shifts[index].turn * per_gyration + spin * now, spin,
                     states_arm(states, index)};
}

Sweep path_sweep(const States *states, const Rebound *rebound, Path piece, float now, float dt,
                 Hull spares[2])
{
    return (Sweep){turning_of(states, rebound->a, rebound->part_a, now, &spares[0]),
                   turning_of(states, rebound->b, rebound->part_b, now, &spares[1]),
                   vec_along(piece.start, piece.velocity, now), piece.velocity,
                   narrow_slop(states, rebound->a, states_form(states, rebound->a).size, dt)};
}

static float time_until_touch(const States *states, const Rebound *rebound, Path piece, float now,
                              float end, float dt)
{
    if (rebound->touching > 0) {
        return time_until_balls_touch(rebound, vec_along(piece.start, piece.velocity, now),
                                      piece.velocity);
    }
    Hull spares[2];
    const Sweep sweep = path_sweep(states, rebound, piece, now, dt, spares);
    const float fastest = vec_length(piece.velocity) + fabsf(sweep.a.spin) * sweep.a.arm +
                          fabsf(sweep.b.spin) * sweep.b.arm;
    return fastest > rebound->slowest ? time_of_impact(&sweep, end - now, 0, rebound->slowest)
                                      : INFINITY;
}

Prediction predict_piece_by_piece(const States *states, const Rebound *rebound, Span span,
                                  float now)
{
    const Path whole = path_of(states, rebound, span.h);
    const int32_t length = is_bent(whole) ? 1 : span.count;
    for (int32_t piece = 0; piece < span.count; piece += length) {
        const float end = (float)(piece + length) * span.h;
        const float time =
            now > end ? INFINITY
                      : now + time_until_touch(states, rebound, later_piece(whole, piece, span.h),
                                               now, end, span.dt);
        if (time <= end) {
            return (Prediction){.time = time, .piece = piece};
        }
        now = max_float(now, end);
    }
    return (Prediction){.time = INFINITY};
}
