#include "core/matter/snapping.h"

#include "core/splitting.h"

/* A charred wedge has no strength, and its tip is as slender as it is. It would snap for ever. */
#define SHORTEST_CHARRED 4.0F /* spacings of the drops */
#define SHORTEST_STUB 0.5F    /* in the beam's thicknesses */

/* Splinters only show where it has snapped. Their time is in sqrt(thickness / g). */
#define SPLINTERS 24.0F
#define SPLINTER_LIFETIME 3.0F
#define SPLINTER_SPEED 2.5F /* thicknesses in that time */

/* Returns the station at which it gives way, or 0 if it holds. Nothing bends its very ends. */
static int32_t failing_station(const MatterStep *step, const Gauge *gauge, bool looks_for_char)
{
    const Materials *materials = &step->matter->materials;
    const Body *body = bodies_at(step->bodies, gauge->body);
    const Material *material = &materials->items[body->material];
    if (body->progress > 0 &&
        gauge->beam.length < SHORTEST_CHARRED * drops_spacing(&step->liquid->drops, step->def)) {
        return 0;
    }
    const bool is_charred = looks_for_char && body->progress > 0 && material_is_fuel(material);
    if (!is_charred && gauge->peak <= material->toughness) {
        return 0;
    }
    int32_t station = 0;
    float worst = 1;
    for (int32_t i = 1; i < STATIONS - 1; i++) {
        const float utilisation = gauge_utilisation(gauge, step->bodies, materials, i);
        if (utilisation > worst) {
            worst = utilisation;
            station = i;
        }
    }
    return station;
}

static void snap(const MatterStep *step, const Gauge *gauge, int32_t station)
{
    const Beam *beam = &gauge->beam;
    const Body body = *bodies_at(step->bodies, gauge->body);
    const float stub = SHORTEST_STUB * beam->thickness / beam->length;
    const float share = clamp_float(station_share(station), stub, 1 - stub);
    Pieces pieces;
    if (!bodies_snap(step->bodies, step->joints, gauge->body, share, &pieces)) {
        return;
    }
    const float natural_time = sqrtf(beam->thickness / EARTH_GRAVITY);
    const Particle splinter = {.position = beam_point(beam, share),
                               .velocity = body.velocity,
                               .lifetime = SPLINTER_LIFETIME * natural_time,
                               .color = step->matter->materials.items[body.material].color,
                               .kind = PARTICLE_SPARK};
    particles_spray(step->particles, step->random,
                    &(Spray){.like = splinter,
                             .scatter = SPLINTER_SPEED * beam->thickness / natural_time,
                             .radius = beam->thickness / 2,
                             .count = SPLINTERS});
}

void snap_overloaded_beams(const MatterStep *step, bool looks_for_char)
{
    Bending *bending = step->bending;
    bending_end_step(bending, step->bodies, vec_length(def_gravity(step->def)));
    for (int32_t i = 0; i < bending->count && step->bodies->alive_count < MOST_FRAGMENTS; i++) {
        const Gauge *gauge = &bending->items[i];
        const bool is_at_risk = gauge->can_snap && bodies_has(step->bodies, gauge->body);
        const int32_t station = is_at_risk ? failing_station(step, gauge, looks_for_char) : 0;
        if (station != 0) {
            snap(step, gauge, station);
        }
    }
}
