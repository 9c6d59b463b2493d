/* Heat transfer with flame and air, by Newton's law of cooling. They are reservoirs of infinite
 * capacity, which each lump approaches exponentially.
 *
 * A long body is a row of such lumps (profile.h), which also conduct among themselves.
 *
 * A body with no material holds heat only in a thin skin. So it follows flame and air within
 * seconds at any size, and has too little heat to pass on by touch. */
#include "core/joints/tackle.h"
#include "core/matter/rules.h"

/* Conductances for each metre of an outline, in the unit of Material.conducts. */
#define FLAME_CONDUCTANCE 0.028F /* of a faint flame; it doubles at heat 1 */
#define AIR_CONDUCTANCE 0.0015F
#define RADIATION 0.003F /* added at heat 1; it grows with the cube of the heat */
#define MOST_RADIANT_HEAT 2.0F

#define SKIN_COOLING 0.75F /* 1/s at which the air alone cools a body with no material */
#define SKIN_CAPACITY (AIR_CONDUCTANCE / SKIN_COOLING) /* for each metre of its outline */

/* Heat does not spread far along a skin. So a flame at one side warms all of a small body, but a
 * large one only comes to the mean temperature round it. These are outlines, in the world heights
 * with which flames scale. */
#define SMALL_SKIN 0.4F
#define LARGE_SKIN 0.7F

/* Two slices whose middles are a thickness apart conduct this share of what two bodies do that
 * touch over that thickness. With more, an iron bar would glow all over before its end is red. */
#define LENGTHWISE_SHARE 0.15F

#define SETTLED_DEGREES 1.0F
#define ROPE_THICKNESS 0.15F /* m, unless it is given */

/* A probe samples the fire grid at one point of an outline. Distances are in the grid's cells. */
#define PROBE_SPACING 4.0F
#define PROBE_DISTANCE 2.0F /* outside the body */
enum { FEWEST_PROBES = 4, MOST_PROBES = 48, MOST_ROPE_PROBES = 192 };

/* Sums over the probes of an outline. `weighted_heat` is each one's heat times its conductance. */
typedef struct Surroundings {
    float conductance, weighted_heat;
    float heat; /* with no weights */
} Surroundings;

static void probe(const MatterStep *step, Surroundings *sum, float flame, float length,
                  float own_heat)
{
    const bool is_heated = flame > max_float(FAINT_FLAME, own_heat);
    const float excess = clamp_float(own_heat - flame, 0, MOST_RADIANT_HEAT);
    const float conductance =
        length * (is_heated ? FLAME_CONDUCTANCE * (1 + square(flame))
                            : AIR_CONDUCTANCE + RADIATION * excess * square(excess));
    sum->conductance += conductance;
    const float heat = flame > FAINT_FLAME ? flame : heat_of(step->def->air);
    sum->weighted_heat += conductance * heat;
    sum->heat += heat;
}

static void approach_surroundings(float *heat, float capacity, Surroundings sum, float time)
{
    if (sum.conductance > 0) {
        *heat = mix_float(*heat, sum.weighted_heat / sum.conductance,
                          -expm1f(-sum.conductance * time / capacity));
    }
}

bool is_at_air_temperature(const MatterStep *step, float heat)
{
    return fabsf(temperature_of(heat) - step->def->air) <= SETTLED_DEGREES;
}

static float cell_size(const Fire *fire)
{
    return fire->burning ? fire->size.y / (float)fire->rows : INFINITY;
}

/* A body overwrites the grid's cells that it covers, so the probes lie just outside it. They start
 * at a random place on the outline each time, so that no small flame is missed for long. Each side
 * of each slice gets one at least. Returns how many there were. */
static int32_t probe_outline(const MatterStep *step, const Body *body, const Rim *rim,
                             const Slices *slices, float phase, Surroundings *sums)
{
    const float cell = cell_size(step->fire);
    const int32_t fewest =
        slices->count == 1
            ? FEWEST_PROBES
            : min_int(round_int(rim->length / slice_length(slices)), 4 * MOST_BODY_SLICES);
    const int32_t probes =
        max_int(min_int(floor_int(rim->length / (PROBE_SPACING * cell)), MOST_PROBES), fewest);
    for (int32_t k = 0; k < probes; k++) {
        const Vec2 point = rim_point(rim, ((float)k + phase) / (float)probes,
                                     min_float(PROBE_DISTANCE * cell, rim->length));
        const int32_t index = slice_at(slices, point);
        probe(step, &sums[index], body->exhaust > 0 ? 0 : fire_heat_at(step->fire, point),
              rim->length / (float)probes, slices->heat[index]);
    }
    return probes;
}

/* The heat equation, by the backward Euler method, which conserves heat and is stable for any time.
 * The Thomas algorithm solves its tridiagonal system. It is written for the changes in heat, so
 * that rounding cannot disturb slices that are equal. */
static void conduct_along(const MatterStep *step, const Body *body, Slices *slices)
{
    const double link =
        (double)(LENGTHWISE_SHARE * material_in(step, body->material)->conducts *
                 square(slices->span.thickness) / slice_length(slices) * step->time);
    /* The share of the next slice's change that each one follows. */
    double coupling[MOST_BODY_SLICES];
    double change[MOST_BODY_SLICES];
    for (int32_t i = 0; i < slices->count; i++) {
        double diagonal = (double)slice_capacity(step, body, slices, i);
        double inflow = 0;
        if (i > 0) {
            diagonal += link * (1 - coupling[i - 1]);
            inflow += link * ((double)(slices->heat[i - 1] - slices->heat[i]) + change[i - 1]);
        }
        if (i + 1 < slices->count) {
            diagonal += link;
            inflow += link * (double)(slices->heat[i + 1] - slices->heat[i]);
        }
        coupling[i] = link / diagonal;
        change[i] = inflow / diagonal;
    }
    double next = 0;
    for (int32_t i = slices->count - 1; i >= 0; i--) {
        next = change[i] + coupling[i] * next;
        slices->heat[i] += (float)next;
    }
}

/* Evens out the last of the differences in heat, so that a cold body needs no profile. */
static void settle(const MatterStep *step, Slices *slices)
{
    if (is_at_air_temperature(step, slices->heat[slices_highest(slices, slices->heat)]) &&
        is_at_air_temperature(step, slices->heat[slices_lowest(slices, slices->heat)])) {
        const float mean = slices_mean(slices, slices->heat);
        for (int32_t i = 0; i < slices->count; i++) {
            slices->heat[i] = mean;
        }
    }
}

/* With no flame about, the air cools each slice by its share of the outline. */
static void expose_slices(const MatterStep *step, const Body *body, Slices *slices, float phase)
{
    Rim rim;
    shape_rim(&step->bodies->outlines, body, &rim);
    Surroundings sums[MOST_BODY_SLICES];
    memset(sums, 0, (size_t)slices->count * sizeof *sums);
    if (step->fire->burning) {
        probe_outline(step, body, &rim, slices, phase, sums);
    }
    for (int32_t i = 0; i < slices->count; i++) {
        if (!step->fire->burning) {
            probe(step, &sums[i], 0, rim.length * slices->weight[i], slices->heat[i]);
        }
        approach_surroundings(&slices->heat[i], slice_capacity(step, body, slices, i), sums[i],
                              step->time);
    }
}

static void expose_material(const MatterStep *step, Body *body, float phase)
{
    Slices slices;
    slice_unless_explosive(step, body, &slices);
    expose_slices(step, body, &slices, phase);
    if (slices.count > 1) {
        conduct_along(step, body, &slices);
        settle(step, &slices);
    }
    body_write_slices(step->bodies, body, &slices);
}

static void expose_skin(const MatterStep *step, Body *body, float phase)
{
    Rim rim;
    shape_rim(&step->bodies->outlines, body, &rim);
    Slices lump;
    body_read_slices(step->bodies, body, &lump);
    Surroundings sum = {0};
    int32_t probes = 1;
    if (step->fire->burning) {
        probes = probe_outline(step, body, &rim, &lump, phase, &sum);
    } else {
        probe(step, &sum, 0, rim.length, body->heat);
    }
    const float largeness = smooth_step(SMALL_SKIN, LARGE_SKIN, rim.length / step->def->height);
    sum.weighted_heat =
        mix_float(sum.weighted_heat, sum.conductance * sum.heat / (float)probes, largeness);
    approach_surroundings(&body->heat, SKIN_CAPACITY * rim.length, sum, step->time);
}

static void expose_body(const MatterStep *step, Body *body, float phase)
{
    if (body->material != NO_MATERIAL) {
        expose_material(step, body, phase);
        return;
    }
    body->profile = 0; /* A scene may have taken its material away. */
    if (step->fire->burning || !is_at_air_temperature(step, body->heat)) {
        expose_skin(step, body, phase);
    }
    if (is_at_air_temperature(step, body->heat)) {
        body->heat = heat_of(step->def->air);
    }
}

typedef struct Exposing {
    const MatterStep *step;
    float phase;
} Exposing;

static void expose_lumps(void *context, Share share)
{
    const Exposing *exposing = context;
    Body *bodies = exposing->step->bodies->items;
    for (Body *body = bodies + share.first; body < bodies + share.end; body++) {
        if (body->alive && body_takes_heat(body) && body_is_lump(body)) {
            expose_body(exposing->step, body, exposing->phase);
        }
    }
}

/* A long body may need room for a new profile, so those are left to one thread. */
static void expose_bodies(const MatterStep *step)
{
    const Bodies *bodies = step->bodies;
    Exposing exposing = {step, random_float(step->random, 0, 1)};
    workers_share(step->execution.workers, expose_lumps, &exposing, bodies->count,
                  BODIES_PER_SHARE);
    for (Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        if (body->alive && body_takes_heat(body) && !body_is_lump(body)) {
            expose_body(step, body, exposing.phase);
        }
    }
}

/* A rope with no links has one temperature: that of its hottest spot. */
static void expose_ropes(const MatterStep *step)
{
    FOR_EACH_JOINT (rope, step->joints) {
        if (rope->material == NO_MATERIAL || !joint_holds(step->bodies, rope)) {
            continue;
        }
        const Material *material = material_in(step, rope->material);
        const int32_t probes =
            clamp_int(floor_int(rope->length / cell_size(step->fire)), 1, MOST_ROPE_PROBES);
        float hottest = FAINT_FLAME;
        for (int32_t k = 0; k < probes && !material_is_alight(material, rope->heat); k++) {
            const float share = ((float)k + 0.5F) / (float)probes;
            const float flame =
                fire_heat_at(step->fire, tackle_point(step->joints, step->bodies, rope, share));
            if (flame > hottest) {
                rope->hot_spot = share;
                hottest = flame;
            }
        }
        const float thickness = rope->thickness > 0 ? rope->thickness : ROPE_THICKNESS;
        /* Both the outline and the capacity are those of one metre of rope, which has two sides. */
        Surroundings sum = {0};
        const Vec2 hot_spot = tackle_point(step->joints, step->bodies, rope, rope->hot_spot);
        probe(step, &sum, fire_heat_at(step->fire, hot_spot), 2, rope->heat);
        approach_surroundings(&rope->heat, thickness * material->density * material->capacity, sum,
                              step->time);
    }
}

static void expose_drops(const MatterStep *step)
{
    Liquid *liquid = step->liquid;
    liquid_find_exposed(liquid, step->execution);
    const Vec2 up = vec_unit(vec_negate(def_gravity(step->def)));
    for (int32_t i = 0; i < liquid->sph.count; i++) {
        Drop *drop = &liquid->drops.items[i];
        if (drop_is_exposed(&liquid->sph, i)) {
            Surroundings sum = {0};
            const Vec2 near = vec_add(vec_along(drop->position, up, liquid->drops.spacing),
                                      random_direction(step->random, liquid->drops.spacing));
            probe(step, &sum, fire_heat_at(step->fire, near), 2 * liquid->drops.spacing,
                  drop->heat);
            approach_surroundings(&drop->heat,
                                  drop->mass * material_in(step, drop->material)->capacity, sum,
                                  step->time);
        }
    }
}

void exchange_heat(const MatterStep *step)
{
    expose_bodies(step);
    expose_ropes(step);
    expose_drops(step);
    conduct_by_touch(step);
}
