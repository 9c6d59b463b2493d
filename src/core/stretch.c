/* A world that changes its size. A machine, which is all that joints connect, cannot stretch with
 * it: it moves as one piece, with its pins. */
#include "core/union_find.h"
#include "core/world.h"

typedef struct Machine {
    int32_t body_count, mount_count;
    Vec2 body_sum, mount_sum; /* of the places of its bodies; and of its pins and fixed bodies */
    Bounds bounds;
    bool has_joint;
} Machine;

/* Both arrays go by body index. A machine's measures are kept at its root. */
typedef struct Machines {
    int32_t *parents;
    Machine *items;
} Machines;

static Vec2 stretched(Vec2 point, Vec2 factor)
{
    return vec(point.x * factor.x, point.y * factor.y);
}

static Machine *machine_of(Machines machines, int32_t index)
{
    return &machines.items[root_of(machines.parents, index)];
}

static void connect_machines(Machines machines, const Bodies *bodies, const Joints *joints)
{
    for (int32_t index = 0; index < bodies->count; index++) {
        machines.parents[index] = index;
        machines.items[index].bounds = bounds_of_point(body_centre(&bodies->items[index]));
    }
    for (const Joint *joint = joints->items; joint < joints->items + joints->count; joint++) {
        if (joint_holds(bodies, joint) && joint->b != NO_BODY) {
            unite(machines.parents, bodies_index(bodies, joint->a), bodies_index(bodies, joint->b));
        }
    }
}

static void add_mount(Machine *machine, Vec2 place)
{
    machine->mount_sum = vec_add(machine->mount_sum, place);
    machine->mount_count++;
}

static void measure_machines(Machines machines, const Bodies *bodies, const Joints *joints)
{
    FOR_EACH_BODY (id, bodies) {
        const Body *body = bodies_at(bodies, id);
        Machine *machine = machine_of(machines, bodies_index(bodies, id));
        machine->bounds = bounds_union(machine->bounds, shape_bounds(body));
        machine->body_sum = vec_add(machine->body_sum, body_centre(body));
        machine->body_count++;
        if (body->fixed) {
            add_mount(machine, body_centre(body));
        }
    }
    for (const Joint *joint = joints->items; joint < joints->items + joints->count; joint++) {
        if (joint_holds(bodies, joint)) {
            Machine *machine = machine_of(machines, bodies_index(bodies, joint->a));
            machine->has_joint = true;
            if (joint->b == NO_BODY) {
                add_mount(machine, joint->anchor_b);
            }
        }
    }
}

/* Limits a shift along one axis, so that the machine juts out of the world no further than before.
 * If it cannot fit, the two sides share the excess equally. */
static float shift_that_fits(float wanted, float low, float high, float old_size, float size)
{
    const float least = -max_float(low, 0);
    const float most = size - min_float(high, old_size);
    return least <= most ? clamp_float(wanted, least, most) : (least + most) / 2;
}

/* The middle of a machine's mounts keeps its relative place, since they stay put as it swings. A
 * machine with no mounts goes by the middle of its bodies. */
static Vec2 shift_of(const Machine *machine, Vec2 old_size, Vec2 size)
{
    const Vec2 place = machine->mount_count > 0
                           ? vec_scale(machine->mount_sum, 1 / (float)machine->mount_count)
                           : vec_scale(machine->body_sum, 1 / (float)machine->body_count);
    const Vec2 wanted =
        vec_sub(stretched(place, vec(size.x / old_size.x, size.y / old_size.y)), place);
    const Bounds bounds = machine->bounds;
    return vec(shift_that_fits(wanted.x, bounds.low.x, bounds.high.x, old_size.x, size.x),
               shift_that_fits(wanted.y, bounds.low.y, bounds.high.y, old_size.y, size.y));
}

static void move_body(Body *body, Vec2 factor, Vec2 shift)
{
    body->position = vec_add(stretched(body->position, factor), shift);
    body->previous = vec_add(stretched(body->previous, factor), shift);
    if (body->shape == SHAPE_WALL) {
        body->end = vec_add(stretched(body->end, factor), shift);
    }
}

static void move_bodies_and_pins(World *world, Vec2 size, Vec2 factor)
{
    Bodies *bodies = &world->bodies;
    const Machines machines = {memory_zeroed((size_t)bodies->count, sizeof(int32_t)),
                               memory_zeroed((size_t)bodies->count, sizeof(Machine))};
    connect_machines(machines, bodies, &world->joints);
    measure_machines(machines, bodies, &world->joints);
    for (int32_t index = 0; index < bodies->count; index++) {
        const Machine *machine = machine_of(machines, index);
        if (machine->has_joint) {
            move_body(&bodies->items[index], vec(1, 1), shift_of(machine, world_size(world), size));
        } else {
            move_body(&bodies->items[index], factor, vec(0, 0));
        }
    }
    for (int32_t i = 0; i < world->joints.count; i++) {
        Joint *joint = &world->joints.items[i];
        if (joint_holds(bodies, joint) && joint->b == NO_BODY) {
            const Machine *machine = machine_of(machines, bodies_index(bodies, joint->a));
            joint->anchor_b = vec_add(joint->anchor_b, shift_of(machine, world_size(world), size));
        }
    }
    free(machines.parents);
    free(machines.items);
}

void world_stretch(World *world, float width, float height)
{
    const Vec2 factor = {width / world->def.width, height / world->def.height};
    move_bodies_and_pins(world, vec(width, height), factor);
    for (int32_t i = 0; i < world->particles.count; i++) {
        Particle *particle = &world->particles.items[i];
        particle->position = stretched(particle->position, factor);
    }
    for (int32_t i = 0; i < world->liquid.drops.count; i++) {
        Drop *drop = &world->liquid.drops.items[i];
        drop->position = stretched(drop->position, factor);
    }
    for (int32_t i = 0; i < world->emitters.count; i++) {
        Emitter *emitter = &world->emitters.items[i];
        emitter->ball.position = stretched(emitter->ball.position, factor);
        emitter->width *= factor.x;
    }
    for (int32_t i = 0; i < world->burners.count; i++) {
        Burner *burner = &world->burners.items[i];
        burner->position = stretched(burner->position, factor);
        burner->width *= factor.x;
    }
    for (int32_t i = 0; i < world->drains.count; i++) {
        Drain *drain = &world->drains.items[i];
        drain->position = stretched(drain->position, factor);
        drain->size = stretched(drain->size, factor);
    }
    for (int32_t i = 0; i < world->notes.count; i++) {
        Note *note = &world->notes.items[i];
        note->position = stretched(note->position, factor);
        note->size = stretched(note->size, factor);
    }
    world->def.width = width;
    world->def.height = height;
}
