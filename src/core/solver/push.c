/* Contacts that bear a load, solved a batch at a time.
 *
 * Each contact corrects its impulse j, which only ever pushes, so that the pair's opening speed v
 * reaches a goal:
 *
 *     j += -(v - goal) / (1/ma + 1/mb)
 *
 * Apart, the goal lets them just close the gap: -gap / h. Overlapping, `push` acts as a stiff,
 * heavily damped spring that moves them out; after the drift, `relax` aims at 0 and takes that
 * speed away again, so undoing an overlap adds no energy. Friction stops the surfaces' slip,
 * with an impulse of at most friction * j. */
#include "core/lanes.h"
#include "core/solver/fetch.h"

/* The spring, in radians a substep, and its damping ratio. */
#define STIFFNESS 1.1F
#define DAMPING 15.0F

/* An implicit Euler step of that spring, rearranged to look like the rigid rule above. */
#define SPRING_RATE (STIFFNESS / (2 * DAMPING + STIFFNESS))
#define SPRING_GIVE (1 / (1 + STIFFNESS * (2 * DAMPING + STIFFNESS)))

/* A spring lets go this much faster than it takes a load on, which is what stills a deep pile.
 * From 1/3 on, a repeated impulse could overshoot by more each time. */
#define LETTING_GO 0.3F

/* Speeds, as shares of the push limit, below which a contact needs no further round: where rounds
 * are cheap, and where they are not. */
#define CALM_FEW 0.01F
#define CALM_MANY 0.2F

/* A light body passes a heavy load on slowly, so from this ratio of masses it is always relaxed. */
#define LOPSIDED 8.0F

#define NO_MASS 1e-20F /* keeps the unused lanes of a batch from dividing by zero */

/* Batches that may be repeated in one pass: of a world with few contacts, and of any other band. */
enum { REPEAT_BUDGET = 200, LOCAL_BUDGET = 32 };

typedef enum Pass { PASS_PUSH, PASS_PUSH_AGAIN, PASS_RELAX } Pass;

/* The Motion of one body in each lane. */
typedef struct Side {
    Fields motion; /* x, y, rim and signed inverse mass */
    Floats inverse_mass, inverse_inertia;
} Side;

typedef struct Contacts {
    Side a, b;
    Floats normal_x, normal_y;
} Contacts;

LANES_INLINE Side load_side(const Motion *velocities, const Seat *seats)
{
    const Fields motion = lanes_gather_strided(velocities, 1, seats);
    const Floats inverse_mass = lanes_abs(motion.w);
    /* An impulse at the rim of a disc changes the rim's speed by 2 / m, and a box's by nothing. */
    return (Side){motion, inverse_mass, inverse_mass + motion.w};
}

LANES_INLINE Contacts load_contacts(const Solver *solver, const Batch *batch, int32_t lane)
{
    return (Contacts){load_side(solver->velocity, batch->a + lane),
                      load_side(solver->velocity, batch->b + lane),
                      lanes_load(batch->normal_x + lane), lanes_load(batch->normal_y + lane)};
}

LANES_INLINE Fields struck(const Side *side, Floats x, Floats y, Floats tangent)
{
    return (Fields){side->motion.x + side->inverse_mass * x,
                    side->motion.y + side->inverse_mass * y,
                    side->motion.z - side->inverse_inertia * tangent, side->motion.w};
}

LANES_INLINE void apply(Motion *velocities, const Contacts *c, const Batch *batch, int32_t lane,
                        Floats normal, Floats tangent)
{
    const Floats x = normal * c->normal_x - tangent * c->normal_y;
    const Floats y = normal * c->normal_y + tangent * c->normal_x;
    lanes_scatter_strided(velocities, 1, batch->a + lane, struck(&c->a, -x, -y, tangent));
    lanes_scatter_strided(velocities, 1, batch->b + lane, struck(&c->b, x, y, tangent));
}

LANES_INLINE Floats measure_gap(const Solver *solver, const Batch *batch, int32_t lane)
{
    const Floats first = lanes_load(batch->first_gap + lane);
    if (solver->substep == 0 && !solver->has_rebounds && solver->world->tethers.count == 0) {
        return first;
    }
    const Fields a = lanes_gather_strided(solver->flights, 1, batch->a + lane);
    const Fields b = lanes_gather_strided(solver->flights, 1, batch->b + lane);
    return first + (b.z - a.z) * lanes_load(batch->normal_x + lane) +
           (b.w - a.w) * lanes_load(batch->normal_y + lane);
}

LANES_INLINE Floats opening_speed(const Contacts *c)
{
    return (c->b.motion.x - c->a.motion.x) * c->normal_x +
           (c->b.motion.y - c->a.motion.y) * c->normal_y;
}

LANES_INLINE Floats solve_normal(const Solver *solver, const Contacts *c, Floats impulse,
                                 Floats gap, Pass pass)
{
    const Floats zero = {0};
    const Floats mass = 1 / (c->a.inverse_mass + c->b.inverse_mass + NO_MASS);
    const Floats closing_gap = gap * solver->per_h;
    const Floats opening = opening_speed(c);
    if (pass == PASS_RELAX) {
        return lanes_max(impulse - mass * (opening + lanes_max(closing_gap, zero)), zero);
    }
    /* The spring is sized for the lighter body, so it is up to twice as stiff under a heavy one. */
    const Floats lighter = lanes_max(c->a.inverse_mass, c->b.inverse_mass);
    const Floats limit = lanes_all(solver->push_limit);
    const Floats goal = lanes_min(-2 * SPRING_RATE * closing_gap * lighter * mass, limit);
    const Floats felt = lanes_max(opening, (1 + LETTING_GO) * opening);
    const Ints apart = gap > 0;
    const Floats spring =
        lanes_choose(apart, zero, lanes_all(1 - SPRING_GIVE)) * (impulse + mass * (goal - felt));
    /* It gives, but never so much that a fast body dives in. */
    const Floats rigid = impulse - mass * (opening + lanes_choose(apart, closing_gap, limit));
    return lanes_max(spring, lanes_max(rigid, zero));
}

/* The impulse that stops the slip. A push along the normal changes no slip, so this need not wait
 * for that. */
LANES_INLINE Floats solve_tangent(const Contacts *c, Floats impulse)
{
    const Floats inverse_mass = (c->a.inverse_mass + c->b.inverse_mass + NO_MASS) +
                                (c->a.inverse_inertia + c->b.inverse_inertia);
    const Floats slip = (c->b.motion.y - c->a.motion.y) * c->normal_x -
                        (c->b.motion.x - c->a.motion.x) * c->normal_y -
                        (c->a.motion.z + c->b.motion.z);
    return impulse - slip / inverse_mass;
}

/* Two things can add energy: a spring that leaves its pair moving apart, and a blow whose impulse
 * is repeated before it has spread to the neighbours, or before they have given it back. */
LANES_INLINE Ints is_restless(const Contacts *c, Ints pressed, Floats change, float calm)
{
    const Floats speed_change = change * (c->a.inverse_mass + c->b.inverse_mass);
    const Floats lighter = lanes_max(c->a.inverse_mass, c->b.inverse_mass);
    const Floats heavier = lanes_min(c->a.inverse_mass, c->b.inverse_mass);
    const Ints lopsided = (heavier > 0) & (lighter > LOPSIDED * heavier);
    return (pressed & (lopsided | (opening_speed(c) + speed_change > calm))) |
           (lanes_abs(speed_change) > calm);
}

/* Returns whether some contact needs another round. */
LANES_INLINE bool solve_lanes(const Solver *solver, Batch *batch, int32_t lane, Pass pass,
                              float calm)
{
    if (pass == PASS_PUSH) {
        lanes_store(batch->gap + lane, measure_gap(solver, batch, lane));
    }
    const Contacts c = load_contacts(solver, batch, lane);
    const Floats gap = lanes_load(batch->gap + lane);
    const Floats old_normal = lanes_load(batch->normal_impulse + lane);
    const Floats old_tangent = lanes_load(batch->tangent_impulse + lane);
    /* Bodies that fall side by side have contacts, but nothing for them to do. */
    if (lanes_bits(old_normal > 0) == 0 &&
        lanes_bits(gap * solver->per_h + lanes_min(opening_speed(&c), (Floats){0}) <= 0) == 0) {
        return false;
    }
    const Floats sticking = solve_tangent(&c, old_tangent);
    const Floats normal = solve_normal(solver, &c, old_normal, gap, pass);
    const Floats most = lanes_load(batch->friction + lane) * normal;
    const Floats tangent = lanes_clamp(sticking, -most, most);
    const Floats change = normal - old_normal;
    const Ints restless = is_restless(&c, (gap <= 0) & (normal > 0), change, calm);
    lanes_store(batch->total_impulse + lane,
                lanes_load(batch->total_impulse + lane) + (pass == PASS_PUSH ? normal : change));
    lanes_store(batch->normal_impulse + lane, normal);
    lanes_store(batch->tangent_impulse + lane, tangent);
    apply(solver->velocity, &c, batch, lane, change, tangent - old_tangent);
    return lanes_bits(restless) != 0;
}

LANES_INLINE bool solve_batch(const Solver *solver, Batch *batch, Pass pass, float calm)
{
    bool restless = false;
    for (int32_t lane = 0; lane < BATCH_SIZE; lane += LANES) {
        restless |= solve_lanes(solver, batch, lane, pass, calm);
    }
    return restless;
}

LANES_INLINE bool has_few_contacts(const Solver *solver, const Band *band)
{
    return solver->band_count == 1 && band->batches.count <= REPEAT_BUDGET;
}

/* A heavy body on a light one, or a blow on a stack, needs many rounds. Where contacts are few,
 * all of them get these; elsewhere only those that asked for them, if they are few. */
LANES_INLINE void repeat_while_cheap(const Solver *solver, Band *band, Pass pass)
{
    const bool all = has_few_contacts(solver, band);
    const int32_t count = all ? band->batches.count : band->restless.count;
    const int32_t budget = all ? REPEAT_BUDGET : LOCAL_BUDGET;
    bool restless = band->restless.count > 0;
    for (int32_t done = count; restless && done <= budget; done += count) {
        restless = false;
        for (int32_t i = 0; i < count; i++) {
            Batch *batch = &band->batches.items[all ? i : band->restless.items[i]];
            restless |= solve_batch(solver, batch, pass, CALM_FEW * solver->push_limit);
        }
    }
}

/* Applies the impulses that the contacts ended the last step with. */
void WIDE(warm_start)(Solver *solver, Band *band)
{
    Walk walk = walk_ahead_of(band, band->batches.count);
    for (int32_t i = 0; i < band->batches.count; i++) {
        fetch_bytes(band->batches.items, (i + BATCHES_AHEAD) * (ptrdiff_t)sizeof(Batch),
                    offsetof(Batch, first_gap));
        FETCH(solver->velocity, walk_on(&walk), 1);
        Batch *batch = &band->batches.items[i];
        for (int32_t lane = 0; lane < BATCH_SIZE; lane += LANES) {
            const Floats normal = lanes_load(batch->normal_impulse + lane);
            if (lanes_bits(normal > 0) != 0) {
                const Contacts c = load_contacts(solver, batch, lane);
                apply(solver->velocity, &c, batch, lane, normal,
                      lanes_load(batch->tangent_impulse + lane));
            }
        }
    }
}

void WIDE(push)(Solver *solver, Band *band)
{
    const float calm = (has_few_contacts(solver, band) ? CALM_FEW : CALM_MANY) * solver->push_limit;
    ARRAY_RESERVE(band->restless, band->batches.count);
    int32_t *restless = band->restless.items;
    Walk walk = walk_ahead_of(band, band->batches.count);
    for (int32_t i = 0; i < band->batches.count; i++) {
        const Slot ahead = walk_on(&walk);
        FETCH(band->batches.items, i + BATCHES_AHEAD, 1);
        FETCH(solver->velocity, ahead, 1);
        FETCH(solver->flights, ahead, 1);
        restless[i] = solve_batch(solver, &band->batches.items[i], PASS_PUSH, calm);
    }
    /* The flags become a list only now. Had a batch's result chosen where to write, the next batch
     * could not have started to read before it was known. */
    int32_t count = 0;
    for (int32_t i = 0; i < band->batches.count; i++) {
        const int32_t flag = restless[i];
        restless[count] = i;
        count += flag;
    }
    band->restless.count = count;
    repeat_while_cheap(solver, band, PASS_PUSH_AGAIN);
}

void WIDE(relax)(Solver *solver, Band *band)
{
    const int32_t *numbers = band->restless.items;
    const int32_t count = band->restless.count;
    for (int32_t i = 0; i < count; i++) {
        FETCH(band->batches.items, numbers[min_int(i + BATCHES_AHEAD, count - 1)], 1);
        solve_batch(solver, &band->batches.items[numbers[i]], PASS_RELAX, 0);
    }
    repeat_while_cheap(solver, band, PASS_RELAX);
}
