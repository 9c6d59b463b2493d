/* One pair of any two hulls. Most meet at a face (separating_axis.h); only rounded ones add a case,
 * where corner meets corner. */
#include "core/geometry/manifold.h"

#include "core/geometry/box_axes.h"

#define PARALLEL 0.9999F /* the cosine above which two normals are the same */

static void fill_lanes(Hulls *hulls, const Hull *hull)
{
    for (int32_t i = 0; i < hull->count; i++) {
        hulls->corners[i] = vecs_all(hull_corner(hull, i));
        hulls->normals[i] = vecs_all(hull_normal(hull, i));
    }
    hulls->radius = lanes_all(hull->radius);
    hulls->count = (Ints){0} + hull->count;
    hulls->most_corners = hull->count;
    hulls->most_faces = hull->count > 1 ? hull->count : 0;
}

LANES_INLINE Placings placings_all(Placing placing)
{
    return (Placings){vecs_all(placing.offset), vecs_all(placing.travel), lanes_all(placing.slop)};
}

LANES_INLINE Manifold first_lane(const Manifolds *found)
{
    Manifold manifold = {.normal = vecs_lane(&found->normal, 0),
                         .gap = found->gap[0],
                         .count = (found->has_points[0] != 0) + (found->has_two[0] != 0)};
#pragma GCC unroll 2
    for (int32_t i = 0; i < manifold.count; i++) {
        manifold.points[i] = (ManifoldPoint){vecs_lane(&found->at[i], 0), found->gaps[i][0]};
    }
    return manifold;
}

/* Where two circles touch, as the first root of |between + travel t| = touching. Where there is
 * none, the same formula finds their closest pass. */
static Vec2 normal_at_touch(Vec2 between, Vec2 travel, float touching)
{
    const float excess = vec_dot(between, between) - square(touching);
    const float travel_squared = vec_dot(travel, travel);
    if (excess <= 0 || travel_squared == 0) {
        return vec_unit(between);
    }
    const float approach = -vec_dot(between, travel);
    const float root = sqrtf(max_float(square(approach) - travel_squared * excess, 0));
    return vec_unit(
        vec_along(between, travel, clamp_float((approach - root) / travel_squared, 0, 1)));
}

/* Returns whether the nearest two corners are further apart than any face says. */
static bool meet_at_corners(const Hull *a, const Hull *b, Placing placing, float widest,
                            Manifold *manifold)
{
    Vec2 on_a = {0, 0};
    Vec2 between = {INFINITY, 0};
    for (int32_t i = 0; i < a->count; i++) {
        for (int32_t k = 0; k < b->count; k++) {
            const Vec2 line =
                vec_sub(vec_add(placing.offset, hull_corner(b, k)), hull_corner(a, i));
            if (vec_dot(line, line) < vec_dot(between, between)) {
                between = line;
                on_a = hull_corner(a, i);
            }
        }
    }
    const float touching = a->radius + b->radius;
    const Vec2 normals[] = {vec_unit(between), normal_at_touch(between, placing.travel, touching)};
    float gaps[2];
    for (int32_t i = 0; i < 2; i++) {
        gaps[i] = vec_dot(placing.offset, normals[i]) - hull_support(a, normals[i]) -
                  hull_support(b, vec_negate(normals[i]));
    }
    if (gaps[0] <= widest + placing.slop) {
        return false;
    }
    /* The touch may turn out to be on a face, whose own line is then the better one. */
    const bool is_at_corners =
        gaps[1] > vec_dot(between, normals[1]) - touching - placing.slop - 1e-3F * touching;
    if (!is_at_corners && widest > 0) {
        return false;
    }
    const int32_t i = is_at_corners;
    *manifold = (Manifold){.normal = normals[i], .gap = gaps[i], .count = gaps[i] <= placing.range};
    manifold->points[0] =
        (ManifoldPoint){vec_along(on_a, normals[i], a->radius + gaps[i] / 2), gaps[i]};
    return true;
}

/* One of the two is a bent hull, and the other a disc. */
static Manifold meet_on_bend(const Hull *a, const Hull *b, Placing placing)
{
    const Vec2 on_a = a->bend > 0 ? hull_nearest_on_bend(a, placing.offset) : vec(0, 0);
    const Vec2 on_b = b->bend > 0 ? hull_nearest_on_bend(b, vec_negate(placing.offset)) : vec(0, 0);
    const Vec2 between = vec_sub(vec_add(placing.offset, on_b), on_a);
    const Vec2 normal = vec_unit(between);
    const float gap = vec_length(between) - a->radius - b->radius;
    return (Manifold){.normal = normal,
                      .gap = gap,
                      .count = gap <= placing.range,
                      .points = {{vec_along(on_a, normal, a->radius + gap / 2), gap}}};
}

Manifold manifold_between(const Hull *a, const Hull *b, Placing placing)
{
    if (a->bend + b->bend > 0) {
        return meet_on_bend(a, b, placing);
    }
    Hulls as;
    Hulls bs;
    fill_lanes(&as, a);
    fill_lanes(&bs, b);
    const Placings placings = placings_all(placing);
    const Floats widest = hulls_measure_gaps(&as, &bs, placings.offset);
    Manifold manifold = {.gap = widest[0]};
    const bool is_rounded = a->radius + b->radius > 0 || widest[0] == -INFINITY;
    if ((is_rounded && meet_at_corners(a, b, placing, widest[0], &manifold)) ||
        widest[0] > placing.range) {
        return manifold;
    }
    const Manifolds found = hulls_meet_at_faces(&as, &bs, placings, widest);
    return first_lane(&found);
}

Manifold manifold_between_boxes(OrientedBox a, OrientedBox b, Placing placing)
{
    Boxes as;
    Boxes bs;
    as.rotation = vecs_all(a.rotation);
    as.half = vecs_all(a.half);
    bs.rotation = vecs_all(b.rotation);
    bs.half = vecs_all(b.half);
    const Placings placings = placings_all(placing);
    const Floats widest = boxes_measure_gaps(&as, &bs, placings.offset);
    if (widest[0] > placing.range) {
        return (Manifold){.gap = widest[0]};
    }
    const Manifolds found = boxes_meet_at_faces(&as, &bs, placings, widest);
    return first_lane(&found);
}

static Vec2 point_on_b(const Manifold *manifold, int32_t i)
{
    return vec_along(manifold->points[i].at, manifold->normal, manifold->points[i].gap / 2);
}

static bool lies_behind(const Manifold *manifold, const Manifold *surface, float slop)
{
    for (int32_t i = 0; i < manifold->count; i++) {
        if (vec_dot(vec_sub(point_on_b(manifold, i), point_on_b(surface, 0)), surface->normal) <
            -slop) {
            return false;
        }
    }
    return true;
}

/* Over a ridge each slope lies behind the other, and both count. */
bool manifold_is_hidden(const Manifold *hidden, const Manifold *shield, float slop)
{
    return vec_dot(hidden->normal, shield->normal) < PARALLEL &&
           lies_behind(hidden, shield, slop) && !lies_behind(shield, hidden, 0);
}
