/* The fast path of the narrow phase: two plain balls, a vector of pairs at a time.
 *
 *     gap = |offset| - ra - rb,   normal = offset / |offset| */
#include "core/solver/contact_cache.h"
#include "core/solver/narrow.h"
#include "core/solver/surfaces.h"

/* Pairs that are judged before any is filed. The same for every vector width, so that they are
 * filed in the same order. */
enum { CHUNK = 32 };

#define NO_DISTANCE 1e-9F /* m: nearer centres have no direction from one to the other */
/* The normal hardly turns in a step that is shorter than this share of a ball's size. */
#define SHORT_TRAVEL 0.3F
/* A blow on a great heap would rattle through it as thousands of ever smaller bounces. So there,
 * balls that rest on each other with no more bounce than this pass it on as a push. */
#define LIVELY_BOUNCE 0.8F

typedef struct Chunk {
    int32_t a[CHUNK], b[CHUNK];
    uint32_t key[CHUNK];
    float offset_x[CHUNK], offset_y[CHUNK], touching[CHUNK], slowest[CHUNK];
    float normal_x[CHUNK], normal_y[CHUNK], gap[CHUNK], friction[CHUNK], closing[CHUNK];
    uint32_t plain, polygons, bounces, watched, rests; /* a bit for each pair */
    Floats mass_ratio;
} Chunk;

/* b, seen from the smaller ball a. */
typedef struct Meeting {
    Floats offset_x, offset_y, velocity_x, velocity_y, touching;
    Floats normal_x, normal_y;
    Approach approach;
} Meeting;

LANES_INLINE void draw_line(Meeting *m, Floats x, Floats y, Floats distance)
{
    const Floats per_distance = 1 / lanes_max(distance, lanes_all(NO_DISTANCE));
    m->normal_x = x * per_distance;
    m->normal_y = y * per_distance;
    m->approach.closing = -(m->velocity_x * m->normal_x + m->velocity_y * m->normal_y);
}

/* As normal_at_touch in manifold.c: a fast pair's line is drawn where it will touch, or pass. */
LANES_INLINE void look_ahead(Meeting *m, Ints rests, float dt)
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
        lanes_max(approach * approach - speed_squared * gap * (gap + 2 * m->touching), zero));
    const Floats time =
        lanes_if(fast, lanes_clamp((approach - root) / speed_squared, zero, lanes_all(dt)));
    const Floats x = m->offset_x + m->velocity_x * time;
    const Floats y = m->offset_y + m->velocity_y * time;
    draw_line(m, x, y, lanes_length(x, y));
    m->approach.gap = lanes_choose(
        fast, m->offset_x * m->normal_x + m->offset_y * m->normal_y - m->touching, gap);
}

LANES_INLINE void judge(const Narrow *narrow, const Pair *pairs, Chunk *chunk, int32_t at)
{
    const States *states = narrow->states;
    int32_t firsts[LANES];
    int32_t seconds[LANES];
    for (int32_t lane = 0; lane < LANES; lane++) {
        firsts[lane] = pairs[at + lane].a;
        seconds[lane] = pairs[at + lane].b;
    }
    const Fields start_1 = lanes_gather(states->starts, firsts); /* x, y, radius, role */
    const Fields start_2 = lanes_gather(states->starts, seconds);
    const Ints alike = ((Ints)start_1.w == (Ints)start_2.w) &
                       (lanes_min(start_1.x, start_2.x) >= narrow->own.left) &
                       (lanes_max(start_1.x, start_2.x) < narrow->own.right);
    const Ints plain = alike & ((Ints)start_1.w == ROLE_PLAIN_BALL);
    chunk->polygons |= lanes_bits(alike & ((Ints)start_1.w == ROLE_PLAIN_POLYGON) &
                                  ((start_1.x != start_2.x) | (start_1.y != start_2.y)))
                       << at;
    if (!lanes_any(plain)) {
        return;
    }
    const Fields surface_1 =
        lanes_gather(states->surfaces, firsts); /* bounce, friction, fall, id */
    const Fields surface_2 = lanes_gather(states->surfaces, seconds);
    const Fields motion_1 = lanes_gather(states->motions, firsts);
    const Fields motion_2 = lanes_gather(states->motions, seconds);

    const Ints swap = (start_2.z < start_1.z) |
                      ((start_2.z == start_1.z) & ((Ints)surface_2.w < (Ints)surface_1.w));
    const Floats sign = lanes_choose(swap, lanes_all(-1), lanes_all(1));
    lanes_store(chunk->a + at, lanes_choose(swap, lanes_load(seconds), lanes_load(firsts)));
    lanes_store(chunk->b + at, lanes_choose(swap, lanes_load(firsts), lanes_load(seconds)));
    Meeting m = {.offset_x = sign * (start_2.x - start_1.x),
                 .offset_y = sign * (start_2.y - start_1.y),
                 .velocity_x = sign * (motion_2.x - motion_1.x),
                 .velocity_y = sign * (motion_2.y - motion_1.y),
                 .touching = start_1.z + start_2.z,
                 .approach = {.size = lanes_min(start_1.z, start_2.z),
                              .bounce = lanes_max(surface_1.x, surface_2.x),
                              .fall = lanes_max(surface_1.z, surface_2.z)}};
    const Floats distance = lanes_length(m.offset_x, m.offset_y);
    m.approach.gap = distance - m.touching;
    draw_line(&m, m.offset_x, m.offset_y, distance);
    chunk->plain |= lanes_bits(plain & (distance > NO_DISTANCE)) << at;

    Ints rests = m.approach.bounce == 0;
    if (lanes_any(~rests)) {
        const Floats dull = lanes_all(narrow->is_thronged ? LIVELY_BOUNCE : 0);
        rests = approach_rests(&m.approach);
        chunk->bounces |= lanes_bits(m.approach.bounce > lanes_if(rests, dull)) << at;
        lanes_store(chunk->slowest + at, approach_slowest_bounce(&m.approach, rests));
        lanes_store(chunk->offset_x + at, m.offset_x);
        lanes_store(chunk->offset_y + at, m.offset_y);
        lanes_store(chunk->touching + at, m.touching);
        /* Their own accelerations can add at most 2 * fall to the closing speed. */
        chunk->watched |=
            lanes_bits(m.approach.gap <= (m.approach.closing + 2 * m.approach.fall) * narrow->dt)
            << at;
    }
    if (lanes_any(rests)) {
        chunk->rests |= lanes_bits(rests) << at;
        look_ahead(&m, rests, narrow->dt);
        lanes_store(chunk->normal_x + at, m.normal_x);
        lanes_store(chunk->normal_y + at, m.normal_y);
        lanes_store(chunk->gap + at, m.approach.gap);
        lanes_store(chunk->closing + at, approach_event_speed(&m.approach));
        lanes_store(chunk->friction + at, lanes_sqrt(surface_1.y * surface_2.y));
        lanes_store(chunk->key + at,
                    (Floats)CONTACT_KEY((Keys)lanes_choose(swap, surface_2.w, surface_1.w),
                                        (Keys)lanes_choose(swap, surface_1.w, surface_2.w)));
        const Floats ratio = lanes_max(motion_1.w, motion_2.w) / lanes_min(motion_1.w, motion_2.w);
        chunk->mass_ratio = lanes_max(lanes_if(plain & rests, ratio), chunk->mass_ratio);
    }
}

LANES_INLINE void file_chunk(Findings *findings, const Chunk *c, uint32_t plain)
{
    rebounds_reserve(&findings->rebounds, CHUNK);
    FOR_EACH_BIT (i, plain & c->bounces) {
        const Rebound rebound = {.a = c->a[i],
                                 .b = c->b[i],
                                 .offset = {c->offset_x[i], c->offset_y[i]},
                                 .touching = c->touching[i],
                                 .slowest = c->slowest[i]};
        rebounds_add(&findings->rebounds, rebound, false, c->watched >> i & 1);
    }
    FOR_EACH_BIT (i, plain & c->rests) {
        const Contact contact = {
            c->a[i],   c->b[i],        c->b[i],      c->key[i], {c->normal_x[i], c->normal_y[i]},
            c->gap[i], c->friction[i], c->closing[i]};
        contacts_add(&findings->contacts, contact, false);
    }
}

void WIDE(examine_pairs)(const Narrow *narrow, PairList *pairs)
{
    const int32_t count = pairs->count;
    ARRAY_RESERVE(*pairs, count + LANES);
    for (int32_t i = count; i < count + LANES; i++) { /* a pair that is never plain */
        pairs->items[i] = (Pair){narrow->states->count, narrow->states->count};
    }
    Chunk chunk = {0};
    for (int32_t first = 0; first < count; first += CHUNK) {
        Pair *some = pairs->items + first;
        const int32_t size = min_int(CHUNK, count - first);
        chunk.plain = chunk.polygons = chunk.bounces = chunk.watched = chunk.rests = 0;
        for (int32_t at = 0; at < size; at += LANES) {
            judge(narrow, some, &chunk, at);
        }
        file_chunk(narrow->findings, &chunk, chunk.plain);
        int32_t places[CHUNK];
        int32_t polygon_count = 0;
        FOR_EACH_BIT (i, chunk.polygons) {
            places[polygon_count++] = (int32_t)i;
        }
        if (polygon_count > 0) {
            WIDE(examine_polygons)(narrow, some, places, polygon_count);
        }
        FOR_EACH_BIT (i, UINT32_MAX >> (CHUNK - size) & ~(chunk.plain | chunk.polygons)) {
            some[i].b = examine_pair(narrow, some[i]) ? some[i].b : some[i].a;
        }
    }
    narrow->findings->mass_ratio =
        max_float(narrow->findings->mass_ratio, lanes_highest(chunk.mass_ratio));
}
