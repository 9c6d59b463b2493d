#include "core/solver/classic.h"

static float reach_of(const Body *body, Vec2 direction)
{
    const Vec2 extent = shape_extent(body);
    return body->shape == SHAPE_BALL
               ? body->radius
               : fabsf(direction.x) * extent.x + fabsf(direction.y) * extent.y;
}

static Collision describe(const Body *body, BodyId a, BodyId b, Vec2 normal, Vec2 velocity_before)
{
    return (Collision){.a = a,
                       .b = b,
                       .point = vec_along(body->position, normal, reach_of(body, normal)),
                       .normal = normal,
                       .impulse = body->mass * vec_distance(body->velocity, velocity_before),
                       .speed = fabsf(vec_dot(velocity_before, normal))};
}

/* One step of semi-implicit Euler. Wind shifts the position, and does not change the velocity. */
void classic_move(Bodies *bodies, const WorldDef *def, float drag)
{
    const float dt = def_dt(def);
    for (Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        body->previous = body->position;
        if (body_is_movable(body)) {
            const Vec2 acceleration =
                vec_along(vec_add(def_gravity(def), body->acceleration), body->velocity, -drag);
            body->velocity = vec_limit(vec_along(body->velocity, acceleration, dt), BODY_MAX_SPEED);
            const Vec2 travel =
                vec_along(body->remainder, vec_add(body->velocity, vec(def->wind, 0)), dt);
            body->position = vec_add(body->position, travel);
            body->remainder = vec_sub(travel, vec_sub(body->position, body->previous));
        }
    }
}

/* (vx, vy) becomes (vy, vx), which is a correct bounce only if the bodies meet at 45 degrees. */
static bool respond_by_swap(const Outlines *outlines, Body *a, Body *b, Vec2 *normal)
{
    const Manifold manifold = shapes_manifold(outlines, a, b);
    const bool touching = a->shape != b->shape || body_is_curved(a) ? manifold.gap <= 0
                          : a->shape == SHAPE_BALL                  ? shapes_balls_touch(a, b)
                                                                    : shapes_boxes_touch(a, b);
    if (touching) {
        *normal = manifold.normal;
        a->velocity = vec(a->velocity.y, a->velocity.x);
        if (!b->fixed) {
            b->velocity = vec(b->velocity.y, b->velocity.x);
        }
    }
    return touching;
}

static void reverse_and_move(Body *body, Vec2 axis, float distance)
{
    body->velocity = vec_along(body->velocity, axis, -2 * vec_dot(body->velocity, axis));
    body->position = vec_along(body->position, axis, distance);
}

/* Treats both bodies as boxes, and reverses and separates them along the axis of least overlap. */
static bool respond_by_axis(Body *a, Body *b, Vec2 *normal)
{
    if (!shapes_boxes_touch(a, b)) {
        return false;
    }
    const Vec2 depths = shapes_box_depth(a, b);
    const Vec2 offset = vec_sub(body_centre(b), a->position);
    const float depth = min_float(depths.x, depths.y);
    *normal = depths.x < depths.y ? vec(copysignf(1, offset.x), 0) : vec(0, copysignf(1, offset.y));
    reverse_and_move(a, *normal, b->fixed ? -depth : -depth / 2);
    if (!b->fixed) {
        reverse_and_move(b, *normal, depth / 2);
    }
    return true;
}

void classic_collide(Bodies *bodies, const WorldDef *def, const PairList *pairs,
                     CollisionList *collisions)
{
    for (int32_t i = 0; i < pairs->count; i++) {
        const Pair pair = pairs->items[i];
        Body *a = &bodies->items[pair.a];
        Body *b = &bodies->items[pair.b];
        const Vec2 before = a->velocity;
        Vec2 normal = {0, 0};
        if (def->rules == RULES_SWAP ? respond_by_swap(&bodies->outlines, a, b, &normal)
                                     : respond_by_axis(a, b, &normal)) {
            *ARRAY_ADD(*collisions) =
                describe(a, bodies->ids.items[pair.a], bodies->ids.items[pair.b], normal, before);
        }
    }
}

/* Puts each body back inside the bounds, and zeroes its velocity on that axis. */
void classic_keep_inside(Bodies *bodies, const WorldDef *def, CollisionList *collisions)
{
    const Bounds limits = def_limits(def);
    FOR_EACH_BODY (id, bodies) {
        Body *body = bodies_at(bodies, id);
        for (BodyId bound = BOUND_FLOOR; bound >= BOUND_CEILING && !body->fixed; bound--) {
            const Vec2 normal = bound_normal(bound);
            const float gap =
                bound_distance(limits, bound, body->position) - reach_of(body, normal);
            if (gap < 0) {
                const Vec2 before = body->velocity;
                body->position = vec_along(body->position, normal, gap);
                body->velocity = vec_along(before, normal, -vec_dot(before, normal));
                *ARRAY_ADD(*collisions) = describe(body, id, bound, normal, before);
            }
        }
    }
}
