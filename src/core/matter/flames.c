/* Couples things to the fire grid. The flame lifts bodies. Bodies, ropes and drops write into the
 * cells that they cover: they block the flame, stir the air, or give off flame of their own. */
#include "core/fire/raster.h"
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

enum { STRIPS_PER_THREAD = 4 };

/* Samples the flame beside and below a body, and so leaves out the trail that it gives off. */
static float flame_round(const Fire *fire, const Body *body, Vec2 extent)
{
    const float cell = fire->size.y / (float)fire->rows;
    const Vec2 reach = vec_add(extent, vec(2 * cell, 2 * cell));
    const Vec2 at = body->position;
    const float sides = min_float(fire_heat_at(fire, vec(at.x - reach.x, at.y)),
                                  fire_heat_at(fire, vec(at.x + reach.x, at.y)));
    const float below = fire_heat_at(fire, vec(at.x, at.y - reach.y));
    /* A product is quicker than a branch here, as the sign of the velocity is hard to predict. */
    return max_float(sides, below * (float)(body->velocity.y <= 0));
}

static void lift_body(const MatterStep *step, BodyId id, const Body *body, float flame)
{
    const FireDef *def = &step->fire->def;
    const float most = BODY_DENSITY * square(FULLY_LIFTED_SIZE * step->def->height);
    const float lifted_mass =
        body->material == NO_MATERIAL ? body->mass : min_float(body->mass, most);
    const float impulse = lifted_mass * def->lift * min_float(flame, 1) * def_dt(step->def);
    bodies_apply_central_impulse(step->bodies, id, vec(0, def->falls ? -impulse : impulse));
}

/* What a slice of a body does to the cells that it covers in one step. */
typedef struct Source {
    float flame;                    /* the heat that it gives off: 0 for none */
    float kept_heat, kept_velocity; /* shares */
} Source;

/* A body that is being written into the fire. */
typedef struct Stamp {
    Fire *fire;
    Slices slices;
    Source sources[MOST_BODY_SLICES];
    Vec2 flow; /* the body's velocity, as the air counts it */
} Stamp;

/* A cold body leaves a dark wake in the flame, and a hot one a burning trail. */
static inline void replace_heat(void *context, int32_t x, int32_t y, Vec2 middle)
{
    const Stamp *stamp = context;
    const Source *source = &stamp->sources[slice_at(&stamp->slices, middle)];
    float *heat = &fire_row(stamp->fire, y)[x];
    *heat = max_float(source->flame, source->kept_heat * *heat);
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
static inline void stir_air(void *context, int32_t x, int32_t y, Vec2 middle)
{
    const Stamp *stamp = context;
    const Air *air = &stamp->fire->air;
    const int32_t node = y * air->columns + x;
    const float share = 1 - stamp->sources[slice_at(&stamp->slices, middle)].kept_velocity;
    air->u[node] = mix_float(air->u[node], stamp->flow.x, share);
    air->v[node] = mix_float(air->v[node], stamp->flow.y, share);
}

static Vec2 flow_in(const Fire *fire, const Body *body)
{
    const Vec2 velocity = vec_scale(body_actual_velocity(body), 1 / fire->size.y);
    return vec(velocity.x - fire->lean,
               (fire->def.falls ? -velocity.y : velocity.y) - EDDY_RISE * fire->def.rise);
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
    return (Source){.flame = flame,
                    .kept_heat = blocks && body->material == NO_MATERIAL ? 0 : kept_heat,
                    .kept_velocity = blocks ? 0 : kept.velocity};
}

static void throw_embers(const MatterStep *step, const Body *body)
{
    Slices slices;
    body_read_slices(step->bodies, body, &slices);
    Spray embers = embers_of(body, &slices, step->def);
    if (slices.count > 1) {
        const Material *material = material_in(step, body->material);
        embers.like.position = slice_centre(&slices, pick_burning_slice(step, material, &slices));
    }
    particles_spray(step->particles, step->random, &embers);
}

static bool gives_off_flame(const MatterStep *step, const Body *body)
{
    Slices slices;
    body_read_slices(step->bodies, body, &slices);
    bool has_flame = false;
    for (int32_t i = 0; i < slices.count; i++) {
        has_flame |= slice_flame(step, body, &slices, i) > 0;
    }
    return has_flame;
}

/* What the jobs below share. */
typedef struct Imprinting {
    const MatterStep *step;
    Kept kept;
    int32_t strips;
    bool has_burning_drop[MOST_SHARES];
} Imprinting;

static void take_footprints(void *context, Share share)
{
    const MatterStep *step = ((const Imprinting *)context)->step;
    for (int32_t index = share.first; index < share.end; index++) {
        Body *body = &step->bodies->items[index];
        Footprint *footprint = &step->matter->footprints.items[index];
        if (!body->alive) {
            *footprint = (Footprint){.across = {INFINITY, -INFINITY}};
            continue;
        }
        const Vec2 rotation = body->shape == SHAPE_BALL ? vec(1, 0) : body_rotation(body);
        const Vec2 extent = shape_extent_at(body, rotation);
        const bool is_lifted = step->fire->def.lift > 0 && !body->fixed && body->exhaust == 0;
        *footprint =
            (Footprint){.rotation = rotation,
                        .across = {body_centre(body).x - extent.x, body_centre(body).x + extent.x},
                        .lifting_flame = is_lifted ? flame_round(step->fire, body, extent) : 0,
                        .has_flame = gives_off_flame(step, body)};
        body->exhaust = max_float(body->exhaust - def_dt(step->def), 0);
    }
}

static void imprint_body(const Imprinting *imprinting, int32_t index, const Raster *heat,
                         const Raster *air)
{
    const MatterStep *step = imprinting->step;
    const Body *body = &step->bodies->items[index];
    const Footprint *footprint = &step->matter->footprints.items[index];
    const Outlines *outlines = &step->bodies->outlines;
    Stamp stamp;
    stamp.fire = step->fire;
    stamp.flow = flow_in(step->fire, body);
    body_read_slices(step->bodies, body, &stamp.slices);
    for (int32_t i = 0; i < stamp.slices.count; i++) {
        const float flame = footprint->has_flame ? slice_flame(step, body, &stamp.slices, i) : 0;
        stamp.sources[i] = source_of(body, flame, imprinting->kept);
    }
    const float margin = body_is_line(body) ? WALL_MARGIN : BODY_MARGIN;
    const int32_t parts = shape_part_count(outlines, body);
    for (int32_t part = 0; part < parts; part++) {
        Hull hull;
        shape_part(outlines, body, part, footprint->rotation, &hull);
        const Bounds bounds = hull_bounds(&hull);
        raster_scan(heat, &hull, bounds, body_centre(body), margin * heat->cell.y, replace_heat,
                    &stamp);
        raster_scan(air, &hull, bounds, body_centre(body), margin * air->cell.y, stir_air, &stamp);
    }
}

/* Each cell meets its bodies in the same order, however many strips there are. */
static void imprint_strip(void *context, int32_t strip)
{
    const Imprinting *imprinting = context;
    const MatterStep *step = imprinting->step;
    const Fire *fire = step->fire;
    const Raster heat = raster_of(fire, fire->columns, fire->rows, strip, imprinting->strips);
    const Raster air = raster_of(fire, fire->air.columns, AIR_ROWS, strip, imprinting->strips);
    const float margin = max_float(heat.cell.y, air.cell.y);
    const float left = min_float(raster_extent(&heat).low, raster_extent(&air).low) - margin;
    const float right = max_float(raster_extent(&heat).high, raster_extent(&air).high) + margin;
    for (int32_t index = 0, done = 0; index < step->bodies->count; index++) {
        const Interval across = step->matter->footprints.items[index].across;
        if (across.high >= left && across.low <= right) {
            imprint_body(imprinting, index, &heat, &air);
            if (interrupt_ends_loop(step->execution.interrupt, done++)) {
                return;
            }
        }
    }
}

static void imprint_bodies(Imprinting *imprinting)
{
    const MatterStep *step = imprinting->step;
    const Bodies *bodies = step->bodies;
    Workers *workers = step->execution.workers;
    ARRAY_RESIZE(step->matter->footprints, bodies->count);
    workers_share(workers, take_footprints, imprinting, bodies->count, BODIES_PER_SHARE);
    for (int32_t index = 0; index < bodies->count; index++) {
        const Footprint *footprint = &step->matter->footprints.items[index];
        const Body *body = &bodies->items[index];
        if (footprint->lifting_flame > FAINT_FLAME) {
            lift_body(step, bodies->ids.items[index], body, footprint->lifting_flame);
        }
        if (footprint->has_flame) {
            throw_embers(step, body);
            if (body->material == NO_MATERIAL) { /* For a fuel, burning.c keeps the grid running. */
                fire_kindle(step->fire);
            }
        }
    }
    imprinting->strips = workers != NULL ? STRIPS_PER_THREAD * workers_count(workers) : 1;
    workers_run(workers, imprint_strip, imprinting, imprinting->strips);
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

static bool is_burning(const Material *material, const Drop *drop)
{
    return drop->progress > 0 && material_is_alight(material, drop->heat);
}

/* A liquid puts out the flame that it covers, unless it is a fuel. */
static void quench_under_drops(void *context, Share share)
{
    Imprinting *imprinting = context;
    const MatterStep *step = imprinting->step;
    const Drops *drops = &step->liquid->drops;
    const Fire fire = *step->fire; /* a copy, which the compiler knows is not aliased */
    const float half = DROP_RADIUS * drops->spacing;
    bool has_burning_drop = false;
    for (const Drop *drop = drops->items + share.first; drop < drops->items + share.end; drop++) {
        const Material *material = material_in(step, drop->material);
        if (material_is_fuel(material)) {
            has_burning_drop |= is_burning(material, drop);
        } else {
            fire_quench(&fire, drop->position, half);
        }
    }
    imprinting->has_burning_drop[share.number] = has_burning_drop;
}

static void imprint_drops(Imprinting *imprinting)
{
    const MatterStep *step = imprinting->step;
    const Drops *drops = &step->liquid->drops;
    const int32_t shares = workers_share(step->execution.workers, quench_under_drops, imprinting,
                                         drops->count, DROPS_PER_SHARE);
    if (memchr(imprinting->has_burning_drop, true, (size_t)shares) == NULL) {
        return;
    }
    for (const Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        const Material *material = material_in(step, drop->material);
        if (is_burning(material, drop)) {
            fire_heat_disc(step->fire, vec_add(drop->position, vec(0, drops->spacing / 2)),
                           DROP_FLAME_RADIUS * drops->spacing, flame_of(material, drop->heat, 0));
        }
    }
}

void matter_couple_to_fire(const MatterStep *step)
{
    if (!step->fire->burning) {
        return;
    }
    const float periods = def_dt(step->def) / COVER_TIME;
    Imprinting imprinting = {.step = step,
                             .kept = {.in_burning_body = powf(KEPT_IN_BURNING_BODY, periods),
                                      .in_cold_body = powf(KEPT_IN_COLD_BODY, periods),
                                      .velocity = powf(KEPT_VELOCITY, periods)}};
    imprint_bodies(&imprinting);
    imprint_ropes(step);
    imprint_drops(&imprinting);
}
