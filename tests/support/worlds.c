#include "support/worlds.h"

#include "core/matter/table.h"
#include "files/scene_file.h"

#include <stdarg.h>
#include <stdio.h>

static World the_world;

World *test_room(float gravity)
{
    WorldDef def = world_defaults();
    def.gravity = gravity;
    world_free(&the_world);
    world_init(&the_world, &def, 1);
    return &the_world;
}

World *test_space(void)
{
    test_room(0)->def.walls = WALLS_NONE;
    return &the_world;
}

World *test_scene(const char *format, ...)
{
    char text[8192] = "[world] format=2 gravity=10 ";
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, sizeof text - used, format, arguments);
    va_end(arguments);
    bool enclosed = false;
    for (char *at = text; *at != '\0'; at++) {
        enclosed ^= strchr("[]'", *at) != NULL;
        if (*at == '\'' || (*at == ' ' && !enclosed)) {
            *at = *at == ' ' ? '\n' : ' ';
        }
    }
    Message error = {""};
    world_free(&the_world);
    scene_file_load(test_write("test.ini", text), &(Overrides){0}, 1, &the_world, &error);
    ck_assert_str_eq(error.text, "");
    return &the_world;
}

World *without_gravity(World *world)
{
    world->def.gravity = 0;
    return world;
}

const Body *body_named(const World *world, const char *name)
{
    FOR_EACH_BODY (id, &world->bodies) {
        if (strcmp(world_name(world, world_body(world, id)->name), name) == 0) {
            return world_body(world, id);
        }
    }
    abort();
}

Body elastic_ball(Vec2 position, Vec2 velocity)
{
    Body ball = body_ball(position, 0.5F);
    ball.velocity = velocity;
    ball.mass = ball.bounce = 1;
    ball.friction = 0;
    return ball;
}

BodyId add(World *world, Body body)
{
    return world_add(world, &body);
}

void run_steps(World *world, int32_t steps)
{
    for (int32_t step = 0; step < steps; step++) {
        world_step(world);
    }
}

void run_seconds(World *world, double seconds)
{
    run_steps(world, (int32_t)lround(seconds * world->def.rate));
}

double total_energy(const World *world)
{
    return world_energy(world).kinetic + world_energy(world).potential;
}

void assert_all_inside(const World *world)
{
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        if (body_is_movable(body)) {
            require(body->position.x >= 0 && body->position.x <= world->def.width);
            require(body->position.y >= 0 && body->position.y <= world->def.height);
            require(isfinite(world_kinetic_energy_of(world, body)));
        }
    }
}

void assert_same_state(const World *a, const World *b)
{
    ck_assert_int_eq(a->liquid.drops.count, b->liquid.drops.count);
    ck_assert(a->liquid.drops.count == 0 ||
              memcmp((const void *)a->liquid.drops.items, (const void *)b->liquid.drops.items,
                     sizeof(Drop) * (size_t)a->liquid.drops.count) == 0);
    require(a->bodies.alive_count == b->bodies.alive_count);
    require(a->collisions.count == b->collisions.count);
    FOR_EACH_BODY (id, &a->bodies) {
        const Body *first = world_body(a, id);
        const Body *second = world_body(b, id);
        require(first->position.x == second->position.x && first->position.y == second->position.y);
        require(first->spin == second->spin && first->heat == second->heat);
        require(first->asleep == second->asleep);
    }
}

double mass_of(const World *world, const char *material)
{
    double masses[MOST_MATERIALS];
    matter_weigh(&world->matter, &world->bodies, &world->liquid.drops, &world->gas.molecules,
                 masses);
    const int32_t row = materials_find(&world->matter.materials, material);
    require(row != NO_MATERIAL);
    return masses[row];
}

Vec2 centre_of_drops(const World *world, int32_t material)
{
    const Drops *drops = &world->liquid.drops;
    double x = 0;
    double y = 0;
    int32_t count = 0;
    for (const Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        if (material == NO_MATERIAL || drop->material == material) {
            x += (double)drop->position.x;
            y += (double)drop->position.y;
            count++;
        }
    }
    return vec((float)(x / count), (float)(y / count));
}

int32_t drops_within(const World *world, Bounds area)
{
    int32_t count = 0;
    for (int32_t i = 0; i < world->liquid.drops.count; i++) {
        count += bounds_touch(area, bounds_of_point(world->liquid.drops.items[i].position));
    }
    return count;
}

Vec2 total_momentum(const World *world)
{
    Vec2 sum = {0, 0};
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        sum = vec_along(sum, body->velocity, body->fixed ? 0 : body->mass);
    }
    for (int32_t i = 0; i < world->liquid.drops.count; i++) {
        sum = vec_along(sum, world->liquid.drops.items[i].velocity,
                        world->liquid.drops.items[i].mass);
    }
    return sum;
}

int32_t count_of_kind(const World *world, const char *kind)
{
    int32_t count = 0;
    for (ThingWalk walk = {.world = world}; things_next(&walk);) {
        count += thing_kind(world, walk.thing) == kind_named(kind, NULL);
    }
    return count;
}

ThingId nth_thing(const World *world, const char *kind, int32_t number)
{
    ThingWalk walk = {.world = world};
    do {
        require(things_next(&walk));
    } while (thing_kind(world, walk.thing) != kind_named(kind, NULL) || number-- > 0);
    return walk.thing;
}

void *first_device(const World *world, const char *kind)
{
    return devices_find(&world->devices, nth_thing(world, kind, 0).id);
}

const char *value_of_key(const World *world, ThingId thing, const char *key)
{
    static Message value;
    Describer describer = describer_of(world, TO_SHOW);
    Section section;
    Message text;
    thing_describe(&describer, thing, &section);
    const char *shown =
        field_format(&kind_key(section.kind, key, NULL)->field, section.record, &text);
    message_set(&value, "%s", shown != NULL ? shown : "");
    describer_free(&describer);
    return value.text;
}
