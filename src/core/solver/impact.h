/* One point at which a pair hits, for impacts.c and response.c. */
#ifndef KINETTY_CORE_SOLVER_IMPACT_H
#define KINETTY_CORE_SOLVER_IMPACT_H

#include "core/solver/paths.h"

#define FLUSH 0.5F /* slops: two points with gaps below this touch at the same moment */

/* The angular part of a Jacobian for each body, as in AngularJacobians. */
typedef struct Angular {
    float a, b;
} Angular;

typedef struct ImpactPoint {
    Vec2 arm, normal; /* the point relative to a's centre, and the direction from a to b */
    Angular along_normal, along_tangent;
} ImpactPoint;

static inline float separating_speed(const Motion *a, const Motion *b, Vec2 velocity,
                                     Vec2 direction, Angular angular)
{
    return vec_dot(velocity, direction) + b->spin * angular.b - a->spin * angular.a;
}

static inline ImpactPoint point_at(const States *states, const BouncePair *pair, Vec2 arm,
                                   Vec2 normal, Vec2 offset)
{
    const float scale_a = states_geometry(states, pair->a).inverse_gyration;
    const float scale_b = states_geometry(states, pair->b).inverse_gyration;
    const Vec2 arm_b = vec_sub(arm, offset);
    return (ImpactPoint){
        .arm = arm,
        .normal = normal,
        .along_normal = {vec_cross(arm, normal) * scale_a, vec_cross(arm_b, normal) * scale_b},
        .along_tangent = {vec_dot(arm, normal) * scale_a, vec_dot(arm_b, normal) * scale_b}};
}

static inline ImpactPoint point_of_balls(const States *states, const BouncePair *pair, Path segment,
                                         float time)
{
    const Vec2 normal = vec_unit(vec_along(segment.start, segment.velocity, time));
    return (ImpactPoint){.arm = vec_scale(normal, states->starts[pair->a].radius),
                         .normal = normal,
                         .along_tangent = {1 / BALL_GYRATION, -1 / BALL_GYRATION}};
}

/* The integrator will move the body at its new velocity for the whole span, though it got that only
 * at `time`. Moving its start back by the difference makes it end in the right place. */
static inline void change_motion(const States *states, int32_t index, Vec2 change,
                                 float spin_change, float time, Span span)
{
    Motion *motion = &states->motions[index];
    Delta *delta = &states->deltas[index];
    motion->velocity = vec_add(motion->velocity, change);
    motion->spin += spin_change;
    *delta = (Delta){.offset = vec_along(delta->offset, change, -time),
                     .turn = delta->turn - spin_change * time,
                     .last_impact = (float)span.first * span.h + time};
    if (span.first > 0) { /* so that warm starting does not repeat the impact */
        states->free_motions[index].velocity =
            vec_add(states->free_motions[index].velocity, change);
        states->free_motions[index].spin += spin_change;
    }
}

/* What a pair's impulse has to do. */
typedef struct Impact {
    ImpactPoint point;
    float closing, slip; /* m/s, along the normal and the tangent */
    float change;        /* m/s that the separating speed is to gain */
    float friction;      /* Coulomb's coefficient */
    float time;
} Impact;

static inline Impact impact_at(const States *states, const BouncePair *pair, ImpactPoint point,
                               Path path, Prediction when, Span span)
{
    const Surface *surface_a = &states->surfaces[pair->a];
    const Surface *surface_b = &states->surfaces[pair->b];
    const Motion *a = &states->motions[pair->a];
    const Motion *b = &states->motions[pair->b];

    /* A segment has the velocity that the true parabola has at its middle. Bouncing with the true
     * velocity at this moment is what lets an elastic ball keep its height. */
    const Vec2 velocity = vec_along(path.velocity, path.velocity_gain,
                                    when.time / span.h - (float)when.segment - 0.5F);
    const float closing = -separating_speed(a, b, velocity, point.normal, point.along_normal);
    const Liveliness own =
        pair->radius_sum > 0 ? (Liveliness){0} : states_liveliness(states, pair->a, pair->b);
    const float rebound = (1 + max_float(surface_a->bounce, surface_b->bounce)) * closing;
    return (Impact){
        .point = point,
        .closing = closing,
        .slip = separating_speed(a, b, velocity, vec_left(point.normal), point.along_tangent) +
                own.conveyor,
        .change = max_float(
            own.kick > 0 ? max_float(rebound, closing + own.kick) : rebound,
            max_float(-separating_speed(a, b, path.velocity, point.normal, point.along_normal), 0)),
        .friction = sqrtf(surface_a->friction * surface_b->friction),
        .time = when.time};
}

#endif
