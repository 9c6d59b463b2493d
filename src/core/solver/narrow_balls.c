/* The fast path of the narrow phase: two plain balls, a vector of pairs at a time.
 *
 *     gap = |offset| - ra - rb,   normal = offset / |offset| */
#include "core/solver/approach.h"
#include "core/solver/body_lanes.h"
#include "core/solver/contact_cache.h"
#include "core/solver/narrow.h"

/* This many pairs are measured before their constraints are added. It is the same for every vector
 * width, so that the constraints come in the same order. */
enum { CHUNK = 32 };

#define NO_DISTANCE 1e-9F /* m: centres nearer than this give no normal */
/* In ball radii a step. A pair that moves less than this can use its present normal. */
#define SHORT_TRAVEL 0.3F
/* A blow on a large pile would travel through it as thousands of ever smaller bounces. So in a
 * world with many pairs, resting balls bounce only if their restitution is above this, and all
 * count as pressed together by gravity. */
#define LEAST_PILE_BOUNCE 0.8F

typedef struct Chunk {
    int32_t a[CHUNK], b[CHUNK];
    uint32_t key[CHUNK];
    float offset_x[CHUNK], offset_y[CHUNK], radius_sum[CHUNK], threshold[CHUNK];
    float normal_x[CHUNK], normal_y[CHUNK], gap[CHUNK], friction[CHUNK], closing[CHUNK];
    uint32_t plain, polygons, boxes, bounces, candidates, rests; /* a bit for each pair */
    Floats mass_ratio;
} Chunk;

/* Ball b, relative to the smaller ball a. */
typedef struct BallPair {
    Floats offset_x, offset_y, velocity_x, velocity_y, radius_sum;
    Floats normal_x, normal_y;
    Approach approach;
} BallPair;

LANES_INLINE void set_normal(BallPair *m, Floats x, Floats y, Floats distance)
{
    const Floats per_distance = 1 / lanes_max(distance, lanes_all(NO_DISTANCE));
    m->normal_x = x * per_distance;
    m->normal_y = y * per_distance;
    m->approach.closing = -(m->velocity_x * m->normal_x + m->velocity_y * m->normal_y);
}

/* A fast pair takes its normal at the time of impact, or of closest approach if it misses, as hulls
 * do in geometry/manifold.c. Its speculative contact could otherwise cause a ghost collision. */
LANES_INLINE void look_ahead(BallPair *m, Ints rests, float dt)
{
    const Floats zero = {0};
    const Floats gap = m->approach.gap;
    const Floats speed_squared = m->velocity_x * m->velocity_x + m->velocity_y * m->velocity_y;
    const Floats short_travel = SHORT_TRAVEL * m->approach.size;
    const Ints fast =
        rests & (gap > 0) & (speed_squared * square(dt) > short_travel * short_travel);
    if (!lanes_any(fast)) {
        return;
    }
    const Floats approach = -(m->velocity_x * m->offset_x + m->velocity_y * m->offset_y);
    const Floats root = lanes_sqrt(
        lanes_max(approach * approach - speed_squared * gap * (gap + 2 * m->radius_sum), zero));
    const Floats time =
        lanes_if(fast, lanes_clamp((approach - root) / speed_squared, zero, lanes_all(dt)));
    const Floats x = m->offset_x + m->velocity_x * time;
    const Floats y = m->offset_y + m->velocity_y * time;
    set_normal(m, x, y, lanes_length(x, y));
    m->approach.gap = lanes_choose(
        fast, m->offset_x * m->normal_x + m->offset_y * m->normal_y - m->radius_sum, gap);
}

LANES_INLINE Floats acceleration_along(const States *states, const int32_t *indices,
                                       const BallPair *m)
{
    const Fields acceleration = lanes_gather(states->accelerations, indices);
    return lanes_abs(acceleration.x * m->normal_x + acceleration.y * m->normal_y);
}

LANES_INLINE void measure_pairs(const Narrow *narrow, const Pair *pairs, Chunk *chunk, int32_t at)
{
    const States *states = narrow->states;
    int32_t firsts[LANES];
    int32_t seconds[LANES];
    for (int32_t lane = 0; lane < LANES; lane++) {
        firsts[lane] = pairs[at + lane].a;
        seconds[lane] = pairs[at + lane].b;
    }
    const StartLanes start_1 = {lanes_gather(states->starts, firsts)};
    const StartLanes start_2 = {lanes_gather(states->starts, seconds)};
    const Ints is_own = (lanes_min(start_1.x, start_2.x) >= narrow->own.left) &
                        (lanes_max(start_1.x, start_2.x) < narrow->own.right);
    const Ints role = (Ints)start_1.role & (Ints)start_2.role & is_own; /* what both are */
    const Ints plain = role == ROLE_PLAIN_BALL;
    const Ints are_apart = (start_1.x != start_2.x) | (start_1.y != start_2.y);
    chunk->polygons |= lanes_bits((role == ROLE_PLAIN_POLYGON) & are_apart) << at;
    chunk->boxes |= lanes_bits((role == ROLE_PLAIN_BOX) & are_apart) << at;
    if (!lanes_any(plain)) {
        return;
    }
    const SurfaceLanes surface_1 = {lanes_gather(states->surfaces, firsts)};
    const SurfaceLanes surface_2 = {lanes_gather(states->surfaces, seconds)};
    const MotionLanes motion_1 = {lanes_gather(states->motions, firsts)};
    const MotionLanes motion_2 = {lanes_gather(states->motions, seconds)};

    const Ints swap =
        (start_2.radius < start_1.radius) |
        ((start_2.radius == start_1.radius) & ((Ints)surface_2.id < (Ints)surface_1.id));
    const Floats sign = lanes_choose(swap, lanes_all(-1), lanes_all(1));
    lanes_store(chunk->a + at, lanes_choose(swap, lanes_load(seconds), lanes_load(firsts)));
    lanes_store(chunk->b + at, lanes_choose(swap, lanes_load(firsts), lanes_load(seconds)));
    BallPair m = {
        .offset_x = sign * (start_2.x - start_1.x),
        .offset_y = sign * (start_2.y - start_1.y),
        .velocity_x = sign * (motion_2.x - motion_1.x),
        .velocity_y = sign * (motion_2.y - motion_1.y),
        .radius_sum = start_1.radius + start_2.radius,
        .approach = {.size = lanes_min(start_1.radius, start_2.radius),
                     .bounce = lanes_max(surface_1.bounce, surface_2.bounce),
                     .acceleration = lanes_max(surface_1.acceleration, surface_2.acceleration),
                     .dt = narrow->dt}};
    const Floats distance = lanes_length(m.offset_x, m.offset_y);
    m.approach.gap = distance - m.radius_sum;
    set_normal(&m, m.offset_x, m.offset_y, distance);
    chunk->plain |= lanes_bits(plain & (distance > NO_DISTANCE)) << at;

    Ints rests = m.approach.bounce == 0;
    if (lanes_any(~rests)) {
        const Floats least_bounce = lanes_all(narrow->has_many_pairs ? LEAST_PILE_BOUNCE : 0);
        rests = approach_rests(&m.approach);
        chunk->bounces |= lanes_bits(m.approach.bounce > lanes_if(rests, least_bounce)) << at;
        const Floats pressing = narrow->has_many_pairs
                                    ? m.approach.acceleration
                                    : lanes_max(acceleration_along(states, firsts, &m),
                                                acceleration_along(states, seconds, &m));
        lanes_store(chunk->threshold + at, approach_threshold(&m.approach, pressing));
        lanes_store(chunk->offset_x + at, m.offset_x);
        lanes_store(chunk->offset_y + at, m.offset_y);
        lanes_store(chunk->radius_sum + at, m.radius_sum);
        /* In one step, their accelerations add at most twice the larger one's gain to the closing
         * speed. */
        chunk->candidates |=
            lanes_bits(m.approach.gap <=
                       (m.approach.closing + 2 * m.approach.acceleration * narrow->dt) * narrow->dt)
            << at;
    }
    if (lanes_any(rests)) {
        chunk->rests |= lanes_bits(rests) << at;
        look_ahead(&m, rests, narrow->dt);
        lanes_store(chunk->normal_x + at, m.normal_x);
        lanes_store(chunk->normal_y + at, m.normal_y);
        lanes_store(chunk->gap + at, m.approach.gap);
        lanes_store(chunk->closing + at, approach_event_speed(&m.approach));
        lanes_store(chunk->friction + at, lanes_sqrt(surface_1.friction * surface_2.friction));
        lanes_store(chunk->key + at,
                    (Floats)CONTACT_KEY((Words)lanes_choose(swap, surface_2.id, surface_1.id),
                                        (Words)lanes_choose(swap, surface_1.id, surface_2.id)));
        const Floats ratio = lanes_max(motion_1.inverse_mass, motion_2.inverse_mass) /
                             lanes_min(motion_1.inverse_mass, motion_2.inverse_mass);
        chunk->mass_ratio = lanes_max(lanes_if(plain & rests, ratio), chunk->mass_ratio);
    }
}

LANES_INLINE void add_constraints(NarrowOutput *output, const Chunk *c, uint32_t plain)
{
    bounce_pairs_reserve(&output->bounce_pairs, CHUNK);
    FOR_EACH_BIT (i, plain & c->bounces) {
        const BouncePair bouncing = {.a = c->a[i],
                                     .b = c->b[i],
                                     .offset = {c->offset_x[i], c->offset_y[i]},
                                     .radius_sum = c->radius_sum[i],
                                     .threshold = c->threshold[i]};
        bounce_pairs_add(&output->bounce_pairs, bouncing, false, c->candidates >> i & 1);
    }
    FOR_EACH_BIT (i, plain & c->rests) {
        const Contact contact = {.a = c->a[i],
                                 .b = c->b[i],
                                 .other = c->b[i],
                                 .key = c->key[i],
                                 .normal = {c->normal_x[i], c->normal_y[i]},
                                 .gap = c->gap[i],
                                 .friction = c->friction[i],
                                 .closing = c->closing[i]};
        contacts_add(&output->contacts, contact, false);
    }
}

/* Lists the pairs whose bits are set, and returns how many. */
LANES_INLINE int32_t choose_pairs(Pair *pairs, uint32_t bits, Pair **chosen)
{
    int32_t count = 0;
    FOR_EACH_BIT (i, bits) {
        chosen[count++] = &pairs[i];
    }
    return count;
}

void WIDE(collide_pairs)(const Narrow *narrow, PairList *pairs)
{
    const int32_t count = pairs->count;
    ARRAY_RESERVE(*pairs, count + LANES);
    for (int32_t i = count; i < count + LANES; i++) { /* pad with pairs that are never plain */
        pairs->items[i] = (Pair){narrow->states->count, narrow->states->count};
    }
    Chunk chunk = {0};
    for (int32_t first = 0; first < count; first += CHUNK) {
        Pair *some = pairs->items + first;
        const int32_t size = min_int(CHUNK, count - first);
        chunk.plain = chunk.polygons = chunk.boxes = chunk.bounces = chunk.candidates =
            chunk.rests = 0;
        for (int32_t at = 0; at < size; at += LANES) {
            measure_pairs(narrow, some, &chunk, at);
        }
        add_constraints(narrow->output, &chunk, chunk.plain);
        Pair *chosen[CHUNK];
        if (chunk.polygons != 0) {
            WIDE(collide_polygons)(narrow, chosen, choose_pairs(some, chunk.polygons, chosen));
        }
        if (chunk.boxes != 0) {
            WIDE(collide_boxes)(narrow, chosen, choose_pairs(some, chunk.boxes, chosen));
        }
        FOR_EACH_BIT (i, UINT32_MAX >> (CHUNK - size) &
                             ~(chunk.plain | chunk.polygons | chunk.boxes)) {
            if (!collide_pair(narrow, some[i])) {
                some[i].b = some[i].a;
            }
        }
    }
    narrow->output->mass_ratio =
        max_float(narrow->output->mass_ratio, lanes_highest(chunk.mass_ratio));
}
