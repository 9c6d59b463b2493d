#include "core/gas/casting.h"

/* The rotation of a barrier at this time, from how it lies at the end. Cayley's rational form
 * needs no sine, and is exact at both ends of the turn. */
static Vec2 rotation_at(const Barrier *barrier, float time)
{
    const float tangent = barrier->turn * (time - 1) / 2;
    return vec_scale(vec(1 - square(tangent), 2 * tangent), 1 / (1 + square(tangent)));
}

static Vec2 centre_at(const Barrier *barrier, float time)
{
    return vec_along(barrier->centre, barrier->shift, time - 1);
}

static inline Vec2 seen_from(const Barrier *barrier, Vec2 point, float time)
{
    const Vec2 arm = vec_sub(point, centre_at(barrier, time));
    return barrier->turn == 0 ? arm : vec_unrotate(arm, rotation_at(barrier, time));
}

/* Most legs stay in front of one face, which is quick to tell. */
static bool is_beside(const Hull *hull, Vec2 from, Vec2 to, float radius)
{
    for (int32_t i = 0; hull->count > 1 && i < hull->count; i++) {
        const Vec2 normal = hull_normal(hull, i);
        if (min_float(vec_dot(from, normal), vec_dot(to, normal)) >
            vec_dot(hull_corner(hull, i), normal) + hull->radius + radius) {
            return true;
        }
    }
    return false;
}

/* The ray is cast in the barrier's own frame, so no speed of either lets one through the other. */
static void cast_at_part(const Barriers *barriers, const BarrierPart *part, const Leg *leg,
                         MoleculeHit *hit)
{
    const Barrier *barrier = &barriers->items[part->barrier];
    const Vec2 from = seen_from(barrier, leg->from, leg->start);
    const Vec2 to = seen_from(barrier, leg->to, leg->end);
    if ((barrier->is_explosive && leg->ignores_explosives) ||
        (leg->meets == MEETS_WALLS && !barrier->is_wall) ||
        is_beside(&part->hull, from, to, barriers->radius)) {
        return;
    }
    const Vec2 way = vec_sub(to, from);
    const Ray ray = {from, vec_unit(way), vec_length(way), barriers->radius};
    Vec2 normal;
    const float share = hull_cast_ray(&part->hull, ray, &normal) / ray.length;
    if (share < hit->share) {
        const float time = mix_float(leg->start, leg->end, share);
        const Vec2 rotation = rotation_at(barrier, time);
        const Vec2 arm = vec_rotate(vec_along(from, way, share), rotation);
        normal = vec_rotate(normal, rotation);
        /* The point goes along the chord of its arc, which is square to the arm half way. */
        const Vec2 mean_arm = vec_mix(arm, vec_along(from, way, share), 0.5F);
        *hit = (MoleculeHit){.target = HIT_BODY,
                             .index = part->barrier,
                             .share = share,
                             .position = vec_add(centre_at(barrier, time), arm),
                             .normal = normal,
                             .shift = vec_along(barrier->shift, vec_left(mean_arm), barrier->turn)};
    }
}

/* A molecule that a drop has overrun hits it at once, if it is heading further in. */
static void cast_at_drops(const Barriers *barriers, const Leg *leg, MoleculeHit *hit)
{
    const Vec2 way = vec_sub(leg->to, leg->from);
    const float radius = barriers->drop_radius;
    const Vec2 half = {fabsf(way.x) / 2 + radius, fabsf(way.y) / 2 + radius};
    DropSearch search =
        barriers_search_drops(barriers, bounds_round(vec_along(leg->from, way, 0.5F), half));
    for (int32_t i = barriers_next_drop(&search); i != NO_ENTRY; i = barriers_next_drop(&search)) {
        const Vec2 offset = vec_sub(barriers->drops->items[i].position, leg->from);
        const float ahead = vec_dot(offset, way);
        const float discriminant =
            square(radius) * vec_dot(way, way) - square(vec_cross(offset, way));
        if (ahead <= 0 || discriminant <= 0) {
            continue;
        }
        const float share = max_float(ahead - sqrtf(discriminant), 0) / vec_dot(way, way);
        if (share < hit->share) {
            *hit = (MoleculeHit){.target = HIT_DROP,
                                 .index = i,
                                 .share = share,
                                 .position = vec_along(leg->from, way, share),
                                 .normal = vec_unit(vec_sub(vec_scale(way, share), offset))};
        }
    }
}

static void cast_at_bounds(const Barriers *barriers, const Leg *leg, MoleculeHit *hit)
{
    if (bounds_hold(barriers->limits, leg->to)) {
        return;
    }
    for (BodyId bound = BOUND_FLOOR; bound >= BOUND_CEILING; bound--) {
        const float before = bound_distance(barriers->limits, bound, leg->from);
        const float after = bound_distance(barriers->limits, bound, leg->to);
        const float share =
            after < min_float(before, 0) ? max_float(before, 0) / (before - after) : 1;
        if (share < hit->share) {
            *hit = (MoleculeHit){.target = HIT_BOUND,
                                 .share = share,
                                 .position = vec_mix(leg->from, leg->to, share),
                                 .normal = vec_negate(bound_normal(bound))};
        }
    }
}

MoleculeHit barriers_cast(const Barriers *barriers, const Leg *leg)
{
    MoleculeHit hit = {.share = 1, .position = leg->to};
    const Bounds covered = bounds_union(bounds_of_point(leg->from), bounds_of_point(leg->to));
    const BarrierCell *cell = barriers_cell_at(barriers, leg->from);
    for (int32_t entry = cell->first_entry; entry != NO_ENTRY;
         entry = barriers->entries.items[entry].next) {
        const BarrierPart *part = &barriers->parts.items[barriers->entries.items[entry].part];
        if (bounds_touch(part->swept, covered)) {
            cast_at_part(barriers, part, leg, &hit);
        }
    }
    if (leg->meets == MEETS_ALL && cell->is_near_liquid) {
        cast_at_drops(barriers, leg, &hit);
    }
    cast_at_bounds(barriers, leg, &hit);
    return hit;
}

MoleculeHit barriers_cast_far(const Barriers *barriers, Vec2 from, Vec2 to, Meets meets)
{
    const int32_t legs = floor_int(vec_distance(from, to) / barriers->stride) + 1;
    MoleculeHit hit = {.position = from};
    for (int32_t i = 1; i <= legs && hit.target == HIT_NOTHING; i++) {
        const Leg leg = {.from = hit.position,
                         .to = vec_mix(from, to, (float)i / (float)legs),
                         .start = 1,
                         .end = 1,
                         .meets = meets};
        hit = barriers_cast(barriers, &leg);
    }
    return hit;
}

bool barriers_have_body_at(const Barriers *barriers, Vec2 point)
{
    for (int32_t entry = barriers_cell_at(barriers, point)->first_entry; entry != NO_ENTRY;
         entry = barriers->entries.items[entry].next) {
        const BarrierPart *part = &barriers->parts.items[barriers->entries.items[entry].part];
        const Vec2 arm = vec_sub(point, barriers->items[part->barrier].centre);
        if (hull_distance(&part->hull, arm) < barriers->radius) {
            return true;
        }
    }
    return !bounds_hold(barriers->limits, point);
}

static bool has_drop_within(const Barriers *barriers, Vec2 point, float radius)
{
    DropSearch search = barriers_search_drops(barriers, bounds_round(point, vec(radius, radius)));
    for (int32_t i = barriers_next_drop(&search); i != NO_ENTRY; i = barriers_next_drop(&search)) {
        if (vec_distance(barriers->drops->items[i].position, point) < radius) {
            return true;
        }
    }
    return false;
}

bool barriers_have_liquid_at(const Barriers *barriers, Vec2 point)
{
    return has_drop_within(barriers, point, barriers->drop_radius);
}

/* The gap that a boiled drop leaves is no surface, so a bubble rises until it is well clear. */
Vec2 barriers_let_rise(const Barriers *barriers, Vec2 point, Vec2 up)
{
    const float stride = barriers->drop_radius;
    while (barriers_have_liquid_at(barriers, point) ||
           barriers_have_liquid_at(barriers, vec_along(point, up, 2 * stride))) {
        const MoleculeHit hit =
            barriers_cast_far(barriers, point, vec_along(point, up, stride), MEETS_SOLIDS);
        const bool is_blocked = hit.target != HIT_NOTHING || vec_distance(point, hit.position) == 0;
        point = hit.position;
        if (is_blocked) {
            break;
        }
    }
    return point;
}
