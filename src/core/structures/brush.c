#include "core/structures/brush.h"

#define GRAIN_RADIUS 0.56F /* spacings: it has a drop's area */
#define POUR_SPEED 3.0F    /* m/s */
#define GAS_RATE 1.5F      /* kg/m^2 a second */
#define HOTTEST_TOUCH 2500.0F
#define COLDEST_TOUCH (-100.0F)
enum { MOST_TRIES = 12 };

static bool covers(const World *world, Brush brush, const Body *body)
{
    return bounds_touch(shape_bounds(body),
                        bounds_round(brush.centre, vec(brush.radius, brush.radius))) &&
           shape_distance(&world->bodies.outlines, body, brush.centre) < brush.radius;
}

static bool is_free(const World *world, Brush spot)
{
    const Bodies *bodies = &world->bodies;
    for (const Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        if (body->alive && covers(world, spot, body)) {
            return false;
        }
    }
    return bounds_touch(def_limits(&world->def), bounds_of_point(spot.centre));
}

static Vec2 pouring_velocity(const World *world)
{
    return vec_limit(world_gravity(world), POUR_SPEED);
}

static void pour_grains(World *world, Brush brush, int32_t material)
{
    Body grain = body_ball(brush.centre, GRAIN_RADIUS * world_drop_spacing(world));
    world_make_of(world, &grain, material);
    grain.velocity = pouring_velocity(world);
    for (int32_t left =
             clamp_int(round_int(0.3F * square(brush.radius / grain.radius)), 1, MOST_TRIES);
         left > 0; left--) {
        grain.position =
            vec_add(brush.centre,
                    random_in_disc(&world->random,
                                   max_float(brush.radius - grain.radius, 0.3F * grain.radius)));
        if (is_free(world, (Brush){grain.position, grain.radius})) {
            world_add(world, &grain);
        }
    }
}

void brush_pour(World *world, Brush brush, int32_t material, bool fixed)
{
    const Material *row = world_material(world, material);
    if (row->state == STATE_LIQUID) {
        Drop drop =
            world_drop(world, material,
                       vec_add(brush.centre,
                               random_in_disc(&world->random, 0.2F * world_drop_spacing(world))));
        drop.velocity = pouring_velocity(world);
        drops_fill(&world->liquid.drops, &world->def, &world->bodies,
                   &(Pool){drop, {2 * brush.radius, 2 * brush.radius}, true});
    } else if (row->state == STATE_GAS) {
        const float mass = GAS_RATE * PI * square(brush.radius) * world_dt(world);
        world->matter.airborne[material] += (double)mass;
        haze_add(&world->haze, &world->fire, material_condenses(row) ? HAZE_STEAM : HAZE_SMOKE,
                 vec_add(brush.centre, random_in_disc(&world->random, brush.radius)), mass);
    } else if (world->bodies.alive_count >= MOST_FRAGMENTS / 2) {
        return;
    } else if (row->state == STATE_GRAINS) {
        pour_grains(world, brush, material);
    } else if (is_free(world, (Brush){brush.centre, (fixed ? 0.3F : 1.1F) * brush.radius})) {
        Body piece = row->bounce > 0.3F
                         ? body_ball(brush.centre, brush.radius)
                         : body_box(brush.centre, 1.8F * brush.radius, 1.8F * brush.radius);
        world_make_of(world, &piece, material);
        piece.fixed = fixed;
        world_add(world, &piece);
    }
}

static void warm(float *heat, float change)
{
    *heat = clamp_float(*heat + change, min_float(*heat, heat_of(COLDEST_TOUCH)),
                        max_float(*heat, heat_of(HOTTEST_TOUCH)));
}

void brush_heat(World *world, Brush brush, float rate)
{
    const float change = rate * world_dt(world) / DEGREES_OF_HEAT;
    for (Body *body = world->bodies.items; body < world->bodies.items + world->bodies.count;
         body++) {
        if (body->alive && body->material != NO_MATERIAL && covers(world, brush, body)) {
            warm(&body->heat, change);
        }
    }
    Drops *drops = &world->liquid.drops;
    for (Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        if (vec_distance(drop->position, brush.centre) < brush.radius) {
            warm(&drop->heat, change);
        }
    }
    world->matter.is_active = true;
    if (rate > 0) {
        fire_heat_disc(&world->fire, brush.centre, brush.radius, 1);
    } else if (world->fire.burning) {
        fire_quench(&world->fire, brush.centre, brush.radius);
    }
}

void brush_erase(World *world, Brush brush)
{
    FOR_EACH_BODY (id, &world->bodies) {
        if (covers(world, brush, world_body(world, id))) {
            world_remove(world, id);
        }
    }
    Drops *drops = &world->liquid.drops;
    for (Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        if (vec_distance(drop->position, brush.centre) < brush.radius) {
            drops_remove(drops, drop);
        }
    }
    drops_tidy(drops);
}
