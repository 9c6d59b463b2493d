/* At the moment of a touch (paths.h) the pair gets the impulse
 *
 *     j = (1 + bounce) * closing speed / w,    with w as in contact_solver.c
 *
 * and the touches of both bodies are predicted anew. That passes a hit along a row of balls. */
#include "core/solver/impacts.h"

#define FLUSH 0.5F /* slops: a second point that is this near touches at the same moment */

/* In a heap, one impact changes thousands of predictions, and is counted as many. */
enum { PLANS_PER_IMPACT = 32 };

/* How much an impulse in some direction turns each body, as in Levers. */
typedef struct Leverage {
    float a, b;
} Leverage;

typedef struct Touch {
    Vec2 arm, normal; /* from a's centre, and towards b */
    Leverage pushing, rubbing;
} Touch;

static inline float inverse_mass_between(const Motion *a, const Motion *b, Leverage one,
                                         Leverage other)
{
    return a->inverse_mass * (1 + one.a * other.a) + b->inverse_mass * (1 + one.b * other.b);
}

static inline float parting_speed(const Motion *a, const Motion *b, Vec2 velocity, Vec2 direction,
                                  Leverage levers)
{
    return vec_dot(velocity, direction) + b->spin * levers.b - a->spin * levers.a;
}

static Touch touch_at(const States *states, const Rebound *rebound, Vec2 arm, Vec2 normal,
                      Vec2 offset)
{
    const float per_a = states_form(states, rebound->a).per_gyration;
    const float per_b = states_form(states, rebound->b).per_gyration;
    const Vec2 arm_b = vec_sub(arm, offset);
    return (Touch){arm,
                   normal,
                   {vec_cross(arm, normal) * per_a, vec_cross(arm_b, normal) * per_b},
                   {vec_dot(arm, normal) * per_a, vec_dot(arm_b, normal) * per_b}};
}

/* A flat landing is two impulses, at the ends of the line, that together stop both ends. They act
 * as one at their weighted mean; where one would have to pull, the other acts alone. */
static Touch touch_of_hulls(const States *states, const Rebound *rebound, Path piece, float time,
                            float dt)
{
    Hull spares[2];
    const Sweep sweep = path_sweep(states, rebound, piece, time, dt, spares);
    const Manifold manifold = sweep_manifold(&sweep, 0);
    const ManifoldPoint *points = manifold.points;
    float share = 0;
    if (manifold.count == 2) {
        const Motion *a = &states->motions[rebound->a];
        const Motion *b = &states->motions[rebound->b];
        Leverage levers[2];
        float closing[2];
        for (int32_t i = 0; i < 2; i++) {
            levers[i] =
                touch_at(states, rebound, points[i].at, manifold.normal, sweep.offset).pushing;
            closing[i] = sweep_closing_speed(&sweep, 0, &manifold, i);
        }
        const float shared = inverse_mass_between(a, b, levers[0], levers[1]);
        const float first = max_float(
            inverse_mass_between(a, b, levers[1], levers[1]) * closing[0] - shared * closing[1], 0);
        const float second = max_float(
            inverse_mass_between(a, b, levers[0], levers[0]) * closing[1] - shared * closing[0], 0);
        const bool flush = max_float(points[0].gap, points[1].gap) < FLUSH * sweep.slop;
        share = flush ? (first + second > 0 ? second / (first + second) : 0.5F)
                      : (float)(points[1].gap < points[0].gap);
    }
    return touch_at(states, rebound, vec_mix(points[0].at, points[manifold.count / 2].at, share),
                    manifold.normal, sweep.offset);
}

static inline Touch touch_of(const States *states, const Rebound *rebound, Path piece, float time,
                             float dt)
{
    if (rebound->touching == 0) {
        return touch_of_hulls(states, rebound, piece, time, dt);
    }
    const Vec2 normal = vec_unit(vec_along(piece.start, piece.velocity, time));
    return (Touch){vec_scale(normal, states->starts[rebound->a].radius),
                   normal,
                   {0, 0},
                   {1 / BALL_GYRATION, -1 / BALL_GYRATION}};
}

/* The body will move at its new velocity for the whole span, though it got it only at `time`.
 * Starting it that much further back makes it end in the right place. */
static inline void strike(const States *states, int32_t index, Vec2 impulse, float twist,
                          float time, Span span)
{
    Motion *motion = &states->motions[index];
    Shift *shift = &states->shifts[index];
    if (motion->inverse_mass == 0) {
        return;
    }
    const Vec2 change = vec_scale(impulse, motion->inverse_mass);
    const float spin_change = twist * motion->inverse_mass;
    motion->velocity = vec_add(motion->velocity, change);
    motion->spin += spin_change;
    *shift = (Shift){vec_along(shift->offset, change, -time), shift->turn - spin_change * time,
                     (float)span.first * span.h + time};
    if (span.first > 0) { /* it is no load, and so is not to be repeated in the next substep */
        states->unloaded[index].velocity = vec_add(states->unloaded[index].velocity, change);
        states->unloaded[index].spin += spin_change;
    }
}

static Collision collide(const States *states, const Rebound *rebound, Prediction when, Span span)
{
    const Surface *surface_a = &states->surfaces[rebound->a];
    const Surface *surface_b = &states->surfaces[rebound->b];
    const Motion *a = &states->motions[rebound->a];
    const Motion *b = &states->motions[rebound->b];
    const Path path = later_piece(path_of(states, rebound, span.h), when.piece, span.h);
    const Touch touch = touch_of(states, rebound, path, when.time, span.dt);
    const Vec2 tangent = vec_left(touch.normal);

    /* The straight path has the velocity that the true, curved one has at half time. Bouncing
     * with the true velocity at this moment is what keeps a ball's height. */
    const Vec2 velocity =
        vec_along(path.velocity, path.bend, when.time / span.h - (float)when.piece - 0.5F);
    const float closing = -parting_speed(a, b, velocity, touch.normal, touch.pushing);
    const float change =
        max_float((1 + max_float(surface_a->bounce, surface_b->bounce)) * closing,
                  max_float(-parting_speed(a, b, path.velocity, touch.normal, touch.pushing), 0));
    const float push = change / inverse_mass_between(a, b, touch.pushing, touch.pushing);

    /* Friction acts on the slip that the push leaves, so it can only take energy away. */
    const float slip = parting_speed(a, b, velocity, tangent, touch.rubbing) +
                       push * (a->inverse_mass * touch.pushing.a * touch.rubbing.a +
                               b->inverse_mass * touch.pushing.b * touch.rubbing.b);
    const float grip = sqrtf(surface_a->friction * surface_b->friction) * push;
    const float rub =
        clamp_float(-slip / inverse_mass_between(a, b, touch.rubbing, touch.rubbing), -grip, grip);

    const Path flight = later_piece(flight_of(states, rebound->a, span.h),
                                    min_int((int32_t)(when.time / span.h), span.count - 1), span.h);
    const Vec2 centre = vec_along(vec_add(states->starts[rebound->a].centre, flight.start),
                                  flight.velocity, when.time);
    const Vec2 impulse = vec_along(vec_scale(touch.normal, push), tangent, rub);
    strike(states, rebound->a, vec_negate(impulse),
           -(push * touch.pushing.a + rub * touch.rubbing.a), when.time, span);
    strike(states, rebound->b, impulse, push * touch.pushing.b + rub * touch.rubbing.b, when.time,
           span);
    return (Collision){surface_a->id, surface_b->id, vec_add(centre, touch.arm),
                       touch.normal,  push,          closing};
}

static inline void plan(Agenda *agenda, const States *states, const Rebounds *rebounds,
                        int32_t number, Span span)
{
    const Prediction prediction = predict(states, rebounds, number, span);
    if (prediction.time <= (float)span.count * span.h) {
        agenda_add(agenda, prediction);
    }
}

/* Returns how many rebounds the body is in. */
static inline int32_t plan_others(Agenda *agenda, const States *states, Rebounds *rebounds,
                                  int32_t index, int32_t done, Span span)
{
    int32_t count = 0;
    for (int32_t number = rebounds->first_of[index];
         number != NO_REBOUND && states->motions[index].inverse_mass > 0; count++) {
        Rebound *rebound = &rebounds->items[number];
        rebound->version++;
        if (number != done) {
            plan(agenda, states, rebounds, number, span);
        }
        number = rebound->next[rebound->a != index];
    }
    return count;
}

/* Constraints bend paths in ways that the narrow phase could not foresee. The square of two balls'
 * distance never falls faster than it does at first, which clears most pairs. */
static void renew_watch(Rebounds *rebounds, const States *states, float h)
{
    int32_t count = 0;
    for (int32_t number = NO_REBOUND + 1; number < rebounds->count; number++) {
        const Rebound *rebound = &rebounds->items[number];
        const Path path = path_of(states, rebound, h);
        rebounds->watched.items[count] = number;
        count += (vec_dot(path.start, vec_along(path.start, path.velocity, 2 * h)) <=
                  square(rebound->touching)) |
                 (rebound->touching == 0);
    }
    rebounds->watched.count = count;
}

void resolve_impacts(Impacts *impacts, Rebounds *rebounds, const States *states, Span span,
                     const Interrupt *interrupt, CollisionList *collisions)
{
    Agenda *agenda = &impacts->agenda;
    agenda->count = 0;
    if (span.count == 1) {
        renew_watch(rebounds, states, span.h);
    }
    for (int32_t i = 0; i < rebounds->watched.count; i++) {
        plan(agenda, states, rebounds, rebounds->watched.items[i], span);
    }
    Prediction next = {0};
    for (int32_t done = 0; done < impacts->allowance && agenda_take(agenda, &next);) {
        const Rebound *rebound = &rebounds->items[next.rebound];
        if (next.version != rebound->version) {
            continue;
        }
        *ARRAY_ADD(*collisions) = collide(states, rebound, next, span);
        int32_t planned = plan_others(agenda, states, rebounds, rebound->a, next.rebound, span);
        planned += plan_others(agenda, states, rebounds, rebound->b, next.rebound, span);
        done += 1 + planned / PLANS_PER_IMPACT;
        /* The pair that has just bounced can meet again only if it turns, or its path bends. */
        if (rebound->touching == 0 ||
            (span.count > 1 && is_bent(path_of(states, rebound, span.h)))) {
            plan(agenda, states, rebounds, next.rebound, span);
        }
        if (interrupt_ends_loop(interrupt, collisions->count)) {
            return;
        }
    }
}
