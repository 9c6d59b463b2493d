/* A vessel that is all one body bursts where the gas stresses it past its material's toughness. One
 * that is built of beams fails as they do; see snapping.c. */
#include "core/matter/rules.h"

#define SETTLED_GAUGE 0.5F /* the weight of its average from which a pressure can be trusted */
enum { SHARDS_OF_A_VESSEL = 12 };

static float longest_side_of(const Outlines *outlines, const Body *body)
{
    Rim rim;
    shape_rim(outlines, body, &rim);
    float longest = 0;
    for (int32_t i = 0; i < rim.count; i++) {
        longest =
            max_float(longest, vec_distance(rim.corners[i], rim.corners[(i + 1) % rim.count]));
    }
    return longest;
}

/* Returns the stress for each N/m of pressure p, or 0 for a body that is not hollow. A round wall
 * of radius r and thickness t is stretched by p r / t. A flat one of length L, which is held at
 * both ends, is also bent by p L^2 / 12, which adds 6 / t^2 times that. */
static float stress_by_pressure(const Outlines *outlines, const Body *body)
{
    const Measures measures = shape_measures(outlines, body);
    const float thickness = 2 * measures.size;
    if (body->shape == SHAPE_RING) {
        return body->hole / thickness;
    }
    if (body->shape != SHAPE_POLYGON || shape_part_count(outlines, body) == 1) {
        return 0;
    }
    return measures.gyration / thickness + square(longest_side_of(outlines, body) / thickness) / 2;
}

void burst_weak_vessels(const MatterStep *step)
{
    const GasSurfaces *surfaces = &step->gas->surfaces;
    for (int32_t i = 0; i < surfaces->count; i++) {
        const GasSurface *surface = &surfaces->items[i];
        if (!bodies_has(step->bodies, surface->body) || surface->strips_weight < SETTLED_GAUGE) {
            continue;
        }
        const Body *body = bodies_at(step->bodies, surface->body);
        const float toughness = material_in(step, body->material)->toughness;
        const float factor = toughness > 0 ? stress_by_pressure(&step->bodies->outlines, body) : 0;
        if (factor > 0 && factor * surface_pressure(surface, step->bodies) > toughness) {
            break_up(step, surface->body, body->position, 0, SHARDS_OF_A_VESSEL);
        }
    }
}
