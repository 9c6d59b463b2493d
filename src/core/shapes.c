#include "core/shapes.h"

/* A body sinks a hair into what it rests on, and would trip on the corner of the next floor
 * piece. So a corner that it clips by less than this share of its size does not count. */
#define GRAZE 0.005F
#define TOUCH_TOLERANCE 1e-4F /* of a body's size */
#define GOLDEN_ANGLE 2.39996323F
enum { MAX_ADVANCES = 16 };

static Vec2 facing(Vec2 axis, Vec2 offset)
{
    return vec_dot(axis, offset) < 0 ? vec_scale(axis, -1) : axis;
}

float shapes_reach(const Body *body, Vec2 direction)
{
    const Vec2 arm = body_arm(body);
    if (body->shape == SHAPE_BOX) {
        return fabsf(direction.x) * arm.x + fabsf(direction.y) * arm.y;
    }
    return fabsf(vec_dot(arm, direction)) + body->radius;
}

static Gap gap_on_axis(const Body *a, const Body *b, Vec2 offset, Vec2 axis)
{
    const Vec2 normal = facing(axis, offset);
    return (Gap){vec_dot(offset, normal) - shapes_reach(a, normal) - shapes_reach(b, normal),
                 normal};
}

static Gap ball_to_ball(const Body *a, const Body *b, Vec2 offset)
{
    const float distance = vec_length(offset);
    /* Balls on one spot part in a direction of their own, so that a heap spreads evenly. */
    const Vec2 normal = distance > 1e-9F
                            ? vec_scale(offset, 1 / distance)
                            : vec_polar(1, GOLDEN_ANGLE * (float)((uintptr_t)b - (uintptr_t)a));
    return (Gap){distance - a->radius - b->radius, normal};
}

/* A ball against the nearest point of a shape, or against the shape's face if that is as near. */
static Gap point_or_face(const Body *ball, const Body *shape, Vec2 to_nearest, Gap face)
{
    const float distance = vec_length(to_nearest) - ball->radius - shape->radius;
    if (distance - face.distance < GRAZE * ball->radius || vec_length(to_nearest) < 1e-9F) {
        return face;
    }
    return (Gap){distance, vec_unit(to_nearest)};
}

static Gap ball_to_box(const Body *ball, const Body *box, Vec2 offset)
{
    const Gap side = gap_on_axis(ball, box, offset, vec(1, 0));
    const Gap top = gap_on_axis(ball, box, offset, vec(0, 1));
    const Vec2 to_nearest = vec_sub(offset, vec_clamp(offset, vec_scale(box->half, -1), box->half));
    return point_or_face(ball, box, to_nearest, side.distance > top.distance ? side : top);
}

static Gap ball_to_wall(const Body *ball, const Body *wall, Vec2 offset)
{
    const Vec2 arm = body_arm(wall);
    const Vec2 direction = vec_unit(arm);
    const float half_length = vec_length(arm);
    const float along = clamp_float(vec_dot(offset, direction), -half_length, half_length);
    return point_or_face(ball, wall, vec_along(offset, direction, -along),
                         gap_on_axis(ball, wall, offset, vec_left(direction)));
}

/* Flat-sided shapes are apart if some face's axis separates them; the widest gap is the one. */
static Gap box_to_flat(const Body *box, const Body *other, Vec2 offset)
{
    const Vec2 axes[] = {vec_left(vec_unit(body_arm(other))), {0, 1}, {1, 0}};
    const int32_t first = other->shape == SHAPE_WALL ? 0 : 1;
    Gap gaps[3];
    int32_t widest = first;
    for (int32_t i = first; i < 3; i++) {
        gaps[i] = gap_on_axis(box, other, offset, axes[i]);
        widest = gaps[i].distance > gaps[widest].distance ? i : widest;
    }
    const float size = body_inner_radius(box);
    for (int32_t i = first; i < 3; i++) {
        const bool crosswise = fabsf(vec_dot(gaps[i].normal, gaps[widest].normal)) < 0.5F;
        if (crosswise && gaps[i].distance <= 0 && gaps[i].distance > -GRAZE * size) {
            return (Gap){size, gaps[i].normal};
        }
    }
    return gaps[widest];
}

static Gap gap_in_shape_order(const Body *a, const Body *b, Vec2 offset)
{
    if (b->shape == SHAPE_BOUND) {
        return (Gap){vec_dot(offset, b->outward) - shapes_reach(a, b->outward), b->outward};
    }
    if (a->shape == SHAPE_BOX) {
        return box_to_flat(a, b, offset);
    }
    if (b->shape == SHAPE_BALL) {
        return ball_to_ball(a, b, offset);
    }
    return b->shape == SHAPE_BOX ? ball_to_box(a, b, offset) : ball_to_wall(a, b, offset);
}

Gap shapes_gap(const Body *a, const Body *b, Vec2 offset)
{
    if (a->shape <= b->shape) {
        return gap_in_shape_order(a, b, offset);
    }
    const Gap mirrored = gap_in_shape_order(b, a, vec_scale(offset, -1));
    return (Gap){mirrored.distance, vec_scale(mirrored.normal, -1)};
}

Gap shapes_gap_now(const Body *a, const Body *b)
{
    return shapes_gap(a, b, vec_sub(body_centre(b), body_centre(a)));
}

/* Convex shapes cannot touch before the gap along the present normal has closed, so
 *     t += gap / closing speed
 * walks up to the first touch and never past it. */
Approach shapes_approach(const Body *a, const Body *b, Vec2 offset, Vec2 velocity, float limit,
                         float depth)
{
    const float tolerance = TOUCH_TOLERANCE * body_inner_radius(a);
    Approach approach = {.gap = shapes_gap(a, b, offset)};
    for (int32_t i = 0; i < MAX_ADVANCES; i++) {
        const float closing = -vec_dot(velocity, approach.gap.normal);
        const float room = approach.gap.distance + depth;
        approach.touches = closing > 0 && room <= tolerance;
        if (closing <= 0 || approach.touches || approach.time >= limit) {
            break;
        }
        approach.time = min_float(approach.time + room / closing, limit);
        approach.gap = shapes_gap(a, b, vec_along(offset, velocity, approach.time));
    }
    return approach;
}

Vec2 shapes_touch_point(const Body *a, Vec2 centre, const Body *b, Vec2 normal)
{
    if (a->shape == SHAPE_BALL || b->shape == SHAPE_BOUND) {
        return vec_along(centre, normal, shapes_reach(a, normal));
    }
    const Vec2 on_b = vec_along(body_centre(b), normal, -shapes_reach(b, normal));
    const Vec2 towards = b->shape == SHAPE_WALL ? vec_along(centre, normal, 1e9F) : on_b;
    return vec_clamp(towards, vec_sub(centre, a->half), vec_add(centre, a->half));
}

bool shapes_boxes_touch(const Body *a, const Body *b)
{
    const Vec2 offset = vec_sub(body_centre(b), body_centre(a));
    const Vec2 reach = vec_add(body_extent(a), body_extent(b));
    return fabsf(offset.x) <= reach.x && fabsf(offset.y) <= reach.y;
}

bool shapes_balls_touch(const Body *a, const Body *b)
{
    const Vec2 offset = vec_sub(b->position, a->position);
    return vec_dot(offset, offset) <= square(a->radius + b->radius);
}

/* Of the four edges on an axis, sorted, the middle two are the higher start and the lower end. */
static float depth_on_axis(float centre_a, float half_a, float centre_b, float half_b)
{
    return min_float(centre_a + half_a, centre_b + half_b) -
           max_float(centre_a - half_a, centre_b - half_b);
}

Vec2 shapes_box_depth(const Body *a, const Body *b)
{
    const Vec2 centre_a = body_centre(a);
    const Vec2 centre_b = body_centre(b);
    const Vec2 half_a = body_extent(a);
    const Vec2 half_b = body_extent(b);
    return vec(depth_on_axis(centre_a.x, half_a.x, centre_b.x, half_b.x),
               depth_on_axis(centre_a.y, half_a.y, centre_b.y, half_b.y));
}
