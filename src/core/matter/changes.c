/* Changes of state. A thing that reaches its melting, freezing or boiling point stays at that
 * temperature, and `progress` counts the share of the latent heat that it has gained or lost. Mass
 * and momentum carry over to what it becomes.
 *
 * Pushing an overlap apart takes work that nothing has paid for. So a new drop or grain is made
 * only where there is room for it, and otherwise the change waits. */
#include "core/gas/sources.h"
#include "core/matter/rules.h"
#include "core/queries.h"

#define CONDENSATION_RATE 25.0F /* 1/s, of the steam beside a cold body */
#define DEW_WARMTH 0.1F         /* the share of the latent heat that the body gets */
#define LEAST_LATENT_HEAT 1e-6F
#define SHEDDING_DEPTH 0.2F  /* spacings inside a melting body, at which its drops start */
#define LARGEST_GRAIN 0.58F  /* spacings: a frozen drop's radius */
#define SMALLEST_GRAIN 0.25F /* of its full radius */
/* Spacings from any body. A drop that is not squeezed keeps CONTACT_DISTANCE. */
#define LEAST_ROOM (0.8F * CONTACT_DISTANCE)
enum { MOST_DEW_PROBES = 32, SHEDDING_TRIES = 8 };

/* Converts a latent heat to the change in `heat` that it would make in this material. */
static float latent_as_heat(const Material *material, float latent)
{
    return max_float(latent / material->capacity / DEGREES_OF_HEAT, LEAST_LATENT_HEAT);
}

static float upper_threshold(const Material *material)
{
    return heat_of(min_float(material->melts, material->boils));
}

static int32_t hotter_state(const Material *material)
{
    return material->melts <= material->boils ? material->melts_to : material->boils_to;
}

/* Keeps `*heat` between the freezing and the melting or boiling point. Returns the new progress. */
static float hold_at_thresholds(const MatterStep *step, const Material *material, float *heat,
                                float progress)
{
    const float up = latent_as_heat(material, material->latent);
    const float down = latent_as_heat(material, material_in(step, material->freezes_to)->latent);
    const float total = *heat + progress * (progress > 0 ? up : down);
    *heat = clamp_float(total, heat_of(material->freezes), upper_threshold(material));
    return (total - *heat) / (total > *heat ? up : down);
}

/* What is left over when the change is complete warms or cools the new thing. */
static float heat_after(const MatterStep *step, const Material *from, int32_t to, float heat,
                        float progress)
{
    const float latent = progress > 0 ? from->latent : material_in(step, to)->latent;
    const float excess = progress - clamp_float(progress, -1, 1);
    return heat +
           excess * latent_as_heat(from, latent) * from->capacity / material_in(step, to)->capacity;
}

void matter_release_gas(const MatterStep *step, int32_t gas, Vec2 position, float mass,
                        float opacity)
{
    step->matter->airborne[gas] += (double)mass;
    const bool condenses = material_condenses(material_in(step, gas));
    haze_add(step->haze, step->fire, condenses ? HAZE_STEAM : HAZE_SMOKE, position,
             condenses ? mass : mass * opacity);
}

void wear_away(const MatterStep *step, BodyId id, float mass)
{
    Body *body = bodies_edit(step->bodies, id);
    if (mass >= body->mass) {
        bodies_remove(step->bodies, id);
        return;
    }
    shape_shrink(&step->bodies->outlines, body, 1 - mass / body->mass);
    body->mass = max_float(body->mass - mass, BODY_LEAST_MASS);
}

static bool has_room(const MatterStep *step, Vec2 point, BodyFilter filter)
{
    const Disc room = {point, LEAST_ROOM * drops_spacing(&step->liquid->drops, step->def)};
    return bodies_nearest(step->bodies, room, filter) == NO_BODY;
}

static bool is_another(BodyId id, const Body *body, const void *own_id)
{
    return id != *(const BodyId *)own_id;
}

/* A drop starts just inside the body, in the room that it leaves as it shrinks, and if possible on
 * a side that nothing covers. Outside the body, it could be beyond a thin wall. */
static Vec2 place_to_shed(const MatterStep *step, BodyId id, const Slices *slices)
{
    const Body *body = bodies_at(step->bodies, id);
    Rim rim;
    shape_rim(&step->bodies->outlines, body, &rim);
    const float depth = min_float(SHEDDING_DEPTH * drops_spacing(&step->liquid->drops, step->def),
                                  shape_measures(&step->bodies->outlines, body).size);
    for (int32_t tries = 1;; tries++) {
        const Vec2 place = rim_point(&rim, random_float(step->random, 0, 1), -depth);
        const bool is_molten = slices->progress[slice_at(slices, place)] >= body->progress;
        if (tries == SHEDDING_TRIES ||
            (is_molten && has_room(step, place, (BodyFilter){is_another, &id}))) {
            return place;
        }
    }
}

/* Takes the share `shed` of the body's mass out of what has melted. A beam gives the same from each
 * slice, and anything else takes it from wherever it is molten. */
static void take_melt(const Material *material, const Body *body, bool is_beam, float shed,
                      Slices *slices)
{
    for (int32_t i = 0; i < slices->count; i++) {
        const float taken = is_beam ? shed : shed * (slices->progress[i] / body->progress);
        slices->progress[i] = (slices->progress[i] - taken) / (1 - shed);
        slices->heat[i] += (slices->heat[i] - upper_threshold(material)) * shed / (1 - shed);
    }
}

/* A body can only shrink all over. So a beam sheds just what has melted all along it. Where it has
 * melted more, it keeps that until the slice is liquid through, and parts there. */
static void shed_drops(const MatterStep *step, BodyId id, const Material *material)
{
    Body *body = bodies_at(step->bodies, id);
    Drops *drops = &step->liquid->drops;
    const int32_t liquid = hotter_state(material);
    const Drop whole = drop_of(drops, step->def, &step->matter->materials, liquid, body->position);
    /* A body that is denser than its liquid holds more drops than fit in its place. */
    const float area = shape_measures(&step->bodies->outlines, body).area;
    const float fitting = area / square(drops_spacing(drops, step->def));
    for (int32_t room = floor_int(min_float(fitting, MOST_DROPS)) + 2; room > 0 && body->alive;
         room--) {
        Drop drop = whole;
        drop.mass = body->mass < LAST_PORTION * whole.mass ? body->mass : whole.mass;
        Slices slices;
        body_read_slices(step->bodies, body, &slices);
        Beam beam;
        const bool is_beam = can_part(step, body, &beam) && body->progress < 1;
        const float ready =
            is_beam ? slices.progress[slices_lowest(&slices, slices.progress)] : body->progress;
        if (min_float(ready, 1) * body->mass < drop.mass) {
            return;
        }
        drop.position = place_to_shed(step, id, &slices);
        if (liquid_is_crowded_at(step->liquid, drop.position)) {
            return;
        }
        drop.velocity = body_actual_velocity(body);
        drop.heat =
            heat_after(step, material, liquid,
                       body->progress < 1 ? upper_threshold(material) : body->heat, body->progress);
        drop.name = body->name;
        if (!drops_add(drops, step->def, &drop)) {
            return;
        }
        if (body->progress < 1) {
            take_melt(material, body, is_beam, drop.mass / body->mass, &slices);
            body_write_slices(step->bodies, body, &slices);
        }
        wear_away(step, id, drop.mass);
    }
}

/* Finds the most plentiful gas among those that would condense at this temperature. */
static int32_t vapour_for(const MatterStep *step, float temperature)
{
    const Matter *matter = step->matter;
    int32_t found = NO_MATERIAL;
    for (int32_t row = 1; row < matter->materials.count; row++) {
        if (matter->airborne[row] > matter->airborne[found] &&
            temperature < material_in(step, row)->freezes &&
            material_in(step, material_in(step, row)->freezes_to)->state == STATE_LIQUID) {
            found = row;
        }
    }
    return found;
}

/* Less steam than makes a drop gives a drop with that probability. */
static void gather_dew(const MatterStep *step, Body *body)
{
    const int32_t vapour = vapour_for(step, temperature_of(body->heat));
    if (vapour == NO_MATERIAL) {
        return;
    }
    Rim rim;
    shape_rim(&step->bodies->outlines, body, &rim);
    const Material *gas = material_in(step, vapour);
    const float coldness = material_dew_rate(gas, body->heat);
    Drops *drops = &step->liquid->drops;
    for (int32_t left = clamp_int(floor_int(rim.length / step->haze->cell.y), 1, MOST_DEW_PROBES);
         left > 0; left--) {
        const Vec2 at = rim_point(&rim, random_float(step->random, 0, 1),
                                  DROP_RADIUS * drops_spacing(drops, step->def));
        Drop drop = drop_of(drops, step->def, &step->matter->materials, gas->freezes_to, at);
        drop.heat = max_float(body->heat, heat_of(material_in(step, gas->freezes_to)->freezes));
        const float taken = haze_take(step->haze, HAZE_STEAM, at,
                                      min_float(CONDENSATION_RATE * coldness * step->time, 1));
        if (taken > 0 && random_chance(step->random, taken / drop.mass) &&
            step->matter->airborne[vapour] >= (double)drop.mass && has_room(step, at, ANY_BODY) &&
            drops_add(drops, step->def, &drop)) {
            step->matter->airborne[vapour] -= (double)drop.mass;
            body->heat += min_float(DEW_WARMTH * drop.mass / body->mass *
                                        latent_as_heat(material_in(step, body->material),
                                                       material_in(step, gas->freezes_to)->latent),
                                    max_float(heat_of(gas->freezes) - body->heat, 0));
        }
    }
}

void change_body_state(const MatterStep *step, BodyId id)
{
    Body *body = bodies_at(step->bodies, id);
    const Material *material = material_in(step, body->material);
    if (step->haze->cells.count > 0) {
        gather_dew(step, body);
    }
    Slices slices;
    body_read_slices(step->bodies, body, &slices);
    for (int32_t i = 0; i < slices.count; i++) {
        slices.progress[i] =
            hold_at_thresholds(step, material, &slices.heat[i], slices.progress[i]);
    }
    body_write_slices(step->bodies, body, &slices);
    const int32_t next = body->progress > 0 ? hotter_state(material) : material->freezes_to;
    const Material *product = material_in(step, next);
    Pieces pieces;
    if (body->progress < 1 && part_where_spent(step, id, 1, 0, &pieces)) {
        return;
    }
    if (product->state == STATE_LIQUID && body->progress > 0) {
        shed_drops(step, id, material);
    } else if (product->state == STATE_GAS && body->progress >= 1) {
        gas_boil(step->gas, (Molecule){.position = body_centre(body),
                                       .velocity = body_actual_velocity(body),
                                       .mass = body->mass,
                                       .heat = body->heat,
                                       .material = next});
        bodies_remove(step->bodies, id);
    } else if (material_is_solid(product) && fabsf(body->progress) >= 1) {
        const Body before = *bodies_edit(step->bodies, id);
        body_make_of(body, &step->bodies->outlines, &step->matter->materials, next, 0);
        body->mass = before.mass;
        body->heat = heat_after(step, material, next, before.heat, before.progress);
        body->progress = 0;
        body->profile = 0;
    }
}

static bool is_loose(BodyId id, const Body *body, const void *context)
{
    return !body->fixed;
}

static bool is_fixed(BodyId id, const Body *body, const void *context)
{
    return body->fixed;
}

/* A grain sticks where it lies if it is slower than a ripple, whose speed is sqrt(g * spacing), or
 * if it has set in a crack. Two fixed bodies may overlap, since neither pushes the other. */
static bool sticks(const MatterStep *step, const Drop *drop, bool is_grounded)
{
    const float ripple_squared = vec_length(def_gravity(step->def)) * step->liquid->drops.spacing;
    return (is_grounded && vec_dot(drop->velocity, drop->velocity) < ripple_squared) ||
           !has_room(step, drop->position, (BodyFilter){is_fixed, NULL});
}

/* Returns false if there is no room for a grain yet. */
static bool solidify(const MatterStep *step, Drop *drop, int32_t solid, float heat,
                     bool is_grounded)
{
    Drops *drops = &step->liquid->drops;
    const float area = drop->mass / (material_in(step, solid)->density * BODY_DENSITY);
    const float radius = min_float(sqrtf(area / PI), LARGEST_GRAIN * drops->spacing);
    const float room = bodies_clearance(step->bodies, (Disc){drop->position, radius},
                                        (BodyFilter){is_loose, NULL});
    if (room < SMALLEST_GRAIN * radius) {
        return false;
    }
    /* Loose grains make way for one that swells a little. Otherwise it takes only the room there
     * is. */
    const bool is_stuck = sticks(step, drop, is_grounded);
    Body grain =
        body_ball(drop->position, is_stuck || room < LEAST_ROOM * drops->spacing ? room : radius);
    body_make_of(&grain, NULL, &step->matter->materials, solid, 0);
    grain.mass = drop->mass;
    grain.heat = heat;
    grain.turns = false;
    grain.fixed = is_stuck;
    grain.velocity = is_stuck ? vec(0, 0) : drop->velocity;
    bodies_add(step->bodies, &grain);
    drops_remove(drops, drop);
    return true;
}

void change_drop_state(const MatterStep *step, Drop *drop, bool is_grounded)
{
    const Material *material = material_in(step, drop->material);
    drop->progress = hold_at_thresholds(step, material, &drop->heat, drop->progress);
    if (fabsf(drop->progress) < 1) {
        return;
    }
    const int32_t next = drop->progress > 0 ? hotter_state(material) : material->freezes_to;
    const float heat = heat_after(step, material, next, drop->heat, drop->progress);
    if (material_in(step, next)->state == STATE_GAS) {
        gas_boil(step->gas, (Molecule){.position = drop->position,
                                       .velocity = drop->velocity,
                                       .mass = drop->mass,
                                       .heat = heat,
                                       .material = next});
        drops_remove(&step->liquid->drops, drop);
    } else if (material_in(step, next)->state == STATE_LIQUID) {
        drop->material = next;
        drop->heat = heat;
        drop->progress = 0;
        drops_wake(&step->liquid->drops, drop->island);
    } else if (step->bodies->alive_count >= MOST_FRAGMENTS ||
               !solidify(step, drop, next, heat, is_grounded)) {
        drop->progress = copysignf(1, drop->progress);
    }
}
