/* Conservative advancement. Convex shapes cannot touch before the gap along the present normal has
 * closed, and no point of either can close it faster than
 *
 *     bound = closing speed of the centres + |spin a| arm a + |spin b| arm b
 *
 * So `time += gap / bound` walks up to the first touch, and never past it. */
#include "core/geometry/time_of_impact.h"

#define TOLERANCE 0.02F /* slops */
/* A pair that touches harmlessly at one end may still hit at the other, so time moves on by at
 * least this turn, in radians. */
#define LEAST_TURN 0.02F
enum { MOST_ADVANCES = 64 };

static const Hull *hull_at(const Turning *turning, float time, Hull *turned)
{
    const float angle = turning->angle + turning->spin * time;
    if (angle == 0 || turning->arm == 0) {
        return turning->hull;
    }
    hull_rotate(turned, turning->hull, vec_polar(1, angle));
    return turned;
}

Manifold sweep_manifold(const Sweep *sweep, float time)
{
    Hull a;
    Hull b;
    const Placing placing = {.offset = vec_along(sweep->offset, sweep->velocity, time),
                             .slop = sweep->slop,
                             .range = INFINITY};
    return manifold_between(hull_at(&sweep->a, time, &a), hull_at(&sweep->b, time, &b), placing);
}

float sweep_closing_speed(const Sweep *sweep, float time, const Manifold *manifold, int32_t point)
{
    const Vec2 on_a = manifold->points[point].at;
    const Vec2 on_b = vec_sub(on_a, vec_along(sweep->offset, sweep->velocity, time));
    return sweep->a.spin * vec_cross(on_a, manifold->normal) -
           sweep->b.spin * vec_cross(on_b, manifold->normal) -
           vec_dot(sweep->velocity, manifold->normal);
}

float time_of_impact(const Sweep *sweep, float limit, float depth, float slowest)
{
    const float turning = fabsf(sweep->a.spin) * sweep->a.arm + fabsf(sweep->b.spin) * sweep->b.arm;
    const float tolerance = TOLERANCE * sweep->slop;
    float time = 0;
    for (int32_t advance = 0; advance < MOST_ADVANCES; advance++) {
        const Manifold manifold = sweep_manifold(sweep, time);
        for (int32_t i = 0; i < manifold.count; i++) {
            if (manifold.points[i].gap + depth <= tolerance &&
                sweep_closing_speed(sweep, time, &manifold, i) > slowest) {
                return time;
            }
        }
        const float room = manifold.gap + depth;
        const float bound = turning - vec_dot(sweep->velocity, manifold.normal);
        if (bound <= 0 || (room <= tolerance && turning == 0)) {
            return INFINITY;
        }
        const float spin = fabsf(sweep->a.spin) + fabsf(sweep->b.spin);
        time += room > tolerance ? room / bound : LEAST_TURN / spin;
        if (time > limit) {
            return INFINITY;
        }
    }
    /* It has not converged. To be safe, a sweep (with a depth) stops here, and a bounce is left
     * out. */
    return depth > 0 ? time : INFINITY;
}
