/* Narrow phase for two awake balls, a vector of pairs at a time:
 *
 *     gap = |offset| - ra - rb,   normal = offset / |offset|
 *
 * It chooses the same answers as contacts.c, to which it leaves every other kind of pair. */
#include "core/lanes.h"
#include "core/solver/answers.h"

/* Pairs that are judged before any is answered. The same for every vector width, so that the
 * answers come in the same order. */
enum { CHUNK = 32 };

#define NO_DISTANCE 1e-9F /* m: nearer centres have no direction from one to the other */

typedef struct Verdicts {
    Slot a[CHUNK], b[CHUNK];
    BodyId id_b[CHUNK];
    float offset_x[CHUNK], offset_y[CHUNK], touching[CHUNK], slowest[CHUNK];
    float normal_x[CHUNK], normal_y[CHUNK], gap[CHUNK], friction[CHUNK], closing[CHUNK];
    uint32_t plain, bounces, watched, rests; /* a bit for each pair */
} Verdicts;

/* As Meeting in contacts.c: b, seen from the smaller ball a. */
typedef struct Meetings {
    Floats offset_x, offset_y, velocity_x, velocity_y;
    Floats touching, size, bounce, fall;
    Floats gap, normal_x, normal_y;
} Meetings;

LANES_INLINE Floats closing_speed(const Meetings *m)
{
    return -(m->velocity_x * m->normal_x + m->velocity_y * m->normal_y);
}

LANES_INLINE Meetings meet(const Solver *solver, const Band *band, const Pair *pairs, Verdicts *v,
                           int32_t at)
{
    Slot firsts[LANES];
    Slot seconds[LANES];
    for (int32_t lane = 0; lane < LANES; lane++) {
        firsts[lane] = pairs[at + lane].a;
        seconds[lane] = pairs[at + lane].b;
    }
    const Fields disc_1 = lanes_gather(solver->discs, firsts); /* x, y, radius, 0 */
    const Fields disc_2 = lanes_gather(solver->discs, seconds);
    const Fields traits_1 = lanes_gather(solver->traits, firsts); /* bounce, friction, fall, id */
    const Fields traits_2 = lanes_gather(solver->traits, seconds);
    const Fields velocity_1 = lanes_gather(solver->velocity, firsts);
    const Fields velocity_2 = lanes_gather(solver->velocity, seconds);

    const Ints swap =
        (disc_2.z < disc_1.z) | ((disc_2.z == disc_1.z) & ((Ints)traits_2.w < (Ints)traits_1.w));
    const Floats sign = lanes_choose(swap, lanes_all(-1), lanes_all(1));
    lanes_store(v->a + at, lanes_choose(swap, lanes_load(seconds), lanes_load(firsts)));
    lanes_store(v->b + at, lanes_choose(swap, lanes_load(firsts), lanes_load(seconds)));
    lanes_store(v->id_b + at, lanes_choose(swap, traits_1.w, traits_2.w));
    lanes_store(v->friction + at, lanes_sqrt(traits_1.y * traits_2.y));

    Meetings m = {.offset_x = sign * (disc_2.x - disc_1.x),
                  .offset_y = sign * (disc_2.y - disc_1.y),
                  .velocity_x = sign * (velocity_2.x - velocity_1.x),
                  .velocity_y = sign * (velocity_2.y - velocity_1.y),
                  .touching = disc_1.z + disc_2.z,
                  .size = lanes_min(disc_1.z, disc_2.z),
                  .bounce = lanes_max(traits_1.x, traits_2.x),
                  .fall = lanes_max(traits_1.z, traits_2.z)};
    const Floats distance = lanes_length(m.offset_x, m.offset_y);
    const Floats per_distance = 1 / lanes_max(distance, lanes_all(NO_DISTANCE));
    m.gap = distance - m.touching;
    m.normal_x = m.offset_x * per_distance;
    m.normal_y = m.offset_y * per_distance;

    const Ints owned = (lanes_min(disc_1.x, disc_2.x) >= band->own_left) &
                       (lanes_max(disc_1.x, disc_2.x) < band->own_right);
    v->plain |= lanes_bits((m.size > 0) & (distance > NO_DISTANCE) & owned) << at;
    return m;
}

/* Returns the pairs that rest. */
LANES_INLINE Ints judge_bounces(const Solver *solver, const Meetings *m, Verdicts *v, int32_t at)
{
    const Floats closing = closing_speed(m);
    const Floats speed = lanes_abs(closing);
    const Ints stuck = ((m->bounce < 1) | (speed < STUCK_SPEED * m->size)) & (m->gap < 0);
    const Ints rests = (m->bounce == 0) | (speed < RESTING_STEPS * m->fall) | stuck;
    const Floats steps = lanes_choose(rests, lanes_all(BOUNCING_STEPS), lanes_all(SINKING_STEPS));
    lanes_store(v->slowest + at, lanes_max(steps * m->fall, NEGLIGIBLE_SPEED * m->size));
    lanes_store(v->offset_x + at, m->offset_x);
    lanes_store(v->offset_y + at, m->offset_y);
    lanes_store(v->touching + at, m->touching);
    v->bounces |= lanes_bits(m->bounce > 0) << at;
    /* Their own accelerations can add at most 2 * fall to the closing speed. */
    v->watched |= lanes_bits(m->gap <= (closing + 2 * m->fall) * solver->dt) << at;
    return rests;
}

/* As in contacts.c, a fast pair's line is drawn where it will touch. That is the first root of
 * |offset + velocity t| = touching; where there is none, the same formula finds the closest pass.
 */
LANES_INLINE void look_ahead(const Solver *solver, Meetings *m, Ints rests)
{
    const Floats zero = {0};
    const Floats speed_squared = m->velocity_x * m->velocity_x + m->velocity_y * m->velocity_y;
    const Ints fast =
        rests & (speed_squared * square(solver->dt) > square(SHORT_TRAVEL) * m->size * m->size);
    if (lanes_bits(fast) == 0) {
        return;
    }
    const Floats approach = -(m->velocity_x * m->offset_x + m->velocity_y * m->offset_y);
    const Floats excess = m->gap * (m->gap + 2 * m->touching);
    const Floats root = lanes_sqrt(lanes_max(approach * approach - speed_squared * excess, zero));
    const Floats time = lanes_clamp((approach - root) / lanes_choose(fast, speed_squared, zero + 1),
                                    zero, lanes_all(solver->dt));
    const Floats x = m->offset_x + m->velocity_x * time;
    const Floats y = m->offset_y + m->velocity_y * time;
    const Floats per_distance = 1 / lanes_max(lanes_length(x, y), lanes_all(NO_DISTANCE));
    const Ints turns = fast & (m->gap > 0);
    m->normal_x = lanes_choose(turns, x * per_distance, m->normal_x);
    m->normal_y = lanes_choose(turns, y * per_distance, m->normal_y);
    m->gap = lanes_choose(
        turns, m->offset_x * m->normal_x + m->offset_y * m->normal_y - m->touching, m->gap);
}

LANES_INLINE void judge(const Solver *solver, const Band *band, const Pair *pairs, Verdicts *v,
                        int32_t at)
{
    Meetings m = meet(solver, band, pairs, v, at);
    const Ints dead = m.bounce == 0;
    const Ints rests = lanes_bits(~dead) == 0 ? dead : judge_bounces(solver, &m, v, at);
    look_ahead(solver, &m, rests);
    const Floats closing = closing_speed(&m);
    lanes_store(v->normal_x + at, m.normal_x);
    lanes_store(v->normal_y + at, m.normal_y);
    lanes_store(v->gap + at, m.gap);
    lanes_store(v->closing + at,
                lanes_choose(closing > GENTLE_SPEED * m.size, closing, (Floats){0}));
    v->rests |= lanes_bits(rests) << at;
}

LANES_INLINE void answer(Solver *solver, Band *band, const Verdicts *v, uint32_t plain)
{
    answers_reserve(band, CHUNK);
    for (uint32_t left = plain & v->bounces; left != 0; left &= left - 1) {
        const int32_t i = __builtin_ctz(left);
        const Rebound rebound = {.a = v->a[i],
                                 .b = v->b[i],
                                 .offset = {v->offset_x[i], v->offset_y[i]},
                                 .touching = v->touching[i],
                                 .slowest = v->slowest[i]};
        answers_add_rebound(solver, band, rebound, false, v->watched >> i & 1);
    }
    for (uint32_t left = plain & v->rests; left != 0; left &= left - 1) {
        const int32_t i = __builtin_ctz(left);
        answers_add_contact(solver, band, (Pair){v->a[i], v->b[i]},
                            (Gap){v->gap[i], {v->normal_x[i], v->normal_y[i]}}, v->friction[i],
                            v->id_b[i], v->closing[i]);
    }
}

void WIDE(examine_pairs)(Solver *solver, Band *band)
{
    const int32_t count = band->pairs.count;
    ARRAY_RESERVE(band->pairs, count + LANES);
    memset(band->pairs.items + count, 0, LANES * sizeof(Pair));
    Verdicts v = {0};
    for (int32_t first = 0; first < count; first += CHUNK) {
        Pair *pairs = band->pairs.items + first;
        const int32_t size = min_int(CHUNK, count - first);
        v.plain = v.bounces = v.watched = v.rests = 0;
        for (int32_t at = 0; at < size; at += LANES) {
            judge(solver, band, pairs, &v, at);
        }
        const uint32_t all = UINT32_MAX >> (CHUNK - size);
        answer(solver, band, &v, all & v.plain);
        for (uint32_t left = all & ~v.plain; left != 0; left &= left - 1) {
            Pair *pair = &pairs[__builtin_ctz(left)];
            pair->b = contacts_examine(solver, band, *pair) ? pair->b : pair->a;
        }
    }
}
