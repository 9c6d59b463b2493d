#include "core/devices/meter.h"

#include "core/world.h"

/* What has gone reads 0. */
static float output(const Meter *meter, float reading)
{
    if (isinf(meter->above) && isinf(meter->below)) {
        return isnan(reading) ? 0 : clamp_float(reading, -METER_LIMIT, METER_LIMIT);
    }
    return reading > meter->above && reading < meter->below;
}

/* The whole world's quantities take long to measure, so each is measured once. */
static void evaluate_all(World *world)
{
    float of_world[OF_SIGNAL];
    bool is_known[OF_SIGNAL] = {false};
    FOR_EACH_DEVICE (Meter, meter, &world->devices, &meter_type) {
        const Aspect aspect = meter->of.aspect;
        const bool is_of_world = meter->of.body == NO_BODY && aspect != OF_SIGNAL;
        if (is_of_world && !is_known[aspect]) {
            of_world[aspect] = measurand_value(world, meter->of);
            is_known[aspect] = true;
        }
        const float reading = is_of_world ? of_world[aspect] : measurand_value(world, meter->of);
        signal_give(&meter->signal,
                    output(meter, aspect == OF_TIME ? (float)meter->elapsed : reading));
    }
}

static bool keep_time(World *world, Device *device)
{
    ((Meter *)device)->elapsed += 1.0 / world->def.rate;
    return true;
}

static bool is_restless(const World *world, const Device *device)
{
    return signal_is_restless(world, device) || ((const Meter *)device)->of.aspect == OF_TIME;
}

ASSERT_DEVICE_FITS(Meter);

const DeviceType meter_type = {.size = sizeof(Meter),
                               .after_motion = keep_time,
                               .is_restless = is_restless,
                               .evaluate_all = evaluate_all,
                               .source = FROM_OUTCOME};
