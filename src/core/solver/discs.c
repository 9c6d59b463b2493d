/* Narrow phase for two awake balls, a vector of pairs at a time:
 *
 *     gap = |offset| - ra - rb,   normal = offset / |offset|
 *
 * It chooses the same answers as contacts.c, to which it leaves every other kind of pair. */
#include "core/lanes.h"
#include "core/solver/answers.h"

typedef struct Verdicts {
    Ints a, b, id_b;
    Floats offset_x, offset_y, touching, slowest;
    Floats normal_x, normal_y, gap, friction, closing;
    Ints watched;
    uint32_t plain, bounces, rests; /* a bit for each lane */
} Verdicts;

LANES_INLINE void judge(const Solver *solver, const Band *band, const Pair *pairs, Verdicts *v)
{
    Slot firsts[LANES];
    Slot seconds[LANES];
    for (int32_t lane = 0; lane < LANES; lane++) {
        firsts[lane] = pairs[lane].a;
        seconds[lane] = pairs[lane].b;
    }
    const Fields disc_1 = lanes_gather(solver->discs, firsts); /* x, y, radius, friction */
    const Fields disc_2 = lanes_gather(solver->discs, seconds);
    const Fields traits_1 = lanes_gather(solver->traits, firsts); /* bounce, fall, reach_x, id */
    const Fields traits_2 = lanes_gather(solver->traits, seconds);
    const Fields velocity_1 = lanes_gather(solver->velocity, firsts);
    const Fields velocity_2 = lanes_gather(solver->velocity, seconds);

    const Ints swap =
        (disc_2.z < disc_1.z) | ((disc_2.z == disc_1.z) & ((Ints)traits_2.w < (Ints)traits_1.w));
    const Floats sign = lanes_choose(swap, lanes_all(-1), lanes_all(1));
    v->a = lanes_choose_ints(swap, (Ints)lanes_load(seconds), (Ints)lanes_load(firsts));
    v->b = lanes_choose_ints(swap, (Ints)lanes_load(firsts), (Ints)lanes_load(seconds));
    v->id_b = lanes_choose_ints(swap, (Ints)traits_1.w, (Ints)traits_2.w);
    v->offset_x = sign * (disc_2.x - disc_1.x);
    v->offset_y = sign * (disc_2.y - disc_1.y);
    const Floats velocity_x = sign * (velocity_2.x - velocity_1.x);
    const Floats velocity_y = sign * (velocity_2.y - velocity_1.y);

    const Floats size = lanes_min(disc_1.z, disc_2.z);
    const Floats distance = lanes_length(v->offset_x, v->offset_y);
    const Floats per_distance = 1 / lanes_max(distance, lanes_all(1e-9F));
    v->touching = disc_1.z + disc_2.z;
    v->gap = distance - v->touching;
    v->normal_x = v->offset_x * per_distance;
    v->normal_y = v->offset_y * per_distance;
    v->friction = lanes_sqrt(disc_1.w * disc_2.w);
    const Floats closing = -(velocity_x * v->normal_x + velocity_y * v->normal_y);
    v->closing = lanes_choose(closing > GENTLE_SPEED * size, closing, (Floats){0});

    const Floats bounce = lanes_max(traits_1.x, traits_2.x);
    const Floats fall = lanes_max(traits_1.y, traits_2.y);
    const Floats speed = lanes_abs(closing);
    const Ints stuck = ((bounce < 1) | (speed < STUCK_SPEED * size)) & (v->gap < 0);
    const Ints rests = (bounce == 0) | (speed < RESTING_STEPS * fall) | stuck;
    v->slowest = lanes_max(lanes_choose(rests, BOUNCING_STEPS * fall, SINKING_STEPS * fall),
                           NEGLIGIBLE_SPEED * size);
    /* Their own accelerations can add at most 2 * fall to the closing speed. */
    v->watched = v->gap <= (closing + 2 * fall) * solver->dt;

    const Floats travel_squared =
        (velocity_x * velocity_x + velocity_y * velocity_y) * square(solver->dt);
    const Ints needs_look_ahead =
        rests & (v->gap > 0) & (travel_squared > square(SHORT_TRAVEL) * size * size);
    const Ints owned = (lanes_min(traits_1.z, traits_2.z) >= band->own_left) &
                       (lanes_max(traits_1.z, traits_2.z) < band->own_right);
    v->plain = lanes_bits((size > 0) & (distance > 1e-9F) & owned & ~needs_look_ahead);
    v->bounces = lanes_bits(bounce > 0);
    v->rests = lanes_bits(rests);
}

void WIDE(examine_pairs)(Solver *solver, Band *band)
{
    const int32_t count = band->pairs.count;
    ARRAY_RESERVE(band->pairs, count + LANES);
    Pair *pairs = band->pairs.items;
    memset(pairs + count, 0, LANES * sizeof *pairs);
    int32_t links = 0;
    for (int32_t first = 0; first < count; first += LANES) {
        Verdicts v;
        judge(solver, band, pairs + first, &v);
        answers_reserve(band, LANES);
        const int32_t lanes = min_int(LANES, count - first);
        for (int32_t i = 0; i < lanes; i++) {
            const Pair pair = pairs[first + i];
            pairs[links] = pair;
            if ((v.plain >> i & 1) == 0) {
                links += contacts_examine(solver, band, pair);
                answers_reserve(band, LANES);
                continue;
            }
            links++;
            if (v.bounces >> i & 1) {
                const Rebound rebound = {
                    v.a[i], v.b[i], {v.offset_x[i], v.offset_y[i]}, v.touching[i], v.slowest[i],
                    {0},    0};
                answers_add_rebound(solver, band, rebound, false, v.watched[i] != 0);
            }
            if (v.rests >> i & 1) {
                answers_add_contact(solver, band, (Pair){v.a[i], v.b[i]},
                                    (Gap){v.gap[i], {v.normal_x[i], v.normal_y[i]}}, v.friction[i],
                                    v.id_b[i], v.closing[i]);
            }
        }
    }
    band->pairs.count = links;
}
