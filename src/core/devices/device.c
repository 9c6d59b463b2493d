#include "core/devices/device.h"

#include "core/splitting.h"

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

DeviceTypes devices_list_types(const Devices *devices)
{
    DeviceTypes types = {0};
    for (int32_t i = 0; i < devices->count; i++) {
        int32_t known = 0;
        while (known < types.count && types.items[known] != devices->items[i].device.type) {
            known++;
        }
        if (known == types.count) {
            /* NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers */
            *ARRAY_ADD(types) = devices->items[i].device.type;
        }
    }
    return types;
}

/* A file's signals have ids in a row, and look each other up in every step. */
void *devices_find(const Devices *devices, DeviceId id)
{
    const int32_t guess = devices->count > 0 ? id - devices->items[0].device.id : -1;
    if (guess >= 0 && guess < devices->count && devices->items[guess].device.id == id) {
        return &devices->items[guess];
    }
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

static Mount mount_at(const Bodies *bodies, BodyId id, Vec2 point)
{
    const Body *body = bodies_at(bodies, id);
    return (Mount){.rides = true,
                   .body = id,
                   .anchor = vec_unrotate(vec_sub(point, body->position), body_rotation(body)),
                   .angle = body->angle};
}

void device_mount(Device *device, const Bodies *bodies, BodyId carrier)
{
    device->mount =
        bodies_has(bodies, carrier) ? mount_at(bodies, carrier, device->position) : (Mount){0};
}

void devices_follow_split(Devices *devices, const Bodies *bodies, const Split *split)
{
    for (int32_t i = 0; i < devices->count; i++) {
        Mount *mount = &devices->items[i].device.mount;
        if (mount->rides && mount->body == split->whole) {
            const float turn = split->angle - mount->angle;
            const Vec2 point =
                vec_add(split->position, vec_rotate(mount->anchor, vec_polar(1, split->angle)));
            *mount = mount_at(bodies, pieces_nearest(&split->pieces, bodies, point), point);
            mount->angle -= turn;
        }
    }
}

bool device_follow(Device *device, const Bodies *bodies)
{
    const Body *carrier = device_carrier(device, bodies);
    if (carrier != NULL) {
        device->position =
            vec_add(carrier->position, vec_rotate(device->mount.anchor, body_rotation(carrier)));
    } else if (device_is_signal(device)) {
        device->mount.rides = false;
    }
    return carrier != NULL || !device->mount.rides;
}
