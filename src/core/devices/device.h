/* A device is a thing that stands in a world but is not matter: an emitter or a fire, and also a
 * label or a goal, which the core only carries. Each type is a struct that begins with a Device. */
#ifndef KINETTY_CORE_DEVICES_DEVICE_H
#define KINETTY_CORE_DEVICES_DEVICE_H

#include "base/memory.h"
#include "core/geometry/vec.h"

typedef struct World World;
typedef struct DeviceType DeviceType;

/* It counts up from 1, so the id of a device that has gone never comes to mean another. */
typedef int32_t DeviceId;

typedef struct Device {
    DeviceId id; /* first, for ARRAY_FIND_BY_ID */
    const DeviceType *type;
    Vec2 position;     /* m: its centre; NaN if it has no place */
    Vec2 size;         /* m; a strip has no height, and a point no width either */
    int32_t name, tag; /* as in Body */
} Device;

/* One step's work. It returns false when the device is spent, and it must add no other. */
typedef bool DeviceRule(World *world, Device *device);

struct DeviceType {
    size_t size;               /* of its struct */
    DeviceRule *before_motion; /* either may be NULL */
    DeviceRule *after_motion;  /* once the bodies and drops have moved */
    bool is_restless;          /* it can disturb a world at rest, so that must be stepped on */
};

/* Room for a device of any type. */
typedef union DeviceSlot {
    Device device;
    unsigned char bytes[256];
} DeviceSlot;

#define ASSERT_DEVICE_FITS(Type) _Static_assert(sizeof(Type) <= sizeof(DeviceSlot), #Type " fits")

/* In the order of their ids. */
typedef ARRAY(DeviceSlot) Devices;

/* The first device of this type that comes after `last`, or after none if that is NULL. */
void *devices_next(const Devices *devices, const DeviceType *type, const void *last);
int32_t devices_count(const Devices *devices, const DeviceType *type);
/* NULL if it has gone. */
void *devices_find(const Devices *devices, DeviceId id);
void devices_remove(Devices *devices, DeviceId id);

/* Runs its statement with a pointer to each device of one type, whose struct is `Type`. */
#define FOR_EACH_DEVICE(Type, name, devices, type)                                                 \
    for (Type *name = NULL; /* NOLINT(bugprone-macro-parentheses): a declaration */                \
         ((name) = devices_next(devices, type, name)) != NULL;)

static inline Bounds device_area(const Device *device)
{
    return bounds_round(device->position, vec_scale(device->size, 0.5F));
}

#endif
