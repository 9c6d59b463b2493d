#include "core/devices/drain.h"

#include "core/world.h"

static bool take_drops(World *world, Device *drain)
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
    return true;
}

const DeviceType drain_type = {.size = sizeof(Device), .after_motion = take_drops};

void drain_add(World *world, Vec2 centre, Vec2 size)
{
    world_add_device(world, &(Device){.type = &drain_type, .position = centre, .size = size});
}
