#include "bench/quality.h"

#include "core/matter/table.h"
#include "core/shapes.h"

static int leftmost_first(const void *a, const void *b)
{
    const float left_a = shape_bounds(a).low.x;
    const float left_b = shape_bounds(b).low.x;
    return (left_a > left_b) - (left_a < left_b);
}

/* Finds pairs by its own sweep and prune, so that one that the engine missed is still counted. */
static void measure_overlaps(const Outlines *outlines, Body *bodies, int32_t count,
                             Quality *quality)
{
    qsort(bodies, (size_t)count, sizeof *bodies, leftmost_first);
    Bounds *bounds = memory_zeroed((size_t)count, sizeof *bounds);
    for (int32_t i = 0; i < count; i++) {
        bounds[i] = shape_bounds(&bodies[i]);
    }
    int32_t overlaps = 0;
    for (int32_t a = 0; a < count; a++) {
        for (int32_t b = a + 1; b < count && bounds[b].low.x < bounds[a].high.x; b++) {
            const bool collide = bodies[a].group == 0 || bodies[a].group != bodies[b].group;
            const float depth = collide && bounds_touch(bounds[a], bounds[b])
                                    ? -shapes_manifold(outlines, &bodies[a], &bodies[b]).gap
                                    : 0;
            if (depth > 0) {
                const float size = min_float(shape_measures(outlines, &bodies[a]).size,
                                             shape_measures(outlines, &bodies[b]).size);
                const double share = (double)(depth / (2 * size));
                quality->mean_overlap += share;
                quality->worst_overlap = fmax(quality->worst_overlap, share);
                overlaps++;
            }
        }
    }
    quality->mean_overlap /= max_int(overlaps, 1);
    free(bounds);
}

Quality quality_of(const World *world)
{
    Quality quality = {.kinetic_energy = world_energy(world).kinetic};
    ARRAY(Body) bodies = {0};
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        const Vec2 at = body->position;
        if (body->fixed) {
            continue;
        }
        *ARRAY_ADD(bodies) = *body;
        quality.mean_speed += (double)vec_length(body->velocity) / world->bodies.alive_count;
        quality.top = fmax(quality.top, (double)at.y);
        quality.outside +=
            !(at.x >= 0 && at.x <= world->def.width && at.y >= 0 && at.y <= world->def.height);
    }
    for (int32_t i = 0; i < world->joints.count; i++) {
        const Vec2 gap = joint_pose(&world->bodies, &world->joints.items[i]).separation;
        quality.worst_gap = fmax(quality.worst_gap, (double)vec_length(gap));
    }
    const Drops *drops = &world->liquid.drops;
    for (const Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        quality.outside +=
            !bounds_touch((Bounds){{0, 0}, world_size(world)}, bounds_of_point(drop->position));
        quality.depth += 2 * (double)(drop->position.y * world->def.width /
                                      square(drops->spacing * (float)drops->count));
    }
    double masses[MOST_MATERIALS];
    matter_weigh(&world->matter, &world->bodies, drops, &world->gas.molecules, masses);
    quality.water_mass = masses[MATERIAL_WATER] + masses[MATERIAL_STEAM];
    quality.molecules = world->gas.molecules.count;
    if (bodies.count > 0) {
        measure_overlaps(&world->bodies.outlines, bodies.items, bodies.count, &quality);
    }
    ARRAY_FREE(bodies);
    return quality;
}
