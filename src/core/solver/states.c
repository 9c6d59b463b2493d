#include "core/solver/states.h"

/* A bound is a slab, with its face at its "centre". */
#define SLAB_SIZE 1e8F /* m */
#define GOLDEN_ANGLE 2.39996323F

/* Hands out the next array of a block. With no block, it only adds the sizes up. */
typedef struct Carver {
    char *block;
    size_t used, count;
} Carver;

static void *carve(Carver *carver, size_t size)
{
    const size_t start = carver->used;
    /* An odd number of lines, or all arrays would compete for the same places in the cache. */
    carver->used += (carver->count * size / CACHE_LINE + 1) / 2 * 2 * CACHE_LINE + CACHE_LINE;
    return carver->block != NULL ? carver->block + start : NULL;
}

#define CARVE(array) ((array) = carve(carver, sizeof *(array)))

static void carve_arrays(Carver *carver, States *states)
{
    CARVE(states->motions);
    CARVE(states->unloaded);
    CARVE(states->shifts);
    CARVE(states->flights);
    CARVE(states->starts);
    CARVE(states->surfaces);
    CARVE(states->forms);
    CARVE(states->bounds.x);
    CARVE(states->bounds.y);
    CARVE(states->bounds.radius);
}

static void grow(States *states, int32_t capacity)
{
    Carver plan = {.count = (size_t)capacity};
    carve_arrays(&plan, states);
    free(states->block);
    states->block = memory_block(plan.used);
    states->capacity = capacity;
    carve_arrays(&(Carver){.block = states->block, .count = plan.count}, states);
}

static void add_bound(States *states, BodyId bound, const WorldDef *def)
{
    const int32_t index = states->count - 1 - bound;
    const Vec2 out = vec_scale(bound_normal(bound), SLAB_SIZE);
    const Vec2 side = vec_left(out);
    states->starts[index] = (Start){.role = ROLE_FIXED};
    states->surfaces[index] = (Surface){def->bounce, def->friction, 0, bound};
    states->forms[index] = (Form){SLAB_SIZE, SLAB_SIZE, 0, states->hulls.count, 1};
    hull_make(ARRAY_ADD(states->hulls),
              (const Vec2[]){side, vec_negate(side), vec_sub(out, side), vec_add(out, side)}, 4, 0);
}

void states_begin(States *states, int32_t body_count, const WorldDef *def)
{
    const int32_t count = (body_count + MOST_LANES - 1) / MOST_LANES * MOST_LANES;
    const bool moved = count != states->count || states->block == NULL;
    states->count = count;
    if (states_total(states) > states->capacity) {
        grow(states, states_total(states) + count / 8 + 256);
    }
    for (int32_t index = count; moved && index < states_total(states); index++) {
        states->motions[index] = states->unloaded[index] = (Motion){0};
        states->shifts[index] = (Shift){0};
        states->flights[index] = (Flight){0};
    }
    states->limits = def_limits(def);
    states->hulls.count = 0;
    for (BodyId bound = BOUND_FLOOR; bound >= BOUND_CEILING; bound--) {
        add_bound(states, bound, def);
    }
}

void states_add_hulls(States *states, int32_t index, const Outlines *outlines, const Body *body)
{
    const Vec2 rotation = body_rotation(body);
    states->forms[index].first_hull = states->hulls.count;
    for (int32_t part = 0; part < states->forms[index].hull_count; part++) {
        shape_part(outlines, body, part, rotation, ARRAY_ADD(states->hulls));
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
    /* Bodies on one spot part in a direction of their own, so that a heap spreads evenly. */
    return offset.x != 0 || offset.y != 0
               ? offset
               : vec_polar(1e-9F, GOLDEN_ANGLE * (float)((a + 3 * b) % 1024));
}

const Hull *states_hull(const States *states, int32_t index, int32_t part, Hull *spare)
{
    if (states->starts[index].radius == 0) {
        return &states->hulls.items[states->forms[index].first_hull + part];
    }
    *spare = (Hull){.count = 1, .radius = states->starts[index].radius};
    return spare;
}
