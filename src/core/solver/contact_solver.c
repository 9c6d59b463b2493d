/* Sequential impulses. Each point of a contact corrects its impulse j, which only ever pushes, so
 * that the speed v at which the two surfaces part reaches a goal:
 *
 *     j += -(v - goal) / w,    w = (1 + lever a^2) / mass a + (1 + lever b^2) / mass b
 *
 * Apart, the goal lets them just close the gap: -gap / h. Overlapping, the contact is a stiff,
 * heavily damped spring that moves them out; relaxing then aims at 0, so undoing an overlap adds
 * no energy. Friction stops the surfaces' slip, with an impulse of at most friction * j. */
#include "core/solver/contact_solver.h"

#include "core/parallel/lanes.h"

/* The spring moves a pair out by a share of the overlap in each substep, and lets a share of its
 * impulse leak away. In a deep stack the first must not outrun the second by much, or the stack
 * rings. A contact that bears on one point can take more than one that lies flat on two. */
#define POINT_RATE 0.0707F
#define FLAT_RATE 0.024F
#define SPRING_GIVE 0.0284F

/* A spring lets go this much faster than it takes a load on, which is what stills a deep pile.
 * From 1/3 on, a repeated impulse could overshoot by more each time. */
#define LETTING_GO 0.3F

/* Speeds, as shares of the push limit, below which a contact needs no further round: where rounds
 * are cheap, and where they are not. */
#define CALM_FEW 0.001F
#define CALM_MANY 0.2F

/* A light body passes a heavy load on slowly, so from this ratio of masses it is always relaxed. */
#define LOPSIDED 8.0F

#define NO_MASS 1e-20F /* keeps the idle lanes of a batch from dividing by zero */

/* Batches that may be repeated in one pass: of a world with few contacts, and of any other band. */
enum { REPEAT_BUDGET = 200, LOCAL_BUDGET = 32 };

typedef enum Pass { PASS_SOLVE, PASS_SOLVE_AGAIN, PASS_RELAX } Pass;

/* The Motions of the two bodies in each lane: x, y, spin and inverse mass. */
typedef struct Sides {
    Fields a, b;
} Sides;

/* A way in which an impulse can act. */
typedef struct Direction {
    Floats x, y, lever_a, lever_b;
    bool turns; /* known when it is compiled, so that balls pay nothing for levers */
} Direction;

/* Some lanes of a batch. */
typedef struct Lanes {
    ContactBatch *batch;
    LeverBatch *levers;
    int32_t first;
    bool has_levers;
} Lanes;

LANES_INLINE Sides gather(const void *records, Lanes l)
{
    return (Sides){lanes_gather(records, l.batch->a + l.first),
                   lanes_gather(records, l.batch->b + l.first)};
}

LANES_INLINE void scatter(Motion *motions, Lanes l, const Sides *sides)
{
    lanes_scatter(motions, l.batch->a + l.first, sides->a);
    lanes_scatter(motions, l.batch->b + l.first, sides->b);
}

LANES_INLINE ContactPoints *points_of(Lanes l, int32_t point)
{
    return point == 0 ? &l.batch->first : &l.levers->second;
}

LANES_INLINE Direction normal_of(Lanes l, int32_t point)
{
    Direction normal = {.x = lanes_load(l.batch->normal_x + l.first),
                        .y = lanes_load(l.batch->normal_y + l.first),
                        .turns = l.has_levers};
    if (l.has_levers) {
        normal.lever_a = lanes_load(l.levers->normal[point].a + l.first);
        normal.lever_b = lanes_load(l.levers->normal[point].b + l.first);
    }
    return normal;
}

LANES_INLINE Direction tangent_of(Lanes l)
{
    return (Direction){
        -lanes_load(l.batch->normal_y + l.first), lanes_load(l.batch->normal_x + l.first),
        l.has_levers ? lanes_load(l.levers->tangent.a + l.first) : lanes_all(1 / BALL_GYRATION),
        l.has_levers ? lanes_load(l.levers->tangent.b + l.first) : lanes_all(-1 / BALL_GYRATION),
        true};
}

/* For Motions, the speed at which the surfaces part; for Shifts, how far they have. */
LANES_INLINE Floats parting(const Sides *s, Direction d)
{
    const Floats linear = (s->b.x - s->a.x) * d.x + (s->b.y - s->a.y) * d.y;
    return d.turns ? linear + (s->b.z * d.lever_b - s->a.z * d.lever_a) : linear;
}

LANES_INLINE Floats inverse_mass(Fields motion, Floats lever, bool turns)
{
    return turns ? motion.w * (1 + lever * lever) : motion.w;
}

LANES_INLINE void apply(Sides *s, Direction d, Floats impulse)
{
    const Floats on_a = impulse * s->a.w;
    const Floats on_b = impulse * s->b.w;
    s->a = (Fields){s->a.x - on_a * d.x, s->a.y - on_a * d.y,
                    d.turns ? s->a.z - on_a * d.lever_a : s->a.z, s->a.w};
    s->b = (Fields){s->b.x + on_b * d.x, s->b.y + on_b * d.y,
                    d.turns ? s->b.z + on_b * d.lever_b : s->b.z, s->b.w};
}

/* Returns the point's new impulse. Two things can add energy, and make it restless: a spring that
 * leaves its pair moving apart, and a blow whose impulse is repeated before it has spread to the
 * neighbours, or before they have given it back. */
LANES_INLINE Floats solve_point(const Sides *sides, Direction normal, Floats impulse, Floats gap,
                                Floats rate, Pushing pushing, Pass pass, float calm, Ints *restless)
{
    const Floats zero = {0};
    const Floats w_a = inverse_mass(sides->a, normal.lever_a, normal.turns);
    const Floats w_b = inverse_mass(sides->b, normal.lever_b, normal.turns);
    const Floats mass = 1 / (w_a + w_b + NO_MASS);
    const Floats lighter = lanes_max(w_a, w_b);
    const Floats heavier = lanes_min(w_a, w_b);
    const Floats opening = parting(sides, normal);
    const Floats closing_gap = gap * pushing.per_h;
    const Ints apart = gap > 0;
    const Floats limit = lanes_all(pass == PASS_RELAX ? 0 : pushing.limit);
    /* The spring gives, but never so much that a fast body dives in. */
    Floats result =
        lanes_max(impulse - mass * (opening + lanes_choose(apart, closing_gap, limit)), zero);
    if (pass != PASS_RELAX) {
        /* It is sized for the lighter body, so it is up to twice as stiff under a heavy one. */
        const Floats goal = lanes_min(-rate * closing_gap * lighter * mass, limit);
        const Floats felt = lanes_max(opening, (1 + LETTING_GO) * opening);
        result = lanes_max(lanes_if(~apart, (1 - SPRING_GIVE) * (impulse + mass * (goal - felt))),
                           result);
    }
    const Floats speed_change = (result - impulse) * (w_a + w_b);
    const Ints lopsided = (heavier > 0) & (lighter > LOPSIDED * heavier);
    *restless |= (~apart & (result > 0) & (lopsided | (opening + speed_change > calm))) |
                 (lanes_abs(speed_change) > calm);
    return result;
}

LANES_INLINE Floats impulse_to_stop_slip(const Sides *sides, Direction tangent)
{
    return -parting(sides, tangent) / (inverse_mass(sides->a, tangent.lever_a, true) +
                                       inverse_mass(sides->b, tangent.lever_b, true) + NO_MASS);
}

LANES_INLINE void measure_gaps(const Shift *shifts, Lanes l)
{
    const Sides moved = gather(shifts, l);
    for (int32_t i = 0; i <= l.has_levers; i++) {
        ContactPoints *points = points_of(l, i);
        lanes_store(points->gap + l.first,
                    lanes_load(points->first_gap + l.first) + parting(&moved, normal_of(l, i)));
    }
}

LANES_INLINE Floats spring_rate(Lanes l)
{
    if (!l.has_levers) {
        return lanes_all(POINT_RATE);
    }
    const Floats one = lanes_load(l.batch->first.first_gap + l.first);
    const Floats other = lanes_load(l.levers->second.first_gap + l.first);
    const Floats flatness =
        lanes_if(lanes_max(one, other) < 0, lanes_max(one, other) / lanes_min(one, other));
    return POINT_RATE + (FLAT_RATE - POINT_RATE) * flatness;
}

/* Bodies that fall side by side have contacts, but nothing for them to do. */
LANES_INLINE bool is_idle(const Sides *sides, Lanes l, float per_h)
{
    for (int32_t i = 0; i <= l.has_levers; i++) {
        const ContactPoints *points = points_of(l, i);
        if (lanes_any(lanes_load(points->impulse + l.first) > 0) ||
            lanes_any(lanes_load(points->gap + l.first) * per_h +
                          lanes_min(parting(sides, normal_of(l, i)), (Floats){0}) <=
                      0)) {
            return false;
        }
    }
    return true;
}

/* Returns whether some contact needs another round. */
LANES_INLINE bool solve_lanes(const States *states, Lanes l, Pushing pushing, Pass pass, float calm)
{
    if (pass == PASS_SOLVE) {
        measure_gaps(states->shifts, l);
    }
    Motion *motions = states->motions;
    Sides sides = gather(motions, l);
    if (is_idle(&sides, l, pushing.per_h)) {
        return false;
    }
    const Sides before = sides;
    Ints restless = {0};
    const Floats rate = spring_rate(l);
    Floats load = {0};
    Floats total = lanes_load(l.batch->total_impulse + l.first);
#pragma GCC unroll 2
    for (int32_t i = 0; i <= l.has_levers; i++) {
        ContactPoints *points = points_of(l, i);
        const Direction normal = normal_of(l, i);
        const Floats old = lanes_load(points->impulse + l.first);
        const Floats impulse = solve_point(&sides, normal, old, lanes_load(points->gap + l.first),
                                           rate, pushing, pass, calm, &restless);
        apply(&sides, normal, impulse - old);
        lanes_store(points->impulse + l.first, impulse);
        load = i == 0 ? impulse : load + impulse;
        total += pass == PASS_SOLVE ? impulse : impulse - old;
    }
    /* A push changes no ball's slip, so its friction need not wait for that. */
    const Direction tangent = tangent_of(l);
    const Floats old = lanes_load(l.batch->tangent_impulse + l.first);
    const Floats most = lanes_load(l.batch->friction + l.first) * load;
    const Floats impulse = lanes_clamp(
        old + impulse_to_stop_slip(l.has_levers ? &sides : &before, tangent), -most, most);
    apply(&sides, tangent, impulse - old);
    lanes_store(l.batch->tangent_impulse + l.first, impulse);
    lanes_store(l.batch->total_impulse + l.first, total);
    scatter(motions, l, &sides);
    return lanes_any(restless);
}

LANES_INLINE bool solve_batch(const Contacts *contacts, int32_t number, const States *states,
                              Pushing pushing, Pass pass, float calm)
{
    ContactBatch *batch = &contacts->items[number];
    LeverBatch *levers = contacts_levers(contacts, number);
    bool restless = false;
    for (int32_t first = 0; first < BATCH_SIZE; first += LANES) {
        restless |=
            levers != NULL
                ? solve_lanes(states, (Lanes){batch, levers, first, true}, pushing, pass, calm)
                : solve_lanes(states, (Lanes){batch, NULL, first, false}, pushing, pass, calm);
    }
    return restless;
}

LANES_INLINE bool are_few(const Contacts *contacts, Pushing pushing)
{
    return pushing.may_repeat_all && contacts->count <= REPEAT_BUDGET;
}

/* A heavy body on a light one, or a blow on a stack, needs many rounds. Where contacts are few,
 * all of them get these; elsewhere only those that asked for them, if they are few. */
LANES_INLINE void repeat_while_cheap(const Contacts *contacts, const States *states,
                                     Pushing pushing, Pass pass)
{
    const bool all = are_few(contacts, pushing);
    const int32_t count = all ? contacts->count : contacts->restless.count;
    const int32_t budget = all ? REPEAT_BUDGET : LOCAL_BUDGET;
    bool restless = contacts->restless.count > 0;
    for (int32_t done = count; restless && done <= budget; done += count) {
        restless = false;
        for (int32_t i = 0; i < count; i++) {
            restless |= solve_batch(contacts, all ? i : contacts->restless.items[i], states,
                                    pushing, pass, CALM_FEW * pushing.limit);
        }
    }
}

LANES_INLINE void warm_start_lanes(Motion *motions, Lanes l)
{
    if (l.has_levers || lanes_any(lanes_load(l.batch->first.impulse + l.first) > 0)) {
        Sides sides = gather(motions, l);
        for (int32_t i = 0; i <= l.has_levers; i++) {
            apply(&sides, normal_of(l, i), lanes_load(points_of(l, i)->impulse + l.first));
        }
        apply(&sides, tangent_of(l), lanes_load(l.batch->tangent_impulse + l.first));
        scatter(motions, l, &sides);
    }
}

void WIDE(warm_start_contacts)(const Contacts *contacts, const States *states)
{
    for (int32_t i = 0; i < contacts->count; i++) {
        LeverBatch *levers = contacts_levers(contacts, i);
        for (int32_t first = 0; first < BATCH_SIZE; first += LANES) {
            if (levers != NULL) {
                warm_start_lanes(states->motions,
                                 (Lanes){&contacts->items[i], levers, first, true});
            } else {
                warm_start_lanes(states->motions, (Lanes){&contacts->items[i], NULL, first, false});
            }
        }
    }
}

void WIDE(solve_contacts)(Contacts *contacts, const States *states, Pushing pushing)
{
    const float calm = (are_few(contacts, pushing) ? CALM_FEW : CALM_MANY) * pushing.limit;
    ARRAY_RESERVE(contacts->restless, contacts->count);
    int32_t *restless = contacts->restless.items;
    for (int32_t i = 0; i < contacts->count; i++) {
        restless[i] = solve_batch(contacts, i, states, pushing, PASS_SOLVE, calm);
    }
    /* The flags become a list only now. Had a batch's result chosen where to write, the next batch
     * could not have started to read before it was known. */
    int32_t count = 0;
    for (int32_t i = 0; i < contacts->count; i++) {
        const int32_t flag = restless[i];
        restless[count] = i;
        count += flag;
    }
    contacts->restless.count = count;
    repeat_while_cheap(contacts, states, pushing, PASS_SOLVE_AGAIN);
}

void WIDE(relax_contacts)(Contacts *contacts, const States *states, Pushing pushing)
{
    for (int32_t i = 0; i < contacts->restless.count; i++) {
        solve_batch(contacts, contacts->restless.items[i], states, pushing, PASS_RELAX, 0);
    }
    repeat_while_cheap(contacts, states, pushing, PASS_RELAX);
}
