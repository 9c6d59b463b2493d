/* Narrow phase: measures each pair and decides who answers it.
 *
 *     a pair that can bounce              -> a rebound, for impacts.c
 *     a pair that cannot, or that rests   -> a contact, for push.c
 *
 * A resting pair that can bounce is both: it bears a load until something hits it.
 * This file takes any pair, one at a time; discs.c takes the commonest kind a vector at a time. */
#include "core/solver/answers.h"

/* `a` is movable, and is the smaller if both are. */
typedef struct Meeting {
    Slot a, b;
    const Body *body_a, *body_b;
    Vec2 offset, velocity; /* of b, seen from a */
    float size;
} Meeting;

/* A contact is a straight line that the pair may not cross. Drawn where they are now, it would
 * stop a fast ball that is going to miss; so draw it where they touch, or pass closest. */
static Gap look_ahead(const Meeting *meeting, float dt)
{
    const Approach ahead = shapes_approach(meeting->body_a, meeting->body_b, meeting->offset,
                                           meeting->velocity, dt, 0);
    const float opening = vec_dot(meeting->velocity, ahead.gap.normal);
    if (opening <= 0 || ahead.time == 0) {
        return (Gap){ahead.gap.distance - opening * ahead.time, ahead.gap.normal};
    }
    const Vec2 side = vec_unit(vec_left(meeting->velocity));
    const Vec2 normal = vec_scale(side, vec_dot(side, ahead.gap.normal) < 0 ? -1 : 1);
    const float clearance = vec_dot(meeting->offset, normal) -
                            shapes_reach(meeting->body_a, normal) -
                            shapes_reach(meeting->body_b, normal);
    return (Gap){max_float(clearance, 0), normal};
}

static void answer(Solver *solver, Band *band, const Meeting *meeting, Gap gap)
{
    const Body *a = meeting->body_a;
    const Body *b = meeting->body_b;
    const Slot b_or_ground = b->fixed ? band->ground : meeting->b;
    const float bounce = mixed_bounce(a->bounce, b->bounce);
    bool rests = true;
    if (bounce > 0) {
        const float fall =
            max_float(solver->traits[meeting->a].fall, solver->traits[meeting->b].fall);
        const float speed = fabsf(vec_dot(meeting->velocity, gap.normal));
        const bool stuck = (bounce < 1 || speed < STUCK_SPEED * meeting->size) && gap.distance < 0;
        rests = speed < RESTING_STEPS * fall || stuck;
        const float slowest = max_float((rests ? BOUNCING_STEPS : SINKING_STEPS) * fall,
                                        NEGLIGIBLE_SPEED * meeting->size);
        const bool balls = a->shape == SHAPE_BALL && b->shape == SHAPE_BALL;
        answers_reserve(band, 1);
        answers_add_rebound(solver, band,
                            (Rebound){meeting->a,
                                      meeting->b,
                                      meeting->offset,
                                      balls ? a->radius + b->radius : 0,
                                      slowest,
                                      {0},
                                      0},
                            b->fixed, true);
    }
    if (rests) {
        if (vec_length(meeting->velocity) * solver->dt > SHORT_TRAVEL * meeting->size &&
            gap.distance > 0) {
            gap = look_ahead(meeting, solver->dt);
        }
        const float closing = -vec_dot(meeting->velocity, gap.normal);
        /* Nothing moves the ground, so any number of contacts in a batch may share it. */
        solver->marks[band->phase].colors[band->ground] = 0;
        answers_add_contact(solver, band, (Pair){meeting->a, b_or_ground}, gap,
                            mixed_friction(a->friction, b->friction), solver->traits[meeting->b].id,
                            closing > GENTLE_SPEED * meeting->size ? closing : 0);
    }
}

/* The furthest that a body can go without leaving its reach. */
static float travel_of(const Solver *solver, Slot slot, const Body *body)
{
    return body->fixed ? 0 : 2 * (solver->reach.radius[slot] - body_outer_radius(body));
}

static inline bool is_owned(const Solver *solver, const Band *band, Slot slot, const Body *body)
{
    const float x = solver->discs[slot].position.x;
    return body->fixed || (x >= band->own_left && x < band->own_right);
}

/* The smaller body keeps the pair's grip, as it has room for every neighbour that is larger. */
static inline Meeting arrange(const Solver *solver, Pair pair)
{
    const Body *first = solver_body(solver, pair.a);
    const Body *second = solver_body(solver, pair.b);
    const float first_size = body_inner_radius(first);
    const float second_size = body_inner_radius(second);
    const bool second_leads =
        first->fixed |
        ((!second->fixed) &
         ((second_size < first_size) |
          ((second_size == first_size) & (solver->traits[pair.b].id < solver->traits[pair.a].id))));
    const Slot a = pair.a + second_leads * (pair.b - pair.a);
    const Slot b = pair.a + pair.b - a;
    const Body *body_a = solver_body(solver, a);
    const Body *body_b = solver_body(solver, b);
    return (Meeting){a,
                     b,
                     body_a,
                     body_b,
                     vec_sub(body_centre(body_b), body_a->position),
                     vec_sub(solver->velocity[b].linear, solver->velocity[a].linear),
                     body_inner_radius(body_a)};
}

/* Returns whether the pair links two movable bodies, which then sleep and wake together. */
bool contacts_examine(Solver *solver, Band *band, Pair pair)
{
    if (solver->velocity[pair.a].inverse_mass == 0 && solver->velocity[pair.b].inverse_mass == 0) {
        return false;
    }
    const Meeting meeting = arrange(solver, pair);
    const Body *a = meeting.body_a;
    const Body *b = meeting.body_b;
    const Gap gap = shapes_gap(a, b, meeting.offset);
    if ((a->shape != SHAPE_BALL || b->shape != SHAPE_BALL) && b->shape != SHAPE_BOUND &&
        gap.distance > travel_of(solver, meeting.a, a) + travel_of(solver, meeting.b, b)) {
        return false;
    }
    if (a->asleep || b->asleep) {
        *ARRAY_ADD(band->woken_islands) = a->asleep ? a->island : b->island;
    } else if (!is_owned(solver, band, meeting.a, a) || !is_owned(solver, band, meeting.b, b)) {
        *ARRAY_ADD(band->strays) = pair;
    } else {
        if (b->fixed) {
            *ARRAY_ADD(band->barriers) = (Barrier){meeting.a, gap};
        }
        answer(solver, band, &meeting, gap);
    }
    return !b->fixed;
}

static void collect_strays(Solver *solver, Band *strays)
{
    strays->pairs.count = 0;
    for (int32_t i = 0; i < solver->band_count; i++) {
        const Band *band = &solver->bands[i];
        for (int32_t k = 0; k < band->strays.count; k++) {
            *ARRAY_ADD(strays->pairs) = band->strays.items[k];
        }
    }
}

void contacts_build(Solver *solver, Band *band)
{
    band->had_rebounds = band->rebounds.count > 1;
    band->strays.count = band->batches.count = band->notes.count = band->watched.count = 0;
    ARRAY_RESIZE(band->rebounds, NO_REBOUND + 1);
    band->barriers.count = band->runaways.count = band->woken_islands.count = 0;
    band->collisions.count = band->contact_count = band->lone_contacts = 0;
    if (band->phase == PHASE_STRAYS) {
        collect_strays(solver, band);
    } else {
        solver->world->kernels->find_pairs(solver, band);
    }
    solver->world->kernels->examine_pairs(solver, band);
    runs_close_all(solver, band);
}
