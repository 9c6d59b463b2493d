#include "core/shapes.h"

/* Returns the vector from a wall's centre to its second end. */
static Vec2 wall_arm(const Body *wall)
{
    return vec_scale(vec_sub(wall->end, wall->position), 0.5F);
}

Curve shape_curve(const Body *body, Vec2 rotation)
{
    if (body->shape == SHAPE_RING) {
        return (Curve){.radius = (body->radius + body->hole) / 2,
                       .half_thickness = (body->radius - body->hole) / 2,
                       .start = rotation,
                       .sweep = 2 * PI};
    }
    return (Curve){body->bend, body->radius, rotation, body->sweep};
}

/* A ring has I = m (outer^2 + inner^2) / 2, which is m (middle^2 + half thickness^2). */
static Measures measures_of_curve(Curve curve)
{
    return (Measures){.area = 2 * curve.half_thickness * curve.radius * curve.sweep,
                      .gyration = vec_length(vec(curve.radius, curve.half_thickness)),
                      .size = curve.half_thickness,
                      .radius = curve.radius + curve.half_thickness};
}

Measures shape_measures(const Outlines *outlines, const Body *body)
{
    if (body_is_curved(body)) {
        return measures_of_curve(shape_curve(body, vec(1, 0)));
    }
    if (body->shape == SHAPE_BOX) {
        /* I = m (width^2 + height^2) / 12 */
        const float radius = vec_length(body->half);
        return (Measures){.area = 4 * body->half.x * body->half.y,
                          .gyration = radius / sqrtf(3),
                          .size = min_float(body->half.x, body->half.y),
                          .radius = radius};
    }
    if (body->shape == SHAPE_POLYGON) {
        const Outline *outline = &outlines->items[body->outline];
        return (Measures){.area = outline->area,
                          .gyration = outline->gyration,
                          .size = outline->thickness,
                          .radius = outline->radius};
    }
    const float arm = body->shape == SHAPE_WALL ? vec_length(wall_arm(body)) : 0;
    return (Measures){.area = ball_area(body) + 4 * arm * body->radius,
                      .gyration = BALL_GYRATION * body->radius,
                      .size = body->radius,
                      .radius = arm + body->radius};
}

int32_t shape_part_count(const Outlines *outlines, const Body *body)
{
    if (body_is_curved(body)) {
        const Curve curve = shape_curve(body, vec(1, 0));
        return curve_piece_count(&curve);
    }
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
    } else if (body_is_curved(body)) {
        const Curve curve = shape_curve(body, rotation);
        curve_piece(&curve, part, hull);
    } else {
        hull_make_ball(hull, body->radius);
    }
}

Vec2 shape_extent(const Body *body)
{
    return shape_extent_at(body, body->shape == SHAPE_BOX ? body_rotation(body) : vec(1, 0));
}

Vec2 shape_extent_at(const Body *body, Vec2 turn)
{
    if (body->shape == SHAPE_BOX) {
        return vec(fabsf(turn.x) * body->half.x + fabsf(turn.y) * body->half.y,
                   fabsf(turn.y) * body->half.x + fabsf(turn.x) * body->half.y);
    }
    if (body->shape == SHAPE_ARC) {
        return vec(body->bend + body->radius, body->bend + body->radius);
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
    if (body_is_curved(body)) {
        const Curve curve = shape_curve(body, body_rotation(body));
        return curve_distance(&curve, vec_sub(point, body->position));
    }
    float nearest = INFINITY;
    for (int32_t part = 0; part < shape_part_count(outlines, body); part++) {
        Hull hull;
        shape_part(outlines, body, part, body_rotation(body), &hull);
        nearest = min_float(nearest, hull_distance(&hull, vec_sub(point, body_centre(body))));
    }
    return nearest;
}

float shape_cast_ray(const Outlines *outlines, const Body *body, Ray ray, Vec2 *normal)
{
    ray.origin = vec_sub(ray.origin, body_centre(body));
    float nearest = INFINITY;
    for (int32_t part = 0; part < shape_part_count(outlines, body); part++) {
        Hull hull;
        Vec2 part_normal;
        shape_part(outlines, body, part, body_rotation(body), &hull);
        const float distance = hull_cast_ray(&hull, ray, &part_normal);
        if (distance < nearest) {
            nearest = distance;
            *normal = part_normal;
        }
    }
    return nearest;
}

Manifold shapes_manifold(const Outlines *outlines, const Body *a, const Body *b)
{
    const Placing placing = {.offset = vec_sub(body_centre(b), body_centre(a)), .range = INFINITY};
    if (a->shape == SHAPE_BOX && b->shape == SHAPE_BOX) {
        return manifold_between_boxes((OrientedBox){body_rotation(a), a->half},
                                      (OrientedBox){body_rotation(b), b->half}, placing);
    }
    Manifold nearest = {.gap = INFINITY};
    for (int32_t i = 0; i < shape_part_count(outlines, a); i++) {
        Hull hull_a;
        shape_part(outlines, a, i, body_rotation(a), &hull_a);
        for (int32_t k = 0; k < shape_part_count(outlines, b); k++) {
            Hull hull_b;
            shape_part(outlines, b, k, body_rotation(b), &hull_b);
            const Manifold manifold = manifold_between(&hull_a, &hull_b, placing);
            if (manifold.gap < nearest.gap) {
                nearest = manifold;
            }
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

/* It runs along the outside, and back along the inside. */
static void list_corners_of_arc(Curve curve, Rim *rim)
{
    const int32_t pieces = curve_piece_count(&curve);
    rim->count = 2 * (pieces + 1);
    rim->radius = 0;
    for (int32_t i = 0; i <= pieces; i++) {
        const Vec2 direction = curve_direction(&curve, (float)i / (float)pieces);
        rim->corners[i] = vec_scale(direction, curve.radius + curve.half_thickness);
        rim->corners[rim->count - 1 - i] =
            vec_scale(direction, curve.radius - curve.half_thickness);
    }
}

void shape_rim(const Outlines *outlines, const Body *body, Rim *rim)
{
    const Vec2 rotation = body->shape == SHAPE_BALL ? vec(1, 0) : body_rotation(body);
    rim->centre = body_centre(body);
    if (body->shape == SHAPE_POLYGON) {
        const Outline *outline = &outlines->items[body->outline];
        rim->count = outline->point_count;
        rim->radius = 0;
        for (int32_t i = 0; i < rim->count; i++) {
            rim->corners[i] =
                vec_rotate(outlines->points.items[outline->first_point + i], rotation);
        }
    } else if (body->shape == SHAPE_ARC) {
        list_corners_of_arc(shape_curve(body, rotation), rim);
    } else if (body->shape == SHAPE_RING) {
        rim->count = 0;
        rim->radius = body->radius;
    } else {
        Hull hull;
        shape_part(outlines, body, 0, rotation, &hull);
        rim->count = hull.count > 1 ? hull.count : 0;
        rim->radius = hull.radius;
        for (int32_t i = 0; i < rim->count; i++) {
            rim->corners[i] = hull_corner(&hull, i);
        }
    }
    rim->length = rim->count == 0 ? 2 * PI * rim->radius : 0;
    for (int32_t i = 0; i < rim->count; i++) {
        rim->length += vec_distance(rim->corners[i], rim->corners[(i + 1) % rim->count]);
    }
}

Vec2 rim_point(const Rim *rim, float share, float outside)
{
    float left = share * rim->length;
    for (int32_t i = 0; i < rim->count; i++) {
        const Vec2 edge = vec_sub(rim->corners[(i + 1) % rim->count], rim->corners[i]);
        const float length = vec_length(edge);
        if (left <= length || i == rim->count - 1) {
            const Vec2 along = vec_unit(edge);
            return vec_along(vec_along(vec_add(rim->centre, rim->corners[i]), along, left),
                             vec_left(along), -(rim->radius + outside));
        }
        left -= length;
    }
    return vec_add(rim->centre, vec_polar(rim->radius + outside, 2 * PI * share));
}

void shape_shrink(Outlines *outlines, Body *body, float share)
{
    const float smallest = BODY_LEAST_RADIUS;
    if (body->shape == SHAPE_BOX) { /* The same thickness comes off every side. */
        const float excess = fabsf(body->half.x - body->half.y) / 2;
        const float area = share * body->half.x * body->half.y;
        const float thinner = max_float(area / (sqrtf(square(excess) + area) + excess), smallest);
        body->half = body->half.x < body->half.y ? vec(thinner, thinner + 2 * excess)
                                                 : vec(thinner + 2 * excess, thinner);
    } else if (body->shape == SHAPE_POLYGON) {
        outlines_scale(outlines, body->outline, sqrtf(share));
        body->outline_radius = outlines->items[body->outline].radius;
    } else if (body->shape == SHAPE_RING) { /* It gets thinner, from both sides. */
        const Curve curve = shape_curve(body, vec(1, 0));
        const float half = max_float(share * curve.half_thickness, THINNEST_RING * curve.radius);
        body->radius = curve.radius + half;
        body->hole = curve.radius - half;
    } else {
        body->radius =
            max_float(body->radius * (body_is_line(body) ? share : sqrtf(share)), smallest);
    }
}
