/* A machine is a group of bodies that joints connect. Stretching it would strain its joints, so it
 * moves as one piece. Its mounts are its fixed bodies and its anchors in the world. */
#include "core/stretch.h"

#include "core/union_find.h"

typedef struct Machine {
    int32_t body_count, mount_count;
    Vec2 body_sum, mount_sum; /* of the positions of its bodies, and of its mounts */
    Bounds bounds;
    bool has_joint;
} Machine;

/* Both arrays are indexed like the bodies. `parents` is a union-find forest, and each machine is
 * stored at its root. */
typedef struct Machines {
    int32_t *parents;
    Machine *items;
} Machines;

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
    FOR_EACH_JOINT (joint, joints) {
        for (int32_t place = 1; place < joint_body_count(joint) && joint_holds(bodies, joint);
             place++) {
            const BodyId other = joint_body_at(joints, bodies, joint, place);
            if (other != NO_BODY) {
                unite(machines.parents, bodies_index(bodies, joint->a),
                      bodies_index(bodies, other));
            }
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
    FOR_EACH_JOINT (joint, joints) {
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

/* The mean of a machine's mounts keeps its relative position, since they stay put as it swings. A
 * machine with no mounts uses the mean of its bodies instead. */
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

void stretch_machines(Bodies *bodies, Joints *joints, Vec2 old_size, Vec2 size)
{
    const Vec2 factor = {size.x / old_size.x, size.y / old_size.y};
    const Machines machines = {.parents = memory_zeroed((size_t)bodies->count, sizeof(int32_t)),
                               .items = memory_zeroed((size_t)bodies->count, sizeof(Machine))};
    connect_machines(machines, bodies, joints);
    measure_machines(machines, bodies, joints);
    for (int32_t index = 0; index < bodies->count; index++) {
        const Machine *machine = machine_of(machines, index);
        if (machine->has_joint) {
            move_body(&bodies->items[index], vec(1, 1), shift_of(machine, old_size, size));
        } else {
            move_body(&bodies->items[index], factor, vec(0, 0));
        }
    }
    FOR_EACH_JOINT (joint, joints) {
        if (joint_holds(bodies, joint) && joint->b == NO_BODY) {
            const Machine *machine = machine_of(machines, bodies_index(bodies, joint->a));
            joint->anchor_b = vec_add(joint->anchor_b, shift_of(machine, old_size, size));
        }
    }
    free(machines.parents);
    free(machines.items);
}
