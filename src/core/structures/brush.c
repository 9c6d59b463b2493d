#include "core/structures/brush.h"

#include "core/gas/sources.h"
#include "core/profile.h"
#include "core/queries.h"

#define GRAIN_RADIUS 0.56F    /* spacings: it has a drop's area */
#define POUR_SPEED 3.0F       /* m/s */
#define GAS_RATE 1.5F         /* kg/m^2 a second */
#define GRAIN_RATE 0.3F       /* tries in a step, for each grain's area in the brush */
#define BALL_BOUNCE 0.3F      /* what bounces more is poured as a ball, not a box */
#define BOX_SIZE 1.8F         /* in radii of the brush */
#define HOTTEST_TOUCH 2500.0F /* degrees Celsius */
#define COLDEST_TOUCH (-100.0F)
enum { MOST_TRIES = 12 };

static bool is_free(const World *world, Disc area)
{
    return bodies_nearest(&world->bodies, area, ANY_BODY) == NO_BODY &&
           bounds_hold(def_limits(&world->def), area.centre);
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
             clamp_int(round_int(GRAIN_RATE * square(brush.radius / grain.radius)), 1, MOST_TRIES);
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
        world_fill(
            world,
            &(Pool){.like = drop, .size = {2 * brush.radius, 2 * brush.radius}, .round = true});
    } else if (row->state == STATE_GAS) {
        const float mass = GAS_RATE * PI * square(brush.radius) * world_dt(world);
        const MatterStep matter = world_matter(world);
        const GasStep gas = matter_gas(&matter);
        const Vec2 place = vec_add(brush.centre, random_in_disc(&world->random, brush.radius));
        gas_boil(&world->gas, (Molecule){.position = place,
                                         .mass = mass,
                                         .heat = material_first_heat(row, world->def.air),
                                         .material = material});
        gas_free_vapours(&gas);
    } else if (world->bodies.alive_count >= MOST_FRAGMENTS / 2) {
        return;
    } else if (row->state == STATE_GRAINS) {
        pour_grains(world, brush, material);
    } else if (is_free(world, (Brush){brush.centre, (fixed ? 0.3F : 1.1F) * brush.radius})) {
        Body piece = row->bounce > BALL_BOUNCE
                         ? body_ball(brush.centre, brush.radius)
                         : body_box(brush.centre, BOX_SIZE * brush.radius, BOX_SIZE * brush.radius);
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

/* Of a long body, it warms only the slices that the brush covers. */
static void warm_body(Bodies *bodies, Body *body, Brush brush, float change)
{
    Slices slices;
    body_slice(bodies, body, &slices);
    const int32_t last = slice_at(&slices, vec_along(brush.centre, slices.span.axis, brush.radius));
    for (int32_t i = slice_at(&slices, vec_along(brush.centre, slices.span.axis, -brush.radius));
         i <= last; i++) {
        warm(&slices.heat[i], change);
    }
    body_write_slices(bodies, body, &slices);
}

void brush_heat(World *world, Brush brush, float rate)
{
    const float change = rate * world_dt(world) / DEGREES_OF_HEAT;
    FOR_EACH_BODY_IN (id, &world->bodies, brush) {
        Body *body = bodies_at(&world->bodies, id);
        if (body_takes_heat(body)) {
            warm_body(&world->bodies, body, brush, change);
        }
    }
    FOR_EACH_DROP_IN (drop, &world->liquid.drops, brush) {
        warm(&drop->heat, change);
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
    FOR_EACH_BODY_IN (id, &world->bodies, brush) {
        world_remove(world, id);
    }
    Drops *drops = &world->liquid.drops;
    FOR_EACH_DROP_IN (drop, drops, brush) {
        drops_remove(drops, drop);
    }
    drops_tidy(drops);
}
