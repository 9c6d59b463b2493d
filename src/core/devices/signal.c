#include "core/devices/signal.h"

enum { MOST_SIGNAL_TYPES = 16 };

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

/* Each type looks at all its signals in one go, so that they can share a search of the world. */
static void evaluate(World *world, const Devices *devices, bool only_senses)
{
    const DeviceType *done[MOST_SIGNAL_TYPES];
    int32_t count = 0;
    for (int32_t i = 0; i < devices->count; i++) {
        const DeviceType *type = devices->items[i].device.type;
        int32_t known = 0;
        while (known < count && done[known] != type) {
            known++;
        }
        if (known == count && type->evaluate_all != NULL && (type->senses || !only_senses)) {
            done[count++] = type;
            type->evaluate_all(world);
        }
    }
}

void signals_step(World *world, Devices *devices)
{
    evaluate(world, devices, false);
    for (int32_t i = 0; i < devices->count; i++) {
        Signal *signal = (Signal *)&devices->items[i];
        if (device_is_signal(&signal->device)) {
            signal->is_settled = signal->next.value == signal->now.value && signal->now.rises == 0;
            signal->now = signal->next;
        }
    }
}

/* One that is on comes from a save, which knows better. */
void signals_prime(World *world, Devices *devices)
{
    bool is_evaluated = false;
    for (int32_t i = 0; i < devices->count; i++) {
        Signal *signal = (Signal *)&devices->items[i];
        if (!signal->device.type->senses || signal->has_looked) {
            continue;
        }
        if (!is_evaluated) {
            evaluate(world, devices, true);
            is_evaluated = true;
        }
        if (signal->now.value == 0) {
            signal->now = signal->next;
        }
        signal->has_looked = true;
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
