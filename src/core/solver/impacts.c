/* Bounces, one at a time and in the order in which they happen.
 *
 * At the moment of a touch (paths.h) the pair gets the impulse
 *
 *     j = (1 + bounce) * closing speed / (1/ma + 1/mb)
 *
 * and the touches of both bodies are predicted anew. That passes a hit along a row of balls.
 * This covers a span of one substep; or of all at once, if no contact or rod acts in between. */
#include "core/solver/fetch.h"
#include "core/solver/paths.h"

/* A squeezed heap can bounce without end. Past this many impacts, the contacts take over. */
enum { IMPACTS_PER_REBOUND = 4, SPARE_IMPACTS = 1000 };

enum { WATCHED_AHEAD = 4, REBOUNDS_AHEAD = 40, SLOTS_PER_IMPACT = 16, REBOUNDS_PER_IMPACT = 3 };

static inline float span_time(const Solver *solver)
{
    return (float)solver->span * solver->h;
}

static void predict_anew(const Solver *solver, Band *band, int32_t number)
{
    const Prediction prediction = predict(solver, band, number);
    if (prediction.time <= span_time(solver)) {
        agenda_add(&band->agenda, prediction);
    }
}

static inline void predict_others(const Solver *solver, Band *band, Slot slot, int32_t done)
{
    int32_t number = solver->marks[band->phase].first_rebound[slot];
    while (number != NO_REBOUND) {
        Rebound *rebound = &band->rebounds.items[number];
        rebound->version++;
        if (number != done) {
            predict_anew(solver, band, number);
        }
        number = rebound->next[rebound->a != slot];
    }
}

/* The square of the distance never falls faster than it does at first, which clears most pairs. */
static inline bool may_touch_in_substep(const Solver *solver, const Rebound *rebound)
{
    const Path path = path_of(solver, rebound);
    const Vec2 ahead = vec_along(path.start, path.velocity, 2 * solver->h);
    return (vec_dot(path.start, ahead) <= square(rebound->touching)) | (rebound->touching == 0);
}

/* Contacts and rods bend paths in ways that the narrow phase could not foresee. */
static void renew_watch(const Solver *solver, Band *band)
{
    ARRAY_RESERVE(band->watched, band->rebounds.count);
    int32_t count = 0;
    for (int32_t number = NO_REBOUND + 1; number < band->rebounds.count; number++) {
        band->watched.items[count] = number;
        count += may_touch_in_substep(solver, &band->rebounds.items[number]);
    }
    band->watched.count = count;
}

/* What it takes to predict their touches. */
ALWAYS_INLINE void fetch_slots(const Solver *solver, const Band *band, Slot first, size_t count)
{
    FETCH(solver->velocity, first, count);
    FETCH(solver->flights, first, count);
    FETCH(solver->discs, first, count);
    FETCH(solver->marks[band->phase].first_rebound, first, count);
}

/* Impacts jump about in memory. Planning goes in order, so it can ask for all that they need. */
ALWAYS_INLINE void fetch_for_impact(const Solver *solver, const Band *band, int32_t watched)
{
    const int32_t number = band->watched.items[min_int(watched, band->watched.count - 1)];
    FETCH(band->rebounds.items, number + REBOUNDS_AHEAD, 3);
    const Rebound *rebound = &band->rebounds.items[number];
    fetch_slots(solver, band, rebound->a, 1);
    fetch_slots(solver, band, rebound->b, 1);
    FETCH(solver->traits, rebound->a, 1);
    FETCH(solver->traits, rebound->b, 1);
}

/* An impact takes long to compute, which leaves time to fetch a piece of the band that follows. */
ALWAYS_INLINE void fetch_piece_of(const Solver *solver, const Band *band, int32_t piece)
{
    fetch_slots(solver, band, band->first_slot + piece * SLOTS_PER_IMPACT, SLOTS_PER_IMPACT);
    FETCH(band->rebounds.items, piece * REBOUNDS_PER_IMPACT, REBOUNDS_PER_IMPACT);
}

static void plan_impacts(const Solver *solver, Band *band)
{
    Agenda *agenda = &band->agenda;
    const float end = span_time(solver);
    ARRAY_RESERVE(agenda->planned, band->watched.count);
    int32_t count = 0;
    for (int32_t i = 0; i < band->watched.count; i++) {
        fetch_for_impact(solver, band, i + WATCHED_AHEAD);
        const Prediction prediction = predict(solver, band, band->watched.items[i]);
        FETCH(agenda->planned.items, count + REBOUNDS_AHEAD, 1);
        FETCH(agenda->spare.items, count, 1);
        agenda->planned.items[count] = prediction;
        count += prediction.time <= end;
    }
    agenda->planned.count = count;
    agenda_begin(agenda, end);
}

/* The body will drift at its new velocity for the whole span, though it got it only at `time`.
 * Starting it that much further back makes it end in the right place. */
static inline void strike(Solver *solver, Slot slot, Vec2 impulse, float rubbing, float time)
{
    const float inverse_mass = solver->velocity[slot].inverse_mass;
    if (inverse_mass == 0) {
        return;
    }
    const Vec2 change = vec_scale(impulse, fabsf(inverse_mass));
    solver_change_velocity(solver, slot, change, -rubbing * max_float(2 * inverse_mass, 0));
    solver->flights[slot].shift = vec_along(solver->flights[slot].shift, change, -time);
    solver->discs[slot].last_impact = (float)solver->substep * solver->h + time;
}

typedef struct Touch {
    Vec2 point, normal;
} Touch;

/* Where a, with this centre, touches b at this offset from it. */
static inline Touch touch_of(const Solver *solver, const Rebound *rebound, Vec2 centre, Vec2 offset)
{
    if (rebound->touching > 0) {
        const Vec2 normal = vec_unit(offset);
        return (Touch){vec_along(centre, normal, solver->discs[rebound->a].radius), normal};
    }
    const Body *a = solver_body(solver, rebound->a);
    const Body *b = solver_body(solver, rebound->b);
    const Vec2 normal = shapes_gap(a, b, offset).normal;
    return (Touch){shapes_touch_point(a, centre, b, normal), normal};
}

static void collide(Solver *solver, Band *band, const Rebound *rebound, Prediction when)
{
    const float time = when.time;
    const Disc *disc_a = &solver->discs[rebound->a];
    const Traits *traits_a = &solver->traits[rebound->a];
    const Traits *traits_b = &solver->traits[rebound->b];
    const Motion *motion_a = &solver->velocity[rebound->a];
    const Motion *motion_b = &solver->velocity[rebound->b];
    const Path path = later_piece(solver, path_of(solver, rebound), when.piece);
    const Vec2 offset = vec_along(path.start, path.velocity, time);
    const Path flight = later_piece(solver, flight_of(solver, rebound->a),
                                    min_int((int32_t)(time / solver->h), solver->span - 1));
    const Vec2 centre = vec_along(vec_add(disc_a->position, flight.start), flight.velocity, time);
    const Touch touch = touch_of(solver, rebound, centre, offset);
    const Vec2 normal = touch.normal;
    const Vec2 tangent = vec_left(normal);

    /* The straight path has the velocity that the true, curved one has at half time. Bouncing
     * with the true velocity at this moment is what keeps a ball's height. */
    const Vec2 velocity =
        vec_along(path.velocity, path.bend, time / solver->h - (float)when.piece - 0.5F);
    const float closing = -vec_dot(velocity, normal);
    const float change = max_float((1 + mixed_bounce(traits_a->bounce, traits_b->bounce)) * closing,
                                   max_float(-vec_dot(path.velocity, normal), 0));
    const float inverse_mass = fabsf(motion_a->inverse_mass) + fabsf(motion_b->inverse_mass);
    const float pushing = change / inverse_mass;

    const float slip = vec_dot(velocity, tangent) - motion_a->rim - motion_b->rim;
    const float inverse_inertia =
        max_float(2 * motion_a->inverse_mass, 0) + max_float(2 * motion_b->inverse_mass, 0);
    const float grip = mixed_friction(traits_a->friction, traits_b->friction) * pushing;
    const float rubbing = clamp_float(-slip / (inverse_mass + inverse_inertia), -grip, grip);

    *ARRAY_ADD(band->collisions) =
        (Collision){traits_a->id, traits_b->id, touch.point, normal, pushing, closing};
    band->contact_count++;

    const Vec2 impulse = vec_along(vec_scale(normal, pushing), tangent, rubbing);
    strike(solver, rebound->a, vec_scale(impulse, -1), rubbing, time);
    strike(solver, rebound->b, impulse, rubbing, time);
}

void impacts_resolve(Solver *solver, Band *band)
{
    if (solver->span < SUBSTEPS) {
        renew_watch(solver, band);
    }
    plan_impacts(solver, band);
    const int32_t allowance =
        IMPACTS_PER_REBOUND *
            min_int(band->rebounds.count, solver->slot_count / solver->band_count + SPARE_IMPACTS) +
        SPARE_IMPACTS;
    const Band *following = bands_likely_next(solver, band);
    const int32_t pieces = solver->band_count < LARGE_WORLD_BANDS
                               ? 0
                               : (following->end_slot - following->first_slot) / SLOTS_PER_IMPACT;
    int32_t done = 0;
    Prediction next = {0};
    while (done < allowance && !interrupt_ends_loop(solver->world->interrupt, done) &&
           agenda_take(&band->agenda, &next)) {
        const Rebound *rebound = &band->rebounds.items[next.rebound];
        if (next.version == rebound->version) {
            if (done < pieces) {
                fetch_piece_of(solver, following, done);
            }
            collide(solver, band, rebound, next);
            predict_others(solver, band, rebound->a, next.rebound);
            predict_others(solver, band, rebound->b, next.rebound);
            /* The pair that has just bounced can meet again only if its path bends. */
            if (solver->span > 1 && is_bent(path_of(solver, rebound))) {
                predict_anew(solver, band, next.rebound);
            }
            done++;
        }
    }
}
