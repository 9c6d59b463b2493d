#include "core/queries.h"

static bool passes(BodyFilter filter, BodyId id, const Body *body)
{
    return filter.accepts == NULL || filter.accepts(id, body, filter.context);
}

RayHit bodies_cast_ray(const Bodies *bodies, Ray ray, BodyFilter filter)
{
    RayHit hit = {.body = NO_BODY, .distance = ray.length};
    FOR_EACH_BODY (id, bodies) {
        const Body *body = bodies_at(bodies, id);
        if (!passes(filter, id, body)) {
            continue;
        }
        Vec2 normal = {0, 0};
        const float distance = shape_cast_ray(&bodies->outlines, body, ray, &normal);
        if (distance < hit.distance) {
            const Vec2 tip = vec_along(ray.origin, ray.direction, distance);
            hit = (RayHit){.body = id,
                           .point = vec_along(tip, normal, -ray.radius),
                           .normal = normal,
                           .distance = distance};
        }
    }
    return hit;
}

BodyId bodies_next_in(const Bodies *bodies, Disc area, int32_t number)
{
    const Bounds bounds = bounds_round(area.centre, vec(area.radius, area.radius));
    for (; number < bodies->count; number++) {
        const Body *body = &bodies->items[bodies->indices.items[number]];
        if (body->alive && bounds_touch(shape_bounds(body), bounds) &&
            shape_distance(&bodies->outlines, body, area.centre) < area.radius) {
            return bodies_id(bodies, number);
        }
    }
    return NO_BODY;
}

BodyId bodies_nearest(const Bodies *bodies, Disc area, BodyFilter filter)
{
    BodyId nearest = NO_BODY;
    float least = INFINITY;
    FOR_EACH_BODY_IN (id, bodies, area) {
        const Body *body = bodies_at(bodies, id);
        const float distance = shape_distance(&bodies->outlines, body, area.centre);
        if (distance < least && passes(filter, id, body)) {
            nearest = id;
            least = distance;
        }
    }
    return nearest;
}

float bodies_clearance(const Bodies *bodies, Disc area, BodyFilter filter)
{
    const BodyId id = bodies_nearest(bodies, area, filter);
    return id != NO_BODY ? shape_distance(&bodies->outlines, bodies_at(bodies, id), area.centre)
                         : area.radius;
}

Drop *drops_next_in(const Drops *drops, Disc area, int32_t index)
{
    for (; index < drops->count; index++) {
        Drop *drop = &drops->items[index];
        if (drop->mass > 0 && vec_distance(drop->position, area.centre) < area.radius) {
            return drop;
        }
    }
    return NULL;
}

int32_t drops_count_in(const Drops *drops, Disc area)
{
    int32_t count = 0;
    FOR_EACH_DROP_IN (drop, drops, area) {
        count++;
    }
    return count;
}
