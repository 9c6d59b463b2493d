/* Sequential impulses with soft constraints and relaxation, as in Box2D's soft step. Each contact
 * point corrects its accumulated impulse j, which may only push, so that the separating speed v
 * reaches a goal:
 *
 *     j += -(v - goal) / w,    w = (1 + angular a^2) / mass a + (1 + angular b^2) / mass b
 *
 * With a gap, the contact is speculative, and the goal -gap / h lets the gap just close. With an
 * overlap, the contact is a stiff, heavily damped spring. The relax pass then aims at 0, so that
 * pushing out adds no energy. Friction stops the slip, with an impulse of at most friction * j. */
#include "core/solver/contact_solver.h"

#include "core/solver/body_lanes.h"

/* A soft constraint with angular frequency omega and damping ratio zeta has, in a substep h,
 *
 *     bias          = h omega / (2 zeta + h omega)
 *     impulse scale = 1 / (1 + h omega (2 zeta + h omega))
 *
 * The bias is the share of the overlap that a substep pushes out, and the impulse scale the share
 * of the impulse that it forgets. These values are tuned directly, so that deep stacks are stiff
 * and do not ring. They amount to a quarter of the substep rate with zeta = 10 for a contact on one
 * point, and a seventh with zeta = 18 for one that lies flat on two. */
#define FLAT_BIAS 0.024F
#define IMPULSE_SCALE 0.0284F

/* A separating contact is damped by this share more than a closing one, which settles a deep pile.
 * From 1/3 on, a warm-started impulse could overshoot by more each time. */
#define RELEASE_DAMPING 0.3F

/* A contact has converged when an iteration changes its speed by less than this share of the push
 * speed. The tolerance is tight where there are few contacts, and loose elsewhere. */
#define TIGHT_TOLERANCE 0.001F
#define LOOSE_TOLERANCE 0.2F

/* A light body under a heavy one converges slowly, so above this ratio it is always relaxed. */
#define HIGH_MASS_RATIO 8.0F

#define TINY 1e-20F /* 1/kg: keeps unused lanes from dividing by zero */

/* The batches that one pass's extra iterations may solve: in a small world, and in any band. */
enum { WORLD_BUDGET = 200, BAND_BUDGET = 32 };

typedef enum Pass { PASS_SOLVE, PASS_SOLVE_AGAIN, PASS_RELAX } Pass;

/* The Motions of the two bodies in each lane. measure_gaps puts their Deltas here instead. */
typedef struct Sides {
    MotionLanes a, b;
} Sides;

/* One row of a contact's Jacobian: a direction, and the angular term of each body. */
typedef struct Jacobian {
    Floats x, y, angular_a, angular_b;
    bool turns; /* a constant after inlining, so balls skip the angular terms */
} Jacobian;

/* One vector's worth of a batch. */
typedef struct Lanes {
    ContactBatch *batch;
    AngularBatch *angular;
    int32_t first;
    bool has_angular;
} Lanes;

LANES_INLINE Sides gather(const void *records, Lanes l)
{
    return (Sides){{lanes_gather(records, l.batch->a + l.first)},
                   {lanes_gather(records, l.batch->b + l.first)}};
}

LANES_INLINE void scatter(Motion *motions, Lanes l, const Sides *sides)
{
    lanes_scatter(motions, l.batch->a + l.first, sides->a.fields);
    lanes_scatter(motions, l.batch->b + l.first, sides->b.fields);
}

LANES_INLINE ContactPoints *points_of(Lanes l, int32_t point)
{
    return point == 0 ? &l.batch->first : &l.angular->second;
}

LANES_INLINE Jacobian normal_of(Lanes l, int32_t point)
{
    Jacobian normal = {.x = lanes_load(l.batch->normal_x + l.first),
                       .y = lanes_load(l.batch->normal_y + l.first),
                       .turns = l.has_angular};
    if (l.has_angular) {
        normal.angular_a = lanes_load(l.angular->normal[point].a + l.first);
        normal.angular_b = lanes_load(l.angular->normal[point].b + l.first);
    }
    return normal;
}

LANES_INLINE Jacobian tangent_of(Lanes l)
{
    return (Jacobian){.x = -lanes_load(l.batch->normal_y + l.first),
                      .y = lanes_load(l.batch->normal_x + l.first),
                      .angular_a = l.has_angular ? lanes_load(l.angular->tangent.a + l.first)
                                                 : lanes_all(1 / BALL_GYRATION),
                      .angular_b = l.has_angular ? lanes_load(l.angular->tangent.b + l.first)
                                                 : lanes_all(-1 / BALL_GYRATION),
                      .turns = true};
}

/* The Jacobian times the Motions, which is the separating speed. For Deltas it is the distance. */
LANES_INLINE Floats separation(const Sides *s, Jacobian row)
{
    const Floats linear = (s->b.x - s->a.x) * row.x + (s->b.y - s->a.y) * row.y;
    return row.turns ? linear + (s->b.spin * row.angular_b - s->a.spin * row.angular_a) : linear;
}

LANES_INLINE Floats inverse_mass(MotionLanes motion, Floats angular, bool turns)
{
    return turns ? motion.inverse_mass * (1 + angular * angular) : motion.inverse_mass;
}

LANES_INLINE void apply(Sides *s, Jacobian row, Floats impulse)
{
    const Floats on_a = impulse * s->a.inverse_mass;
    const Floats on_b = impulse * s->b.inverse_mass;
    s->a.x -= on_a * row.x;
    s->a.y -= on_a * row.y;
    s->b.x += on_b * row.x;
    s->b.y += on_b * row.y;
    if (row.turns) {
        s->a.spin -= on_a * row.angular_a;
        s->b.spin += on_b * row.angular_b;
    }
}

/* Returns the point's new accumulated impulse. It flags the contact as unconverged in the two cases
 * that can add energy: the spring leaves the pair moving apart, or the impulse is still changing,
 * so that warm starting would repeat a blow that has not yet spread to the neighbours. */
LANES_INLINE Floats solve_point(const Sides *sides, Jacobian normal, Floats impulse, Floats gap,
                                Floats bias, ContactSettings settings, Pass pass, float tolerance,
                                Ints *unconverged)
{
    const Floats zero = {0};
    const Floats w_a = inverse_mass(sides->a, normal.angular_a, normal.turns);
    const Floats w_b = inverse_mass(sides->b, normal.angular_b, normal.turns);
    const Floats mass = 1 / (w_a + w_b + TINY);
    const Floats w_light = lanes_max(w_a, w_b);
    const Floats w_heavy = lanes_min(w_a, w_b);
    const Floats speed = separation(sides, normal);
    const Floats gap_speed = gap * settings.inverse_h;
    const Ints apart = gap > 0;
    const Floats push_speed = lanes_all(pass == PASS_RELAX ? 0 : settings.push_speed);
    /* This rigid impulse is a lower bound for the soft one, so a fast body cannot sink in. */
    Floats result =
        lanes_max(impulse - mass * (speed + lanes_choose(apart, gap_speed, push_speed)), zero);
    if (pass != PASS_RELAX) {
        /* The bias is scaled by the lighter body's share of w: 1/2 for equal masses, and up to 1
         * under a heavy body. */
        const Floats goal = lanes_min(-bias * gap_speed * w_light * mass, push_speed);
        const Floats damped_speed = lanes_max(speed, (1 + RELEASE_DAMPING) * speed);
        result = lanes_max(
            lanes_if(~apart, (1 - IMPULSE_SCALE) * (impulse + mass * (goal - damped_speed))),
            result);
    }
    const Floats speed_change = (result - impulse) * (w_a + w_b);
    const Ints high_ratio = (w_heavy > 0) & (w_light > HIGH_MASS_RATIO * w_heavy);
    *unconverged |= (~apart & (result > 0) & (high_ratio | (speed + speed_change > tolerance))) |
                    (lanes_abs(speed_change) > tolerance);
    return result;
}

LANES_INLINE Floats impulse_to_stop_slip(const Sides *sides, Jacobian tangent, Lanes l)
{
    const Floats moving = separation(sides, tangent);
    const Floats slip = l.has_angular ? moving + lanes_load(l.angular->conveyor + l.first) : moving;
    return -slip / (inverse_mass(sides->a, tangent.angular_a, true) +
                    inverse_mass(sides->b, tangent.angular_b, true) + TINY);
}

LANES_INLINE void measure_gaps(const Delta *deltas, Lanes l)
{
    const Sides moved = gather(deltas, l);
    for (int32_t i = 0; i <= l.has_angular; i++) {
        ContactPoints *points = points_of(l, i);
        lanes_store(points->gap + l.first,
                    lanes_load(points->base_gap + l.first) + separation(&moved, normal_of(l, i)));
    }
}

/* Blends the two biases by how evenly the overlap is spread over the two points. */
LANES_INLINE Floats bias_of(Lanes l)
{
    if (!l.has_angular) {
        return lanes_all(POINT_BIAS);
    }
    const Floats one = lanes_load(l.batch->first.base_gap + l.first);
    const Floats other = lanes_load(l.angular->second.base_gap + l.first);
    const Floats flatness =
        lanes_if(lanes_max(one, other) < 0, lanes_max(one, other) / lanes_min(one, other));
    return POINT_BIAS + (FLAT_BIAS - POINT_BIAS) * flatness;
}

/* Whether no lane needs an impulse, as for bodies that fall side by side. */
LANES_INLINE bool is_idle(const Sides *sides, Lanes l, float inverse_h)
{
    for (int32_t i = 0; i <= l.has_angular; i++) {
        const ContactPoints *points = points_of(l, i);
        if (lanes_any(lanes_load(points->impulse + l.first) > 0) ||
            lanes_any(lanes_load(points->gap + l.first) * inverse_h +
                          lanes_min(separation(sides, normal_of(l, i)), (Floats){0}) <=
                      0)) {
            return false;
        }
    }
    return true;
}

/* Returns whether any contact is unconverged. */
LANES_INLINE bool solve_lanes(const States *states, Lanes l, ContactSettings settings, Pass pass,
                              float tolerance)
{
    if (pass == PASS_SOLVE) {
        measure_gaps(states->deltas, l);
    }
    Motion *motions = states->motions;
    Sides sides = gather(motions, l);
    if (is_idle(&sides, l, settings.inverse_h)) {
        return false;
    }
    const Sides before = sides;
    Ints unconverged = {0};
    const Floats bias = bias_of(l);
    Floats normal_impulse = {0};
    Floats total = lanes_load(l.batch->total_impulse + l.first);
#pragma GCC unroll 2
    for (int32_t i = 0; i <= l.has_angular; i++) {
        ContactPoints *points = points_of(l, i);
        const Jacobian normal = normal_of(l, i);
        const Floats old = lanes_load(points->impulse + l.first);
        const Floats impulse = solve_point(&sides, normal, old, lanes_load(points->gap + l.first),
                                           bias, settings, pass, tolerance, &unconverged);
        apply(&sides, normal, impulse - old);
        lanes_store(points->impulse + l.first, impulse);
        normal_impulse = i == 0 ? impulse : normal_impulse + impulse;
        total += pass == PASS_SOLVE ? impulse : impulse - old;
    }
    /* A normal impulse does not change a ball's slip, so its friction can use the earlier
     * velocities, which shortens the chain of dependent instructions. */
    const Jacobian tangent = tangent_of(l);
    const Floats old = lanes_load(l.batch->tangent_impulse + l.first);
    const Floats most = lanes_load(l.batch->friction + l.first) * normal_impulse;
    const Floats impulse = lanes_clamp(
        old + impulse_to_stop_slip(l.has_angular ? &sides : &before, tangent, l), -most, most);
    apply(&sides, tangent, impulse - old);
    lanes_store(l.batch->tangent_impulse + l.first, impulse);
    lanes_store(l.batch->total_impulse + l.first, total);
    scatter(motions, l, &sides);
    return lanes_any(unconverged);
}

LANES_INLINE bool solve_batch(const Contacts *contacts, int32_t number, const States *states,
                              ContactSettings settings, Pass pass, float tolerance)
{
    ContactBatch *batch = &contacts->items[number];
    AngularBatch *angular = contacts_angular(contacts, number);
    bool unconverged = false;
    for (int32_t first = 0; first < BATCH_SIZE; first += LANES) {
        unconverged |= angular != NULL ? solve_lanes(states, (Lanes){batch, angular, first, true},
                                                     settings, pass, tolerance)
                                       : solve_lanes(states, (Lanes){batch, NULL, first, false},
                                                     settings, pass, tolerance);
    }
    return unconverged;
}

LANES_INLINE bool are_few(ContactSettings settings)
{
    return settings.batch_count <= WORLD_BUDGET;
}

/* A heavy body on a light one, or a blow on a stack, needs many iterations. In a world with few
 * contacts, all batches get them. Elsewhere only the unconverged batches do, if those are few. */
LANES_INLINE void iterate_within_budget(const Contacts *contacts, const States *states,
                                        ContactSettings settings, Pass pass)
{
    const bool all = are_few(settings);
    const int32_t count = all ? contacts->count : contacts->unconverged.count;
    const int32_t budget =
        all ? WORLD_BUDGET * count / max_int(settings.batch_count, 1) : BAND_BUDGET;
    bool unconverged = contacts->unconverged.count > 0;
    for (int32_t done = count; unconverged && done <= budget; done += count) {
        unconverged = false;
        for (int32_t i = 0; i < count; i++) {
            unconverged |= solve_batch(contacts, all ? i : contacts->unconverged.items[i], states,
                                       settings, pass, TIGHT_TOLERANCE * settings.push_speed);
        }
    }
}

LANES_INLINE void warm_start_lanes(Motion *motions, Lanes l)
{
    if (l.has_angular || lanes_any(lanes_load(l.batch->first.impulse + l.first) > 0)) {
        Sides sides = gather(motions, l);
        for (int32_t i = 0; i <= l.has_angular; i++) {
            apply(&sides, normal_of(l, i), lanes_load(points_of(l, i)->impulse + l.first));
        }
        apply(&sides, tangent_of(l), lanes_load(l.batch->tangent_impulse + l.first));
        scatter(motions, l, &sides);
    }
}

void WIDE(warm_start_contacts)(const Contacts *contacts, const States *states)
{
    for (int32_t i = 0; i < contacts->count; i++) {
        AngularBatch *angular = contacts_angular(contacts, i);
        for (int32_t first = 0; first < BATCH_SIZE; first += LANES) {
            if (angular != NULL) {
                warm_start_lanes(states->motions,
                                 (Lanes){&contacts->items[i], angular, first, true});
            } else {
                warm_start_lanes(states->motions, (Lanes){&contacts->items[i], NULL, first, false});
            }
        }
    }
}

void WIDE(solve_contacts)(Contacts *contacts, const States *states, ContactSettings settings)
{
    const float tolerance =
        (are_few(settings) ? TIGHT_TOLERANCE : LOOSE_TOLERANCE) * settings.push_speed;
    ARRAY_RESERVE(contacts->unconverged, contacts->count);
    int32_t *unconverged = contacts->unconverged.items;
    for (int32_t i = 0; i < contacts->count; i++) {
        unconverged[i] = solve_batch(contacts, i, states, settings, PASS_SOLVE, tolerance);
    }
    /* The flags are compacted in a loop of their own. If one batch's result decided a store
     * address, the processor could not begin the next batch's loads until it was known. */
    int32_t count = 0;
    for (int32_t i = 0; i < contacts->count; i++) {
        const int32_t flag = unconverged[i];
        unconverged[count] = i;
        count += flag;
    }
    contacts->unconverged.count = count;
    iterate_within_budget(contacts, states, settings, PASS_SOLVE_AGAIN);
}

void WIDE(relax_contacts)(Contacts *contacts, const States *states, ContactSettings settings)
{
    for (int32_t i = 0; i < contacts->unconverged.count; i++) {
        solve_batch(contacts, contacts->unconverged.items[i], states, settings, PASS_RELAX, 0);
    }
    iterate_within_budget(contacts, states, settings, PASS_RELAX);
}
