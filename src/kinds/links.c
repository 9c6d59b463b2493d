#include "kinds/links.h"

#include "kinds/support/axles.h"

static void add_links_of_device(Device *device, Links *links)
{
    links_add_signal(links, &device->when);
    if (device->mount.rides) {
        links_add_body(links, &device->mount.body);
    }
    if (device_is_signal(device)) {
        Signal *signal = (Signal *)device;
        links_add_signal(links, &signal->reset);
        links_add_signal(links, &signal->times);
        for (int32_t i = 0; i < signal->input_count; i++) {
            links_add_signal(links, &signal->inputs[i].signal);
        }
    }
    const Kind *kind = kind_in(&device_store, device);
    if (kind->add_links != NULL) {
        kind->add_links(device, links);
    }
}

Links thing_links(const World *world, ThingId thing)
{
    Links links;
    links.signal_count = links.body_count = 0;
    if (thing.store == &joint_store) {
        Joint *joint = world_joint(world, thing.id);
        links_add_signal(&links, &joint->when);
        links_add_signal(&links, &joint->reverse);
        links_add_signal(&links, &joint->release);
    } else if (thing.store == &device_store) {
        add_links_of_device(devices_find(&world->devices, thing.id), &links);
    }
    return links;
}

static void close_up_inputs(Signal *signal)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < signal->input_count; i++) {
        if (signal->inputs[i].signal != 0) {
            signal->inputs[kept++] = signal->inputs[i];
        }
    }
    signal->input_count = kept;
}

void links_tidy(World *world)
{
    FOR_EACH_THING (walk, world) {
        const Links links = thing_links(world, walk.thing);
        for (int32_t i = 0; i < links.signal_count; i++) {
            if (signals_find(&world->devices, *links.signals[i]) == NULL) {
                *links.signals[i] = 0;
            }
        }
        Signal *signal = thing_signal(world, walk.thing);
        if (signal != NULL) {
            close_up_inputs(signal);
            signal->is_settled = false;
        }
    }
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->motor.is_off && joint->when == 0) {
            joint_wake(&world->joints, &world->bodies, joint);
            joint->motor.is_off = false;
        }
        joint->motor.is_reversed &= joint->reverse != 0;
        if (joint_is_gearing(joint) && joint_holds(&world->bodies, joint)) {
            gear_fit(world, joint);
        }
    }
}

void links_require_names(const Describer *describer)
{
    const Devices *devices = &describer->world->devices;
    for (int32_t i = 0; i < devices->count; i++) {
        const Links links =
            thing_links(describer->world, (ThingId){&device_store, devices->items[i].device.id});
        for (int32_t k = 0; k < links.body_count; k++) {
            describer_require_name(describer, *links.bodies[k]);
        }
    }
}
