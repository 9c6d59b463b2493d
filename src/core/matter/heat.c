/* Heat flows from hot to cold. Two things that touch close a share of their difference:
 *
 *     share = 1 - exp(-conductance * time * (1 / capacity a + 1 / capacity b))
 *
 * That is exact for a pair, so it never overshoots, and what one gains the other has lost. Flame
 * and air are so vast that only the thing changes. */
#include "core/matter/rules.h"

/* Conductances, for each metre of an outline. */
#define FLAME_CONDUCTANCE 0.028F /* and more of a bright one */
#define AIR_CONDUCTANCE 0.0015F
#define GLOW_CONDUCTANCE 0.003F /* more, at white heat */
#define FAINT_FLAME 0.05F       /* a cell with less heat is only air */
#define ROPE_THICKNESS 0.15F    /* m, unless it is given */
#define TOUCHING 0.25F          /* of the smaller one's size: a gap that heat crosses */
#define LOPSIDED 2.2F           /* spacings, summed over the neighbours */
enum {
    FEW_NEIGHBOURS = 4,
    FEWEST_PROBES = 4,
    MOST_PROBES = 48,
    PAIRS_PER_BODY = 8,
    SPARE_PAIRS = 10000
};

static void touch(float *a, float capacity_a, float *b, float capacity_b, float conductance,
                  float time)
{
    const float give = 1 / capacity_a + 1 / capacity_b;
    const float flow = (*a - *b) * -expm1f(-conductance * time * give) / give;
    *a -= flow / capacity_a;
    *b += flow / capacity_b;
}

/* The sum of what flame and air do along an outline. */
typedef struct Surroundings {
    float conductance, weighted_heat;
} Surroundings;

static void probe(const MatterStep *step, Surroundings *sum, Vec2 point, float length,
                  float own_heat)
{
    const float flame = fire_heat_at(step->fire, point);
    const bool is_heated = flame > max_float(FAINT_FLAME, own_heat);
    const float glow = clamp_float(own_heat - flame, 0, 2);
    const float conductance =
        length * (is_heated ? FLAME_CONDUCTANCE * (1 + square(flame))
                            : AIR_CONDUCTANCE + GLOW_CONDUCTANCE * glow * square(glow));
    sum->conductance += conductance;
    sum->weighted_heat += conductance * (flame > FAINT_FLAME ? flame : heat_of(step->def->air));
}

static void adapt(float *heat, float capacity, Surroundings sum, float time)
{
    if (sum.conductance > 0) {
        *heat = mix_float(*heat, sum.weighted_heat / sum.conductance,
                          -expm1f(-sum.conductance * time / capacity));
    }
}

static float capacity_of(const MatterStep *step, const Body *body)
{
    return max_float(body->mass * material_in(step, body->material)->capacity, 1e-15F);
}

static float cell_of(const Fire *fire)
{
    return fire->burning ? fire->size.y / (float)fire->rows : INFINITY;
}

/* The grid is cold inside a body, so the probes lie just outside. They move round from time to
 * time, so that no small flame is missed. */
static void warm_bodies(const MatterStep *step)
{
    const float cell = cell_of(step->fire);
    const float phase = random_float(step->random, 0, 1);
    for (int32_t i = 0; i < step->matter->members.count; i++) {
        Body *body = bodies_at(step->bodies, step->matter->members.items[i]);
        Rim rim;
        shape_rim(&step->bodies->outlines, body, &rim);
        const int32_t probes = step->fire->burning ? clamp_int(floor_int(rim.length / (4 * cell)),
                                                               FEWEST_PROBES, MOST_PROBES)
                                                   : 1;
        Surroundings sum = {0, 0};
        for (int32_t k = 0; k < probes; k++) {
            probe(step, &sum,
                  rim_point(&rim, ((float)k + phase) / (float)probes,
                            min_float(2 * cell, rim.length)),
                  rim.length / (float)probes, body->heat);
        }
        adapt(&body->heat, capacity_of(step, body), sum, step->time);
    }
}

/* A rope with no links has one temperature: that of its hottest spot. */
static void warm_ropes(const MatterStep *step)
{
    for (Joint *rope = step->joints->items; rope < step->joints->items + step->joints->count;
         rope++) {
        if (rope->material == NO_MATERIAL || !joint_holds(step->bodies, rope)) {
            continue;
        }
        const Material *material = material_in(step, rope->material);
        const int32_t probes =
            clamp_int(floor_int(rope->length / cell_of(step->fire)), 1, 4 * MOST_PROBES);
        const JointPose pose = joint_pose(step->bodies, rope);
        float hottest = FAINT_FLAME;
        for (int32_t k = 0; k < probes && !material_is_alight(material, rope->heat); k++) {
            const float share = ((float)k + 0.5F) / (float)probes;
            const float flame =
                fire_heat_at(step->fire, joint_point(step->bodies, rope, &pose, share));
            rope->hot_spot = flame > hottest ? share : rope->hot_spot;
            hottest = max_float(hottest, flame);
        }
        const float thickness = rope->thickness > 0 ? rope->thickness : ROPE_THICKNESS;
        Surroundings sum = {0, 0};
        probe(step, &sum, joint_point(step->bodies, rope, &pose, rope->hot_spot), 2, rope->heat);
        adapt(&rope->heat, thickness * material->density * material->capacity, sum, step->time);
    }
}

/* It is if it has few neighbours, or they lie mostly under it. */
bool drop_is_exposed(const Flow *flow, int32_t index)
{
    const DropBlock *block = &flow->blocks[index / MOST_LANES];
    Vec2 sum = {0, 0};
    int32_t count = 0;
    for (; count < block->slots && block->neighbours[count][index % MOST_LANES] != flow->padded;
         count++) {
        const int32_t other = block->neighbours[count][index % MOST_LANES];
        sum = vec_add(sum, vec(flow->x[other] - flow->x[index], flow->y[other] - flow->y[index]));
    }
    return count <= FEW_NEIGHBOURS ||
           vec_dot(sum, flow->gravity) > LOPSIDED * flow->spacing * vec_length(flow->gravity);
}

static void warm_drops(const MatterStep *step)
{
    const Liquid *liquid = step->liquid;
    const Vec2 up = vec_unit(vec_negate(def_gravity(step->def)));
    for (int32_t i = 0; i < liquid->flow.count; i++) {
        Drop *drop = &liquid->drops.items[i];
        if (drop_is_exposed(&liquid->flow, i)) {
            Surroundings sum = {0, 0};
            const Vec2 near = vec_add(vec_along(drop->position, up, liquid->drops.spacing),
                                      random_direction(step->random, liquid->drops.spacing));
            probe(step, &sum, near, 2 * liquid->drops.spacing, drop->heat);
            adapt(&drop->heat, drop->mass * material_in(step, drop->material)->capacity, sum,
                  step->time);
        }
    }
}

/* Water clings, so it is the drop that sets the pace: that is how it puts a log out. */
static void conduct_at_shore(const MatterStep *step)
{
    const Shore *shore = &step->liquid->shore;
    const float spacing = step->liquid->drops.spacing;
    for (int32_t i = 0; i < shore->wettings.count; i++) {
        const Wetting *wetting = &shore->wettings.items[i];
        const BodyId id = shore->solids.items[wetting->solid].id;
        if (wetting->distance < spacing && bodies_has(step->bodies, id) &&
            bodies_at(step->bodies, id)->material != NO_MATERIAL) {
            Body *body = bodies_at(step->bodies, id);
            Drop *drop = &step->liquid->drops.items[wetting->drop];
            const Material *material = material_in(step, drop->material);
            touch(&body->heat, capacity_of(step, body), &drop->heat,
                  drop->mass * material->capacity, material->conducts * spacing, step->time);
        }
    }
}

/* The solver's pairs would not do: it knows none between bodies that sleep or are fixed. */
static void find_neighbours(const MatterStep *step)
{
    Matter *matter = step->matter;
    const int32_t count = (matter->members.count + MOST_LANES - 1) / MOST_LANES * MOST_LANES;
    const int32_t stride = count + MOST_LANES;
    ARRAY_ZERO(matter->circles, 3 * stride);
    const SweptBounds circles = {matter->circles.items, matter->circles.items + stride,
                                 matter->circles.items + 2 * stride};
    for (int32_t i = 0; i < stride; i++) {
        circles.radius[i] = -1;
        if (i < matter->members.count) {
            const Body *body = bodies_at(step->bodies, matter->members.items[i]);
            const Measures measures = shape_measures(&step->bodies->outlines, body);
            circles.x[i] = body_centre(body).x;
            circles.y[i] = body_centre(body).y;
            circles.radius[i] = measures.radius + TOUCHING * measures.size / 2 + 1e-6F;
        }
    }
    matter->pairs.count = 0;
    matter->pairs.allowance = PAIRS_PER_BODY * count + SPARE_PAIRS;
    FOR_WIDTH(step->effort.width, grid_sort)(&matter->grid, circles, count);
    FOR_WIDTH(step->effort.width, find_pairs)
    (&matter->grid, (Strip){-INFINITY, INFINITY}, &matter->pairs);
}

static void conduct_between_bodies(const MatterStep *step)
{
    const Matter *matter = step->matter;
    const Outlines *outlines = &step->bodies->outlines;
    find_neighbours(step);
    for (int32_t i = 0; i < matter->pairs.count && !interrupt_ends_loop(step->effort.interrupt, i);
         i++) {
        Body *a = bodies_at(step->bodies, matter->members.items[matter->pairs.items[i].a]);
        Body *b = bodies_at(step->bodies, matter->members.items[matter->pairs.items[i].b]);
        if (fabsf(a->heat - b->heat) < 1e-5F) {
            continue;
        }
        const float size =
            min_float(shape_measures(outlines, a).size, shape_measures(outlines, b).size);
        const bool are_balls = a->shape == SHAPE_BALL && b->shape == SHAPE_BALL;
        const float gap = are_balls ? vec_distance(a->position, b->position) - a->radius - b->radius
                                    : shapes_manifold(outlines, a, b).gap;
        if (gap <= TOUCHING * size) {
            const float conducts = min_float(material_in(step, a->material)->conducts,
                                             material_in(step, b->material)->conducts);
            touch(&a->heat, capacity_of(step, a), &b->heat, capacity_of(step, b),
                  conducts * 2 * size, step->time);
        }
    }
}

void exchange_heat(const MatterStep *step)
{
    warm_bodies(step);
    warm_ropes(step);
    warm_drops(step);
    if (step->matter->members.count > 1) {
        conduct_between_bodies(step);
    }
    conduct_at_shore(step);
    const LiquidStep liquid_step = liquid_step_in(step);
    liquid_conduct(step->liquid, &liquid_step, step->time);
}
