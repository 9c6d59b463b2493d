/* Bounces, one at a time and in the order in which they happen.
 *
 * Within a substep bodies move in straight lines, so the moment of each touch can be computed.
 * There the pair gets the impulse
 *
 *     j = (1 + bounce) * closing speed / (1/ma + 1/mb)
 *
 * and the touches of both bodies are predicted anew. That passes a hit along a row of balls. */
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

static inline Vec2 flight_velocity(const Solver *solver, Slot slot)
{
    return vec_add(solver->velocity[slot].linear, solver->kick[slot].linear);
}

/* b's straight path through this substep, seen from a. */
typedef struct Path {
    Vec2 start, velocity;
} Path;

static inline Path path_of(const Solver *solver, const Rebound *rebound)
{
    const Vec2 moved = vec_sub(solver->shift[rebound->b].linear, solver->shift[rebound->a].linear);
    return (Path){vec_add(rebound->offset, moved), vec_sub(flight_velocity(solver, rebound->b),
                                                           flight_velocity(solver, rebound->a))};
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
                              Vec2 velocity)
{
    if (rebound->touching > 0) {
        return time_until_balls_touch(rebound, offset, velocity);
    }
    if (vec_dot(velocity, velocity) <= square(rebound->slowest)) {
        return INFINITY;
    }
    const Approach approach =
        shapes_approach(solver_body(solver, rebound->a), solver_body(solver, rebound->b), offset,
                        velocity, solver->h, 0);
    const bool hard = -vec_dot(velocity, approach.gap.normal) > rebound->slowest;
    return approach.touches && hard ? approach.time : INFINITY;
}

/* The square of the distance never falls faster than it does at first, which clears most pairs. */
static inline bool may_touch_within(const Rebound *rebound, Path path, float time)
{
    const Vec2 ahead = vec_along(path.start, path.velocity, 2 * time);
    return vec_dot(path.start, ahead) <= square(rebound->touching) || rebound->touching == 0;
}

static inline void prefetch_for_impact(const Solver *solver, Slot slot)
{
    __builtin_prefetch(&solver_body(solver, slot)->bounce);
    __builtin_prefetch(&solver->unloaded[slot]);
}

static void predict(const Solver *solver, Band *band, int32_t number, Path path)
{
    const Rebound *rebound = &band->rebounds.items[number];
    const float last_impact =
        max_float(solver->impacts[rebound->a].last_time, solver->impacts[rebound->b].last_time);
    const float now = max_float(last_impact - (float)solver->substep * solver->h, 0);
    const Vec2 offset = vec_along(path.start, path.velocity, now);
    const float time = now + time_until_touch(solver, rebound, offset, path.velocity);
    if (time <= solver->h) {
        enqueue(band, (Prediction){time, number, rebound->version});
        prefetch_for_impact(solver, rebound->a);
        prefetch_for_impact(solver, rebound->b);
    }
}

/* Predicts it for this substep. Returns whether a later substep must look at it again. */
static inline bool look_at(const Solver *solver, Band *band, int32_t number)
{
    const Rebound *rebound = &band->rebounds.items[number];
    const Path path = path_of(solver, rebound);
    if (may_touch_within(rebound, path, solver->h)) {
        predict(solver, band, number, path);
    }
    const Vec2 bend = vec_sub(solver->kick[rebound->b].linear, solver->kick[rebound->a].linear);
    const float time_left = (float)(SUBSTEPS - solver->substep) * solver->h;
    return vec_dot(bend, bend) > 0 || may_touch_within(rebound, path, time_left);
}

static void predict_others(const Solver *solver, Band *band, Slot slot, int32_t done)
{
    int32_t number = solver->impacts[slot].first_rebound[band->phase];
    while (number != NO_REBOUND) {
        Rebound *rebound = &band->rebounds.items[number];
        rebound->version++;
        if (number != done && look_at(solver, band, number) && !rebound->watched) {
            rebound->watched = true;
            *ARRAY_ADD(band->watched) = number;
        }
        number = rebound->next[rebound->a != slot];
    }
}

static void predict_all(const Solver *solver, Band *band)
{
    band->queue.count = 0;
    /* Contacts and tethers bend paths in ways that the watch list cannot foresee. */
    if (solver->has_contacts || solver->world->tethers.count > 0) {
        for (int32_t number = NO_REBOUND + 1; number < band->rebounds.count; number++) {
            look_at(solver, band, number);
        }
        return;
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < band->watched.count; i++) {
        const int32_t number = band->watched.items[i];
        __builtin_prefetch(
            &band->rebounds
                 .items[band->watched.items[min_int(i + LOOK_AHEAD, band->watched.count - 1)]]);
        const bool again = look_at(solver, band, number);
        band->rebounds.items[number].watched = again;
        band->watched.items[kept] = number;
        kept += again;
    }
    band->watched.count = kept;
}

/* The body will drift at its new velocity for the whole substep, though it got it only at `time`.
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

static void collide(Solver *solver, Band *band, const Rebound *rebound, float time)
{
    const Body *a = solver_body(solver, rebound->a);
    const Body *b = solver_body(solver, rebound->b);
    const Motion *motion_a = &solver->velocity[rebound->a];
    const Motion *motion_b = &solver->velocity[rebound->b];
    const Path path = path_of(solver, rebound);
    const Vec2 offset = vec_along(path.start, path.velocity, time);
    const Vec2 normal = rebound->touching > 0 ? vec_unit(offset) : shapes_gap(a, b, offset).normal;
    const Vec2 tangent = vec_left(normal);

    /* The straight path has the velocity that the true, curved one has at half time. Bouncing
     * with the true velocity at this moment is what keeps a ball's height. */
    const Vec2 bend = vec_sub(solver->kick[rebound->b].linear, solver->kick[rebound->a].linear);
    const Vec2 velocity = vec_along(path.velocity, bend, time / solver->h - 0.5F);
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

    const Vec2 centre = vec_along(vec_add(a->position, solver->shift[rebound->a].linear),
                                  flight_velocity(solver, rebound->a), time);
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
    predict_all(solver, band);
    int32_t allowance = IMPACTS_PER_REBOUND * band->rebounds.count + SPARE_IMPACTS;
    while (band->queue.count > 0 && allowance > 0) {
        const Prediction next = dequeue(band);
        const Rebound *rebound = &band->rebounds.items[next.rebound];
        if (next.version == rebound->version) {
            collide(solver, band, rebound, next.time);
            predict_others(solver, band, rebound->a, next.rebound);
            predict_others(solver, band, rebound->b, next.rebound);
            allowance--;
        }
    }
}
