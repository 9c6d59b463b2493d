#include "core/devices/drain.h"

#include "core/devices/signal.h"

static void take_drops(World *world, const Device *drain)
{
    Liquid *liquid = &world->liquid;
    const Bounds area = device_area(drain);
    CellSearch search = cells_search(&liquid->cells, area);
    for (int32_t i = cells_next(&search); i >= 0; i = cells_next(&search)) {
        /* Where a drop began the step counts too, or a fast one would jump over the drain. */
        const Vec2 began = {liquid->sph.x[i], liquid->sph.y[i]};
        if (bounds_touch(area, bounds_of_point(began)) ||
            bounds_touch(area, bounds_of_point(liquid->drops.items[i].position))) {
            drops_remove(&liquid->drops, &liquid->drops.items[i]);
        }
    }
}

static void take_bodies(World *world, const Drain *drain)
{
    const Bounds area = device_area(&drain->device);
    const Vec2 shift = device_shift(world, &drain->device);
    Passages passages = passages_list(world, 1);
    FOR_EACH_PASSAGE(passage, &passages, area)
    {
        if (filter_takes(&drain->what, world, passage->body) &&
            world_body(world, passage->body) != device_carrier(&drain->device, &world->bodies) &&
            passage_visits(&passages, passage, world, area, shift) != VISIT_NONE) {
            world_remove(world, passage->body);
        }
    }
    passages_free(&passages);
}

static bool take(World *world, Device *device)
{
    const Drain *drain = (const Drain *)device;
    if (device_is_on(&world->devices, device)) {
        take_drops(world, device);
        if (drain->what.text != 0) {
            take_bodies(world, drain);
        }
    }
    return true;
}

const DeviceType drain_type = {.size = sizeof(Drain), .after_motion = take};

void drain_add(World *world, Vec2 centre, Vec2 size)
{
    const Drain drain = {.device = {.type = &drain_type, .position = centre, .size = size},
                         .what.body = NO_BODY};
    world_add_device(world, &drain.device);
}
