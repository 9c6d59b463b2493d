/* Couples things to the fire grid. The flame lifts bodies. Bodies, ropes and drops write into the
 * cells that they cover: they block the flame, stir the air, or give off flame of their own. */
#include "core/forces.h"
#include "core/joints/tackle.h"
#include "core/matter/rules.h"

/* Flames scale with the world's height, and so does what they can carry: a square of water this
 * many heights wide, which is 80 g on a 20 m stage. More of any material gets no more lift. */
#define FULLY_LIFTED_SIZE 0.014F
#define EMBER_RATE 5.0F    /* a second, from a white-hot body */
#define EMBER_SCATTER 0.1F /* world heights a second */

/* Cells this near to a body count as covered. Even a thin wall must leave no gap. */
#define BODY_MARGIN 0.5F
#define WALL_MARGIN 0.9F

/* What happens to a covered cell in each COVER_TIME. */
#define COVER_TIME (1.0F / 60)    /* s */
#define KEPT_IN_BURNING_BODY 0.9F /* the share of its heat that is left */
#define KEPT_IN_COLD_BODY 0.6F
#define KEPT_VELOCITY 0.88F /* the same, of the air's velocity relative to the body */

/* The flame of a fuel, as a share of its full heat. */
#define NEW_FLAME 0.55F   /* at the ignition point */
#define FLAME_GROWTH 0.2F /* the heat above that point, at which the flame is full */
#define DYING_FROM 0.55F  /* the progress from which it dies down */
#define DYING_LOSS 0.55F  /* the share that it has lost at the end */

/* A body with no material does not burn, but trails flame while it glows brighter than the air.
 * That flame is cooler than the body, which therefore cannot keep itself hot. */
#define GLOWING_HEAT 0.38F
#define TRAIL_HEAT 0.9F /* as a share of the body's */

#define ROPE_FLAME_RADIUS 0.015F /* heights of the grid */
#define DROP_FLAME_RADIUS 1.5F   /* spacings */

/* Samples the flame beside and below a body, and so leaves out the trail that it gives off. */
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

static void lift_body(const MatterStep *step, BodyId id, const Body *body)
{
    const FireDef *def = &step->fire->def;
    const float flame = flame_round(step->fire, body);
    if (flame > FAINT_FLAME) {
        const float most = BODY_DENSITY * square(FULLY_LIFTED_SIZE * step->def->height);
        const float lifted_mass =
            body->material == NO_MATERIAL ? body->mass : min_float(body->mass, most);
        const float impulse = lifted_mass * def->lift * min_float(flame, 1) * def_dt(step->def);
        bodies_apply_central_impulse(step->bodies, id, vec(0, def->falls ? -impulse : impulse));
    }
}

typedef struct Span {
    int32_t first, last;
} Span;

/* Of `count` cells that cover the range from 0 to 1, finds those between two values. */
static Span span_of(float from, float to, int32_t count)
{
    return (Span){max_int(floor_int(min_float(from, to) * (float)count), 0),
                  min_int(floor_int(max_float(from, to) * (float)count), count - 1)};
}

/* What a slice of a body does to the cells that it covers in one step. */
typedef struct Source {
    const Body *body;
    float flame;                    /* the heat that it gives off: 0 for none */
    float kept_heat, kept_velocity; /* shares */
} Source;

typedef void CellVisitor(Fire *fire, Source source, int32_t x, int32_t y);

/* Scan conversion: visits the cells that a convex part covers, in a grid of this resolution. */
static inline void imprint(Fire *fire, const Slices *slices, const Source *sources,
                           const Hull *part, Bounds bounds, int32_t columns, int32_t rows,
                           CellVisitor *visit)
{
    const Body *body = sources->body;
    const Vec2 cell = {fire->size.x / (float)columns, fire->size.y / (float)rows};
    const float margin = (body_is_line(body) ? WALL_MARGIN : BODY_MARGIN) * cell.y;
    const Vec2 centre = body_centre(body);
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
            visit(fire, sources[slice_at(slices, vec(((float)x + 0.5F) * cell.x, height))], x, y);
        }
    }
}

/* A cold body leaves a dark wake in the flame, and a hot one a burning trail. */
static void replace_heat(Fire *fire, Source source, int32_t x, int32_t y)
{
    float *heat = &fire_row(fire, y)[x];
    *heat = max_float(source.flame, source.kept_heat * *heat);
}

/* Fuel's flame grows as it catches, and dies down as it turns to embers. */
static float flame_of(const Material *material, float heat, float progress)
{
    const float caught =
        NEW_FLAME +
        (1 - NEW_FLAME) * smooth_step(0, FLAME_GROWTH, heat - heat_of(material->ignites));
    return material_is_alight(material, heat)
               ? material->flame * caught * (1 - DYING_LOSS * smooth_step(DYING_FROM, 1, progress))
               : 0;
}

static float slice_flame(const MatterStep *step, const Body *body, const Slices *slices,
                         int32_t index)
{
    if (body->material != NO_MATERIAL) {
        return flame_of(material_in(step, body->material), slices->heat[index],
                        slices->progress[index]);
    }
    return body->heat > background_heat(step->def->air) + GLOWING_HEAT
               ? TRAIL_HEAT * min_float(body->heat, 1)
               : 0;
}

/* The air in a body moves with it, and the air's pressure solve then leads the flame round it. */
static void stir_air(Fire *fire, Source source, int32_t x, int32_t y)
{
    const Body *body = source.body;
    const int32_t node = y * fire->air.columns + x;
    const Vec2 velocity = vec_scale(body_actual_velocity(body), 1 / fire->size.y);
    const float along = (fire->def.falls ? -velocity.y : velocity.y) - EDDY_RISE * fire->def.rise;
    const float share = 1 - source.kept_velocity;
    fire->air.u[node] = mix_float(fire->air.u[node], velocity.x - fire->lean, share);
    fire->air.v[node] = mix_float(fire->air.v[node], along, share);
}

static Spray embers_of(const Body *body, const Slices *slices, const WorldDef *def)
{
    const float heat = slices->heat[slices_highest(slices, slices->heat)];
    const Particle ember = {.position = body_centre(body),
                            .velocity = vec_scale(body->velocity, 0.5F),
                            .lifetime = 1.2F,
                            .color = PARTICLE_GLOWS,
                            .kind = PARTICLE_EMBER};
    return (Spray){.like = ember,
                   .scatter = EMBER_SCATTER * def->height,
                   .radius = body->radius,
                   .count = EMBER_RATE * square(min_float(heat, 1)) * def_dt(def)};
}

/* The shares that a covered cell keeps in one step. */
typedef struct Kept {
    float in_burning_body, in_cold_body, velocity;
} Kept;

/* A fixed body that gives off no flame stops the air, and scenery also puts the flame out. */
static Source source_of(const Body *body, float flame, Kept kept)
{
    const bool blocks = body->fixed && flame == 0;
    const float kept_heat = flame > 0 ? kept.in_burning_body : kept.in_cold_body;
    return (Source){.body = body,
                    .flame = flame,
                    .kept_heat = blocks && body->material == NO_MATERIAL ? 0 : kept_heat,
                    .kept_velocity = blocks ? 0 : kept.velocity};
}

static void throw_embers(const MatterStep *step, const Body *body, const Slices *slices)
{
    Spray embers = embers_of(body, slices, step->def);
    if (slices->count > 1) {
        const Material *material = material_in(step, body->material);
        embers.like.position = slice_centre(slices, pick_burning_slice(step, material, slices));
    }
    particles_spray(step->particles, step->random, &embers);
}

static void imprint_body(const MatterStep *step, const Body *body, Kept kept)
{
    Fire *fire = step->fire;
    const Outlines *outlines = &step->bodies->outlines;
    Slices slices;
    body_read_slices(step->bodies, body, &slices);
    Source sources[MOST_BODY_SLICES];
    sources[0] = source_of(body, slice_flame(step, body, &slices, 0), kept);
    bool has_flame = sources[0].flame > 0;
    for (int32_t i = 1; i < slices.count; i++) {
        sources[i] = source_of(body, slice_flame(step, body, &slices, i), kept);
        has_flame |= sources[i].flame > 0;
    }
    for (int32_t i = 0; i < shape_part_count(outlines, body); i++) {
        Hull part;
        shape_part(outlines, body, i, body->shape == SHAPE_BALL ? vec(1, 0) : body_rotation(body),
                   &part);
        const Bounds bounds = hull_bounds(&part);
        imprint(fire, &slices, sources, &part, bounds, fire->columns, fire->rows, replace_heat);
        imprint(fire, &slices, sources, &part, bounds, fire->air.columns, AIR_ROWS, stir_air);
    }
    if (has_flame) {
        throw_embers(step, body, &slices);
        if (body->material == NO_MATERIAL) { /* For a fuel, burning.c keeps the grid running. */
            fire_kindle(fire);
        }
    }
}

static void imprint_ropes(const MatterStep *step)
{
    FOR_EACH_JOINT (rope, step->joints) {
        const float flame = rope->material != NO_MATERIAL
                                ? flame_of(material_in(step, rope->material), rope->heat, 0)
                                : 0;
        if (flame > 0 && joint_holds(step->bodies, rope)) {
            fire_heat_disc(step->fire,
                           tackle_point(step->joints, step->bodies, rope, rope->hot_spot),
                           ROPE_FLAME_RADIUS * step->fire->size.y, flame);
        }
    }
}

/* A liquid puts out the flame that it covers, unless it is a fuel. */
static void imprint_drops(const MatterStep *step)
{
    const Drops *drops = &step->liquid->drops;
    for (const Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        const Material *material = material_in(step, drop->material);
        if (!material_is_fuel(material)) {
            fire_quench(step->fire, drop->position, DROP_RADIUS * drops->spacing);
        } else if (drop->progress > 0 && material_is_alight(material, drop->heat)) {
            fire_heat_disc(step->fire, vec_add(drop->position, vec(0, drops->spacing / 2)),
                           DROP_FLAME_RADIUS * drops->spacing, flame_of(material, drop->heat, 0));
        }
    }
}

void matter_couple_to_fire(const MatterStep *step)
{
    Bodies *bodies = step->bodies;
    if (!step->fire->burning) {
        return;
    }
    for (int32_t index = 0; step->fire->def.lift > 0 && index < bodies->count; index++) {
        if (body_is_movable(&bodies->items[index]) && bodies->items[index].exhaust == 0) {
            lift_body(step, bodies->ids.items[index], &bodies->items[index]);
        }
    }
    const float periods = def_dt(step->def) / COVER_TIME;
    const Kept kept = {.in_burning_body = powf(KEPT_IN_BURNING_BODY, periods),
                       .in_cold_body = powf(KEPT_IN_COLD_BODY, periods),
                       .velocity = powf(KEPT_VELOCITY, periods)};
    for (int32_t index = 0;
         index < bodies->count && !interrupt_ends_loop(step->execution.interrupt, index); index++) {
        Body *body = &bodies->items[index];
        if (body->alive) {
            imprint_body(step, body, kept);
            body->exhaust = max_float(body->exhaust - def_dt(step->def), 0);
        }
    }
    imprint_ropes(step);
    imprint_drops(step);
}
