#include "core/devices/button.h"

#include "core/world.h"

bool button_hold(PushButton *button, bool is_held)
{
    Signal *signal = &button->signal;
    if (is_held == (signal->now.value != 0)) {
        return false;
    }
    signal->now = (SignalState){is_held, signal->now.rises + is_held};
    signal->is_settled = false;
    return true;
}

static void evaluate_all(World *world)
{
    FOR_EACH_DEVICE (Signal, button, &world->devices, &button_type) {
        signal_give(button, button->now.value);
    }
}

/* Steps must go on while it is held, or no one would see it being let go. */
static bool is_restless(const World *world, const Device *device)
{
    return signal_is_restless(world, device) || ((const Signal *)device)->now.value != 0;
}

ASSERT_DEVICE_FITS(PushButton);

const DeviceType button_type = {
    .size = sizeof(PushButton), .is_restless = is_restless, .evaluate_all = evaluate_all};
