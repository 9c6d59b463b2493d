#include "core/liquid/waking.h"

#define WAKING_SPEED 0.3F /* of pace_ripple_speed: a faster body is not held */

static void wake_near(Drops *drops, Bounds area)
{
    const Vec2 margin = {KERNEL_RADIUS * drops->spacing, KERNEL_RADIUS * drops->spacing};
    for (int32_t i = 0; i < drops->count && drops->asleep_count > 0; i++) {
        if (bounds_touch(area, bounds_round(drops->items[i].position, margin))) {
            drops_wake(drops, drops->items[i].island);
        }
    }
}

static bool has_moving_attractor(const Bodies *bodies)
{
    for (int32_t index = 0; index < bodies->count && bodies->awake_count > 0; index++) {
        const Body *body = &bodies->items[index];
        if (body->pull != 0 && body_is_movable(body) && !body->asleep) {
            return true;
        }
    }
    return false;
}

void wake_disturbed_pools(Drops *drops, const Bodies *bodies)
{
    const Disturbances *noted = &bodies->disturbances;
    if (noted->everywhere || has_moving_attractor(bodies)) {
        for (Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
            drop->island = 0;
            drop->calm_time = 0;
        }
        drops->asleep_count = 0;
    }
    for (int32_t i = 0; i < noted->areas.count; i++) {
        wake_near(drops, noted->areas.items[i]);
    }
    for (int32_t i = 0; i < noted->fixed_bodies.count; i++) {
        if (bodies_has(bodies, noted->fixed_bodies.items[i])) {
            wake_near(drops, shape_bounds(bodies_at(bodies, noted->fixed_bodies.items[i])));
        }
    }
}

static void wake_with_solids(Drops *drops, Solids *solids, int32_t island)
{
    drops_wake(drops, island);
    for (Solid *solid = solids->items; solid < solids->items + solids->count; solid++) {
        if (solid->island == island) {
            solid->island = 0;
        }
    }
}

/* Returns false if the body must wake its pool. */
static bool hold(const Solid *solid, Bodies *bodies, float spacing, float slow)
{
    if (!bodies_has(bodies, solid->id)) {
        return false;
    }
    Body *body = bodies_at(bodies, solid->id);
    const float speed = vec_length(body->velocity) + fabsf(body->spin) * solid->radius;
    if (solid_has_left_rest(solid, body, spacing) || speed > (body->driven ? 0 : slow) ||
        shape_measures(&bodies->outlines, body).radius != solid->radius) {
        return false;
    }
    if (vec_length(solid->load.acceleration) > 0) {
        body->velocity = vec(0, 0);
        body->spin = 0;
    }
    return true;
}

static void wake_in_path(Drops *drops, const Cells *cells, const Bodies *bodies, const Body *body,
                         float dt)
{
    const Vec2 extent = shape_extent(body);
    const float swing = body_is_round(body) ? 0 : min_float(fabsf(body->spin) * dt, 1);
    const float reach = SOLID_RADIUS * drops->spacing +
                        vec_distance(body->position, body->previous) + swing * vec_length(extent);
    CellSearch search =
        cells_search(cells, bounds_round(body->position, vec_add(extent, vec(reach, reach))));
    for (int32_t i = cells_next(&search); i >= 0; i = cells_next(&search)) {
        const Drop *drop = &drops->items[i];
        if (drop->island != 0 && shape_distance(&bodies->outlines, body, drop->position) < reach) {
            drops_wake(drops, drop->island);
        }
    }
}

void hold_bodies_or_wake(Drops *drops, const Cells *cells, Solids *solids, Bodies *bodies,
                         const Pace *pace, float dt)
{
    const float slow = WAKING_SPEED * pace_ripple_speed(pace, drops->spacing);
    for (const Solid *solid = solids->items; solid < solids->items + solids->count; solid++) {
        if (solid->island != 0 && !hold(solid, bodies, drops->spacing, slow)) {
            wake_with_solids(drops, solids, solid->island);
        }
    }
    if (bodies->awake_count == 0) {
        return;
    }
    int32_t next = 0;
    FOR_EACH_BODY (id, bodies) {
        const Body *body = bodies_at(bodies, id);
        const Solid *solid = solids_find(solids, id, &next);
        if (!body->fixed && !body->asleep && (solid == NULL || solid->island == 0)) {
            wake_in_path(drops, cells, bodies, body, dt);
        }
    }
}

bool wake_touched_pools(Drops *drops, const Sph *sph, Boundary *boundary)
{
    bool has_woken = false;
    for (int32_t i = 0; i < boundary->contacts.count; i++) {
        const DropContact *contact = &boundary->contacts.items[i];
        Solid *solid = &boundary->solids.items[contact->solid];
        if (solid->island != 0 && drops->items[contact->drop].island == 0) {
            wake_with_solids(drops, &boundary->earlier, solid->island);
            wake_with_solids(drops, &boundary->solids, solid->island);
            has_woken = true;
        }
    }
    for (int32_t i = 0; i < drops->count && drops->asleep_count > 0; i++) {
        const DropBlock *block = &sph->blocks[i / MOST_LANES];
        for (int32_t slot = 0; slot < block->slots && drops->items[i].island == 0; slot++) {
            const int32_t other = block->neighbours[slot][i % MOST_LANES];
            if (other != sph->padded && drops->items[other].island != 0) {
                drops_wake(drops, drops->items[other].island);
                has_woken = true;
            }
        }
    }
    return has_woken;
}
