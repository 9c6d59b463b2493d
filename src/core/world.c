#include "core/world.h"

#include "core/coupling.h"
#include "core/solver/solver.h"
#include "core/trails.h"

WorldDef world_defaults(void)
{
    return (WorldDef){.width = 40,
                      .height = 20,
                      .gravity = 9.81F,
                      .friction = 0.5F,
                      .air = ROOM_TEMPERATURE,
                      .rate = 60,
                      .sleep = true};
}

void world_init(World *world, const WorldDef *def, uint64_t seed)
{
    *world = (World){.def = *def,
                     .random = {seed},
                     .effort = {.threads = 1, .width = width_fastest()},
                     .solver = solver_create()};
    fire_init(&world->fire, seed);
    matter_init(&world->matter);
    *ARRAY_ADD(world->names) = '\0';
}

void world_free(World *world)
{
    bodies_free(&world->bodies);
    ARRAY_FREE(world->joints);
    ARRAY_FREE(world->emitters);
    ARRAY_FREE(world->burners);
    ARRAY_FREE(world->particles);
    ARRAY_FREE(world->collisions);
    ARRAY_FREE(world->names);
    ARRAY_FREE(world->drains);
    ARRAY_FREE(world->notes);
    ARRAY_FREE(world->loads);
    liquid_free(&world->liquid);
    matter_free(&world->matter);
    haze_free(&world->haze);
    fire_free(&world->fire);
    solver_destroy(world->solver);
    *world = (World){0};
}

BodyId world_add(World *world, const Body *body)
{
    if (body->material != NO_MATERIAL) {
        world->matter.is_active = true;
    } else if (body->heat > 0) {
        fire_kindle(&world->fire);
    }
    return bodies_add(&world->bodies, body);
}

void world_remove(World *world, BodyId id)
{
    bodies_remove(&world->bodies, id);
}

Joint *world_add_joint(World *world, const Joint *joint)
{
    world->matter.is_active |= joint->material != NO_MATERIAL;
    joint_wake(&world->bodies, joint);
    Joint *added = ARRAY_ADD(world->joints);
    *added = *joint;
    added->motor.throttle = joint->motor.control == CONTROL_NONE;
    return added;
}

bool world_set_control(World *world, Control control, float throttle)
{
    bool has_changed = false;
    for (int32_t i = 0; i < world->joints.count; i++) {
        Joint *joint = &world->joints.items[i];
        if (joint->motor.control == (int32_t)control && joint->motor.throttle != throttle) {
            joint->motor.throttle = throttle;
            joint_wake(&world->bodies, joint);
            has_changed = true;
        }
    }
    return has_changed;
}

bool world_has_control(const World *world, Control control)
{
    for (int32_t i = 0; i < world->joints.count; i++) {
        if (world->joints.items[i].motor.control == (int32_t)control) {
            return true;
        }
    }
    return false;
}

void world_make_of(const World *world, Body *body, int32_t material)
{
    body_make_of(body, &world->bodies.outlines, &world->matter.materials, material, world->def.air);
}

void world_pour(World *world, int32_t material, Vec2 centre, Vec2 size)
{
    drops_fill(&world->liquid.drops, &world->def, &world->bodies,
               &(Pool){world_drop(world, material, centre), size, false});
}

void world_clear(World *world)
{
    bodies_clear(&world->bodies);
    world->joints.count = world->emitters.count = world->burners.count = 0;
    world->particles.count = world->collisions.count = world->drains.count = world->notes.count = 0;
    liquid_free(&world->liquid);
    memset(world->matter.airborne, 0, sizeof world->matter.airborne);
    solver_destroy(world->solver);
    world->solver = solver_create();
}

void world_replace(World *world, BodyId id, const Body *body)
{
    world->matter.is_active = true;
    bodies_replace(&world->bodies, id, body);
}

Body *world_edit(World *world, BodyId id)
{
    return bodies_edit(&world->bodies, id);
}

void world_set_fixed(World *world, BodyId id, bool fixed)
{
    bodies_set_fixed(&world->bodies, id, fixed);
}

void world_place(World *world, BodyId id, Vec2 position)
{
    Body *body = world_edit(world, id);
    if (body->shape == SHAPE_WALL) {
        body->end = vec_add(body->end, vec_sub(position, body->position));
    }
    body->position = body->previous = position;
    body->remainder = vec(0, 0);
}

int32_t world_store_name(World *world, const char *name)
{
    if (name[0] == '\0') {
        return 0;
    }
    if ((uintptr_t)name - (uintptr_t)world->names.items < (uintptr_t)world->names.count) {
        return (int32_t)(name - world->names.items);
    }
    const int32_t start = world->names.count;
    const size_t size = strlen(name) + 1;
    ARRAY_RESIZE(world->names, start + (int32_t)size);
    memcpy(world->names.items + start, name, size);
    return start;
}

int32_t world_share_name(World *world, const char *name)
{
    for (int32_t start = 0; start < world->names.count;
         start += (int32_t)strlen(world_name(world, start)) + 1) {
        if (strcmp(world_name(world, start), name) == 0) {
            return start;
        }
    }
    return world_store_name(world, name);
}

const char *world_name(const World *world, int32_t name)
{
    return world->names.items + name;
}

int32_t world_contact_count(const World *world)
{
    return solver_counts(world->solver).contacts;
}

void world_list_contacts(const World *world, CollisionList *list)
{
    solver_list_contacts(world->solver, &world->bodies, list);
}

static bool settings_wake_sleepers(const World *world)
{
    const WorldDef *now = &world->def;
    const WorldDef *then = &world->def_at_last_step;
    return now->width != then->width || now->height != then->height ||
           now->gravity != then->gravity || now->tilt != then->tilt || now->wind != then->wind ||
           now->turbulence != 0 || now->friction != then->friction || now->walls != then->walls ||
           now->air != then->air || now->rules != then->rules || now->sleep != then->sleep;
}

bool world_is_still(const World *world)
{
    const Bodies *bodies = &world->bodies;
    return bodies->awake_count == 0 && !bodies_are_disturbed(bodies) &&
           !settings_wake_sleepers(world) && bodies->mortal_count == 0 &&
           world->particles.count == 0 && world->emitters.count == 0 && world->burners.count == 0 &&
           liquid_is_still(&world->liquid) && !world->matter.is_active && !world->fire.burning &&
           world->fire.def.fuel == 0;
}

static void move_bodies(World *world)
{
    world->loads.count = 0;
    liquid_list_loads(&world->liquid, &world->bodies, &world->loads);
    matter_list_loads(&world->matter, &world->bodies, &world->def, &world->loads);
    solver_step(world->solver,
                &(Step){&world->def, world_time(world), &world->bodies, &world->joints,
                        &world->loads, &world->collisions, world->effort});
}

static void move_and_change_matter(World *world, bool is_disturbed)
{
    Liquid *liquid = &world->liquid;
    const LiquidStep flowing = {&world->def, &world->matter.materials, &world->bodies, is_disturbed,
                                world->effort};
    liquid_step(liquid, &flowing);
    matter_step((MatterStep){&world->matter, &world->def, &world->bodies, &world->joints, liquid,
                             &world->fire, &world->haze, &world->particles, &world->random,
                             world->effort, 0},
                &world->collisions, world->steps);
    taps_step(&world->emitters, liquid, &flowing, &world->random);
    drains_step(&world->drains, liquid);
    if (liquid->drops.changed) {
        drops_tidy(&liquid->drops);
    }
}

bool world_step(World *world)
{
    const WorldDef *def = &world->def;
    const Interrupt *interrupt = world->effort.interrupt;
    Bodies *bodies = &world->bodies;
    bodies->disturbances.everywhere |= settings_wake_sleepers(world);
    world->def_at_last_step = *def;

    bodies_age(bodies, def_dt(def));
    joints_prune(&world->joints, bodies);
    emitters_step(&world->emitters, bodies, &world->particles, &world->fire, &world->random,
                  def_dt(def));
    burners_step(&world->burners, &world->fire, def_dt(def), interrupt);
    coupling_step(&(Coupling){&world->fire, bodies, &world->joints, &world->liquid.drops,
                              &world->matter.materials, &world->particles, &world->random, def,
                              interrupt});
    const bool is_disturbed =
        bodies->disturbances.everywhere || bodies->disturbances.areas.count > 0;
    move_bodies(world);
    if (interrupt_is_asked(interrupt)) {
        return false;
    }
    move_and_change_matter(world, is_disturbed);
    trails_step(bodies, &world->particles, def);
    particles_step(&world->particles, &world->fire, &world->random, def);
    fire_step(&world->fire, world->effort.width, def->wind, def_dt(def));
    haze_step(&world->haze, &world->fire, def_dt(def));
    world->steps++;
    return true;
}
