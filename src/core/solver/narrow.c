/* The narrow phase for any pair, one at a time: a manifold for each two of their convex parts. */
#include "core/solver/narrow.h"

#include "core/solver/contact_cache.h"
#include "core/solver/levers.h"
#include "core/solver/surfaces.h"

enum { MOST_NEIGHBOURS = 24 }; /* manifolds with fixed bodies that are compared with each other */

/* Two parts that may touch in this step. */
typedef struct Meeting {
    Pair pair;
    int16_t part_a, part_b;
    Placing placing;
    float size;
    Manifold manifold;
} Meeting;

typedef struct Meetings {
    Meeting items[MOST_NEIGHBOURS];
    int32_t count;
} Meetings;

static bool is_fixed(const States *states, int32_t index)
{
    return states->starts[index].role == ROLE_FIXED;
}

static inline Turning turning_of(const States *states, int32_t index)
{
    return (Turning){lanes_all(states_form(states, index).per_gyration),
                     lanes_all(states->motions[index].spin),
                     (Ints){0} - (states->starts[index].radius > 0)};
}

static bool rolls(Turning turning)
{
    return turning.is_ball[0] != 0 && turning.per_gyration[0] > 0;
}

static void file_meeting(const Narrow *narrow, const Meeting *meeting, bool is_hidden)
{
    const States *states = narrow->states;
    Findings *findings = narrow->findings;
    const Pair pair = meeting->pair;
    const Manifold *manifold = &meeting->manifold;
    const Surface *a = &states->surfaces[pair.a];
    const Surface *b = &states->surfaces[pair.b];
    const bool on_ground = is_fixed(states, pair.b);
    const Turning of_a = turning_of(states, pair.a);
    const Turning of_b = turning_of(states, pair.b);
    const Manifolds manifolds = manifolds_all(manifold);
    const Vec2 velocity =
        vec_sub(states->motions[pair.b].velocity, states->motions[pair.a].velocity);
    const LeverLanes levers =
        levers_of(&manifolds, vecs_all(meeting->placing.offset), vecs_all(velocity), of_a, of_b);
    const Approach approach = {manifolds.gap, levers.closing, lanes_all(meeting->size),
                               lanes_all(max_float(a->bounce, b->bounce)),
                               lanes_all(max_float(a->fall, b->fall))};
    const Ints rests = approach_rests(&approach);
    if (approach.bounce[0] > 0) {
        const Rebound rebound = {.a = pair.a,
                                 .b = pair.b,
                                 .offset = meeting->placing.offset,
                                 .slowest = approach_slowest_bounce(&approach, rests)[0],
                                 .part_a = meeting->part_a,
                                 .part_b = meeting->part_b};
        rebounds_reserve(&findings->rebounds, 1);
        rebounds_add(&findings->rebounds, rebound, on_ground, true);
    }
    if (rests[0] && manifold->count > 0 && !is_hidden) {
        const uint32_t parts =
            CONTACT_KEY((uint32_t)meeting->part_a, (uint32_t)meeting->part_b) * 0x85ebca6bU;
        const Contact contact = {pair.a,
                                 on_ground ? findings->contacts.ground : pair.b,
                                 pair.b,
                                 CONTACT_KEY((uint32_t)a->id, (uint32_t)b->id) + parts,
                                 manifold->normal,
                                 manifold->points[0].gap,
                                 sqrtf(a->friction * b->friction),
                                 approach_event_speed(&approach)[0]};
        if (rolls(of_a) && (rolls(of_b) || on_ground)) {
            contacts_add(&findings->contacts, contact, false);
        } else {
            contacts_add_with_levers(&findings->contacts, contact, &levers, 0);
        }
        const float lighter =
            max_float(states->motions[pair.a].inverse_mass, states->motions[pair.b].inverse_mass);
        const float heavier =
            min_float(states->motions[pair.a].inverse_mass, states->motions[pair.b].inverse_mass);
        findings->mass_ratio = max_float(findings->mass_ratio, heavier > 0 ? lighter / heavier : 0);
    }
    if (on_ground) {
        *ARRAY_ADD(findings->barriers) = (Barrier){pair, manifold->normal, manifold->gap};
    }
}

/* All have the same a. Where two floor pieces meet, the corner of the second is no obstacle. */
static void file_meetings(const Narrow *narrow, Meetings *meetings)
{
    for (const Meeting *meeting = meetings->items; meeting < meetings->items + meetings->count;
         meeting++) {
        bool is_hidden = false;
        for (const Meeting *other = meetings->items;
             other < meetings->items + meetings->count && !is_hidden; other++) {
            is_hidden =
                other != meeting && other->manifold.count > 0 &&
                is_fixed(narrow->states, other->pair.b) &&
                manifold_is_hidden(&meeting->manifold, &other->manifold, meeting->placing.slop);
        }
        file_meeting(narrow, meeting, is_hidden);
    }
    meetings->count = 0;
}

/* The furthest that any point of a body can go without leaving its swept bounds. */
static float range_of(const States *states, int32_t index, Form form, float dt)
{
    if (is_fixed(states, index)) {
        return 0;
    }
    const float turn = fabsf(states->motions[index].spin) * form.per_gyration * dt;
    return 2 * (states->bounds.radius[index] - form.radius) +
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
           !joint_links_join(narrow->links, states, pair.a, pair.b);
}

static bool is_own(const Narrow *narrow, int32_t index)
{
    const float x = narrow->states->starts[index].centre.x;
    return is_fixed(narrow->states, index) || (x >= narrow->own.left && x < narrow->own.right);
}

/* Whether this thread must leave the pair for later; if so, it has been noted. */
static bool put_off(const Narrow *narrow, Pair pair)
{
    const Start *starts = narrow->states->starts;
    if (starts[pair.a].role == ROLE_ASLEEP || starts[pair.b].role == ROLE_ASLEEP) {
        *ARRAY_ADD(narrow->findings->sleepers) =
            starts[pair.a].role == ROLE_ASLEEP ? pair.a : pair.b;
    } else if (!is_own(narrow, pair.a) || !is_own(narrow, pair.b)) {
        *ARRAY_ADD(narrow->findings->strays) = pair;
    } else {
        return false;
    }
    return true;
}

/* The box round each part, moved by `offset` and widened by `margin`. */
static void bound_parts(const States *states, Form form, Vec2 offset, float margin, Bounds *boxes)
{
    for (int32_t part = 0; part < form.hull_count; part++) {
        const Bounds box = hull_bounds(&states->hulls.items[form.first_hull + part]);
        boxes[part] = (Bounds){vec_sub(vec_add(box.low, offset), vec(margin, margin)),
                               vec_add(vec_add(box.high, offset), vec(margin, margin))};
    }
}

/* Returns whether any parts are within range of each other. */
static bool find_meetings(const Narrow *narrow, Pair pair, Meetings *meetings)
{
    const States *states = narrow->states;
    const Form a = states_form(states, pair.a);
    const Form b = states_form(states, pair.b);
    const float size = is_fixed(states, pair.b) ? a.size : min_float(a.size, b.size);
    const Vec2 velocity =
        vec_sub(states->motions[pair.b].velocity, states->motions[pair.a].velocity);
    const Placing placing = {states_offset(states, pair.a, pair.b), vec_scale(velocity, narrow->dt),
                             narrow_slop(states, pair.a, size, narrow->dt),
                             range_of(states, pair.a, a, narrow->dt) +
                                 range_of(states, pair.b, b, narrow->dt)};
    /* Two concave outlines can have thousands of pairs of parts, of which few are near. */
    const bool are_concave = a.hull_count > 1 && b.hull_count > 1;
    Bounds boxes_a[OUTLINE_MOST_POINTS];
    Bounds boxes_b[OUTLINE_MOST_POINTS];
    if (are_concave) {
        bound_parts(states, a, vec(0, 0), placing.range, boxes_a);
        bound_parts(states, b, placing.offset, 0, boxes_b);
    }
    bool any = false;
    for (int32_t parts = 0; parts < a.hull_count * b.hull_count; parts++) {
        Hull spares[2];
        Meeting *meeting = &meetings->items[meetings->count];
        const int32_t part_a = b.hull_count == 1 ? parts : parts / b.hull_count;
        const int32_t part_b = parts - part_a * b.hull_count;
        if (are_concave && !bounds_touch(boxes_a[part_a], boxes_b[part_b])) {
            continue;
        }
        meeting->manifold =
            manifold_between(states_hull(states, pair.a, part_a, &spares[0]),
                             states_hull(states, pair.b, part_b, &spares[1]), placing);
        if (meeting->manifold.gap > placing.range) {
            continue;
        }
        if (!any && put_off(narrow, pair)) {
            return true;
        }
        any = true;
        *meeting =
            (Meeting){pair, (int16_t)part_a, (int16_t)part_b, placing, size, meeting->manifold};
        if (++meetings->count == MOST_NEIGHBOURS) {
            file_meetings(narrow, meetings);
        }
    }
    return any;
}

/* A driven body has no inverse mass, and still wakes a sleeper. */
static bool can_act(const States *states, Pair pair)
{
    const int32_t a = states->starts[pair.a].role;
    const int32_t b = states->starts[pair.b].role;
    return states->motions[pair.a].inverse_mass + states->motions[pair.b].inverse_mass > 0 ||
           (max_int(a, b) == ROLE_AWAKE && min_int(a, b) == ROLE_ASLEEP);
}

bool examine_pair(const Narrow *narrow, Pair pair)
{
    if (!can_act(narrow->states, pair) || !narrow_may_collide(narrow, pair)) {
        return false;
    }
    Meetings meetings;
    meetings.count = 0;
    const bool any = find_meetings(narrow, narrow_smaller_first(narrow->states, pair), &meetings);
    file_meetings(narrow, &meetings);
    return any;
}

static int by_a_then_b(const void *first, const void *second)
{
    const Pair *one = first;
    const Pair *other = second;
    return one->a != other->a ? one->a - other->a : one->b - other->b;
}

void examine_fixed_pairs(const Narrow *narrow, PairList *pairs)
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
    Meetings meetings;
    meetings.count = 0;
    for (int32_t i = 0; i < count; i++) {
        find_meetings(narrow, pairs->items[i], &meetings);
        if (i + 1 == count || pairs->items[i + 1].a != pairs->items[i].a) {
            file_meetings(narrow, &meetings);
        }
    }
}
