/* Narrow phase: measures each pair and decides who answers it.
 *
 *     a pair that can bounce              -> a rebound, for impacts.c
 *     a pair that cannot, or that rests   -> a contact, for push.c
 *
 * A resting pair that can bounce is both: it bears a load until something hits it. */
#include "core/solver/batches.h"

#include <string.h>

/* Speeds in steps of free fall. A pair rests below the first, and bounces above the second. */
#define RESTING_STEPS 3.0F
#define BOUNCING_STEPS 1.5F
/* Whatever rests on a floor seems to sink this fast, until its contact holds it. That is no hit. */
#define SINKING_STEPS 0.5F
/* Speeds in sizes a second. */
#define NEGLIGIBLE_SPEED 1e-3F
#define STUCK_SPEED 0.1F
/* The normal hardly turns in a step that is shorter than this share of a body's size. */
#define SHORT_TRAVEL 0.2F

/* `a` is movable, and is the smaller if both are. */
typedef struct Meeting {
    Slot a, b;
    const Body *body_a, *body_b;
    Vec2 offset, velocity; /* of b, seen from a */
    float size;
} Meeting;

static inline Gap measure(const Meeting *meeting)
{
    const float distance = vec_length(meeting->offset);
    if (meeting->body_a->shape == SHAPE_BALL && meeting->body_b->shape == SHAPE_BALL &&
        distance > 1e-9F) {
        return (Gap){distance - meeting->body_a->radius - meeting->body_b->radius,
                     vec_scale(meeting->offset, 1 / distance)};
    }
    return shapes_gap(meeting->body_a, meeting->body_b, meeting->offset);
}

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

static inline void add_contact(Solver *solver, Band *band, const Meeting *meeting, Gap gap)
{
    const float travel_squared = vec_dot(meeting->velocity, meeting->velocity) * square(solver->dt);
    if (travel_squared > square(SHORT_TRAVEL * meeting->size) && gap.distance > 0) {
        gap = look_ahead(meeting, solver->dt);
    }
    const Slot b = meeting->body_b->fixed ? band->ground : meeting->b;
    const int32_t number = batches_claim_lane(solver, band, meeting->a, b);
    Batch *batch = &band->batches.items[(uint32_t)number / BATCH_SIZE];
    const uint32_t lane = (uint32_t)number % BATCH_SIZE;
    batch->a[lane] = meeting->a;
    batch->b[lane] = b;
    batch->normal_x[lane] = gap.normal.x;
    batch->normal_y[lane] = gap.normal.y;
    batch->first_gap[lane] = gap.distance;
    batch->friction[lane] = mixed_friction(meeting->body_a, meeting->body_b);

    const BodyId id_a = solver->ids[meeting->a];
    const BodyId id_b = solver->ids[meeting->b];
    const Grips *grips = &solver->grips.items[id_a];
    uint32_t matches = 1U << GRIPS_PER_BODY;
    for (int32_t i = 0; i < GRIPS_PER_BODY; i++) {
        matches |= (uint32_t)(grips->other[i] == id_b) << i;
    }
    /* Multiplying by 0 or 1 is quicker than a branch that goes either way. */
    const int32_t match = __builtin_ctz(matches);
    const float known = (float)(match < meeting->body_a->grip_count);
    const int32_t grip = min_int(match, GRIPS_PER_BODY - 1);
    batch->normal_impulse[lane] = known * grips->normal_impulse[grip];
    batch->tangent_impulse[lane] = known * grips->tangent_impulse[grip];
    band->notes.items[number] =
        (ContactNote){id_a, id_b, (known - 1) * vec_dot(meeting->velocity, gap.normal)};
}

static inline void add_rebound(Solver *solver, Band *band, const Meeting *meeting, float slowest)
{
    const bool balls = meeting->body_a->shape == SHAPE_BALL && meeting->body_b->shape == SHAPE_BALL;
    const int32_t number = band->rebounds.count;
    int32_t *first_of_a = &solver->impacts[meeting->a].first_rebound[band->phase];
    Rebound *rebound = ARRAY_ADD(band->rebounds);
    *rebound = (Rebound){.a = meeting->a,
                         .b = meeting->b,
                         .offset = meeting->offset,
                         .touching = balls ? meeting->body_a->radius + meeting->body_b->radius : 0,
                         .slowest = max_float(slowest, NEGLIGIBLE_SPEED * meeting->size),
                         .next = {*first_of_a, -1}};
    *first_of_a = number;
    if (!meeting->body_b->fixed) {
        int32_t *first_of_b = &solver->impacts[meeting->b].first_rebound[band->phase];
        rebound->next[1] = *first_of_b;
        *first_of_b = number;
    }
}

static inline float fall_in_a_step(const Solver *solver, Slot slot)
{
    const Vec2 kick = solver->kick[slot].linear;
    return SUBSTEPS * (fabsf(kick.x) + fabsf(kick.y));
}

static inline void answer(Solver *solver, Band *band, const Meeting *meeting, Gap gap)
{
    const float bounce = mixed_bounce(meeting->body_a, meeting->body_b);
    bool rests = true;
    if (bounce > 0) {
        const float fall =
            max_float(fall_in_a_step(solver, meeting->a), fall_in_a_step(solver, meeting->b));
        const float speed = fabsf(vec_dot(meeting->velocity, gap.normal));
        const bool stuck = (bounce < 1 || speed < STUCK_SPEED * meeting->size) && gap.distance < 0;
        rests = speed < RESTING_STEPS * fall || stuck;
        add_rebound(solver, band, meeting, (rests ? BOUNCING_STEPS : SINKING_STEPS) * fall);
    }
    if (rests) {
        add_contact(solver, band, meeting, gap);
    }
}

/* The furthest that a body can go without leaving its reach. */
static float travel_of(const Solver *solver, Slot slot, const Body *body)
{
    return body->fixed ? 0 : 2 * (solver->reach_radius[slot] - body_outer_radius(body));
}

static inline bool is_owned(const Solver *solver, const Band *band, Slot slot, const Body *body)
{
    const float y = solver->reach_y[slot];
    return body->fixed || (y >= band->own_bottom && y < band->own_top);
}

/* The smaller body keeps the pair's grip, as it has room for every neighbour that is larger. */
static inline Meeting arrange(const Solver *solver, Pair pair)
{
    const Body *first = solver_body(solver, pair.a);
    const Body *second = solver_body(solver, pair.b);
    const float first_size = body_inner_radius(first);
    const float second_size = body_inner_radius(second);
    const bool second_leads =
        first->fixed | ((!second->fixed) & ((second_size < first_size) |
                                            ((second_size == first_size) &
                                             (solver->ids[pair.b] < solver->ids[pair.a]))));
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
static inline bool examine(Solver *solver, Band *band, Pair pair)
{
    if (solver->velocity[pair.a].inverse_mass == 0 && solver->velocity[pair.b].inverse_mass == 0) {
        return false;
    }
    const Meeting meeting = arrange(solver, pair);
    const Body *a = meeting.body_a;
    const Body *b = meeting.body_b;
    const Gap gap = measure(&meeting);
    if ((a->shape != SHAPE_BALL || b->shape != SHAPE_BALL) && b->shape != SHAPE_BOUND &&
        gap.distance > travel_of(solver, meeting.a, a) + travel_of(solver, meeting.b, b)) {
        return false;
    }
    if (a->asleep || b->asleep) {
        *ARRAY_ADD(band->woken_islands) = a->asleep ? a->island : b->island;
    } else if (solver->band_count > 1 && band->phase != PHASE_STRAYS &&
               !(is_owned(solver, band, meeting.a, a) && is_owned(solver, band, meeting.b, b))) {
        *ARRAY_ADD(band->strays) = pair;
    } else {
        if (b->fixed) {
            *ARRAY_ADD(band->barriers) = (Barrier){meeting.a, gap};
        }
        answer(solver, band, &meeting, gap);
    }
    return !b->fixed;
}

/* Bounds are few, so a body meets them a size early: then no nudge can push it far past one. */
static void pair_with_bounds(Solver *solver, Band *band)
{
    const Vec2 size = world_size(solver->world);
    const Slot end = band->end_slot;
    for (Slot slot = band->first_slot; slot < end; slot++) {
        const float x = solver->reach_x[slot];
        const float y = solver->reach_y[slot];
        const float reach = 2 * solver->reach_radius[slot];
        const float room[BOUND_COUNT] = {y, x, size.x - x, size.y - y};
        if (min_float(min_float(room[0], room[1]), min_float(room[2], room[3])) > reach) {
            continue;
        }
        for (int32_t i = 0; i < BOUND_COUNT; i++) {
            if (room[i] <= reach && world_has_bound(solver->world, -1 - i)) {
                *ARRAY_ADD(band->pairs) = (Pair){slot, solver->slot_count + i};
            }
        }
    }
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
    band->strays.count = band->batches.count = band->notes.count = band->rebounds.count = 0;
    band->barriers.count = band->runaways.count = band->woken_islands.count = 0;
    band->collisions.count = band->contact_count = 0;
    memset(band->next_lane, 0, sizeof band->next_lane);
    if (band->phase == PHASE_STRAYS) {
        collect_strays(solver, band);
    } else {
        solver->world->kernels->find_pairs(solver, band);
        pair_with_bounds(solver, band);
    }
    int32_t links = 0;
    for (int32_t i = 0; i < band->pairs.count; i++) {
        const Pair pair = band->pairs.items[i];
        band->pairs.items[links] = pair;
        links += examine(solver, band, pair);
    }
    band->pairs.count = links;
}
