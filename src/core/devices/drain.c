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
        if (bounds_hold(area, began) || bounds_hold(area, liquid->drops.items[i].position)) {
            drops_remove(&liquid->drops, &liquid->drops.items[i]);
        }
    }
}

static void take_bodies(World *world, const Passages *passages, const Drain *drain)
{
    const Bounds area = device_area(&drain->device);
    const Vec2 shift = device_shift(world, &drain->device);
    FOR_EACH_PASSAGE (passage, passages, area) {
        if (world_has(world, passage->body) && filter_takes(&drain->what, world, passage->body) &&
            world_body(world, passage->body) != device_carrier(&drain->device, &world->bodies) &&
            passage_visits(passages, passage, world, area, shift) != VISIT_NONE) {
            world_remove(world, passage->body);
        }
    }
}

/* The drains share one list of passages, which is made only if one of them takes bodies. */
static void take_all(World *world)
{
    Passages passages = {0};
    FOR_EACH_DEVICE (const Drain, drain, &world->devices, &drain_type) {
        if (!device_is_on(&world->devices, &drain->device)) {
            continue;
        }
        take_drops(world, &drain->device);
        if (drain->what.text != 0) {
            if (passages.count == 0) {
                passages = passages_list(world, devices_count(&world->devices, &drain_type));
            }
            take_bodies(world, &passages, drain);
        }
    }
    passages_free(&passages);
}

const DeviceType drain_type = {.size = sizeof(Drain), .after_motion_of_all = take_all};

void drain_add(World *world, Vec2 centre, Vec2 size)
{
    const Drain drain = {.device = {.type = &drain_type, .position = centre, .size = size},
                         .what.body = NO_BODY};
    world_add_device(world, &drain.device);
}
