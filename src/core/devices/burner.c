#include "core/devices/burner.h"

#include "core/devices/signal.h"
#include "core/world.h"

#define FADE_TIME 1.5F     /* s in which a dying fire would lose all of its strength */
#define LAST_STRENGTH 0.3F /* the share that it still has when it goes out */

static bool burn(World *world, Device *device)
{
    Burner *burner = (Burner *)device;
    if (!device_is_on(&world->devices, device)) {
        return true;
    }
    const bool is_mortal = burner->life > 0;
    const float strength = is_mortal ? min_float(burner->life / FADE_TIME + LAST_STRENGTH, 1) : 1;
    fire_feed_strip(&world->fire, device->position, device->size.x, burner->heat * strength);
    if (is_mortal) {
        burner->life -= world_dt(world);
    }
    return !is_mortal || burner->life > 0;
}

static bool is_restless(const World *world, const Device *device)
{
    return device_is_on(&world->devices, device);
}

ASSERT_DEVICE_FITS(Burner);
const DeviceType burner_type = {
    .size = sizeof(Burner), .before_motion = burn, .is_restless = is_restless};

void burner_add(World *world, Vec2 centre, float width, float heat, float life)
{
    const Burner burner = {.device = {.type = &burner_type, .position = centre, .size = {width, 0}},
                           .heat = heat,
                           .life = life};
    world_add_device(world, &burner.device);
}
