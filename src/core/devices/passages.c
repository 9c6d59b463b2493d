#include "core/devices/passages.h"

#include <stdlib.h>

enum { NO_TURN = -1 };
enum { SEARCHES_WORTH_SORTING = 32 };

bool filter_takes(const Filter *filter, const World *world, BodyId id)
{
    const Body *body = world_body(world, id);
    if (filter->text == 0) {
        return !body->fixed;
    }
    return (id == filter->body || (body->group != 0 && body->group == filter->group) ||
            (body->material != NO_MATERIAL && body->material == filter->material)) &&
           !shape_is_shard(&world->bodies.outlines, body);
}

static Vec2 start_of(const Body *body)
{
    return body->fixed || body->asleep ? body_centre(body) : body->previous;
}

/* `outwards` leads from the point of contact into the body. */
static void add_turn(Passages *passages, const World *world, BodyId id, BodyId other, Vec2 point,
                     Vec2 outwards)
{
    if (bodies_has(&world->bodies, id)) {
        const Body *body = world_body(world, id);
        Passage *passage = &passages->items[body_number(id)];
        const Vec2 centre = body->shape == SHAPE_BALL && !body->fixed
                                ? vec_along(point, outwards, body->radius)
                                : body_centre(body);
        *ARRAY_ADD(passages->turns) = (Turn){centre, other, passage->first_turn};
        passage->first_turn = passages->turns.count - 1;
        passage->reach = bounds_union(passage->reach, bounds_round(centre, shape_extent(body)));
    }
}

static int by_left_edge(const void *first, const void *second)
{
    const float a = ((const Passage *)first)->reach.low.x;
    const float b = ((const Passage *)second)->reach.low.x;
    return (a > b) - (a < b);
}

static void sort_passages(Passages *passages)
{
    qsort(passages->items, (size_t)passages->count, sizeof(Passage), by_left_edge);
    passages->widest = 0;
    for (const Passage *passage = passages->items; passage < passages->items + passages->count;
         passage++) {
        passages->widest =
            max_float(passages->widest, passage->reach.high.x - passage->reach.low.x);
    }
}

Passages passages_list(const World *world, int32_t searches)
{
    static const Bounds nowhere = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    Passages passages = {.widest = INFINITY};
    /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): no count is negative */
    ARRAY_ZERO(passages, world->bodies.count);
    for (int32_t number = 0; number < passages.count; number++) {
        const BodyId id = bodies_id(&world->bodies, number);
        const Body *body = world_body(world, id);
        const Vec2 extent = shape_extent(body);
        const Bounds reach = bounds_union(bounds_round(start_of(body), extent),
                                          bounds_round(body_centre(body), extent));
        passages.items[number] = (Passage){id, body->alive ? reach : nowhere, NO_TURN};
    }
    for (int32_t i = world->collisions.count - 1; i >= 0; i--) {
        const Collision *hit = &world->collisions.items[i];
        add_turn(&passages, world, hit->a, hit->b, hit->point, vec_negate(hit->normal));
        add_turn(&passages, world, hit->b, hit->a, hit->point, hit->normal);
    }
    if (searches >= SEARCHES_WORTH_SORTING) {
        sort_passages(&passages);
    }
    return passages;
}

void passages_free(Passages *passages)
{
    ARRAY_FREE(*passages);
    ARRAY_FREE(passages->turns);
}

static const Passage *first_within_reach(const Passages *passages, float left)
{
    int32_t low = 0;
    for (int32_t high = isinf(passages->widest) ? 0 : passages->count; low < high;) {
        const int32_t middle = (low + high) / 2;
        if (passages->items[middle].reach.low.x < left - passages->widest) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return passages->items + low;
}

const Passage *passages_next(const Passages *passages, Bounds area, const Passage *last)
{
    const float right = isinf(passages->widest) ? INFINITY : area.high.x;
    for (const Passage *next = last != NULL ? last + 1 : first_within_reach(passages, area.low.x);
         next < passages->items + passages->count && next->reach.low.x <= right; next++) {
        if (bounds_touch(next->reach, area)) {
            return next;
        }
    }
    return NULL;
}

/* By separating axes: those of the area, and the normal of the line. */
Visit line_visits(Vec2 from, Vec2 to, Bounds area)
{
    if (bounds_hold(area, from)) {
        return VISIT_GOES_ON;
    }
    const Vec2 line = vec_sub(to, from);
    const Vec2 half = vec_scale(vec_sub(area.high, area.low), 0.5F);
    const float aside = vec_cross(line, vec_sub(vec_add(area.low, half), from));
    const bool crosses =
        bounds_touch(area, bounds_union(bounds_of_point(from), bounds_of_point(to))) &&
        fabsf(aside) <= fabsf(line.x) * half.y + fabsf(line.y) * half.x;
    return crosses ? VISIT_BEGINS : VISIT_NONE;
}

/* One that was inside and has left was counted in the step before. */
Visit passage_visits(const Passages *passages, const Passage *passage, const World *world,
                     Bounds area, Vec2 shift)
{
    const Body *body = world_body(world, passage->body);
    const Vec2 end = body_centre(body);
    Vec2 from = vec_add(start_of(body), shift);
    if (bounds_hold(area, from)) {
        return bounds_hold(area, end) ? VISIT_GOES_ON : VISIT_NONE;
    }
    for (int32_t turn = passage->first_turn; turn != NO_TURN;
         turn = passages->turns.items[turn].next) {
        if (line_visits(from, passages->turns.items[turn].centre, area) != VISIT_NONE) {
            return VISIT_BEGINS;
        }
        from = passages->turns.items[turn].centre;
    }
    return line_visits(from, end, area);
}

bool passage_hits(const Passages *passages, const Passage *passage, BodyId other)
{
    int32_t turn = passage->first_turn;
    while (turn != NO_TURN && passages->turns.items[turn].other != other) {
        turn = passages->turns.items[turn].next;
    }
    return turn != NO_TURN;
}

Vec2 device_shift(const World *world, const Device *device)
{
    const Body *carrier = device_carrier(device, &world->bodies);
    if (carrier == NULL || carrier->fixed || carrier->asleep) {
        return vec(0, 0);
    }
    const Vec2 arm = vec_sub(device->position, carrier->position);
    const Vec2 arm_before = vec_rotate(arm, vec_polar(1, -carrier->spin * world_dt(world)));
    return vec_sub(device->position, vec_add(carrier->previous, arm_before));
}
