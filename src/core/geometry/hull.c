#include "core/geometry/hull.h"

#include "core/geometry/vec_lanes.h"

#define STRAIGHT 1e-4F /* rad: a smaller turn is no corner */
#define TINY 1e-9F     /* a length or a slope that counts as 0 */

static void set_corner(Hull *hull, int32_t i, Vec2 corner, Vec2 normal)
{
    hull->x[i] = corner.x;
    hull->y[i] = corner.y;
    hull->normal_x[i] = normal.x;
    hull->normal_y[i] = normal.y;
}

static void pad_arrays(Hull *hull)
{
    for (int32_t i = hull->count; i < HULL_CORNERS; i++) {
        set_corner(hull, i, hull_corner(hull, i - 1), hull_normal(hull, i - 1));
    }
}

/* Merges collinear edges. A contact is made with only one face, so a body that lay on the other
 * half of a divided side would fall through. */
static int32_t without_straight_corners(const Vec2 *points, int32_t count, Vec2 *corners)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        const Vec2 before = vec_unit(vec_sub(points[i], points[(i + count - 1) % count]));
        const Vec2 after = vec_unit(vec_sub(points[(i + 1) % count], points[i]));
        const bool is_straight = vec_dot(before, after) > 0 && vec_cross(before, after) < STRAIGHT;
        if (!is_straight || count - (i - kept) <= 3) {
            corners[kept++] = points[i];
        }
    }
    return kept;
}

void hull_make(Hull *hull, const Vec2 *points, int32_t point_count, float radius)
{
    Vec2 corners[HULL_CORNERS] = {{0, 0}};
    const int32_t count = without_straight_corners(points, point_count, corners);
    const bool is_point = count == 2 && vec_distance(corners[0], corners[1]) < TINY;
    *hull = (Hull){.count = is_point ? 1 : count, .radius = radius};
    for (int32_t i = 0; i < hull->count; i++) {
        set_corner(hull, i, corners[i],
                   vec_unit(vec_left(vec_sub(corners[i], corners[hull_next(hull, i)]))));
    }
    pad_arrays(hull);
}

/* Writes whole vectors, since the processor stalls if a vector is read just after it was written
 * one number at a time. */
static void store_four_and_pad(float *values, float first, float second, float third, float last)
{
    lanes_store(values, (Floats){first, second, third, last});
    lanes_store(values + LANES, lanes_all(last));
}

void hull_make_ball(Hull *hull, float radius)
{
    hull->count = 1;
    hull->radius = radius;
    hull->bend = 0;
    store_four_and_pad(hull->x, 0, 0, 0, 0);
    store_four_and_pad(hull->y, 0, 0, 0, 0);
    store_four_and_pad(hull->normal_x, 0, 0, 0, 0);
    store_four_and_pad(hull->normal_y, 0, 0, 0, 0);
}

void hull_make_box(Hull *hull, Vec2 half, Vec2 rotation)
{
    const Vec2 rising = vec_rotate(half, rotation);
    const Vec2 falling = vec_rotate(vec(half.x, -half.y), rotation);
    hull->count = 4;
    hull->radius = hull->bend = 0;
    store_four_and_pad(hull->x, falling.x, rising.x, -falling.x, -rising.x);
    store_four_and_pad(hull->y, falling.y, rising.y, -falling.y, -rising.y);
    store_four_and_pad(hull->normal_x, rotation.x, -rotation.y, -rotation.x, rotation.y);
    store_four_and_pad(hull->normal_y, rotation.y, rotation.x, -rotation.y, -rotation.x);
}

static inline void rotate_all(float *to_x, float *to_y, const float *x, const float *y,
                              Vec2 rotation)
{
    for (int32_t i = 0; i < HULL_CORNERS; i += LANES) {
        const Vectors from = {lanes_load(x + i), lanes_load(y + i)};
        lanes_store(to_x + i, rotation.x * from.x - rotation.y * from.y);
        lanes_store(to_y + i, rotation.y * from.x + rotation.x * from.y);
    }
}

void hull_rotate(Hull *turned, const Hull *hull, Vec2 rotation)
{
    rotate_all(turned->x, turned->y, hull->x, hull->y, rotation);
    rotate_all(turned->normal_x, turned->normal_y, hull->normal_x, hull->normal_y, rotation);
    turned->count = hull->count;
    turned->radius = hull->radius;
    turned->bend = hull->bend;
}

float hull_support(const Hull *hull, Vec2 direction)
{
    float furthest = -INFINITY;
    for (int32_t i = 0; i < hull->count; i++) {
        furthest = max_float(furthest, vec_dot(hull_corner(hull, i), direction));
    }
    return furthest + hull->radius;
}

Bounds hull_bounds(const Hull *hull)
{
    Bounds bounds = NO_BOUNDS;
    for (int32_t i = 0; i < hull->count; i++) {
        bounds = bounds_union(bounds, bounds_of_point(hull_corner(hull, i)));
    }
    return bounds_widened(bounds, hull->radius);
}

bool hull_is_further_than(const Hull *hull, Vec2 point, float distance)
{
    Ints is_beyond = {0};
    for (int32_t i = 0; i < hull->count; i += LANES) {
        is_beyond |= (point.x - lanes_load(hull->x + i)) * lanes_load(hull->normal_x + i) +
                         (point.y - lanes_load(hull->y + i)) * lanes_load(hull->normal_y + i) >
                     distance + hull->radius;
    }
    return hull->bend == 0 && lanes_any(is_beyond);
}

/* The nearest point lies on the face of greatest separation, or at one of its ends. */
float hull_distance_and_normal(const Hull *hull, Vec2 point, Vec2 *normal)
{
    int32_t face = 0;
    float outside = -INFINITY;
    for (int32_t i = 0; i < hull->count; i++) {
        const float height = vec_dot(vec_sub(point, hull_corner(hull, i)), hull_normal(hull, i));
        if (height > outside) {
            face = i;
            outside = height;
        }
    }
    if (outside <= 0 && hull->count > 2) {
        *normal = hull_normal(hull, face);
        return outside - hull->radius;
    }
    const Vec2 away = vec_sub(point, nearest_on_line(point, hull_corner(hull, face),
                                                     hull_corner(hull, hull_next(hull, face))));
    const float distance = vec_length(away);
    *normal = distance > 1e-12F ? vec_scale(away, 1 / distance) : hull_normal(hull, face);
    return distance - hull->radius;
}

float hull_distance(const Hull *hull, Vec2 point)
{
    Vec2 normal;
    return hull_distance_and_normal(hull, point, &normal);
}

Vec2 hull_nearest_on_bend(const Hull *hull, Vec2 point)
{
    const Vec2 middle = hull_normal(hull, 0);
    const Vec2 on_circle = vec_scale(vec_unit(point), hull->bend);
    if (vec_dot(on_circle, middle) >= vec_dot(hull_corner(hull, 0), middle)) {
        return on_circle;
    }
    return hull_corner(hull, vec_cross(middle, point) > 0);
}

static float distance_to_circle(Ray ray, Vec2 centre, float radius)
{
    const Vec2 offset = vec_sub(centre, ray.origin);
    const float ahead = vec_dot(offset, ray.direction);
    const float half_chord_squared =
        square(radius) - square(vec_dot(offset, vec_left(ray.direction)));
    return ahead > 0 && half_chord_squared > 0 ? max_float(ahead - sqrtf(half_chord_squared), 0)
                                               : INFINITY;
}

/* The face is first moved outwards by `margin`. Only its front can be hit. */
static float distance_to_face(Ray ray, const Hull *hull, int32_t face, float margin)
{
    const Vec2 normal = hull_normal(hull, face);
    const Vec2 start = vec_sub(vec_along(hull_corner(hull, face), normal, margin), ray.origin);
    const Vec2 end =
        vec_sub(vec_along(hull_corner(hull, hull_next(hull, face)), normal, margin), ray.origin);
    const float approach = vec_dot(ray.direction, normal);
    const bool passes_between_ends =
        vec_cross(ray.direction, start) >= 0 && vec_cross(ray.direction, end) <= 0;
    return approach < 0 && passes_between_ends && vec_dot(start, normal) <= 0
               ? vec_dot(start, normal) / approach
               : INFINITY;
}

/* Casting a disc is casting a point at the Minkowski sum: the faces moved outwards by both radii,
 * and a circle on each corner. */
float hull_cast_ray(const Hull *hull, Ray ray, Vec2 *normal)
{
    if (hull_distance_and_normal(hull, ray.origin, normal) <= ray.radius) {
        return vec_dot(ray.direction, *normal) < 0 ? 0 : INFINITY;
    }
    const float margin = hull->radius + ray.radius;
    float nearest = INFINITY;
    for (int32_t i = 0; i < hull->count; i++) {
        const float to_face = hull->count > 1 ? distance_to_face(ray, hull, i, margin) : INFINITY;
        const float to_corner = distance_to_circle(ray, hull_corner(hull, i), margin);
        if (to_face < nearest) {
            nearest = to_face;
            *normal = hull_normal(hull, i);
        }
        if (to_corner < nearest) {
            nearest = to_corner;
            *normal = vec_unit(
                vec_sub(vec_along(ray.origin, ray.direction, nearest), hull_corner(hull, i)));
        }
    }
    return nearest <= ray.length ? nearest : INFINITY;
}

Interval hull_interval_at(const Hull *hull, float y, float margin)
{
    const float reach = hull->radius + margin;
    if (hull->count == 1) {
        const float squared = square(reach) - square(y - hull->y[0]);
        const float half = squared >= 0 ? sqrtf(squared) : -INFINITY;
        return (Interval){hull->x[0] - half, hull->x[0] + half};
    }
    Floats lows = lanes_all(-INFINITY);
    Floats highs = lanes_all(INFINITY);
    for (int32_t i = 0; i < hull->count; i += LANES) {
        const Floats room = reach - lanes_load(hull->normal_y + i) * (y - lanes_load(hull->y + i));
        const Floats across = lanes_load(hull->normal_x + i);
        const Floats slant = lanes_choose(lanes_abs(across) > TINY, across, lanes_all(TINY));
        const Floats crossing = lanes_load(hull->x + i) + room / slant;
        highs = lanes_choose((slant > 0) & (crossing < highs), crossing, highs);
        lows = lanes_choose((slant < 0) & (crossing > lows), crossing, lows);
    }
    return (Interval){lanes_highest(lows), lanes_lowest(highs)};
}
