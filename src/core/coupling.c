#include "core/coupling.h"

#define WARMING 2.8F       /* 1/s at which a body takes on the flame's heat */
#define COOLING 0.85F      /* 1/s at which it loses its own */
#define FLAME_TO_HEAT 1.5F /* a yellow flame is enough to make a body white hot */
#define BLAZING_HEAT 0.38F /* above this, a body gives off flame */
#define EMBER_RATE 5.0F    /* a second, from a white-hot body */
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

static void warm_and_lift(const Fire *fire, Bodies *bodies, BodyId id, float dt)
{
    Body *body = bodies_at(bodies, id);
    const float flame = flame_round(fire, body);
    const float goal = min_float(FLAME_TO_HEAT * flame, 1);
    const float rate = goal > body->heat ? WARMING : COOLING;
    body->heat = mix_float(body->heat, goal, min_float(rate * dt, 1));
    body->heat = body->heat < 0.02F && goal == 0 ? 0 : body->heat;
    if (flame > 0.05F && fire->def.lift > 0 && !body->driven) {
        const float up = fire->def.falls ? -1 : 1;
        bodies_edit(bodies, id)->velocity.y += up * fire->def.lift * min_float(flame, 1) * dt;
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

typedef void Imprint(Fire *fire, const Body *body, int32_t x, int32_t y);

/* Visits the nodes of a grid over the world that lie in the body, or nearly so. */
static void imprint(Fire *fire, const Body *body, const Hull *part, int32_t columns, int32_t rows,
                    Imprint *visit)
{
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
        for (int32_t x = across.first; x <= across.last;) {
            const float distance =
                hull_distance(part, vec_sub(vec(((float)x + 0.5F) * cell.x, height), centre)) -
                margin;
            /* Its surface is no nearer than this, so as many nodes are alike. */
            const int32_t end =
                min_int(x + max_int(floor_int(fabsf(distance) / cell.x), 1), across.last + 1);
            for (; distance <= 0 && x < end; x++) {
                visit(fire, body, x, y);
            }
            x = end;
        }
    }
}

/* A cold body leaves a dark wake in the flame, and a hot one a burning trail. */
static void replace_heat(Fire *fire, const Body *body, int32_t x, int32_t y)
{
    float *heat = &fire_row(fire, y)[x];
    const float blaze = 0.9F * smooth_step(BLAZING_HEAT - 0.25F, 0.85F, body->heat);
    *heat = body->heat > BLAZING_HEAT ? max_float(blaze, 0.9F * *heat)
            : body->fixed             ? 0
                                      : 0.6F * *heat;
}

/* The air in a body moves with it, and the pressure then leads the flame round. */
static void stir_air(Fire *fire, const Body *body, int32_t x, int32_t y)
{
    const int32_t node = y * fire->air.columns + x;
    const Vec2 velocity = vec_scale(body->fixed ? vec(0, 0) : body->velocity, 1 / fire->size.y);
    const float along = (fire->def.falls ? -velocity.y : velocity.y) - 0.6F * fire->def.rise;
    const float share = body->fixed ? 1 : STIRRING;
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
                   .count = EMBER_RATE * square(body->heat) * def_dt(def)};
}

void coupling_step(Fire *fire, Bodies *bodies, Particles *particles, Random *random,
                   const WorldDef *def, const Interrupt *interrupt)
{
    if (!fire->burning) {
        return;
    }
    FOR_EACH_BODY (id, bodies) {
        if (!bodies_at(bodies, id)->fixed) {
            warm_and_lift(fire, bodies, id, def_dt(def));
        }
    }
    for (int32_t index = 0; index < bodies->count && !interrupt_ends_loop(interrupt, index);
         index++) {
        const Body *body = &bodies->items[index];
        if (!body->alive) {
            continue;
        }
        for (int32_t i = 0; i < shape_part_count(&bodies->outlines, body); i++) {
            Hull part;
            shape_part(&bodies->outlines, body, i,
                       body->shape == SHAPE_BALL ? vec(1, 0) : body_rotation(body), &part);
            imprint(fire, body, &part, fire->columns, fire->rows, replace_heat);
            imprint(fire, body, &part, fire->air.columns, AIR_ROWS, stir_air);
        }
        if (body->heat > BLAZING_HEAT) {
            const Spray embers = embers_of(body, def);
            particles_spray(particles, random, &embers);
        }
        if (body->heat > 0) {
            fire_kindle(fire);
        }
    }
}
