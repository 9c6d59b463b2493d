#include "core/coupling.h"

#define WARMING 2.8F       /* 1/s at which a body takes on the flame's heat */
#define COOLING 0.85F      /* 1/s at which it loses its own */
#define FLAME_TO_HEAT 1.5F /* a yellow flame is enough to make a body white hot */
#define BLAZING_HEAT 0.38F /* above this, a body gives off flame */
#define EMBER_RATE 5.0F    /* a second, from a white-hot body */
#define LIGHT_THING 0.08F  /* kg */
#define STIRRING 0.12F     /* the share of the air in a body that takes on its velocity, a step */

/* The grid holds the body's own heat where the body is, so feel just outside it. */
static float flame_round(const Fire *fire, const Body *body)
{
    const float cell = fire->size.y / (float)fire->rows;
    const Vec2 reach = vec_add(shape_extent(body), vec(2 * cell, 2 * cell));
    const Vec2 at = body->position;
    const float sides = min_float(fire_heat_at(fire, vec(at.x - reach.x, at.y)),
                                  fire_heat_at(fire, vec(at.x + reach.x, at.y)));
    return max_float(sides,
                     body->velocity.y > 0 ? 0 : fire_heat_at(fire, vec(at.x, at.y - reach.y)));
}

/* A body of some material has a weight for the flame to lift, and matter/heat.c warms it. */
static void warm_and_lift(const Fire *fire, Bodies *bodies, BodyId id, float dt)
{
    Body *body = bodies_at(bodies, id);
    const float flame = flame_round(fire, body);
    float lift = fire->def.lift;
    if (body->material == NO_MATERIAL) {
        const float goal = min_float(FLAME_TO_HEAT * flame, 1);
        const float rate = goal > body->heat ? WARMING : COOLING;
        body->heat = mix_float(body->heat, goal, min_float(rate * dt, 1));
        body->heat = body->heat < 0.02F && goal == 0 ? 0 : body->heat;
    } else {
        lift *= min_float(LIGHT_THING / body->mass, 1);
    }
    if (flame > 0.05F && lift > 0 && !body->driven) {
        const float up = fire->def.falls ? -1 : 1;
        bodies_edit(bodies, id)->velocity.y += up * lift * min_float(flame, 1) * dt;
    }
}

typedef struct Span {
    int32_t first, last;
} Span;

/* Of `count` nodes laid over 0..1, those between two shares. */
static Span span_of(float from, float to, int32_t count)
{
    return (Span){max_int(floor_int(min_float(from, to) * (float)count), 0),
                  min_int(floor_int(max_float(from, to) * (float)count), count - 1)};
}

/* A body, and the heat of the flame that it gives off: 0 for none. */
typedef struct Source {
    const Body *body;
    float flame;
} Source;

typedef void Imprint(Fire *fire, Source source, int32_t x, int32_t y);

/* Visits the nodes of a grid over the world that lie in the body, or nearly so. */
static inline void imprint(Fire *fire, Source source, const Hull *part, int32_t columns,
                           int32_t rows, Imprint *visit)
{
    const Body *body = source.body;
    const Vec2 cell = {fire->size.x / (float)columns, fire->size.y / (float)rows};
    const float margin = (body->shape == SHAPE_WALL ? 0.9F : 0.5F) * cell.y;
    const Vec2 centre = body_centre(body);
    const Bounds bounds = hull_bounds(part);
    const Vec2 low = fire_share(fire, vec_add(centre, vec_sub(bounds.low, vec(margin, margin))));
    const Vec2 high = fire_share(fire, vec_add(centre, vec_add(bounds.high, vec(margin, margin))));
    const Span across = span_of(low.x, high.x, columns);
    const Span up = span_of(low.y, high.y, rows);
    for (int32_t y = up.first; y <= up.last; y++) {
        const float height = ((float)(fire->def.falls ? rows - 1 - y : y) + 0.5F) * cell.y;
        Span row = across;
        const Interval inside = hull_interval_at(part, height - centre.y, margin);
        row.first = max_int(row.first, floor_int((centre.x + inside.low) / cell.x + 0.5F));
        row.last = min_int(row.last, floor_int((centre.x + inside.high) / cell.x - 0.5F));
        for (int32_t x = row.first; x <= row.last; x++) {
            visit(fire, source, x, y);
        }
    }
}

/* A cold body leaves a dark wake in the flame, and a hot one a burning trail. */
static void replace_heat(Fire *fire, Source source, int32_t x, int32_t y)
{
    float *heat = &fire_row(fire, y)[x];
    *heat = source.flame > 0
                ? max_float(source.flame, 0.9F * *heat)
                : (source.body->fixed && source.body->material == NO_MATERIAL ? 0 : 0.6F * *heat);
}

/* Fuel's flame grows as it catches, and dies down as it turns to embers. */
static float flame_of(const Material *material, float heat, float progress)
{
    const float caught = 0.55F + 0.45F * smooth_step(0, 0.2F, heat - heat_of(material->ignites));
    return material_is_alight(material, heat)
               ? material->flame * caught * (1 - 0.55F * smooth_step(0.55F, 1, progress))
               : 0;
}

static Source source_of(const Materials *materials, const Body *body)
{
    if (body->material != NO_MATERIAL) {
        return (Source){body,
                        flame_of(&materials->items[body->material], body->heat, body->progress)};
    }
    return (Source){body, body->heat > BLAZING_HEAT
                              ? 0.9F * smooth_step(BLAZING_HEAT - 0.25F, 0.85F, body->heat)
                              : 0};
}

/* The air in a body moves with it, and the pressure then leads the flame round. */
static void stir_air(Fire *fire, Source source, int32_t x, int32_t y)
{
    const Body *body = source.body;
    const int32_t node = y * fire->air.columns + x;
    const Vec2 velocity = vec_scale(body->fixed ? vec(0, 0) : body->velocity, 1 / fire->size.y);
    const float along = (fire->def.falls ? -velocity.y : velocity.y) - 0.6F * fire->def.rise;
    const float share = body->fixed && source.flame == 0 ? 1 : STIRRING;
    fire->air.u[node] = mix_float(fire->air.u[node], velocity.x - fire->lean, share);
    fire->air.v[node] = mix_float(fire->air.v[node], along, share);
}

static Spray embers_of(const Body *body, const WorldDef *def)
{
    const Particle ember = {.position = body_centre(body),
                            .velocity = vec_scale(body->velocity, 0.5F),
                            .lifetime = 1.2F,
                            .color = PARTICLE_GLOWS,
                            .kind = PARTICLE_EMBER};
    return (Spray){.like = ember,
                   .scatter = 0.1F * def->height,
                   .radius = body->radius,
                   .count = EMBER_RATE * square(min_float(body->heat, 1)) * def_dt(def)};
}

static void imprint_body(const Coupling *step, const Body *body)
{
    Fire *fire = step->fire;
    const Outlines *outlines = &step->bodies->outlines;
    const Source source = source_of(step->materials, body);
    for (int32_t i = 0; i < shape_part_count(outlines, body); i++) {
        Hull part;
        shape_part(outlines, body, i, body->shape == SHAPE_BALL ? vec(1, 0) : body_rotation(body),
                   &part);
        imprint(fire, source, &part, fire->columns, fire->rows, replace_heat);
        imprint(fire, source, &part, fire->air.columns, AIR_ROWS, stir_air);
    }
    if (source.flame > 0) {
        const Spray embers = embers_of(body, step->def);
        particles_spray(step->particles, step->random, &embers);
    }
    if (body->heat > 0 && body->material == NO_MATERIAL) {
        fire_kindle(fire);
    }
}

static void imprint_ropes(const Coupling *step)
{
    for (const Joint *rope = step->joints->items; rope < step->joints->items + step->joints->count;
         rope++) {
        const float flame = rope->material != NO_MATERIAL
                                ? flame_of(&step->materials->items[rope->material], rope->heat, 0)
                                : 0;
        if (flame > 0 && joint_holds(step->bodies, rope)) {
            const JointPose pose = joint_pose(step->bodies, rope);
            fire_heat_disc(step->fire, joint_point(step->bodies, rope, &pose, rope->hot_spot),
                           0.015F * step->fire->size.y, flame);
        }
    }
}

/* No flame lives in a liquid, but fuel gives off its own. */
static void imprint_drops(const Coupling *step)
{
    const Drops *drops = step->drops;
    for (const Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        const Material *material = &step->materials->items[drop->material];
        if (!material_is_fuel(material)) {
            fire_quench(step->fire, drop->position, DROP_RADIUS * drops->spacing);
        } else if (drop->progress > 0 && material_is_alight(material, drop->heat)) {
            fire_heat_disc(step->fire, vec_add(drop->position, vec(0, drops->spacing / 2)),
                           1.5F * drops->spacing, flame_of(material, drop->heat, 0));
        }
    }
}

void coupling_step(const Coupling *step)
{
    Bodies *bodies = step->bodies;
    if (!step->fire->burning) {
        return;
    }
    FOR_EACH_BODY (id, bodies) {
        if (!bodies_at(bodies, id)->fixed) {
            warm_and_lift(step->fire, bodies, id, def_dt(step->def));
        }
    }
    for (int32_t index = 0; index < bodies->count && !interrupt_ends_loop(step->interrupt, index);
         index++) {
        if (bodies->items[index].alive) {
            imprint_body(step, &bodies->items[index]);
        }
    }
    imprint_ropes(step);
    imprint_drops(step);
}
