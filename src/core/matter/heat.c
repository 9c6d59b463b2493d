/* Heat transfer between lumps, by Newton's law of cooling. In a given time, two things that
 * touch close this share of their difference in temperature:
 *
 *     share = 1 - exp(-conductance * time * (1 / capacity a + 1 / capacity b))
 *
 * That is exact for a pair, so it never overshoots, and it conserves heat. Flame and air are
 * reservoirs of infinite capacity.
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
#define LEAST_CAPACITY 1e-15F
#define SAME_HEAT 1e-5F      /* a smaller difference is not worth a contact test */
#define ROPE_THICKNESS 0.15F /* m, unless it is given */
#define CONTACT_GAP 0.02F    /* that counts as touch, as a share of the smaller body's size */
#define NEAR_NEIGHBOUR 1.8F  /* spacings within which drop_is_exposed counts a neighbour */
#define SURFACE_OFFSET 2.2F  /* spacings; see drop_is_exposed */

/* A probe samples the fire grid at one point of an outline. Distances are in the grid's cells. */
#define PROBE_SPACING 4.0F
#define PROBE_DISTANCE 2.0F /* outside the body */
enum { FEWEST_PROBES = 4, MOST_PROBES = 48, MOST_ROPE_PROBES = 192 };

enum { FEW_NEIGHBOURS = 4, PAIRS_PER_BODY = 8, SPARE_PAIRS = 10000 };

static void conduct(float *a, float capacity_a, float *b, float capacity_b, float conductance,
                    float time)
{
    const float inverse_capacity = 1 / capacity_a + 1 / capacity_b;
    const float flow =
        (*a - *b) * -expm1f(-conductance * time * inverse_capacity) / inverse_capacity;
    *a -= flow / capacity_a;
    *b += flow / capacity_b;
}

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

static float capacity_of(const MatterStep *step, const Body *body)
{
    return max_float(body->mass * material_in(step, body->material)->capacity, LEAST_CAPACITY);
}

static float slice_capacity(const MatterStep *step, const Body *body, const Slices *slices,
                            int32_t index)
{
    return max_float(capacity_of(step, body) * slices->weight[index], LEAST_CAPACITY);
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

/* An explosive goes off all at once, so it stays one lump. */
static void slice_unless_explosive(const MatterStep *step, Body *body, Slices *slices)
{
    if (material_in(step, body->material)->blast > 0) {
        body->profile = 0;
        body_read_slices(step->bodies, body, slices);
    } else {
        body_slice(step->bodies, body, slices);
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

static void expose_bodies(const MatterStep *step)
{
    const Bodies *bodies = step->bodies;
    const float phase = random_float(step->random, 0, 1);
    for (Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        if (!body->alive || !body_takes_heat(body)) {
            continue;
        }
        if (body->material != NO_MATERIAL) {
            expose_material(step, body, phase);
            continue;
        }
        body->profile = 0; /* A scene may have taken its material away. */
        if (step->fire->burning || !is_at_air_temperature(step, body->heat)) {
            expose_skin(step, body, phase);
        }
        if (is_at_air_temperature(step, body->heat)) {
            body->heat = heat_of(step->def->air);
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

/* A drop is at the surface if it has few neighbours, or if their offsets from it add up to more
 * than SURFACE_OFFSET downwards. */
bool drop_is_exposed(const Sph *sph, int32_t index)
{
    const DropBlock *block = &sph->blocks[index / MOST_LANES];
    Vec2 sum = {0, 0};
    int32_t count = 0;
    for (int32_t slot = 0; slot < block->slots; slot++) {
        const int32_t other = block->neighbours[slot][index % MOST_LANES];
        const Vec2 offset = {sph->x[other] - sph->x[index], sph->y[other] - sph->y[index]};
        if (vec_dot(offset, offset) < square(NEAR_NEIGHBOUR * sph->spacing)) {
            sum = vec_add(sum, offset);
            count++;
        }
    }
    return count <= FEW_NEIGHBOURS ||
           vec_dot(sum, sph->gravity) > SURFACE_OFFSET * sph->spacing * vec_length(sph->gravity);
}

static void expose_drops(const MatterStep *step)
{
    const Liquid *liquid = step->liquid;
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

/* The liquid's conductance counts, and not the lower of the two. That lets water put a log out. */
static void conduct_between_drops_and_bodies(const MatterStep *step)
{
    const Boundary *boundary = &step->liquid->boundary;
    const float spacing = step->liquid->drops.spacing;
    for (int32_t i = 0; i < boundary->contacts.count; i++) {
        const DropContact *contact = &boundary->contacts.items[i];
        const BodyId id = boundary->solids.items[contact->solid].id;
        if (contact->distance < spacing && bodies_has(step->bodies, id) &&
            bodies_at(step->bodies, id)->material != NO_MATERIAL) {
            Body *body = bodies_at(step->bodies, id);
            Drop *drop = &step->liquid->drops.items[contact->drop];
            const Material *material = material_in(step, drop->material);
            if (drop->heat == body->heat && body->profile == 0) {
                continue;
            }
            Slices slices;
            slice_unless_explosive(step, body, &slices);
            const int32_t index = slice_at(&slices, drop->position);
            conduct(&slices.heat[index], slice_capacity(step, body, &slices, index), &drop->heat,
                    drop->mass * material->capacity, material->conducts * spacing, step->time);
            body_write_slices(step->bodies, body, &slices);
        }
    }
}

/* Runs the broad phase on the members. The solver's own pairs leave out those in which both bodies
 * sleep or are fixed. */
static void find_neighbours(const MatterStep *step)
{
    Matter *matter = step->matter;
    const int32_t count = (matter->members.count + MOST_LANES - 1) / MOST_LANES * MOST_LANES;
    const int32_t stride = count + MOST_LANES;
    ARRAY_ZERO(matter->circles, 3 * stride);
    const SweptBounds circles = {.x = matter->circles.items,
                                 .y = matter->circles.items + stride,
                                 .radius = matter->circles.items + 2 * stride};
    for (int32_t i = 0; i < stride; i++) {
        circles.radius[i] = -1; /* The broad phase skips the padding. */
        if (i < matter->members.count) {
            const Body *body = bodies_at(step->bodies, matter->members.items[i]);
            const Measures measures = shape_measures(&step->bodies->outlines, body);
            circles.x[i] = body_centre(body).x;
            circles.y[i] = body_centre(body).y;
            circles.radius[i] =
                measures.radius + CONTACT_GAP * measures.size / 2 + BODY_LEAST_RADIUS;
        }
    }
    matter->pairs.count = 0;
    matter->pairs.allowance = PAIRS_PER_BODY * count + SPARE_PAIRS;
    FOR_WIDTH(step->execution.width, grid_sort)(&matter->grid, circles, count);
    FOR_WIDTH(step->execution.width, find_pairs)
    (&matter->grid, (Strip){-INFINITY, INFINITY}, &matter->pairs);
}

/* The conductance is spread evenly over the line of contact, and so over the slices along it. */
static void conduct_at_contact(const MatterStep *step, Body *a, Body *b, const Manifold *contact,
                               float conductance)
{
    Slices of_a;
    Slices of_b;
    slice_unless_explosive(step, a, &of_a);
    slice_unless_explosive(step, b, &of_b);
    const Vec2 from = vec_add(body_centre(a), contact->points[0].at);
    const Vec2 to = vec_add(body_centre(a), contact->points[contact->count > 1].at);
    const int32_t spots = 1 + max_int(abs(slice_at(&of_a, to) - slice_at(&of_a, from)),
                                      abs(slice_at(&of_b, to) - slice_at(&of_b, from)));
    for (int32_t k = 0; k < spots; k++) {
        const Vec2 spot = vec_mix(from, to, ((float)k + 0.5F) / (float)spots);
        const int32_t in_a = slice_at(&of_a, spot);
        const int32_t in_b = slice_at(&of_b, spot);
        conduct(&of_a.heat[in_a], slice_capacity(step, a, &of_a, in_a), &of_b.heat[in_b],
                slice_capacity(step, b, &of_b, in_b), conductance / (float)spots, step->time);
    }
    body_write_slices(step->bodies, a, &of_a);
    body_write_slices(step->bodies, b, &of_b);
}

/* Keeps those of a manifold's points at which the two touch. */
static Manifold contact_between(const Outlines *outlines, const Body *a, const Body *b,
                                float widest_gap)
{
    if (a->shape == SHAPE_BALL && b->shape == SHAPE_BALL) {
        return (Manifold){.gap = vec_distance(a->position, b->position) - a->radius - b->radius};
    }
    const Vec2 depth = shapes_box_depth(a, b); /* Long bodies have many neighbours that are far. */
    if (min_float(depth.x, depth.y) < -widest_gap) {
        return (Manifold){.gap = INFINITY};
    }
    Manifold contact = shapes_manifold(outlines, a, b);
    if (contact.count == 2 &&
        max_float(contact.points[0].gap, contact.points[1].gap) > widest_gap) {
        contact.points[0] = contact.points[contact.points[1].gap < contact.points[0].gap];
        contact.count = 1;
    }
    return contact;
}

static void conduct_between_bodies(const MatterStep *step)
{
    const Matter *matter = step->matter;
    const Outlines *outlines = &step->bodies->outlines;
    find_neighbours(step);
    for (int32_t i = 0;
         i < matter->pairs.count && !interrupt_ends_loop(step->execution.interrupt, i); i++) {
        Body *a = bodies_at(step->bodies, matter->members.items[matter->pairs.items[i].a]);
        Body *b = bodies_at(step->bodies, matter->members.items[matter->pairs.items[i].b]);
        if (fabsf(a->heat - b->heat) < SAME_HEAT && a->profile == 0 && b->profile == 0) {
            continue;
        }
        const float size =
            min_float(shape_measures(outlines, a).size, shape_measures(outlines, b).size);
        const Manifold contact = contact_between(outlines, a, b, CONTACT_GAP * size);
        if (contact.gap <= CONTACT_GAP * size) {
            const float conducts = min_float(material_in(step, a->material)->conducts,
                                             material_in(step, b->material)->conducts);
            conduct_at_contact(step, a, b, &contact, conducts * 2 * size);
        }
    }
}

void exchange_heat(const MatterStep *step)
{
    expose_bodies(step);
    expose_ropes(step);
    expose_drops(step);
    if (step->matter->members.count > 1) {
        conduct_between_bodies(step);
    }
    conduct_between_drops_and_bodies(step);
    const LiquidStep liquid_step = {.def = step->def,
                                    .materials = &step->matter->materials,
                                    .bodies = step->bodies,
                                    .execution = step->execution};
    liquid_conduct(step->liquid, &liquid_step, step->time);
}
