#include "core/devices/device.h"

void *devices_next(const Devices *devices, const DeviceType *type, const void *last)
{
    const int32_t first =
        last != NULL ? (int32_t)((const DeviceSlot *)last - devices->items) + 1 : 0;
    for (int32_t i = first; i < devices->count; i++) {
        if (devices->items[i].device.type == type) {
            return &devices->items[i];
        }
    }
    return NULL;
}

int32_t devices_count(const Devices *devices, const DeviceType *type)
{
    int32_t count = 0;
    FOR_EACH_DEVICE (const Device, device, devices, type) {
        count++;
    }
    return count;
}

void *devices_find(const Devices *devices, DeviceId id)
{
    return ARRAY_FIND_BY_ID(*devices, id);
}

void devices_remove(Devices *devices, DeviceId id)
{
    DeviceSlot *slot = devices_find(devices, id);
    if (slot != NULL) {
        devices->count--;
        memmove(slot, slot + 1, sizeof *slot * (size_t)(devices->items + devices->count - slot));
    }
}
