/* Two convex shapes are apart exactly when some line separates them, and if one does, then so does
 * one along a face of either: the separating axis test. Only rounded shapes add a case, where
 * corner meets corner.
 *
 * The solver forbids the pair to cross the chosen line for a whole step. So of the lines that
 * separate them now, we choose the one that will do so for longest: then a near miss stays a miss.
 */
#include "core/geometry/manifold.h"

#include "core/parallel/lanes.h"

#define GRAZE 4.0F       /* slops of overlap that still count as separated, for a flat side */
#define PARALLEL 0.9999F /* the cosine above which two normals are the same */
#define TIE 1e-3F        /* faces that score alike would take turns, so b's wins by this much */

/* How far the other hull is in front of each face of one. */
typedef struct Faces {
    float gap[HULL_CORNERS];
    float widest;
} Faces;

/* A face of the reference hull, against the incident one. */
typedef struct Axis {
    int32_t face;
    float gap, score;
} Axis;

static inline void measure_faces(Faces *faces, const Hull *hull, const Hull *other, Vec2 offset)
{
    Floats widest = lanes_all(-INFINITY);
    for (int32_t first = 0; first < hull->count && hull->count > 1; first += LANES) {
        const Floats normal_x = lanes_load(hull->normal_x + first);
        const Floats normal_y = lanes_load(hull->normal_y + first);
        Floats nearest = lanes_all(INFINITY);
        for (int32_t i = 0; i < other->count; i++) {
            nearest = lanes_min(normal_x * other->x[i] + normal_y * other->y[i], nearest);
        }
        const Floats gap = nearest + normal_x * (offset.x - lanes_load(hull->x + first)) +
                           normal_y * (offset.y - lanes_load(hull->y + first)) -
                           (hull->radius + other->radius);
        lanes_store(faces->gap + first, gap);
        widest = lanes_max(gap, widest);
    }
    faces->widest = lanes_highest(widest);
}

/* A face's score is the share of the step for which it separates the two, plus its last gap if it
 * does so throughout. In an overlap only the shallowest face counts. */
static inline Axis best_face(const Faces *faces, const Hull *hull, Vec2 travel, float widest,
                             float graze)
{
    Axis best = {0, -INFINITY, -INFINITY};
    for (int32_t i = 0; i < hull->count && hull->count > 1; i++) {
        const float room = faces->gap[i] + graze;
        if (room > 0 || faces->gap[i] == widest) {
            const float closing = -vec_dot(hull_normal(hull, i), travel);
            const float score = room <= 0 ? -1
                                          : (room > closing ? 1 + (room - closing) / (graze + 1e-6F)
                                                            : room / closing);
            best = score > best.score ? (Axis){i, faces->gap[i], score} : best;
        }
    }
    return best;
}

static inline int32_t most_opposed_face(const Hull *hull, Vec2 normal)
{
    int32_t face = 0;
    float lowest = INFINITY;
    for (int32_t i = 0; i < hull->count; i++) {
        const float alignment = vec_dot(hull_normal(hull, i), normal);
        face = alignment < lowest ? i : face;
        lowest = min_float(alignment, lowest);
    }
    return face;
}

/* Cuts the incident hull's facing edge down to the part that lies across the reference face, now
 * or else after the travel. The result is as if the reference hull were a. */
static inline Manifold clip(const Hull *reference, const Hull *incident, Axis axis, Vec2 offset,
                            Vec2 travel)
{
    const Vec2 normal = hull_normal(reference, axis.face);
    const Vec2 tangent = vec_left(normal);
    const int32_t edge = most_opposed_face(incident, normal);
    const Vec2 first = vec_add(offset, hull_corner(incident, hull_next(incident, edge)));
    const Vec2 last = vec_add(offset, hull_corner(incident, edge));
    const float start = vec_dot(first, tangent);
    const float end = vec_dot(last, tangent);
    float low = vec_dot(hull_corner(reference, axis.face), tangent);
    float high = vec_dot(hull_corner(reference, hull_next(reference, axis.face)), tangent);
    if (start > high || end < low) {
        const float slide = vec_dot(travel, tangent);
        low -= max_float(slide, 0) + reference->radius + incident->radius;
        high -= min_float(slide, 0) - reference->radius - incident->radius;
    }
    Manifold manifold = {.normal = normal, .gap = axis.gap};
    if (start > high || end < low) {
        return manifold;
    }
    const float surface = vec_dot(hull_corner(reference, axis.face), normal) + reference->radius;
    const float per_length = end > start ? 1 / (end - start) : 0;
    const Vec2 ends[] = {vec_mix(first, last, max_float(low - start, 0) * per_length),
                         vec_mix(last, first, max_float(end - high, 0) * per_length)};
    manifold.count = min_int(incident->count, 2);
    for (int32_t i = 0; i < manifold.count; i++) {
        const float gap = vec_dot(ends[i], normal) - incident->radius - surface;
        manifold.points[i] =
            (ManifoldPoint){vec_along(ends[i], normal, -incident->radius - gap / 2), gap};
    }
    return manifold;
}

static inline Manifold seen_from_other(Manifold manifold, Vec2 offset)
{
    Manifold mirrored = {
        .normal = vec_negate(manifold.normal), .gap = manifold.gap, .count = manifold.count};
    for (int32_t i = 0; i < manifold.count; i++) {
        const ManifoldPoint point = manifold.points[manifold.count - 1 - i];
        mirrored.points[i] = (ManifoldPoint){vec_add(point.at, offset), point.gap};
    }
    return mirrored;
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

Manifold manifold_between(const Hull *a, const Hull *b, Placing placing)
{
    const Vec2 back = vec_negate(placing.offset);
    Faces of_a;
    Faces of_b;
    measure_faces(&of_a, a, b, placing.offset);
    measure_faces(&of_b, b, a, back);
    const float widest = max_float(of_a.widest, of_b.widest);
    Manifold manifold;
    if (a->radius + b->radius > 0 || widest == -INFINITY) {
        if (meet_at_corners(a, b, placing, widest, &manifold)) {
            return manifold;
        }
    }
    if (widest > placing.range) {
        return (Manifold){.gap = widest};
    }
    const float graze = GRAZE * placing.slop;
    const Axis on_a = best_face(&of_a, a, placing.travel, widest, graze);
    const Axis on_b = best_face(&of_b, b, vec_negate(placing.travel), widest, graze);
    if (on_a.score > on_b.score + TIE) {
        return clip(a, b, on_a, placing.offset, placing.travel);
    }
    return seen_from_other(clip(b, a, on_b, back, vec_negate(placing.travel)), placing.offset);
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
