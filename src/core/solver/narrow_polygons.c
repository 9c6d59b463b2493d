/* The fast path of the narrow phase for two plain polygons, a vector of pairs at a time. */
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
    Hulls hulls;
} Side;

LANES_INLINE void gather_four(Vectors *to, const float *x, const float *y, const int32_t *hulls)
{
    const Fields xs = lanes_gather_strided(x, sizeof(Hull), hulls);
    const Fields ys = lanes_gather_strided(y, sizeof(Hull), hulls);
    to[0] = (Vectors){xs.x, ys.x};
    to[1] = (Vectors){xs.y, ys.y};
    to[2] = (Vectors){xs.z, ys.z};
    to[3] = (Vectors){xs.w, ys.w};
}

LANES_INLINE void gather_side(Side *side, const States *states, float dt)
{
    side->start.fields = lanes_gather(states->starts, side->index);
    side->surface.fields = lanes_gather(states->surfaces, side->index);
    side->motion.fields = lanes_gather(states->motions, side->index);
    side->geometry.fields = lanes_gather_strided(states->geometries, sizeof(Geometry), side->index);
    const Hull *all = states->hulls.items;
    Hulls *hulls = &side->hulls;
    int32_t numbers[LANES];
    lanes_store(numbers, side->geometry.first_hull);
    Floats swept = {0};
    Ints count = {0};
    int32_t most = 0;
    for (int32_t lane = 0; lane < LANES; lane++) {
        swept[lane] = states->bounds.radius[side->index[lane]];
        count[lane] = all[numbers[lane]].count;
        most = max_int(most, all[numbers[lane]].count);
    }
    hulls->radius = (Floats){0};
    hulls->count = count;
    hulls->most_corners = hulls->most_faces = most;
    for (int32_t i = 0; i < most; i += 4) {
        gather_four(hulls->corners + i, all->x + i, all->y + i, numbers);
        gather_four(hulls->normals + i, all->normal_x + i, all->normal_y + i, numbers);
    }
    const Floats turn = lanes_abs(side->motion.spin) * side->geometry.inverse_gyration * dt;
    side->range =
        2 * (swept - side->geometry.radius) + lanes_min(turn, lanes_all(2)) * side->geometry.radius;
}

/* Adds the contacts of the first `count` lanes, and returns a bit for each pair within range. */
LANES_INLINE uint32_t collide_lanes(const Narrow *narrow, Side *a, Side *b, int32_t count)
{
    gather_side(a, narrow->states, narrow->dt);
    gather_side(b, narrow->states, narrow->dt);
    const Vectors velocity = {b->motion.x - a->motion.x, b->motion.y - a->motion.y};
    const Floats size = lanes_min(a->geometry.size, b->geometry.size);
    const Placings placings = {.offset = {b->start.x - a->start.x, b->start.y - a->start.y},
                               .travel = {velocity.x * narrow->dt, velocity.y * narrow->dt},
                               .slop = RESTING_SLOP(size, a->surface.acceleration, narrow->dt)};
    const Floats widest = hulls_measure_gaps(&a->hulls, &b->hulls, placings.offset);
    const Ints in_range = (widest <= a->range + b->range) & (LANE_NUMBERS < count);
    if (!lanes_any(in_range)) {
        return 0;
    }
    const Manifolds manifolds = hulls_meet_at_faces(&a->hulls, &b->hulls, placings, widest);
    const AngularLanes angular =
        angular_terms(&manifolds, placings.offset, velocity,
                      (Rotating){a->geometry.inverse_gyration, a->motion.spin, {0}},
                      (Rotating){b->geometry.inverse_gyration, b->motion.spin, {0}});
    const Ints meets = in_range & manifolds.has_points;
    const Keys keys = CONTACT_KEY((Keys)a->surface.id, (Keys)b->surface.id);
    const Floats friction = lanes_sqrt(a->surface.friction * b->surface.friction);
    const Floats closing =
        approach_event_speed(&(Approach){.closing = angular.closing, .size = size});
    NarrowOutput *output = narrow->output;
    FOR_EACH_BIT (lane, lanes_bits(meets)) {
        const Contact contact = {.a = a->index[lane],
                                 .b = b->index[lane],
                                 .other = b->index[lane],
                                 .key = keys[lane],
                                 .normal = vecs_lane(&manifolds.normal, (int32_t)lane),
                                 .friction = friction[lane],
                                 .closing = closing[lane]};
        contacts_add_with_angular(&output->contacts, contact, &angular, (int32_t)lane);
    }
    const Floats ratio = lanes_max(a->motion.inverse_mass, b->motion.inverse_mass) /
                         lanes_min(a->motion.inverse_mass, b->motion.inverse_mass);
    output->mass_ratio = max_float(output->mass_ratio, lanes_highest(lanes_if(meets, ratio)));
    return lanes_bits(in_range);
}

void WIDE(collide_polygons)(const Narrow *narrow, Pair *pairs, const int32_t *places, int32_t count)
{
    for (int32_t first = 0; first < count; first += LANES) {
        const int32_t size = min_int(LANES, count - first);
        Side a;
        Side b;
        for (int32_t lane = 0; lane < LANES; lane++) {
            const Pair pair = narrow_smaller_first(narrow->states,
                                                   pairs[places[first + min_int(lane, size - 1)]]);
            a.index[lane] = pair.a;
            b.index[lane] = pair.b;
        }
        FOR_EACH_BIT (lane, ~collide_lanes(narrow, &a, &b, size) & ((1U << size) - 1)) {
            Pair *pair = &pairs[places[first + (int32_t)lane]];
            pair->b = pair->a;
        }
    }
}
