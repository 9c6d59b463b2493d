#include "kinds/support/stores.h"

#include "core/joints/tackle.h"

const Limit body_limit = {MOST_BODIES, "bodies"};
const Limit joint_limit = {MOST_JOINTS, "joints"};

static int32_t count_bodies(const World *world)
{
    return world->bodies.count;
}

static int32_t body_id_at(const World *world, int32_t slot)
{
    return bodies_id(&world->bodies, slot);
}

static const void *find_body(const World *world, int32_t id)
{
    return bodies_has(&world->bodies, id) ? world_body(world, id) : NULL;
}

static bool body_is_of(const void *body, const Kind *kind)
{
    const int32_t shape = ((const Body *)body)->shape;
    return (shape == SHAPE_RING ? SHAPE_BALL : shape) == kind->variant;
}

static Identity body_identity(const World *world, int32_t id)
{
    Body *body = bodies_at(&world->bodies, id);
    return (Identity){&body->name, &body->tag};
}

static Vec2 body_place(const World *world, int32_t id)
{
    return body_centre(world_body(world, id));
}

static float body_extent(const World *world, int32_t id)
{
    return shape_measures(&world->bodies.outlines, world_body(world, id)).radius;
}

static void move_body(World *world, int32_t id, const Movement *movement)
{
    Body *body = world_edit(world, id);
    const float scale = movement->scale;
    body->position = body->previous = moved_by(body->position, movement);
    body->radius *= scale;
    body->mass = clamp_float(body->mass * square(scale), BODY_LEAST_MASS, BODY_MOST_MASS);
    body->angle += body->shape != SHAPE_WALL ? movement->turn : 0;
    if (body->shape == SHAPE_WALL) {
        body->end = moved_by(body->end, movement);
    } else if (body->shape == SHAPE_BOX) {
        body->half = vec_scale(body->half, scale);
    } else if (body->shape == SHAPE_RING) {
        body->hole *= scale;
    } else if (body->shape == SHAPE_ARC) {
        body->bend *= scale;
    } else if (body->shape == SHAPE_POLYGON && scale != 1) {
        shape_shrink(&world->bodies.outlines, body, square(scale));
    }
}

const ThingStore body_store = {.count = count_bodies,
                               .id_at = body_id_at,
                               .find = find_body,
                               .is_of = body_is_of,
                               .identity = body_identity,
                               .place = body_place,
                               .extent = body_extent,
                               .move = move_body,
                               .remove = world_remove};

static int32_t count_joints(const World *world)
{
    return world->joints.count;
}

static int32_t joint_id_at(const World *world, int32_t slot)
{
    return world->joints.items[slot].id;
}

/* The user's grab is no part of the world. */
static const void *find_joint(const World *world, int32_t id)
{
    const Joint *joint = world_joint(world, id);
    return joint != NULL && joint->kind != JOINT_GRAB ? joint : NULL;
}

static bool joint_is_of(const void *joint, const Kind *kind)
{
    return ((const Joint *)joint)->kind == kind->variant;
}

static Identity joint_identity(const World *world, int32_t id)
{
    Joint *joint = world_joint(world, id);
    return (Identity){&joint->name, &joint->tag};
}

/* A pin is picked where it is, and a line by its middle. */
static Vec2 joint_place(const World *world, int32_t id)
{
    const Joint *joint = world_joint(world, id);
    return tackle_point(&world->joints, &world->bodies, joint,
                        joint_type(joint->kind)->has_length ? 0.5F : 0);
}

static void remove_joint(World *world, int32_t id)
{
    world_break_joint(world, world_joint(world, id));
}

/* Joints have no `move`, since they go with their bodies. */
const ThingStore joint_store = {.count = count_joints,
                                .id_at = joint_id_at,
                                .find = find_joint,
                                .is_of = joint_is_of,
                                .identity = joint_identity,
                                .place = joint_place,
                                .remove = remove_joint};

static int32_t count_devices(const World *world)
{
    return world->devices.count;
}

static int32_t device_id_at(const World *world, int32_t slot)
{
    return world->devices.items[slot].device.id;
}

/* One whose body has gone only waits to be removed. */
static const void *find_device(const World *world, int32_t id)
{
    const Device *device = devices_find(&world->devices, id);
    return device != NULL && !device_is_lost(device, &world->bodies) ? device : NULL;
}

static bool device_is_of(const void *device, const Kind *kind)
{
    return ((const Device *)device)->type == kind->device_type;
}

static Identity device_identity(const World *world, int32_t id)
{
    Device *device = devices_find(&world->devices, id);
    return (Identity){&device->name, &device->tag};
}

static Vec2 device_place(const World *world, int32_t id)
{
    return ((const Device *)find_device(world, id))->position;
}

static float device_extent(const World *world, int32_t id)
{
    return ((const Device *)find_device(world, id))->size.x;
}

static void move_device(World *world, int32_t id, const Movement *movement)
{
    Device *device = devices_find(&world->devices, id);
    device->position = moved_by(device->position, movement);
    device->size = vec_scale(device->size, movement->scale);
    if (device->mount.rides) {
        const float angle = device->mount.angle;
        device_mount(device, &world->bodies, device->mount.body);
        device->mount.angle = angle;
    }
}

static void remove_device(World *world, int32_t id)
{
    devices_remove(&world->devices, id);
}

const ThingStore device_store = {.count = count_devices,
                                 .id_at = device_id_at,
                                 .find = find_device,
                                 .is_of = device_is_of,
                                 .identity = device_identity,
                                 .place = device_place,
                                 .extent = device_extent,
                                 .move = move_device,
                                 .remove = remove_device};

static int32_t count_drops(const World *world)
{
    return world->liquid.drops.count;
}

/* One with no mass has gone, and only waits to be tidied away. */
static const void *find_drop(const World *world, int32_t id)
{
    const Drops *drops = &world->liquid.drops;
    return id < drops->count && drops->items[id].mass > 0 ? &drops->items[id] : NULL;
}

const ThingStore drop_store = {.count = count_drops, .find = find_drop};

static int32_t count_molecules(const World *world)
{
    return world->gas.molecules.count;
}

static const void *find_molecule(const World *world, int32_t id)
{
    return id < world->gas.molecules.count ? &world->gas.molecules.items[id] : NULL;
}

const ThingStore molecule_store = {.count = count_molecules, .find = find_molecule};
