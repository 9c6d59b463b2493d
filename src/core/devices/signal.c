#include "core/devices/signal.h"

bool signals_exist(const Devices *devices)
{
    for (int32_t i = 0; i < devices->count; i++) {
        if (device_is_signal(&devices->items[i].device)) {
            return true;
        }
    }
    return false;
}

bool signal_is_restless(const World *world, const Device *device)
{
    const Signal *signal = (const Signal *)device;
    return !signal->is_settled || signal->now.rises > 0;
}

void signals_evaluate(World *world, const Devices *devices, SignalSource source)
{
    DeviceTypes types = devices_list_types(devices);
    for (int32_t i = 0; i < types.count; i++) {
        if (types.items[i]->evaluate_all != NULL && types.items[i]->source == source) {
            types.items[i]->evaluate_all(world);
        }
    }
    ARRAY_FREE(types);
}

void signals_step(World *world, Devices *devices)
{
    signals_evaluate(world, devices, FROM_OUTCOME);
    signals_evaluate(world, devices, FROM_MEMORY);
    for (int32_t i = 0; i < devices->count; i++) {
        Signal *signal = (Signal *)&devices->items[i];
        if (device_is_signal(&signal->device)) {
            signal->is_settled = signal->next.value == signal->now.value && signal->now.rises == 0;
            signal->now = signal->next;
        }
    }
}

/* One that is on comes from a save, which knows better. */
static void prime(World *world, Devices *devices, SignalSource source)
{
    signals_evaluate(world, devices, source);
    for (int32_t i = 0; i < devices->count; i++) {
        Signal *signal = (Signal *)&devices->items[i];
        if (signal->device.type->source == source && !signal->has_looked &&
            signal->now.value == 0) {
            signal->now = signal->next;
        }
    }
}

void signals_prime(World *world, Devices *devices)
{
    bool any_is_new = false;
    bool is_beginning = true;
    for (int32_t i = 0; i < devices->count; i++) {
        const Signal *signal = (const Signal *)&devices->items[i];
        if (device_is_signal(&signal->device)) {
            any_is_new |= !signal->has_looked;
            is_beginning &= !signal->has_looked && signal->now.rises == 0 &&
                            (signal->now.value == 0 || signal->device.type->settle_all == NULL);
        }
    }
    if (!any_is_new) {
        return;
    }
    prime(world, devices, FROM_MOTION);
    prime(world, devices, FROM_OUTCOME);
    DeviceTypes types = devices_list_types(devices);
    for (int32_t i = 0; i < types.count && is_beginning; i++) {
        if (types.items[i]->settle_all != NULL) {
            types.items[i]->settle_all(world);
        }
    }
    ARRAY_FREE(types);
    for (int32_t i = 0; i < devices->count; i++) {
        if (device_is_signal(&devices->items[i].device)) {
            ((Signal *)&devices->items[i])->has_looked = true;
        }
    }
}

void signals_drive_joints(const Devices *devices, Joints *joints, Bodies *bodies)
{
    FOR_EACH_JOINT (joint, joints) {
        const bool is_off = joint->when != 0 && !signal_is_on(devices, joint->when);
        const bool is_reversed = signal_is_on(devices, joint->reverse);
        joint->broken |= signal_is_on(devices, joint->release);
        if (is_off != joint->motor.is_off || is_reversed != joint->motor.is_reversed) {
            joint->motor.is_off = is_off;
            joint->motor.is_reversed = is_reversed;
            joint_wake(joints, bodies, joint);
        }
    }
}
