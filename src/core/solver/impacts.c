/* At its time of impact (paths.h), a pair gets the impulse
 *
 *     j = (1 + bounce) * closing speed / w,    with w as in contact_solver.c
 *
 * and the next impacts of both bodies are predicted again. That passes a hit along a row of balls,
 * as in Newton's cradle. */
#include "core/solver/impacts.h"

#define FLUSH 0.5F /* slops: two points with gaps below this touch at the same moment */

/* In a dense pile, one impact can change thousands of predictions. Each time that it changes this
 * many, it uses up one more impact of the budget. */
enum { PREDICTIONS_PER_IMPACT = 32 };

/* The angular part of a Jacobian for each body, as in AngularJacobians. */
typedef struct Angular {
    float a, b;
} Angular;

typedef struct ImpactPoint {
    Vec2 arm, normal; /* the point relative to a's centre, and the direction from a to b */
    Angular along_normal, along_tangent;
} ImpactPoint;

static inline float inverse_mass_between(const Motion *a, const Motion *b, Angular one,
                                         Angular other)
{
    return a->inverse_mass * (1 + one.a * other.a) + b->inverse_mass * (1 + one.b * other.b);
}

static inline float separating_speed(const Motion *a, const Motion *b, Vec2 velocity,
                                     Vec2 direction, Angular angular)
{
    return vec_dot(velocity, direction) + b->spin * angular.b - a->spin * angular.a;
}

static ImpactPoint point_at(const States *states, const BouncePair *pair, Vec2 arm, Vec2 normal,
                            Vec2 offset)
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

/* A flat landing needs two impulses, which together stop both ends of the manifold. This solves
 * that 2 x 2 system, and applies them as one at their weighted mean. If one of them would have to
 * pull, the other acts alone. */
static ImpactPoint impact_point_of_hulls(const States *states, const BouncePair *pair, Path segment,
                                         float time, float dt)
{
    Hull spares[2];
    const Sweep sweep = path_sweep(states, pair, segment, time, dt, spares);
    const Manifold manifold = sweep_manifold(&sweep, 0);
    const ManifoldPoint *points = manifold.points;
    float share = 0;
    if (manifold.count == 2) {
        const Motion *a = &states->motions[pair->a];
        const Motion *b = &states->motions[pair->b];
        Angular angular[2];
        float closing[2];
        for (int32_t i = 0; i < 2; i++) {
            angular[i] =
                point_at(states, pair, points[i].at, manifold.normal, sweep.offset).along_normal;
            closing[i] = sweep_closing_speed(&sweep, 0, &manifold, i);
        }
        const float coupling = inverse_mass_between(a, b, angular[0], angular[1]);
        const float first = max_float(
            inverse_mass_between(a, b, angular[1], angular[1]) * closing[0] - coupling * closing[1],
            0);
        const float second = max_float(
            inverse_mass_between(a, b, angular[0], angular[0]) * closing[1] - coupling * closing[0],
            0);
        const bool flush = max_float(points[0].gap, points[1].gap) < FLUSH * sweep.slop;
        share = flush ? (first + second > 0 ? second / (first + second) : 0.5F)
                      : (float)(points[1].gap < points[0].gap);
    }
    return point_at(states, pair, vec_mix(points[0].at, points[manifold.count / 2].at, share),
                    manifold.normal, sweep.offset);
}

static inline ImpactPoint impact_point(const States *states, const BouncePair *pair, Path segment,
                                       float time, float dt)
{
    if (pair->radius_sum == 0) {
        return impact_point_of_hulls(states, pair, segment, time, dt);
    }
    const Vec2 normal = vec_unit(vec_along(segment.start, segment.velocity, time));
    return (ImpactPoint){.arm = vec_scale(normal, states->starts[pair->a].radius),
                         .normal = normal,
                         .along_tangent = {1 / BALL_GYRATION, -1 / BALL_GYRATION}};
}

/* The integrator will move the body at its new velocity for the whole span, though it got that only
 * at `time`. Moving its start back by the difference makes it end in the right place. */
static inline void apply_impulse(const States *states, int32_t index, Vec2 impulse,
                                 float angular_impulse, float time, Span span)
{
    Motion *motion = &states->motions[index];
    Delta *delta = &states->deltas[index];
    if (motion->inverse_mass == 0) {
        return;
    }
    const Vec2 change = vec_scale(impulse, motion->inverse_mass);
    const float spin_change = angular_impulse * motion->inverse_mass;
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

static Collision collide(const States *states, const BouncePair *pair, Prediction when, Span span)
{
    const Surface *surface_a = &states->surfaces[pair->a];
    const Surface *surface_b = &states->surfaces[pair->b];
    const Motion *a = &states->motions[pair->a];
    const Motion *b = &states->motions[pair->b];
    const Path path = later_segment(relative_path(states, pair, span.h), when.segment, span.h);
    const ImpactPoint point = impact_point(states, pair, path, when.time, span.dt);
    const Vec2 tangent = vec_left(point.normal);

    /* A segment has the velocity that the true parabola has at its middle. Bouncing with the true
     * velocity at this moment is what lets an elastic ball keep its height. */
    const Vec2 velocity = vec_along(path.velocity, path.velocity_gain,
                                    when.time / span.h - (float)when.segment - 0.5F);
    const float closing = -separating_speed(a, b, velocity, point.normal, point.along_normal);
    const float change = max_float(
        (1 + max_float(surface_a->bounce, surface_b->bounce)) * closing,
        max_float(-separating_speed(a, b, path.velocity, point.normal, point.along_normal), 0));
    const float push = change / inverse_mass_between(a, b, point.along_normal, point.along_normal);

    /* Friction acts on the slip that the normal impulse leaves, so it can only remove energy. */
    const float slip = separating_speed(a, b, velocity, tangent, point.along_tangent) +
                       push * (a->inverse_mass * point.along_normal.a * point.along_tangent.a +
                               b->inverse_mass * point.along_normal.b * point.along_tangent.b);
    const float most_friction = sqrtf(surface_a->friction * surface_b->friction) * push;
    const float friction =
        clamp_float(-slip / inverse_mass_between(a, b, point.along_tangent, point.along_tangent),
                    -most_friction, most_friction);

    const Path own_path =
        later_segment(body_path(states, pair->a, span.h),
                      min_int((int32_t)(when.time / span.h), span.count - 1), span.h);
    const Vec2 centre = vec_along(vec_add(states->starts[pair->a].centre, own_path.start),
                                  own_path.velocity, when.time);
    const Vec2 impulse = vec_along(vec_scale(point.normal, push), tangent, friction);
    apply_impulse(states, pair->a, vec_negate(impulse),
                  -(push * point.along_normal.a + friction * point.along_tangent.a), when.time,
                  span);
    apply_impulse(states, pair->b, impulse,
                  push * point.along_normal.b + friction * point.along_tangent.b, when.time, span);
    return (Collision){.a = surface_a->id,
                       .b = surface_b->id,
                       .point = vec_add(centre, point.arm),
                       .normal = point.normal,
                       .impulse = push,
                       .speed = closing};
}

static inline void schedule(ImpactQueue *queue, const States *states,
                            const BouncePairs *bounce_pairs, int32_t number, Span span)
{
    const Prediction prediction = predict(states, bounce_pairs, number, span);
    if (prediction.time <= (float)span.count * span.h) {
        impact_queue_push(queue, prediction);
    }
}

/* Predicts the body's impacts again, except for pair `done`. Returns its number of pairs. */
static inline int32_t reschedule(ImpactQueue *queue, const States *states,
                                 BouncePairs *bounce_pairs, int32_t index, int32_t done, Span span)
{
    int32_t count = 0;
    for (int32_t number = bounce_pairs->first_of[index];
         number != NO_BOUNCE_PAIR && states->motions[index].inverse_mass > 0; count++) {
        BouncePair *pair = &bounce_pairs->items[number];
        pair->version++;
        if (number != done) {
            schedule(queue, states, bounce_pairs, number, span);
        }
        number = pair->next[pair->a != index];
    }
    return count;
}

/* Constraints change paths in ways that the narrow phase could not foresee, so the candidates are
 * chosen again in each substep. Two balls' squared distance is convex in time, so its tangent is a
 * lower bound, which rules out most pairs. */
static void choose_candidates(BouncePairs *bounce_pairs, const States *states, float h)
{
    int32_t count = 0;
    for (int32_t number = NO_BOUNCE_PAIR + 1; number < bounce_pairs->count; number++) {
        const BouncePair *pair = &bounce_pairs->items[number];
        const Path path = relative_path(states, pair, h);
        bounce_pairs->candidates.items[count] = number;
        count += (vec_dot(path.start, vec_along(path.start, path.velocity, 2 * h)) <=
                  square(pair->radius_sum)) |
                 (pair->radius_sum == 0);
    }
    bounce_pairs->candidates.count = count;
}

void resolve_impacts(Impacts *impacts, BouncePairs *bounce_pairs, const States *states, Span span,
                     const Interrupt *interrupt, CollisionList *collisions)
{
    ImpactQueue *queue = &impacts->queue;
    queue->count = 0;
    if (span.count == 1) {
        choose_candidates(bounce_pairs, states, span.h);
    }
    for (int32_t i = 0; i < bounce_pairs->candidates.count; i++) {
        schedule(queue, states, bounce_pairs, bounce_pairs->candidates.items[i], span);
    }
    Prediction next = {0};
    for (int32_t done = 0; done < impacts->budget && impact_queue_pop(queue, &next);) {
        const BouncePair *pair = &bounce_pairs->items[next.pair];
        if (next.version != pair->version) {
            continue;
        }
        *ARRAY_ADD(*collisions) = collide(states, pair, next, span);
        int32_t predictions = reschedule(queue, states, bounce_pairs, pair->a, next.pair, span);
        predictions += reschedule(queue, states, bounce_pairs, pair->b, next.pair, span);
        done += 1 + predictions / PREDICTIONS_PER_IMPACT;
        /* The pair that has just bounced can hit again only if it rotates or its path curves. */
        if (pair->radius_sum == 0 ||
            (span.count > 1 && is_curved(relative_path(states, pair, span.h)))) {
            schedule(queue, states, bounce_pairs, next.pair, span);
        }
        if (interrupt_ends_loop(interrupt, collisions->count)) {
            return;
        }
    }
}
