#include "core/world.h"

#include "core/fire/coupling.h"
#include "core/kernels.h"
#include "core/solver/solver.h"

#include <string.h>

WorldDef world_defaults(void)
{
    return (WorldDef){
        .width = 40, .height = 20, .gravity = 9.81F, .friction = 0.5F, .rate = 60, .sleep = true};
}

void world_init(World *world, const WorldDef *def, uint64_t seed)
{
    *world = (World){.def = *def,
                     .random = {seed},
                     .threads = 1,
                     .kernels = kernels_fastest(),
                     .solver = solver_create()};
    fire_init(&world->fire, seed);
    *ARRAY_ADD(world->names) = '\0';
}

void world_free(World *world)
{
    ARRAY_FREE(world->bodies);
    ARRAY_FREE(world->places);
    ARRAY_FREE(world->ids);
    ARRAY_FREE(world->tethers);
    ARRAY_FREE(world->emitters);
    ARRAY_FREE(world->burners);
    ARRAY_FREE(world->particles);
    ARRAY_FREE(world->collisions);
    ARRAY_FREE(world->removed_ids);
    ARRAY_FREE(world->free_ids);
    ARRAY_FREE(world->names);
    fire_free(&world->fire);
    solver_destroy(world->solver);
    *world = (World){0};
}

Body *world_body_raw(World *world, BodyId id)
{
    return solver_edit(world, world->places.items[id]);
}

BodyId world_add(World *world, const Body *body)
{
    if (world->body_count >= WORLD_MAX_BODIES) {
        return NO_BODY;
    }
    Body added = *body;
    added.alive = true;
    added.asleep = false;
    added.previous = added.position;
    added.still_time = 0;

    if (added.mass <= 0) {
        added.mass = BODY_DENSITY * body_area(&added);
    }
    const BodyId id = world->free_ids.count > 0 ? world->free_ids.items[--world->free_ids.count]
                                                : world->bodies.count;
    if (id == world->bodies.count) {
        ARRAY_RESIZE(world->bodies, id + 1);
        *ARRAY_ADD(world->places) = *ARRAY_ADD(world->ids) = id;
    }
    *world_body_raw(world, id) = added;
    solver_forget(world->solver, world->places.items[id]);
    world->body_count++;
    world->awake_count += !added.fixed;
    world->mortal_count += added.life > 0;
    world->disturbed |= added.fixed;
    if (added.heat > 0) {
        fire_kindle(&world->fire);
    }
    return id;
}

void world_remove(World *world, BodyId id)
{
    if (id < 0 || !world_has(world, id)) {
        return;
    }
    Body *body = world_body_raw(world, id);
    body->alive = false;
    world->body_count--;
    world->awake_count -= !body->fixed && !body->asleep;
    world->mortal_count -= body->life > 0;
    /* Only a fixed or sleeping body can be what a sleeper rests on. */
    world->disturbed |= body->fixed || body->asleep;
    *ARRAY_ADD(world->removed_ids) = id;
    for (int32_t i = world->tethers.count - 1; i >= 0; i--) {
        if (world->tethers.items[i].body == id) {
            world->tethers.items[i] = world->tethers.items[--world->tethers.count];
        }
    }
}

void world_clear(World *world)
{
    world->bodies.count = world->places.count = world->ids.count = 0;
    world->free_ids.count = world->removed_ids.count = 0;
    world->tethers.count = world->emitters.count = world->burners.count = 0;
    world->particles.count = world->collisions.count = 0;
    world->body_count = world->awake_count = world->mortal_count = world->contact_count = 0;
}

#define APPEND_ALL(to, from)                                                                       \
    for (int32_t i = 0; i < (from).count; i++) {                                                   \
        *ARRAY_ADD(to) = (from).items[i];                                                          \
    }

void world_copy_contents(World *world, const World *from)
{
    world->fire.def = from->fire.def;
    world->names.count = 0;
    APPEND_ALL(world->names, from->names)
    APPEND_ALL(world->tethers, from->tethers)
    APPEND_ALL(world->emitters, from->emitters)
    APPEND_ALL(world->burners, from->burners)
    for (BodyId id = 0; id < from->bodies.count; id++) {
        world_add(world, world_body(from, id));
    }
}

Body *world_edit(World *world, BodyId id)
{
    Body *body = world_body_raw(world, id);
    world->disturbed |= body->fixed || body->asleep;
    body->still_time = 0;
    return body;
}

void world_set_fixed(World *world, BodyId id, bool fixed)
{
    Body *body = world_edit(world, id);
    world->awake_count += !fixed - (!body->fixed && !body->asleep);
    world->disturbed = true;
    body->fixed = fixed;
    body->asleep = false;
    body->previous = body->position;
}

void world_place(World *world, BodyId id, Vec2 position)
{
    Body *body = world_edit(world, id);
    if (body->shape == SHAPE_WALL) {
        body->end = vec_add(body->end, vec_sub(position, body->position));
    }
    body->position = body->previous = position;
}

static void stretch(Vec2 *point, Vec2 factor)
{
    *point = vec(point->x * factor.x, point->y * factor.y);
}

void world_stretch(World *world, float width, float height)
{
    const Vec2 factor = {width / world->def.width, height / world->def.height};
    for (BodyId id = 0; id < world->bodies.count; id++) {
        Body *body = world_body_raw(world, id);
        stretch(&body->position, factor);
        stretch(&body->previous, factor);
        if (body->shape == SHAPE_WALL) {
            stretch(&body->end, factor);
        }
    }
    for (int32_t i = 0; i < world->particles.count; i++) {
        stretch(&world->particles.items[i].position, factor);
    }
    for (int32_t i = 0; i < world->emitters.count; i++) {
        stretch(&world->emitters.items[i].ball.position, factor);
    }
    for (int32_t i = 0; i < world->burners.count; i++) {
        stretch(&world->burners.items[i].position, factor);
        world->burners.items[i].width *= factor.x;
    }
    world->def.width = width;
    world->def.height = height;
}

int32_t world_store_name(World *world, const char *name)
{
    if (name[0] == '\0') {
        return 0;
    }
    const int32_t start = world->names.count;
    const size_t size = strlen(name) + 1;
    ARRAY_RESIZE(world->names, start + (int32_t)size);
    memcpy(world->names.items + start, name, size);
    return start;
}

const char *world_name(const World *world, int32_t name)
{
    return world->names.items + name;
}

Energy world_energy(const World *world)
{
    Energy energy = {0, 0};
    for (Place place = 0; place < world->bodies.count; place++) {
        const Body *body = &world->bodies.items[place];
        if (body_is_movable(body)) {
            energy.kinetic += (double)body_kinetic_energy(body);
            energy.potential -=
                (double)(body->mass * vec_dot(world_gravity(world), body->position));
        }
    }
    return energy;
}

static bool sleepers_must_wake(const World *world)
{
    const WorldDef *now = &world->def;
    const WorldDef *then = &world->def_at_last_step;
    return world->disturbed || now->width != then->width || now->height != then->height ||
           now->gravity != then->gravity || now->tilt != then->tilt || now->wind != then->wind ||
           now->friction != then->friction || now->walls != then->walls ||
           now->rules != then->rules || now->sleep != then->sleep;
}

bool world_is_still(const World *world)
{
    return world->awake_count == 0 && !sleepers_must_wake(world) && world->mortal_count == 0 &&
           world->particles.count == 0 && world->emitters.count == 0 && world->burners.count == 0 &&
           !world->fire.burning && world->fire.def.fuel == 0;
}

void world_list_contacts(const World *world, CollisionList *list)
{
    solver_list_contacts(world, list);
}

static void recycle_ids(World *world)
{
    while (world->removed_ids.count > 0) {
        *ARRAY_ADD(world->free_ids) = world->removed_ids.items[--world->removed_ids.count];
    }
}

static void age_bodies(World *world)
{
    const float dt = world_dt(world);
    for (BodyId id = 0; world->mortal_count > 0 && id < world->bodies.count; id++) {
        const float life = world_body(world, id)->life;
        if (life > dt) {
            world_body_raw(world, id)->life -= dt;
        } else if (life > 0) {
            world_remove(world, id);
        }
    }
}

bool world_step(World *world)
{
    recycle_ids(world);
    age_bodies(world);
    sources_step(world);
    coupling_step(world);
    if (sleepers_must_wake(world)) {
        solver_wake_all(world);
        world->disturbed = false;
        world->def_at_last_step = world->def;
    }
    solver_step(world);
    if (interrupt_is_asked(world->interrupt)) {
        return false;
    }
    particles_step(world);
    fire_step(&world->fire, world->kernels, world->def.wind, world_dt(world));
    world->steps++;
    return true;
}
