#include "scenes/games/arcade.h"

#include "core/matter/table.h"

BodyId arcade_other(const Collision *collision, BodyId id)
{
    if (collision->a == id) {
        return collision->b;
    }
    return collision->b == id ? collision->a : NO_BODY;
}

int32_t arcade_tag(const World *world, BodyId id)
{
    return id >= 0 ? world_body(world, id)->tag : 0;
}

void arcade_calm_fire(World *world)
{
    FireDef *fire = &world->fire.def;
    fire->rise = 0.4F;
    fire->cooling = 1.3F;
    fire->patchiness = 4;
    fire->noise_frequency = vec(30, 10);
    fire->lift = 0;
}

void arcade_make_fireproof(World *world, Body *body)
{
    Material fireproof = built_in_materials[MATERIAL_NONE];
    strcpy(fireproof.name, "fireproof");
    fireproof.capacity = 100;
    fireproof.conducts = 0;
    body->material = (uint8_t)materials_share(&world->matter.materials, &fireproof);
}

void arcade_explode(World *world, Vec2 position, float radius)
{
    const Particle smoke = {
        .position = position, .lifetime = 3, .color = 0x9e9e9e, .kind = PARTICLE_SMOKE};
    matter_explode(world_matter(world), &(Explosion){.centre = position,
                                                     .speed = 9 * radius,
                                                     .fireball = radius,
                                                     .heat = 1.2F,
                                                     .source = radius / 2,
                                                     .sparks = 150});
    world_spray(world,
                &(Spray){.like = smoke, .scatter = 2 * radius, .radius = radius, .count = 70});
}

void arcade_shatter(World *world, BodyId id)
{
    const Body box = *world_body(world, id);
    for (int32_t i = 0; i < 40; i++) {
        const Vec2 offset = random_in_box(&world->random, vec_scale(box.half, -1), box.half);
        const Vec2 velocity = vec_along(random_in_disc(&world->random, 4), offset, 2.5F);
        particles_add(&world->particles,
                      &(Particle){.position = vec_add(box.position, offset),
                                  .velocity = vec_add(velocity, vec(0, -2)),
                                  .lifetime = random_float(&world->random, 0.4F, 1),
                                  .color = box.color,
                                  .kind = PARTICLE_SPARK});
    }
    world_remove(world, id);
}

void arcade_steer(Stage *stage, float error, float tolerance)
{
    stage_hold(stage, INPUT_LEFT, error < -tolerance);
    stage_hold(stage, INPUT_RIGHT, error > tolerance);
}

int32_t arcade_key_towards(float error, float step, const char keys[2])
{
    return fabsf(error) <= 0.51F * step ? 0 : keys[error > 0];
}

int32_t arcade_first_key(const int32_t *keys)
{
    while (*keys == 0) {
        keys++;
    }
    return *keys;
}

void arcade_draw_ground(const View *view, int32_t x, float height, const Rgb colors[3])
{
    const int32_t top = round_int(view_pixel(view, vec(0, height)).y);
    const int32_t bottom = round_int(view_pixel(view, vec(0, 0)).y);
    const int32_t crust = max_int(round_int(0.45F * view->camera->scale), 1);
    for (int32_t y = max_int(top, 0); y < bottom; y++) {
        Random grain = {(uint64_t)(x * 4096 + y)};
        const int32_t layer = y < top + crust ? 0 : 1 + random_chance(&grain, 0.12F);
        canvas_pixel(view->canvas, x, y, canvas_ink(view->canvas, colors[layer]));
    }
}
