#include "core/devices/filling.h"

#include "core/devices/signal.h"
#include "core/gas/sources.h"
#include "core/world.h"

static bool is_due(const World *world, const Device *device)
{
    return device_is_on(&world->devices, device);
}

static bool fill(World *world, Device *device)
{
    if (!is_due(world, device)) {
        return true;
    }
    const Filling *filling = (const Filling *)device;
    const float heat =
        isnan(filling->temperature)
            ? material_first_heat(world_material(world, filling->material), world->def.air)
            : heat_of(filling->temperature);
    const MatterStep matter = world_matter(world);
    const GasStep step = matter_gas(&matter);
    gas_fill(&step, device_area(device), filling->pressure,
             (Molecule){.heat = heat, .material = filling->material});
    return false;
}

const DeviceType filling_type = {
    .size = sizeof(Filling), .before_motion = fill, .is_restless = is_due};
