/* The fast path of the narrow phase for two plain polygons, a vector of pairs at a time. */
#include "core/geometry/box_axes.h"
#include "core/solver/approach.h"
#include "core/solver/body_lanes.h"
#include "core/solver/contact_cache.h"
#include "core/solver/jacobians.h"
#include "core/solver/narrow.h"

/* One body of the pair in each lane. */
typedef struct Side {
    int32_t index[LANES];
    StartLanes start;
    GeometryLanes geometry;
    SurfaceLanes surface;
    MotionLanes motion;
    Floats range; /* as range_of in narrow.c */
} Side;

/* A vector of pairs, of which the first `count` are real. */
typedef struct PairLanes {
    Side a, b;
    int32_t count;
    Vectors velocity;
    Floats size;
    Placings placings;
} PairLanes;

/* The vector form of narrow_smaller_first. */
LANES_INLINE void put_smaller_first(const States *states, int32_t *a, int32_t *b)
{
    const Floats radius_a = lanes_gather_one(&states->geometries->radius, sizeof(Geometry), a);
    const Floats radius_b = lanes_gather_one(&states->geometries->radius, sizeof(Geometry), b);
    const Ints id_a = (Ints)lanes_gather_one(&states->surfaces->id, sizeof(Surface), a);
    const Ints id_b = (Ints)lanes_gather_one(&states->surfaces->id, sizeof(Surface), b);
    const Ints swap = (radius_b < radius_a) | ((radius_b == radius_a) & (id_b < id_a));
    const Floats first = lanes_gather_one(a, sizeof *a, lanes_in_order);
    const Floats second = lanes_gather_one(b, sizeof *b, lanes_in_order);
    lanes_store(a, lanes_choose(swap, second, first));
    lanes_store(b, lanes_choose(swap, first, second));
}

LANES_INLINE void gather_side(Side *side, const States *states, float dt)
{
    side->start.fields = lanes_gather(states->starts, side->index);
    side->surface.fields = lanes_gather(states->surfaces, side->index);
    side->motion.fields = lanes_gather(states->motions, side->index);
    side->geometry.fields = lanes_gather_strided(states->geometries, sizeof(Geometry), side->index);
    const Floats swept = lanes_gather_one(states->bounds.radius, sizeof(float), side->index);
    const Floats turn = lanes_abs(side->motion.spin) * side->geometry.inverse_gyration * dt;
    side->range =
        2 * (swept - side->geometry.radius) + lanes_min(turn, lanes_all(2)) * side->geometry.radius;
}

LANES_INLINE void gather_pairs(PairLanes *lanes, const Narrow *narrow, Pair *const *pairs,
                               int32_t count)
{
    Side *a = &lanes->a;
    Side *b = &lanes->b;
    lanes->count = min_int(count, LANES);
    for (int32_t lane = 0; lane < LANES; lane++) {
        const Pair *pair = pairs[min_int(lane, count - 1)];
        a->index[lane] = pair->a;
        b->index[lane] = pair->b;
    }
    put_smaller_first(narrow->states, a->index, b->index);
    gather_side(a, narrow->states, narrow->dt);
    gather_side(b, narrow->states, narrow->dt);
    lanes->velocity = (Vectors){b->motion.x - a->motion.x, b->motion.y - a->motion.y};
    lanes->size = lanes_min(a->geometry.size, b->geometry.size);
    lanes->placings =
        (Placings){.offset = {b->start.x - a->start.x, b->start.y - a->start.y},
                   .travel = {lanes->velocity.x * narrow->dt, lanes->velocity.y * narrow->dt},
                   .slop = RESTING_SLOP(lanes->size, a->surface.acceleration, narrow->dt)};
}

/* Returns the pairs that are within range of each other, and marks the others. */
LANES_INLINE Ints keep_in_range(const PairLanes *lanes, Floats widest, Pair *const *pairs)
{
    const Ints is_real = LANE_NUMBERS < lanes->count;
    const Ints in_range = widest <= lanes->a.range + lanes->b.range;
    FOR_EACH_BIT (lane, lanes_bits(is_real & ~in_range)) {
        pairs[lane]->b = pairs[lane]->a;
    }
    return is_real & in_range;
}

LANES_INLINE void add_contacts(NarrowOutput *output, const PairLanes *lanes,
                               const Manifolds *manifolds, Ints in_range)
{
    const Side *a = &lanes->a;
    const Side *b = &lanes->b;
    const AngularLanes angular =
        angular_terms(manifolds, lanes->placings.offset, lanes->velocity,
                      (Rotating){a->geometry.inverse_gyration, a->motion.spin, {0}},
                      (Rotating){b->geometry.inverse_gyration, b->motion.spin, {0}});
    const Ints meets = in_range & manifolds->has_points;
    const Words keys = CONTACT_KEY((Words)a->surface.id, (Words)b->surface.id);
    const Floats friction = lanes_sqrt(a->surface.friction * b->surface.friction);
    const Floats closing =
        approach_event_speed(&(Approach){.closing = angular.closing, .size = lanes->size});
    const Vectors normal = manifolds->normal;
    FOR_EACH_BIT (lane, lanes_bits(meets)) {
        const Contact contact = {.a = a->index[lane],
                                 .b = b->index[lane],
                                 .other = b->index[lane],
                                 .key = keys[lane],
                                 .normal = vecs_lane(&normal, (int32_t)lane),
                                 .friction = friction[lane],
                                 .closing = closing[lane]};
        contacts_add_with_angular(&output->contacts, contact, &angular, (int32_t)lane);
    }
    const Floats ratio = lanes_max(a->motion.inverse_mass, b->motion.inverse_mass) /
                         lanes_min(a->motion.inverse_mass, b->motion.inverse_mass);
    if (lanes_any(meets & (ratio > output->mass_ratio))) {
        output->mass_ratio = lanes_highest(lanes_if(meets, ratio));
    }
}

LANES_INLINE void gather_four(Vectors *to, const float *x, const float *y, const int32_t *hulls)
{
    const Fields xs = lanes_gather_strided(x, sizeof(Hull), hulls);
    const Fields ys = lanes_gather_strided(y, sizeof(Hull), hulls);
    to[0] = (Vectors){xs.x, ys.x};
    to[1] = (Vectors){xs.y, ys.y};
    to[2] = (Vectors){xs.z, ys.z};
    to[3] = (Vectors){xs.w, ys.w};
}

LANES_INLINE void gather_hulls(Hulls *hulls, const Side *side, const Hull *all)
{
    int32_t numbers[LANES];
    lanes_store(numbers, side->geometry.first_hull);
    hulls->radius = (Floats){0};
    hulls->count = (Ints)lanes_gather_one(&all->count, sizeof *all, numbers);
    hulls->most_corners = hulls->most_faces = (int32_t)lanes_highest(lanes_to_float(hulls->count));
    for (int32_t i = 0; i < hulls->most_corners; i += 4) {
        gather_four(hulls->corners + i, all->x + i, all->y + i, numbers);
        gather_four(hulls->normals + i, all->normal_x + i, all->normal_y + i, numbers);
    }
}

void WIDE(collide_polygons)(const Narrow *narrow, Pair *const *pairs, int32_t count)
{
    for (int32_t first = 0; first < count; first += LANES) {
        PairLanes lanes;
        Hulls a;
        Hulls b;
        gather_pairs(&lanes, narrow, pairs + first, count - first);
        gather_hulls(&a, &lanes.a, narrow->states->hulls.items);
        gather_hulls(&b, &lanes.b, narrow->states->hulls.items);
        const Floats widest = hulls_measure_gaps(&a, &b, lanes.placings.offset);
        const Ints in_range = keep_in_range(&lanes, widest, pairs + first);
        if (lanes_any(in_range)) {
            const Manifolds manifolds = hulls_meet_at_faces(&a, &b, lanes.placings, widest);
            add_contacts(narrow->output, &lanes, &manifolds, in_range);
        }
    }
}

LANES_INLINE void gather_boxes(Boxes *boxes, const Side *side, const States *states)
{
    const Fields pose =
        lanes_gather_strided(&states->geometries->rotation, sizeof(Geometry), side->index);
    boxes->rotation = (Vectors){pose.x, pose.y};
    boxes->half = (Vectors){pose.z, pose.w};
}

void WIDE(collide_boxes)(const Narrow *narrow, Pair *const *pairs, int32_t count)
{
    for (int32_t first = 0; first < count; first += LANES) {
        PairLanes lanes;
        Boxes a;
        Boxes b;
        gather_pairs(&lanes, narrow, pairs + first, count - first);
        gather_boxes(&a, &lanes.a, narrow->states);
        gather_boxes(&b, &lanes.b, narrow->states);
        const Floats widest = boxes_measure_gaps(&a, &b, lanes.placings.offset);
        const Ints in_range = keep_in_range(&lanes, widest, pairs + first);
        if (lanes_any(in_range)) {
            const Manifolds manifolds = boxes_meet_at_faces(&a, &b, lanes.placings, widest);
            add_contacts(narrow->output, &lanes, &manifolds, in_range);
        }
    }
}
