#include "core/beam.h"

#define MOST_BENDING 0.4F /* a concave polygon has a span up to this breadth, in its lengths */

/* Of two opposite directions, a span takes the one that is nearer to this. No face that a person
 * draws is at right angles to it, so rounding never turns a span round. */
static const Vec2 forwards = {0.851F, 0.526F};

static Vec2 longest_side(const Vec2 *points, int32_t count)
{
    Vec2 longest = {0, 0};
    for (int32_t i = 0, last = count - 1; i < count; last = i++) {
        const Vec2 side = vec_sub(points[i], points[last]);
        if (vec_dot(side, side) > vec_dot(longest, longest)) {
            longest = side;
        }
    }
    return vec_dot(longest, forwards) < 0 ? vec_negate(longest) : longest;
}

static Interval extent_along(const Vec2 *points, int32_t count, Vec2 direction)
{
    Interval extent = {INFINITY, -INFINITY};
    for (int32_t i = 0; i < count; i++) {
        extent.low = min_float(extent.low, vec_dot(points[i], direction));
        extent.high = max_float(extent.high, vec_dot(points[i], direction));
    }
    return extent;
}

static bool find_span_of_polygon(const Outlines *outlines, const Body *body, Beam *span)
{
    const Outline *outline = &outlines->items[body->outline];
    const Vec2 *points = outlines->points.items + outline->first_point;
    const Vec2 direction = vec_unit(longest_side(points, outline->point_count));
    const Interval along = extent_along(points, outline->point_count, direction);
    const Interval across = extent_along(points, outline->point_count, vec_left(direction));
    span->axis = vec_rotate(direction, body_rotation(body));
    span->centre = vec_along(body->position, span->axis, (along.low + along.high) / 2);
    span->length = along.high - along.low;
    span->thickness = outline->area / span->length;
    return outline->part_count == 1 || across.high - across.low <= MOST_BENDING * span->length;
}

bool find_span(const Outlines *outlines, const Body *body, Beam *span)
{
    if (body->shape == SHAPE_BOX) {
        const Vec2 rotation = body_rotation(body);
        *span = (Beam){.centre = body->position,
                       .axis = body->half.x >= body->half.y ? rotation : vec_left(rotation),
                       .length = 2 * max_float(body->half.x, body->half.y),
                       .thickness = 2 * min_float(body->half.x, body->half.y)};
    } else if (body->shape == SHAPE_WALL) {
        *span = (Beam){.centre = body_centre(body),
                       .axis = vec_unit(vec_sub(body->end, body->position)),
                       .length = vec_distance(body->end, body->position),
                       .thickness = 2 * body->radius};
    } else {
        return body->shape == SHAPE_POLYGON && find_span_of_polygon(outlines, body, span);
    }
    return span->length > 0;
}

bool beam_of(const Outlines *outlines, const Body *body, Beam *beam)
{
    const bool is_concave =
        body->shape == SHAPE_POLYGON && outlines->items[body->outline].part_count > 1;
    return !is_concave && find_span(outlines, body, beam) &&
           beam->length >= LEAST_SLENDERNESS * beam->thickness;
}
