/* At its time of impact (paths.h), a pair gets the impulse
 *
 *     j = (1 + bounce) * closing speed / w,    with w as in contact_solver.c
 *
 * and the next impacts of both bodies are predicted again. That passes a hit along a row of balls,
 * as in Newton's cradle. A jointed body bounces with its whole mechanism; see response.h. */
#include "core/solver/impacts.h"

#include "core/solver/response.h"

/* In a dense pile, one impact can change thousands of predictions. Each time that it changes this
 * many, it uses up one more impact of the budget. */
enum { PREDICTIONS_PER_IMPACT = 32 };

static inline float inverse_mass_between(const Motion *a, const Motion *b, Angular one,
                                         Angular other)
{
    return a->inverse_mass * (1 + one.a * other.a) + b->inverse_mass * (1 + one.b * other.b);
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
    return point_of_balls(states, pair, segment, time);
}

static inline void apply_impulse(const States *states, int32_t index, Vec2 impulse,
                                 float angular_impulse, float time, Span span)
{
    const float inverse_mass = states->motions[index].inverse_mass;
    if (inverse_mass > 0) {
        change_motion(states, index, vec_scale(impulse, inverse_mass),
                      angular_impulse * inverse_mass, time, span);
    }
}

/* Returns the normal impulse. */
static inline float bounce_free_bodies(const States *states, const BouncePair *pair,
                                       const Impact *impact, Span span)
{
    const Motion *a = &states->motions[pair->a];
    const Motion *b = &states->motions[pair->b];
    const Angular normal = impact->point.along_normal;
    const Angular tangent = impact->point.along_tangent;
    const float push = impact->change / inverse_mass_between(a, b, normal, normal);
    /* Friction acts on the slip that the normal impulse leaves, so it can only remove energy. */
    const float slip = impact->slip + push * (a->inverse_mass * normal.a * tangent.a +
                                              b->inverse_mass * normal.b * tangent.b);
    const float most = impact->friction * push;
    const Vec2 along = {
        push, clamp_float(-slip / inverse_mass_between(a, b, tangent, tangent), -most, most)};
    const Vec2 impulse = vec_rotate(along, impact->point.normal);
    apply_impulse(states, pair->a, vec_negate(impulse), -(along.x * normal.a + along.y * tangent.a),
                  impact->time, span);
    apply_impulse(states, pair->b, impulse, along.x * normal.b + along.y * tangent.b, impact->time,
                  span);
    return along.x;
}

/* Its impulse is left to be filled in. Call it before the bodies bounce. */
static inline Collision describe(const States *states, const BouncePair *pair, const Impact *impact,
                                 Span span)
{
    const Path own_path =
        later_segment(body_path(states, pair->a, span.h),
                      min_int((int32_t)(impact->time / span.h), span.count - 1), span.h);
    const Vec2 centre = vec_along(vec_add(states->starts[pair->a].centre, own_path.start),
                                  own_path.velocity, impact->time);
    return (Collision){.a = states->surfaces[pair->a].id,
                       .b = states->surfaces[pair->b].id,
                       .point = vec_add(centre, impact->point.arm),
                       .normal = impact->point.normal,
                       .speed = impact->closing};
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

/* The same for every body of the mechanism that has bounced, but for those in other bands. */
static int32_t reschedule_mechanism(ImpactQueue *queue, const States *states,
                                    BouncePairs *bounce_pairs, const System *system, int32_t done,
                                    Span span)
{
    int32_t count = 0;
    for (int32_t i = 0; i < system->members.count; i++) {
        const int32_t index = system->members.items[i].index;
        if (bounce_pairs_has(bounce_pairs, index)) {
            count += reschedule(queue, states, bounce_pairs, index, done, span);
        }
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

void resolve_impacts(Impacts *impacts, BouncePairs *bounce_pairs, const States *states,
                     Mechanisms *mechanisms, Span span, const Interrupt *interrupt,
                     CollisionList *collisions)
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
        const Path path = later_segment(relative_path(states, pair, span.h), next.segment, span.h);
        const Impact impact = impact_at(
            states, pair, impact_point(states, pair, path, next.time, span.dt), path, next, span);
        Collision hit = describe(states, pair, &impact, span);
        const bool is_jointed =
            mechanisms_exist(mechanisms) &&
            (mechanisms_hold(mechanisms, pair->a) || mechanisms_hold(mechanisms, pair->b));
        int32_t predictions = 0;
        if (is_jointed) {
            hit.impulse = bounce_mechanism(mechanisms, bounce_pairs, next, span);
            if (hit.impulse == 0) {
                continue;
            }
            predictions = reschedule_mechanism(queue, states, bounce_pairs, &mechanisms->system,
                                               next.pair, span);
            done += mechanisms->system.members.count;
        } else {
            hit.impulse = bounce_free_bodies(states, pair, &impact, span);
            predictions = reschedule(queue, states, bounce_pairs, pair->a, next.pair, span);
            predictions += reschedule(queue, states, bounce_pairs, pair->b, next.pair, span);
        }
        *ARRAY_ADD(*collisions) = hit;
        done += 1 + predictions / PREDICTIONS_PER_IMPACT;
        /* The pair that has just bounced can hit again only if it rotates, its path curves, or a
         * joint broke and cut the bounce short. */
        if (is_jointed || pair->radius_sum == 0 ||
            (span.count > 1 && is_curved(relative_path(states, pair, span.h)))) {
            schedule(queue, states, bounce_pairs, next.pair, span);
        }
        if (interrupt_ends_loop(interrupt, collisions->count)) {
            return;
        }
    }
}
