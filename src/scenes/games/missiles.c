#include "scenes/games/missiles.h"

#include "core/matter/table.h"

#define MISSILE_RADIUS 0.7F /* m */
#define OIL_RADIUS 1.1F     /* m, of what a pot spills */
#define WATER_RADIUS 2.1F
#define BURNING_HEAT 0.6F
#define LARGEST_SPILL 10.0F  /* its radius, in drops */
#define SPILL_MOMENTUM 0.15F /* the share of the pot's velocity that its liquid keeps */
#define SPLASH_SPEED 3.0F    /* m/s towards what it has hit */
#define BOMB_PROGRESS 0.8F   /* so that the dynamite has burnt in a moment */
#define MARK_LIFETIME 6.0F   /* s */
enum { FIRST_TAG = 1000, STEPS_BETWEEN_MARKS = 5 };

uint32_t missile_color(Missile missile)
{
    static const uint32_t colors[MISSILE_KINDS] = {[MISSILE_STONE] = 0xa8a8a8,
                                                   [MISSILE_FIRE] = 0xff8700,
                                                   [MISSILE_BOMB] = 0xd70000,
                                                   [MISSILE_WATER] = 0x0087ff};
    return colors[missile];
}

Body missile_body(const World *world, Missile missile, Vec2 position, Vec2 velocity)
{
    Body ball = body_ball(position, MISSILE_RADIUS);
    if (missile == MISSILE_STONE) {
        world_make_of(world, &ball, MATERIAL_STONE);
        ball.mass *= 2;
    }
    ball.velocity = velocity;
    ball.bounce = missile == MISSILE_STONE ? 0.15F : 0;
    ball.color = missile_color(missile);
    ball.tag = FIRST_TAG + (int32_t)missile;
    ball.life = 20;
    return ball;
}

/* Tells whether the body is a missile that has yet to strike, and which. */
static bool missile_is_live(const Body *body, Missile *missile)
{
    const bool is_live = body->tag >= FIRST_TAG && body->tag < FIRST_TAG + MISSILE_KINDS;
    *missile = is_live ? (Missile)(body->tag - FIRST_TAG) : MISSILE_STONE;
    return is_live;
}

void missile_trail(World *world, BodyId id)
{
    Missile missile = MISSILE_STONE;
    if (!world_has(world, id) || !missile_is_live(world_body(world, id), &missile)) {
        return;
    }
    const Body *body = world_body(world, id);
    if (missile == MISSILE_FIRE) {
        fire_heat_disc(&world->fire, body->position, body->radius, 0.9F);
    } else if (missile == MISSILE_BOMB) {
        world_throw_sparks(world, body->position, 3, 60 * world_dt(world));
    }
    if (world->steps % STEPS_BETWEEN_MARKS == 0) {
        particles_mark(&world->particles, body->position, MARK_LIFETIME, 0x9e9e9e);
    }
}

static void spill(World *world, Drop like, float radius)
{
    const float width = 2 * min_float(radius, LARGEST_SPILL * world_drop_spacing(world));
    world_fill(world, &(Pool){.like = like, .size = {width, width}, .round = true});
}

void missile_strike(World *world, BodyId id, Vec2 away)
{
    Missile missile = MISSILE_STONE;
    if (!missile_is_live(world_body(world, id), &missile)) {
        return;
    }
    Body *body = world_edit(world, id);
    body->tag = 0;
    if (missile == MISSILE_BOMB) {
        world_make_of(world, body, MATERIAL_DYNAMITE);
        body->heat = BURNING_HEAT;
        body->progress = BOMB_PROGRESS;
    } else if (missile != MISSILE_STONE) {
        const bool burns = missile == MISSILE_FIRE;
        Drop drop = world_drop(world, burns ? MATERIAL_OIL : MATERIAL_WATER,
                               vec_along(body->position, away, burns ? 0.3F : 1));
        drop.velocity = vec_along(vec_scale(body->velocity, SPILL_MOMENTUM), away, -SPLASH_SPEED);
        if (burns) {
            drop.heat = BURNING_HEAT;
        }
        fire_heat_disc(&world->fire, body->position, 2 * OIL_RADIUS, burns ? 1.2F : 0);
        world_remove(world, id);
        spill(world, drop, burns ? OIL_RADIUS : WATER_RADIUS);
    }
}
