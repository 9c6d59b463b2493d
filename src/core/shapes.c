#include "core/shapes.h"

static Vec2 wall_arm(const Body *wall)
{
    return vec_scale(vec_sub(wall->end, wall->position), 0.5F);
}

Measures shape_measures(const Outlines *outlines, const Body *body)
{
    if (body->shape == SHAPE_BOX) {
        /* I = m (width^2 + height^2) / 12 */
        const float radius = vec_length(body->half);
        return (Measures){4 * body->half.x * body->half.y, radius / sqrtf(3),
                          min_float(body->half.x, body->half.y), radius};
    }
    if (body->shape == SHAPE_POLYGON) {
        const Outline *outline = &outlines->items[body->outline];
        return (Measures){outline->area, outline->gyration, outline->thickness, outline->radius};
    }
    const float arm = body->shape == SHAPE_WALL ? vec_length(wall_arm(body)) : 0;
    return (Measures){ball_area(body), BALL_GYRATION * body->radius, body->radius,
                      arm + body->radius};
}

int32_t shape_part_count(const Outlines *outlines, const Body *body)
{
    return body->shape == SHAPE_POLYGON ? outlines->items[body->outline].part_count : 1;
}

void shape_part(const Outlines *outlines, const Body *body, int32_t part, Vec2 rotation, Hull *hull)
{
    if (body->shape == SHAPE_BOX) {
        hull_make_box(hull, body->half, rotation);
    } else if (body->shape == SHAPE_POLYGON) {
        hull_rotate(hull, &outlines->parts.items[outlines->items[body->outline].first_part + part],
                    rotation);
    } else if (body->shape == SHAPE_WALL) {
        hull_make(hull, (const Vec2[]){vec_negate(wall_arm(body)), wall_arm(body)}, 2,
                  body->radius);
    } else {
        *hull = (Hull){.count = 1, .radius = body->radius};
    }
}

Vec2 shape_extent(const Body *body)
{
    if (body->shape == SHAPE_BOX) {
        const Vec2 turn = body_rotation(body);
        return vec(fabsf(turn.x) * body->half.x + fabsf(turn.y) * body->half.y,
                   fabsf(turn.y) * body->half.x + fabsf(turn.x) * body->half.y);
    }
    const float radius = body->shape == SHAPE_POLYGON ? body->outline_radius : body->radius;
    const Vec2 arm = body->shape == SHAPE_WALL ? wall_arm(body) : vec(0, 0);
    return vec(fabsf(arm.x) + radius, fabsf(arm.y) + radius);
}

Bounds shape_bounds(const Body *body)
{
    return bounds_round(body_centre(body), shape_extent(body));
}

float shape_distance(const Outlines *outlines, const Body *body, Vec2 point)
{
    float nearest = INFINITY;
    for (int32_t part = 0; part < shape_part_count(outlines, body); part++) {
        Hull hull;
        shape_part(outlines, body, part, body_rotation(body), &hull);
        nearest = min_float(nearest, hull_distance(&hull, vec_sub(point, body_centre(body))));
    }
    return nearest;
}

Manifold shapes_manifold(const Outlines *outlines, const Body *a, const Body *b)
{
    const Placing placing = {.offset = vec_sub(body_centre(b), body_centre(a)), .range = INFINITY};
    Manifold nearest = {.gap = INFINITY};
    for (int32_t i = 0; i < shape_part_count(outlines, a); i++) {
        Hull hull_a;
        shape_part(outlines, a, i, body_rotation(a), &hull_a);
        for (int32_t k = 0; k < shape_part_count(outlines, b); k++) {
            Hull hull_b;
            shape_part(outlines, b, k, body_rotation(b), &hull_b);
            const Manifold manifold = manifold_between(&hull_a, &hull_b, placing);
            nearest = manifold.gap < nearest.gap ? manifold : nearest;
        }
    }
    return nearest;
}

bool shapes_boxes_touch(const Body *a, const Body *b)
{
    return bounds_touch(shape_bounds(a), shape_bounds(b));
}

bool shapes_balls_touch(const Body *a, const Body *b)
{
    const Vec2 offset = vec_sub(b->position, a->position);
    return vec_dot(offset, offset) <= square(a->radius + b->radius);
}

/* Of the four edges on an axis, sorted, the middle two are the higher start and the lower end. */
Vec2 shapes_box_depth(const Body *a, const Body *b)
{
    const Bounds first = shape_bounds(a);
    const Bounds second = shape_bounds(b);
    return vec(min_float(first.high.x, second.high.x) - max_float(first.low.x, second.low.x),
               min_float(first.high.y, second.high.y) - max_float(first.low.y, second.low.y));
}
