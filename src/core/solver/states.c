#include "core/solver/states.h"

/* A bound is modelled as a huge box, whose origin is on its inner face. */
#define SLAB_SIZE 1e8F           /* m */
#define GOLDEN_ANGLE 2.39996323F /* rad: its multiples spread evenly round a circle */
#define TIE_BREAK 1e-9F          /* m: the offset given to two bodies with the same centre */

/* A bump allocator for the arrays. With no block, it only adds up their sizes. */
typedef struct Arena {
    char *block;
    size_t used, count;
} Arena;

static void *allocate(Arena *arena, size_t size)
{
    const size_t start = arena->used;
    /* Each array takes an odd number of cache lines, or all would map to the same cache sets. */
    arena->used += (arena->count * size / CACHE_LINE + 1) / 2 * 2 * CACHE_LINE + CACHE_LINE;
    return arena->block != NULL ? arena->block + start : NULL;
}

#define ALLOCATE(array) ((array) = allocate(arena, sizeof *(array)))

static void allocate_arrays(Arena *arena, States *states)
{
    ALLOCATE(states->motions);
    ALLOCATE(states->free_motions);
    ALLOCATE(states->deltas);
    ALLOCATE(states->accelerations);
    ALLOCATE(states->powers);
    ALLOCATE(states->starts);
    ALLOCATE(states->surfaces);
    ALLOCATE(states->geometries);
    ALLOCATE(states->bounds.x);
    ALLOCATE(states->bounds.y);
    ALLOCATE(states->bounds.radius);
}

static void grow(States *states, int32_t capacity)
{
    Arena plan = {.count = (size_t)capacity};
    allocate_arrays(&plan, states);
    free(states->block);
    states->block = memory_block(plan.used);
    states->capacity = capacity;
    allocate_arrays(&(Arena){.block = states->block, .count = plan.count}, states);
}

static void add_bound(States *states, BodyId bound, const WorldDef *def)
{
    const int32_t index = states->count - 1 - bound;
    const Vec2 out = vec_scale(bound_normal(bound), SLAB_SIZE);
    const Vec2 side = vec_left(out);
    states->starts[index] = (Start){.role = ROLE_FIXED};
    states->surfaces[index] =
        (Surface){.bounce = def->bounce, .friction = def->friction, .id = bound};
    states->geometries[index] = (Geometry){.size = SLAB_SIZE,
                                           .radius = SLAB_SIZE,
                                           .first_hull = states->hulls.count,
                                           .hull_count = 1,
                                           .shape = SHAPE_BOX};
    hull_make(ARRAY_ADD(states->hulls),
              (const Vec2[]){side, vec_negate(side), vec_sub(out, side), vec_add(out, side)}, 4, 0);
}

void states_begin(States *states, int32_t body_count, const WorldDef *def)
{
    const int32_t count = (body_count + MOST_LANES - 1) / MOST_LANES * MOST_LANES;
    const bool count_changed = count != states->count || states->block == NULL;
    states->count = count;
    if (states_total(states) > states->capacity) {
        grow(states, states_total(states) + count / 8 + 256); /* with room to grow */
    }
    for (int32_t index = count; count_changed && index < states_total(states); index++) {
        states->motions[index] = states->free_motions[index] = (Motion){0};
        states->deltas[index] = (Delta){0};
        states->accelerations[index] = (Acceleration){0};
    }
    states->limits = def_limits(def);
    states->hulls.count = 0;
    for (BodyId bound = BOUND_FLOOR; bound >= BOUND_CEILING; bound--) {
        add_bound(states, bound, def);
    }
}

void states_reserve_hulls(States *states, int32_t index)
{
    Geometry *geometry = &states->geometries[index];
    const bool is_curved = geometry->shape == SHAPE_RING || geometry->shape == SHAPE_ARC;
    geometry->first_hull = states->hulls.count;
    ARRAY_RESIZE(states->hulls, geometry->first_hull + geometry->hull_count + (is_curved ? 2 : 0));
}

void states_make_hulls(const States *states, int32_t index, const Outlines *outlines,
                       const Body *body)
{
    const Geometry *geometry = &states->geometries[index];
    Hull *hulls = &states->hulls.items[geometry->first_hull];
    for (int32_t part = 0; part < geometry->hull_count; part++) {
        shape_part(outlines, body, part, geometry->rotation, &hulls[part]);
    }
    if (body_is_curved(body)) {
        const Curve curve = shape_curve(body, geometry->rotation);
        curve_make_hull(&curve, &hulls[geometry->hull_count]);
        hull_make_ball(&hulls[geometry->hull_count + 1], body->radius);
    }
}

void states_free(States *states)
{
    free(states->block);
    ARRAY_FREE(states->hulls);
}

Vec2 states_offset(const States *states, int32_t a, int32_t b)
{
    const Vec2 centre = states->starts[a].centre;
    if (states_is_bound(states, b)) {
        const BodyId bound = states->surfaces[b].id;
        return vec_scale(bound_normal(bound),
                         max_float(bound_distance(states->limits, bound, centre), -SLAB_SIZE / 10));
    }
    const Vec2 offset = vec_sub(states->starts[b].centre, centre);
    /* Each pair with coincident centres gets a different direction, so that many bodies at one
     * point spread out evenly. */
    return offset.x != 0 || offset.y != 0
               ? offset
               : vec_polar(TIE_BREAK, GOLDEN_ANGLE * (float)((a + 3 * b) % 1024));
}

static bool is_disc_to(const States *states, int32_t index, int32_t other)
{
    const Geometry own = states_geometry(states, index);
    if (own.shape != SHAPE_RING) {
        return own.shape == SHAPE_BALL;
    }
    return states_geometry(states, other).radius >= own.radius ||
           vec_length(states_offset(states, index, other)) > own.radius - own.size;
}

Range states_parts_facing(const States *states, int32_t index, int32_t other)
{
    const Geometry own = states_geometry(states, index);
    const int32_t count = own.hull_count;
    if (own.shape != SHAPE_RING && own.shape != SHAPE_ARC) {
        return (Range){0, count};
    }
    if (is_disc_to(states, index, other)) {
        return (Range){count + 1, count + 2};
    }
    return is_disc_to(states, other, index) ? (Range){count, count + 1} : (Range){0, count};
}

const Hull *states_hull(const States *states, int32_t index, int32_t part, Hull *spare)
{
    const Geometry *geometry = &states->geometries[index];
    if (states->starts[index].radius > 0) {
        hull_make_ball(spare, states->starts[index].radius);
    } else if (geometry->first_hull == NO_HULL) {
        hull_make_box(spare, geometry->half, geometry->rotation);
    } else {
        return &states->hulls.items[geometry->first_hull + part];
    }
    return spare;
}
