#include "core/world.h"

#include "core/solver/solver.h"

WorldDef world_defaults(void)
{
    return (WorldDef){.width = 40,
                      .height = 20,
                      .gravity = EARTH_GRAVITY,
                      .friction = 0.5F,
                      .air = ROOM_TEMPERATURE,
                      .playback = 1,
                      .rate = 60,
                      .sleep = true};
}

void world_init(World *world, const WorldDef *def, uint64_t seed)
{
    *world = (World){.def = *def,
                     .random = {seed},
                     .execution = {.threads = 1, .width = width_fastest()},
                     .solver = solver_create()};
    world->gas.random = (Random){~seed};
    fire_init(&world->fire, seed);
    matter_init(&world->matter);
    *ARRAY_ADD(world->names) = '\0';
}

BodyId world_add(World *world, const Body *body)
{
    world->matter.is_active |= body->material != NO_MATERIAL || body->heat != 0;
    if (body->material == NO_MATERIAL && body->heat > background_heat(world->def.air)) {
        fire_kindle(&world->fire);
    }
    const BodyId id = bodies_add(&world->bodies, body);
    if (id != NO_BODY) {
        assembly_join(&world->assemblies, id, world->assemblies.open);
    }
    return id;
}

void world_remove(World *world, BodyId id)
{
    bodies_remove(&world->bodies, id);
}

static Joint *put_joint(World *world, Joint *place, JointId id, const Joint *joint)
{
    world->matter.is_active |= joint->material != NO_MATERIAL;
    joint_wake(&world->joints, &world->bodies, joint);
    *place = *joint;
    place->id = id;
    place->motor.throttle = joint->motor.control == CONTROL_NONE;
    return place;
}

Joint *world_add_joint(World *world, const Joint *joint)
{
    return put_joint(world, ARRAY_ADD(world->joints), ++world->last_id, joint);
}

Joint *world_joint(const World *world, JointId id)
{
    Joint *joint = ARRAY_FIND_BY_ID(world->joints, id);
    return joint != NULL && joint_holds(&world->bodies, joint) ? joint : NULL;
}

void world_replace_joint(World *world, JointId id, const Joint *joint)
{
    joint_wake(&world->joints, &world->bodies, world_joint(world, id));
    put_joint(world, world_joint(world, id), id, joint);
}

void world_break_joint(World *world, Joint *joint)
{
    joint->broken = true;
    joint_wake(&world->joints, &world->bodies, joint);
}

DeviceId world_add_device(World *world, const Device *device)
{
    DeviceSlot *slot = ARRAY_ADD(world->devices);
    memcpy(slot, device, device->type->size);
    return slot->device.id = ++world->last_id;
}

bool world_set_control(World *world, Control control, float throttle)
{
    bool has_changed = world->controls[control] != throttle;
    world->controls[control] = throttle;
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->motor.control == (int32_t)control && joint->motor.throttle != throttle) {
            joint->motor.throttle = throttle;
            joint_wake(&world->joints, &world->bodies, joint);
            has_changed = true;
        }
    }
    return has_changed;
}

void world_make_of(const World *world, Body *body, int32_t material)
{
    body_make_of(body, &world->bodies.outlines, &world->matter.materials, material, world->def.air);
}

void world_pour(World *world, int32_t material, Vec2 centre, Vec2 size)
{
    world_fill(world, &(Pool){.like = world_drop(world, material, centre), .size = size});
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
    /* A string that lies in the pool is not copied, since growing the pool would move it. */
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

bool world_was_beyond_limits(const World *world)
{
    return solver_counts(world->solver).was_beyond_limits;
}

void world_list_contacts(const World *world, CollisionList *list)
{
    solver_list_contacts(world->solver, &world->bodies, list);
}

Bending *world_bending(const World *world)
{
    return solver_bending(world->solver);
}

MatterStep world_matter(World *world)
{
    return (MatterStep){.matter = &world->matter,
                        .def = &world->def,
                        .bodies = &world->bodies,
                        .joints = &world->joints,
                        .bending = world_bending(world),
                        .liquid = &world->liquid,
                        .gas = &world->gas,
                        .fire = &world->fire,
                        .haze = &world->haze,
                        .particles = &world->particles,
                        .random = &world->random,
                        .execution = world->execution};
}
