/* Bounces, one at a time and in the order in which they happen.
 *
 * Within a substep bodies move in straight lines, so the moment of each touch can be computed.
 * There the pair gets the impulse
 *
 *     j = (1 + bounce) * closing speed / (1/ma + 1/mb)
 *
 * and the touches of both bodies are predicted anew. That passes a hit along a row of balls.
 * This covers a span of one substep; or of all at once, if no contact or rod acts in between. */
#include "core/solver/stages.h"

/* A squeezed heap can bounce without end. Past this many impacts, the contacts take over. */
enum { IMPACTS_PER_REBOUND = 4, SPARE_IMPACTS = 1000 };

enum { LOOK_AHEAD = 8 };

/* The queue is a binary heap, with the earliest prediction on top. */
static void enqueue(Band *band, Prediction prediction)
{
    int32_t hole = band->queue.count;
    ARRAY_RESIZE(band->queue, hole + 1);
    Prediction *heap = band->queue.items;
    while (hole > 0 && heap[(hole - 1) / 2].time > prediction.time) {
        heap[hole] = heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap[hole] = prediction;
}

static Prediction dequeue(Band *band)
{
    Prediction *heap = band->queue.items;
    const Prediction earliest = heap[0];
    const int32_t count = --band->queue.count;
    const Prediction last = heap[count];
    int32_t hole = 0;
    for (int32_t child = 1; child < count; child = 2 * hole + 1) {
        child += heap[child + 1].time < heap[child].time;
        if (heap[child].time >= last.time) {
            break;
        }
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = last;
    return earliest;
}

/* A straight piece of a body's flight, or of b's seen from a. */
typedef struct Path {
    Vec2 start, velocity;
    Vec2 bend; /* the velocity gained from one substep to the next */
} Path;

/* The piece in the first substep of the span. `start` counts from where the step began. */
static inline Path flight_of(const Solver *solver, Slot slot)
{
    const Vec2 kick = solver->kick[slot].linear;
    return (Path){solver->shift[slot].linear, vec_add(solver->velocity[slot].linear, kick), kick};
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
static float time_until_balls_touch(const Rebound *rebound, Vec2 offset, Vec2 velocity)
{
    const float closing = -vec_dot(offset, velocity);
    const float excess = vec_dot(offset, offset) - square(rebound->touching);
    const float discriminant = square(closing) - vec_dot(velocity, velocity) * excess;
    if (closing <= rebound->slowest * rebound->touching || discriminant < 0) {
        return INFINITY;
    }
    return max_float(excess, 0) / (closing + sqrtf(discriminant));
}

static float time_until_touch(const Solver *solver, const Rebound *rebound, Vec2 offset,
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

static inline void prefetch_for_impact(const Solver *solver, Slot slot)
{
    __builtin_prefetch(&solver_body(solver, slot)->bounce);
}

static void predict(const Solver *solver, Band *band, int32_t number)
{
    const Rebound *rebound = &band->rebounds.items[number];
    const Path whole = path_of(solver, rebound);
    const float last_impact =
        max_float(solver->impacts[rebound->a].last_time, solver->impacts[rebound->b].last_time);
    float now = max_float(last_impact - (float)solver->substep * solver->h, 0);
    /* Bodies that fall alike see each other move in one straight line. */
    const int32_t length = vec_dot(whole.bend, whole.bend) > 0 ? 1 : solver->span;
    for (int32_t piece = 0; piece < solver->span; piece += length) {
        const Path path = later_piece(solver, whole, piece);
        const float end = (float)(piece + length) * solver->h;
        const float time =
            now > end
                ? INFINITY
                : now + time_until_touch(solver, rebound, vec_along(path.start, path.velocity, now),
                                         path.velocity, end - now);
        if (time <= end) {
            enqueue(band, (Prediction){time, piece, number, rebound->version});
            prefetch_for_impact(solver, rebound->a);
            prefetch_for_impact(solver, rebound->b);
            return;
        }
        now = max_float(now, end);
    }
}

static void predict_others(const Solver *solver, Band *band, Slot slot, int32_t done)
{
    int32_t number = solver->impacts[slot].first_rebound[band->phase];
    while (number != NO_REBOUND) {
        Rebound *rebound = &band->rebounds.items[number];
        rebound->version++;
        if (number != done) {
            predict(solver, band, number);
        }
        number = rebound->next[rebound->a != slot];
    }
}

/* The square of the distance never falls faster than it does at first, which clears most pairs. */
static inline bool may_touch_in_substep(const Solver *solver, const Rebound *rebound)
{
    const Path path = path_of(solver, rebound);
    const Vec2 ahead = vec_along(path.start, path.velocity, 2 * solver->h);
    return vec_dot(path.start, ahead) <= square(rebound->touching) || rebound->touching == 0;
}

static void predict_all(const Solver *solver, Band *band)
{
    band->queue.count = 0;
    if (solver->span == SUBSTEPS) {
        for (int32_t i = 0; i < band->watched.count; i++) {
            __builtin_prefetch(
                &band->rebounds
                     .items[band->watched.items[min_int(i + LOOK_AHEAD, band->watched.count - 1)]]);
            predict(solver, band, band->watched.items[i]);
        }
        return;
    }
    /* Contacts and rods bend paths in ways that the watch list could not foresee. */
    for (int32_t number = NO_REBOUND + 1; number < band->rebounds.count; number++) {
        if (may_touch_in_substep(solver, &band->rebounds.items[number])) {
            predict(solver, band, number);
        }
    }
}

/* The body will drift at its new velocity for the whole span, though it got it only at `time`.
 * Starting it that much further back makes it end in the right place. */
static void strike(Solver *solver, Slot slot, Vec2 impulse, float rubbing, float time)
{
    const float inverse_mass = solver->velocity[slot].inverse_mass;
    if (inverse_mass == 0) {
        return;
    }
    const Vec2 change = vec_scale(impulse, fabsf(inverse_mass));
    solver_change_velocity(solver, slot, change, -rubbing * max_float(2 * inverse_mass, 0));
    solver->shift[slot].linear = vec_along(solver->shift[slot].linear, change, -time);
    solver->impacts[slot].last_time = (float)solver->substep * solver->h + time;
}

static void collide(Solver *solver, Band *band, const Rebound *rebound, Prediction when)
{
    const float time = when.time;
    const Body *a = solver_body(solver, rebound->a);
    const Body *b = solver_body(solver, rebound->b);
    const Motion *motion_a = &solver->velocity[rebound->a];
    const Motion *motion_b = &solver->velocity[rebound->b];
    const Path path = later_piece(solver, path_of(solver, rebound), when.piece);
    const Vec2 offset = vec_along(path.start, path.velocity, time);
    const Vec2 normal = rebound->touching > 0 ? vec_unit(offset) : shapes_gap(a, b, offset).normal;
    const Vec2 tangent = vec_left(normal);

    /* The straight path has the velocity that the true, curved one has at half time. Bouncing
     * with the true velocity at this moment is what keeps a ball's height. */
    const Vec2 velocity =
        vec_along(path.velocity, path.bend, time / solver->h - (float)when.piece - 0.5F);
    const float closing = -vec_dot(velocity, normal);
    const float change = max_float((1 + mixed_bounce(a, b)) * closing,
                                   max_float(-vec_dot(path.velocity, normal), 0));
    const float inverse_mass = fabsf(motion_a->inverse_mass) + fabsf(motion_b->inverse_mass);
    const float pushing = change / inverse_mass;

    const float slip = vec_dot(velocity, tangent) - motion_a->rim - motion_b->rim;
    const float inverse_inertia =
        max_float(2 * motion_a->inverse_mass, 0) + max_float(2 * motion_b->inverse_mass, 0);
    const float grip = mixed_friction(a, b) * pushing;
    const float rubbing = clamp_float(-slip / (inverse_mass + inverse_inertia), -grip, grip);

    const Path flight = later_piece(solver, flight_of(solver, rebound->a),
                                    min_int((int32_t)(time / solver->h), solver->span - 1));
    const Vec2 centre = vec_along(vec_add(a->position, flight.start), flight.velocity, time);
    *ARRAY_ADD(band->collisions) = (Collision){solver->ids[rebound->a],
                                               solver->ids[rebound->b],
                                               shapes_touch_point(a, centre, b, normal),
                                               normal,
                                               pushing,
                                               closing};
    band->contact_count++;

    const Vec2 impulse = vec_along(vec_scale(normal, pushing), tangent, rubbing);
    strike(solver, rebound->a, vec_scale(impulse, -1), rubbing, time);
    strike(solver, rebound->b, impulse, rubbing, time);
}

void impacts_resolve(Solver *solver, Band *band)
{
    bands_prefetch(solver, band, solver->velocity);
    bands_prefetch(solver, band, solver->kick);
    bands_prefetch(solver, band, solver->shift);
    bands_prefetch(solver, band, solver->impacts);
    predict_all(solver, band);
    int32_t allowance = IMPACTS_PER_REBOUND * band->rebounds.count + SPARE_IMPACTS;
    while (band->queue.count > 0 && allowance > 0) {
        const Prediction next = dequeue(band);
        const Rebound *rebound = &band->rebounds.items[next.rebound];
        if (next.version == rebound->version) {
            collide(solver, band, rebound, next);
            predict_others(solver, band, rebound->a, next.rebound);
            predict_others(solver, band, rebound->b, next.rebound);
            /* The pair that has just bounced can meet again only if its path bends. */
            const Vec2 bend = path_of(solver, rebound).bend;
            if (solver->span > 1 && vec_dot(bend, bend) > 0) {
                predict(solver, band, next.rebound);
            }
            allowance--;
        }
    }
}
