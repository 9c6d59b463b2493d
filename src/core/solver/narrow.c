/* The general narrow phase, one pair at a time: a manifold for each pair of convex parts. */
#include "core/solver/narrow.h"

#include "core/solver/approach.h"
#include "core/solver/contact_cache.h"
#include "core/solver/jacobians.h"

enum { MOST_NEIGHBOURS = 24 }; /* manifolds of one body that are compared to find seams */
#define PARTS_HASH 0x85ebca6bU /* an odd factor that mixes the parts' numbers into the key */

/* Where one body is this many times the size of the other, their bounding circles often overlap
 * while they are far apart. A quick test of the distance then comes first. */
#define MUCH_LARGER 3.0F

/* Two convex parts that may touch in this step. */
typedef struct PartPair {
    Pair pair;
    int16_t part_a, part_b;
    Placing placing;
    float size;
    Manifold manifold;
} PartPair;

typedef struct PartPairs {
    PartPair items[MOST_NEIGHBOURS];
    int32_t count;
} PartPairs;

static bool is_fixed(const States *states, int32_t index)
{
    return states->starts[index].role == ROLE_FIXED;
}

static inline Rotating rotating_of(const States *states, int32_t index)
{
    return (Rotating){.inverse_gyration =
                          lanes_all(states_geometry(states, index).inverse_gyration),
                      .spin = lanes_all(states->motions[index].spin),
                      .is_ball = (Ints){0} - (int32_t)states_is_round(states, index)};
}

static bool is_turning_ball(const States *states, int32_t index)
{
    return states->starts[index].radius > 0 && states_geometry(states, index).inverse_gyration > 0;
}

static bool is_curved_pair(const States *states, const PartPair *near)
{
    return near->part_a == states_geometry(states, near->pair.a).hull_count ||
           near->part_b == states_geometry(states, near->pair.b).hull_count;
}

/* A kick answers the gentlest touch. */
static void add_bounce_pair(const Narrow *narrow, const PartPair *near, const Approach *approach,
                            bool kicks)
{
    const States *states = narrow->states;
    const Pair pair = near->pair;
    const Vec2 normal = near->manifold.normal;
    const float pressing = max_float(fabsf(vec_dot(states->accelerations[pair.a].linear, normal)),
                                     fabsf(vec_dot(states->accelerations[pair.b].linear, normal)));
    const BouncePair bouncing = {
        .a = pair.a,
        .b = pair.b,
        .offset = near->placing.offset,
        .threshold = kicks ? 0 : approach_threshold(approach, lanes_all(pressing))[0],
        .part_a = near->part_a,
        .part_b = near->part_b};
    bounce_pairs_reserve(&narrow->output->bounce_pairs, 1);
    bounce_pairs_add(&narrow->output->bounce_pairs, bouncing, is_fixed(states, pair.b), true);
}

static void add_contact(const Narrow *narrow, const PartPair *near, const Approach *approach,
                        const AngularLanes *angular, float conveyor)
{
    const States *states = narrow->states;
    NarrowOutput *output = narrow->output;
    const Pair pair = near->pair;
    const Surface *a = &states->surfaces[pair.a];
    const Surface *b = &states->surfaces[pair.b];
    const bool b_is_fixed = is_fixed(states, pair.b);
    const uint32_t parts = CONTACT_KEY((uint32_t)near->part_a, (uint32_t)near->part_b) * PARTS_HASH;
    const Contact contact = {.a = pair.a,
                             .b = b_is_fixed ? output->contacts.ground : pair.b,
                             .other = pair.b,
                             .key = CONTACT_KEY((uint32_t)a->id, (uint32_t)b->id) + parts,
                             .normal = near->manifold.normal,
                             .gap = near->manifold.points[0].gap,
                             .friction = sqrtf(a->friction * b->friction),
                             .closing = approach_event_speed(approach)[0],
                             .conveyor = conveyor};
    const bool is_simple = conveyor == 0 && is_turning_ball(states, pair.a) &&
                           (b_is_fixed || is_turning_ball(states, pair.b));
    const int32_t number = is_simple
                               ? contacts_add(&output->contacts, contact, false)
                               : contacts_add_with_angular(&output->contacts, contact, angular, 0);
    if (number >= 0 && is_curved_pair(states, near)) {
        *ARRAY_ADD(output->curved_contacts) =
            (CurvedContact){number, near->part_a, near->part_b, near->placing.offset};
    }
    const float w_light =
        max_float(states->motions[pair.a].inverse_mass, states->motions[pair.b].inverse_mass);
    const float w_heavy =
        min_float(states->motions[pair.a].inverse_mass, states->motions[pair.b].inverse_mass);
    output->mass_ratio = max_float(output->mass_ratio, w_heavy > 0 ? w_light / w_heavy : 0);
}

static void add_constraints(const Narrow *narrow, const PartPair *near, bool is_hidden)
{
    const States *states = narrow->states;
    const Pair pair = near->pair;
    const Manifold *manifold = &near->manifold;
    const Surface *a = &states->surfaces[pair.a];
    const Surface *b = &states->surfaces[pair.b];
    const Manifolds manifolds = manifolds_all(manifold);
    const Vec2 velocity =
        vec_sub(states->motions[pair.b].velocity, states->motions[pair.a].velocity);
    const AngularLanes angular =
        angular_terms(&manifolds, vecs_all(near->placing.offset), vecs_all(velocity),
                      rotating_of(states, pair.a), rotating_of(states, pair.b));
    const Approach approach = {.gap = manifolds.gap,
                               .closing = angular.closing,
                               .size = lanes_all(near->size),
                               .bounce = lanes_all(max_float(a->bounce, b->bounce)),
                               .acceleration =
                                   lanes_all(max_float(a->acceleration, b->acceleration)),
                               .dt = narrow->dt};
    const Liveliness own = states_liveliness(states, pair.a, pair.b);
    if (approach.bounce[0] > 0 || own.kick > 0) {
        add_bounce_pair(narrow, near, &approach, own.kick > 0);
    }
    /* A contact with a curve is measured again in each substep, so it is never a ghost. */
    const bool is_curved = is_curved_pair(states, near);
    const bool rests = own.kick > 0 ? manifold->gap < 0 : approach_rests(&approach)[0] != 0;
    if (rests && manifold->count > 0 && (is_curved || !is_hidden)) {
        add_contact(narrow, near, &approach, &angular, own.conveyor);
    }
    narrow->output->has_curves |= is_curved;
    if (is_fixed(states, pair.b)) {
        *ARRAY_ADD(narrow->output->fixed_contacts) =
            (FixedContact){pair, manifold->normal, manifold->gap};
    }
}

/* All of these have the same body a. A manifold that lies behind a fixed body's surface makes no
 * contact, which prevents ghost collisions at the seam between two floor pieces. */
static void flush_part_pairs(const Narrow *narrow, PartPairs *list)
{
    for (const PartPair *near = list->items; near < list->items + list->count; near++) {
        bool is_hidden = false;
        for (const PartPair *other = list->items; other < list->items + list->count && !is_hidden;
             other++) {
            is_hidden = other != near && other->manifold.count > 0 &&
                        is_fixed(narrow->states, other->pair.b) &&
                        manifold_is_hidden(&near->manifold, &other->manifold, near->placing.slop);
        }
        add_constraints(narrow, near, is_hidden);
    }
    list->count = 0;
}

/* The furthest that any point of a body can move while the body stays in its swept bounds. Rotation
 * moves a point by at most twice its arm. */
static float range_of(const States *states, int32_t index, Geometry geometry, float dt)
{
    if (is_fixed(states, index)) {
        return 0;
    }
    const float turn = fabsf(states->motions[index].spin) * geometry.inverse_gyration * dt;
    return 2 * (states->bounds.radius[index] - geometry.radius) +
           min_float(turn, 2) * states_arm(states, index);
}

bool narrow_may_collide(const Narrow *narrow, Pair pair)
{
    const States *states = narrow->states;
    if (states_is_bound(states, pair.b)) {
        return true;
    }
    const int32_t group = narrow->bodies[pair.a].group;
    return (group == 0 || group != narrow->bodies[pair.b].group) &&
           !joint_graph_connects(narrow->joint_graph, states, pair.a, pair.b);
}

static bool is_own(const Narrow *narrow, int32_t index)
{
    const float x = narrow->states->starts[index].centre.x;
    return is_fixed(narrow->states, index) || (x >= narrow->own.left && x < narrow->own.right);
}

/* If this band cannot handle the pair now, this notes it for later and returns true. */
static bool defer_pair(const Narrow *narrow, Pair pair)
{
    const Start *starts = narrow->states->starts;
    if (starts[pair.a].role == ROLE_ASLEEP || starts[pair.b].role == ROLE_ASLEEP) {
        *ARRAY_ADD(narrow->output->sleepers) = starts[pair.a].role == ROLE_ASLEEP ? pair.a : pair.b;
    } else if (!is_own(narrow, pair.a) || !is_own(narrow, pair.b)) {
        *ARRAY_ADD(narrow->output->cross_band_pairs) = pair;
    } else {
        return false;
    }
    return true;
}

/* The box round each part, moved by `offset` and widened by `margin`. */
static void bound_parts(const States *states, Geometry geometry, Vec2 offset, float margin,
                        Bounds *boxes)
{
    for (int32_t part = 0; part < geometry.hull_count; part++) {
        const Bounds box = hull_bounds(&states->hulls.items[geometry.first_hull + part]);
        boxes[part] = (Bounds){vec_sub(vec_add(box.low, offset), vec(margin, margin)),
                               vec_add(vec_add(box.high, offset), vec(margin, margin))};
    }
}

/* Returns whether any parts are within range of each other. */
static bool find_part_pairs(const Narrow *narrow, Pair pair, PartPairs *list)
{
    const States *states = narrow->states;
    const Geometry a = states_geometry(states, pair.a);
    const Geometry b = states_geometry(states, pair.b);
    const float size = is_fixed(states, pair.b) ? a.size : min_float(a.size, b.size);
    const Vec2 velocity =
        vec_sub(states->motions[pair.b].velocity, states->motions[pair.a].velocity);
    const Placing placing = {.offset = states_offset(states, pair.a, pair.b),
                             .travel = vec_scale(velocity, narrow->dt),
                             .slop = narrow_slop(states, pair.a, size, narrow->dt),
                             .range = range_of(states, pair.a, a, narrow->dt) +
                                      range_of(states, pair.b, b, narrow->dt)};
    /* Two concave outlines can have thousands of pairs of parts, of which few are near. */
    const Range of_a = states_parts_facing(states, pair.a, pair.b);
    const Range of_b = states_parts_facing(states, pair.b, pair.a);
    const int32_t count_a = of_a.end - of_a.first;
    const int32_t count_b = of_b.end - of_b.first;
    const bool are_concave = count_a > 1 && count_b > 1;
    Bounds boxes_a[OUTLINE_MOST_POINTS];
    Bounds boxes_b[OUTLINE_MOST_POINTS];
    if (are_concave) {
        bound_parts(states, a, vec(0, 0), placing.range, boxes_a);
        bound_parts(states, b, placing.offset, 0, boxes_b);
    }
    bool any = false;
    for (int32_t parts = 0; parts < count_a * count_b; parts++) {
        Hull spares[2];
        PartPair *near = &list->items[list->count];
        const int32_t part_a = of_a.first + (count_b == 1 ? parts : parts / count_b);
        const int32_t part_b = of_b.first + parts - (part_a - of_a.first) * count_b;
        if (are_concave && !bounds_touch(boxes_a[part_a], boxes_b[part_b])) {
            continue;
        }
        const Hull *hull_b = states_hull(states, pair.b, part_b, &spares[1]);
        if (b.radius > MUCH_LARGER * a.radius &&
            hull_is_further_than(hull_b, vec_negate(placing.offset),
                                 a.radius + placing.range + placing.slop)) {
            continue;
        }
        near->manifold =
            manifold_between(states_hull(states, pair.a, part_a, &spares[0]), hull_b, placing);
        if (near->manifold.gap > placing.range) {
            continue;
        }
        if (!any && defer_pair(narrow, pair)) {
            return true;
        }
        any = true;
        near->pair = pair;
        near->part_a = (int16_t)part_a;
        near->part_b = (int16_t)part_b;
        near->placing = placing;
        near->size = size;
        if (++list->count == MOST_NEIGHBOURS) {
            flush_part_pairs(narrow, list);
        }
    }
    return any;
}

/* A driven (kinematic) body has no inverse mass, but still wakes a sleeping one. */
static bool can_act(const States *states, Pair pair)
{
    const int32_t a = states->starts[pair.a].role;
    const int32_t b = states->starts[pair.b].role;
    return states->motions[pair.a].inverse_mass + states->motions[pair.b].inverse_mass > 0 ||
           (a == ROLE_AWAKE && b == ROLE_ASLEEP) || (a == ROLE_ASLEEP && b == ROLE_AWAKE);
}

bool collide_pair(const Narrow *narrow, Pair pair)
{
    if (!can_act(narrow->states, pair) || !narrow_may_collide(narrow, pair)) {
        return false;
    }
    PartPairs list;
    list.count = 0;
    const bool any = find_part_pairs(narrow, narrow_smaller_first(narrow->states, pair), &list);
    flush_part_pairs(narrow, &list);
    return any;
}

static int by_a_then_b(const void *first, const void *second)
{
    const Pair *one = first;
    const Pair *other = second;
    return one->a != other->a ? one->a - other->a : one->b - other->b;
}

void collide_fixed_pairs(const Narrow *narrow, PairList *pairs)
{
    int32_t count = 0;
    for (int32_t i = 0; i < pairs->count; i++) {
        pairs->items[count] = pairs->items[i];
        count +=
            can_act(narrow->states, pairs->items[i]) && narrow_may_collide(narrow, pairs->items[i]);
    }
    if (count > 1) {
        qsort(pairs->items, (size_t)count, sizeof(Pair), by_a_then_b);
    }
    PartPairs list;
    list.count = 0;
    for (int32_t i = 0; i < count; i++) {
        find_part_pairs(narrow, pairs->items[i], &list);
        if (i + 1 == count || pairs->items[i + 1].a != pairs->items[i].a) {
            flush_part_pairs(narrow, &list);
        }
    }
}
