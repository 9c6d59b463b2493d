#include "core/solver/paths.h"

static Turning turning_of(const States *states, int32_t index, int32_t part, float now, Hull *spare)
{
    const float inverse_gyration = states_geometry(states, index).inverse_gyration;
    const float spin = states->motions[index].spin * inverse_gyration;
    return (Turning){.hull = states_hull(states, index, part, spare),
                     .angle = states->deltas[index].turn * inverse_gyration + spin * now,
                     .spin = spin,
                     .arm = states_arm(states, index)};
}

Sweep path_sweep(const States *states, const BouncePair *pair, Path segment, float now, float dt,
                 Hull spares[2])
{
    return (Sweep){.a = turning_of(states, pair->a, pair->part_a, now, &spares[0]),
                   .b = turning_of(states, pair->b, pair->part_b, now, &spares[1]),
                   .offset = vec_along(segment.start, segment.velocity, now),
                   .velocity = segment.velocity,
                   .slop = narrow_slop(states, pair->a, states_geometry(states, pair->a).size, dt)};
}

static float time_until_touch(const States *states, const BouncePair *pair, Path segment, float now,
                              float end, float dt)
{
    if (pair->radius_sum > 0) {
        return time_until_balls_touch(pair, vec_along(segment.start, segment.velocity, now),
                                      segment.velocity);
    }
    Hull spares[2];
    const Sweep sweep = path_sweep(states, pair, segment, now, dt, spares);
    const float fastest = vec_length(segment.velocity) + fabsf(sweep.a.spin) * sweep.a.arm +
                          fabsf(sweep.b.spin) * sweep.b.arm;
    return fastest > pair->threshold ? time_of_impact(&sweep, end - now, 0, pair->threshold)
                                     : INFINITY;
}

Prediction predict_by_segments(const States *states, const BouncePair *pair, Span span, float now)
{
    const Path whole = relative_path(states, pair, span.h);
    const int32_t length = is_curved(whole) ? 1 : span.count;
    for (int32_t segment = 0; segment < span.count; segment += length) {
        const float end = (float)(segment + length) * span.h;
        const float time =
            now > end ? INFINITY
                      : now + time_until_touch(states, pair, later_segment(whole, segment, span.h),
                                               now, end, span.dt);
        if (time <= end) {
            return (Prediction){.time = time, .segment = segment};
        }
        now = max_float(now, end);
    }
    return (Prediction){.time = INFINITY};
}
