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
#define STIFFNESS 1.0F
#define DAMPING 10.0F

/* An implicit Euler step of that spring, rearranged to look like the rigid rule above. */
#define SPRING_RATE (STIFFNESS / (2 * DAMPING + STIFFNESS))
#define SPRING_GIVE (1 / (1 + STIFFNESS * (2 * DAMPING + STIFFNESS)))

/* A pair that parts slower than this share of the push limit has nothing to be relaxed. */
#define CALM_SHARE 0.01F

/* A light body passes a heavy load on slowly, so from this ratio of masses it is always relaxed. */
#define LOPSIDED 8.0F

#define NO_MASS 1e-20F /* keeps the unused lanes of a batch from dividing by zero */

enum { REPEAT_BUDGET = 200 }; /* batches, in one pass */

typedef enum Pass { PASS_WARM_START, PASS_PUSH, PASS_PUSH_AGAIN, PASS_RELAX } Pass;

/* The Motion of one body in each lane. */
typedef struct Side {
    Fields motion; /* x, y, rim and signed inverse mass */
    Floats inverse_mass, inverse_inertia;
} Side;

typedef struct Contacts {
    Side a, b;
    Floats normal_x, normal_y;
} Contacts;

LANES_INLINE Side load_side(const Motion *velocities, const Slot *slots)
{
    const Fields motion = lanes_gather(velocities, slots);
    const Floats inverse_mass = lanes_abs(motion.w);
    /* An impulse at the rim of a disc changes the rim's speed by 2 / m, and a box's by nothing. */
    return (Side){motion, inverse_mass, inverse_mass + motion.w};
}

LANES_INLINE void apply(Contacts *c, Floats normal, Floats tangent)
{
    const Floats x = normal * c->normal_x - tangent * c->normal_y;
    const Floats y = normal * c->normal_y + tangent * c->normal_x;
    c->a.motion.x -= c->a.inverse_mass * x;
    c->a.motion.y -= c->a.inverse_mass * y;
    c->a.motion.z -= c->a.inverse_inertia * tangent;
    c->b.motion.x += c->b.inverse_mass * x;
    c->b.motion.y += c->b.inverse_mass * y;
    c->b.motion.z -= c->b.inverse_inertia * tangent;
}

LANES_INLINE Floats measure_gap(const Solver *solver, const Contacts *c, Batch *batch, int32_t lane)
{
    if (solver->substep == 0 && !solver->has_rebounds && solver->world->tethers.count == 0) {
        lanes_store(batch->gap + lane, lanes_load(batch->first_gap + lane));
        return lanes_load(batch->first_gap + lane);
    }
    const Fields a = lanes_gather(solver->flights, batch->a + lane);
    const Fields b = lanes_gather(solver->flights, batch->b + lane);
    const Floats gap =
        lanes_load(batch->first_gap + lane) + (b.z - a.z) * c->normal_x + (b.w - a.w) * c->normal_y;
    lanes_store(batch->gap + lane, gap);
    return gap;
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
    const Floats closing_gap = gap * (1 / solver->h);
    const Floats stopping = impulse - mass * opening_speed(c);
    Floats wanted = stopping - mass * lanes_max(closing_gap, zero);
    if (pass != PASS_RELAX) {
        const Floats limit = lanes_all(solver->push_limit);
        /* The spring is sized for the lighter body, so it is made stiffer under a heavy one. */
        const Floats rate =
            -SPRING_RATE * (1 + mass * lanes_abs(c->a.inverse_mass - c->b.inverse_mass));
        const Floats spring =
            (1 - SPRING_GIVE) * (stopping + mass * lanes_min(closing_gap * rate, limit));
        /* The spring gives, but never so much that a fast body dives in. */
        wanted = lanes_choose(gap > 0, wanted, lanes_max(spring, stopping - mass * limit));
    }
    return lanes_max(wanted, zero);
}

/* The impulse that stops the slip. A push along the normal changes no slip, so this need not wait
 * for that. */
LANES_INLINE Floats solve_tangent(const Contacts *c, Floats impulse)
{
    const Floats mass = 1 / (c->a.inverse_mass + c->b.inverse_mass + c->a.inverse_inertia +
                             c->b.inverse_inertia + NO_MASS);
    const Floats slip = (c->b.motion.y - c->a.motion.y) * c->normal_x -
                        (c->b.motion.x - c->a.motion.x) * c->normal_y -
                        (c->a.motion.z + c->b.motion.z);
    return impulse - mass * slip;
}

/* Returns whether some spring has left its pair moving apart. */
LANES_INLINE bool solve_lanes(const Solver *solver, Batch *batch, int32_t lane, Pass pass)
{
    Contacts c = {load_side(solver->velocity, batch->a + lane),
                  load_side(solver->velocity, batch->b + lane), lanes_load(batch->normal_x + lane),
                  lanes_load(batch->normal_y + lane)};
    const Floats old_normal = lanes_load(batch->normal_impulse + lane);
    const Floats old_tangent = lanes_load(batch->tangent_impulse + lane);
    Ints springing = {0};
    if (pass == PASS_WARM_START) {
        lanes_store(batch->total_impulse + lane, (Floats){0});
        apply(&c, old_normal, old_tangent);
    } else {
        const Floats gap = pass == PASS_PUSH ? measure_gap(solver, &c, batch, lane)
                                             : lanes_load(batch->gap + lane);
        const Floats sticking = solve_tangent(&c, old_tangent);
        const Floats normal = solve_normal(solver, &c, old_normal, gap, pass);
        const Floats most = lanes_load(batch->friction + lane) * normal;
        const Floats tangent = lanes_clamp(sticking, -most, most);
        const Floats opening =
            opening_speed(&c) + (normal - old_normal) * (c.a.inverse_mass + c.b.inverse_mass);
        apply(&c, normal - old_normal, tangent - old_tangent);
        const Floats lighter = lanes_max(c.a.inverse_mass, c.b.inverse_mass);
        const Floats heavier = lanes_min(c.a.inverse_mass, c.b.inverse_mass);
        const Ints lopsided = (heavier > 0) & (lighter > LOPSIDED * heavier);
        springing =
            (gap <= 0) & (normal > 0) & (lopsided | (opening > solver->push_limit * CALM_SHARE));
        lanes_store(batch->total_impulse + lane,
                    lanes_load(batch->total_impulse + lane) +
                        (pass == PASS_PUSH ? normal : normal - old_normal));
        lanes_store(batch->normal_impulse + lane, normal);
        lanes_store(batch->tangent_impulse + lane, tangent);
    }

    lanes_scatter(solver->velocity, batch->a + lane, c.a.motion);
    lanes_scatter(solver->velocity, batch->b + lane, c.b.motion);
    return lanes_bits(springing) != 0;
}

LANES_INLINE bool solve_batch(const Solver *solver, Batch *batch, Pass pass)
{
    bool springing = false;
    for (int32_t lane = 0; lane < BATCH_SIZE; lane += LANES) {
        springing |= solve_lanes(solver, batch, lane, pass);
    }
    return springing;
}

/* A heavy body on a light one needs many rounds, which a world of few contacts can afford. */
LANES_INLINE void repeat_while_cheap(const Solver *solver, Band *band, Pass pass)
{
    const int32_t count = band->batches.count;
    bool springing = band->springing.count > 0 && solver->band_count == 1;
    for (int32_t done = count; springing && done <= REPEAT_BUDGET; done += count) {
        springing = false;
        for (int32_t i = 0; i < count; i++) {
            springing |= solve_batch(solver, &band->batches.items[i], pass);
        }
    }
}

/* Applies the impulses that the contacts ended the last step with. */
void WIDE(warm_start)(Solver *solver, Band *band)
{
    for (int32_t i = 0; i < band->batches.count; i++) {
        FETCH_ITEM(band->batches, i + BATCHES_AHEAD);
        FETCH_SLOTS(solver->velocity, fetch_slot_after_batch(band, i));
        solve_batch(solver, &band->batches.items[i], PASS_WARM_START);
    }
}

void WIDE(push)(Solver *solver, Band *band)
{
    ARRAY_RESERVE(band->springing, band->batches.count);
    int32_t count = 0;
    for (int32_t i = 0; i < band->batches.count; i++) {
        FETCH_ITEM(band->batches, i + BATCHES_AHEAD);
        const Slot ahead = fetch_slot_after_batch(band, i);
        FETCH_SLOTS(solver->velocity, ahead);
        FETCH_SLOTS(solver->flights, ahead);
        band->springing.items[count] = i;
        count += solve_batch(solver, &band->batches.items[i], PASS_PUSH);
    }
    band->springing.count = count;
    repeat_while_cheap(solver, band, PASS_PUSH_AGAIN);
}

/* These batches are too scattered for fetch_slot_after_batch. */
LANES_INLINE void fetch_for_relaxing(const Solver *solver, const Band *band, int32_t i)
{
    const int32_t *numbers = band->springing.items;
    const int32_t last = band->springing.count - 1;
    FETCH_ITEM(band->batches, numbers[min_int(i + BATCHES_AHEAD, last)]);
    const Batch *soon = &band->batches.items[numbers[min_int(i + BATCHES_AHEAD / 2, last)]];
    for (int32_t lane = 0; lane < BATCH_SIZE; lane++) {
        fetch_bytes(&solver->velocity[soon->a[lane]], sizeof(Motion));
        fetch_bytes(&solver->velocity[soon->b[lane]], sizeof(Motion));
    }
}

void WIDE(relax)(Solver *solver, Band *band)
{
    for (int32_t i = 0; i < band->springing.count; i++) {
        fetch_for_relaxing(solver, band, i);
        solve_batch(solver, &band->batches.items[band->springing.items[i]], PASS_RELAX);
    }
    repeat_while_cheap(solver, band, PASS_RELAX);
}
