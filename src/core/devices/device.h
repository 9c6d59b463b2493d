/* A device is a thing that stands in a world but is not matter: an emitter, a fire or a signal, and
 * also a label or a goal, which the core only carries. Each type is a struct that begins with a
 * Device. */
#ifndef KINETTY_CORE_DEVICES_DEVICE_H
#define KINETTY_CORE_DEVICES_DEVICE_H

#include "core/bodies.h"
#include "core/pieces.h"

typedef struct World World;
typedef struct DeviceType DeviceType;

/* It counts up from 1, so the id of a device that has gone never comes to mean another. */
typedef int32_t DeviceId;

/* How a device rides on a body. Zeroed, it does not. */
typedef struct Mount {
    bool rides;
    BodyId body;
    Vec2 anchor; /* in the body's local frame */
    float angle; /* rad: the body's, when the device was mounted */
} Mount;

typedef struct Device {
    DeviceId id; /* first, for ARRAY_FIND_BY_ID */
    const DeviceType *type;
    Vec2 position;     /* m: its centre; NaN if it has no place */
    Vec2 size;         /* m; a strip has no height, and a point no width either */
    int32_t name, tag; /* as in Body */
    Mount mount;
    DeviceId when; /* the signal that switches it on; 0 for none */
} Device;

/* One step's work. It returns false when the device is spent, and it must add no other. */
typedef bool DeviceRule(World *world, Device *device);

/* What the next value of a signal is found from. */
typedef enum SignalSource {
    FROM_MEMORY,  /* its own past and that of others, as for a counter */
    FROM_MOTION,  /* the ways that things took in the step, before any broke or were drained */
    FROM_OUTCOME, /* the world as the step has left it */
} SignalSource;

struct DeviceType {
    size_t size;               /* of its struct */
    DeviceRule *before_motion; /* either may be NULL */
    DeviceRule *after_motion;  /* once the bodies and drops have moved */

    /* After all those, for all devices of this type in one go. May be NULL. */
    void (*after_motion_of_all)(World *world);

    /* Whether it can now disturb a world at rest, so that must be stepped on. NULL for never. */
    bool (*is_restless)(const World *world, const Device *device);

    /* Only for a signal, whose struct begins with a Signal (signal.h). It finds the next value of
     * every signal of this type. */
    void (*evaluate_all)(World *world);
    SignalSource source;
    /* Gives them the values that they begin with, in a world that has not run. May be NULL. */
    void (*settle_all)(World *world);
};

/* Room for a device of any type. */
typedef union DeviceSlot {
    Device device;
    unsigned char bytes[400];
} DeviceSlot;

#define ASSERT_DEVICE_FITS(Type) _Static_assert(sizeof(Type) <= sizeof(DeviceSlot), #Type " fits")

/* In the order of their ids. */
typedef ARRAY(DeviceSlot) Devices;

/* The first device of this type that comes after `last`, or after none if that is NULL. */
void *devices_next(const Devices *devices, const DeviceType *type, const void *last);
int32_t devices_count(const Devices *devices, const DeviceType *type);
/* Lists each type that is among them once. The caller frees the list. */
typedef ARRAY(const DeviceType *) DeviceTypes;
DeviceTypes devices_list_types(const Devices *devices);
/* NULL if it has gone. */
void *devices_find(const Devices *devices, DeviceId id);
void devices_remove(Devices *devices, DeviceId id);

/* Fixes it to a body, where it now is. With NO_BODY, it stays behind. */
void device_mount(Device *device, const Bodies *bodies, BodyId carrier);

/* Moves a device that rides to where its body now is. A signal outlives that body. Any other device
 * goes with it, and then this returns false. */
bool device_follow(Device *device, const Bodies *bodies);

/* Mounts each device that rode on the whole body on the piece that is nearest to it. */
void devices_follow_split(Devices *devices, const Bodies *bodies, const Split *split);

/* Returns NULL unless it rides on a body that exists. */
static inline const Body *device_carrier(const Device *device, const Bodies *bodies)
{
    return device->mount.rides && bodies_has(bodies, device->mount.body)
               ? bodies_at(bodies, device->mount.body)
               : NULL;
}

/* The angle by which it has turned with its body, since it was mounted. */
static inline float device_turn(const Device *device, const Bodies *bodies)
{
    const Body *carrier = device_carrier(device, bodies);
    return carrier != NULL ? carrier->angle - device->mount.angle : 0;
}

static inline bool device_is_signal(const Device *device)
{
    return device->type->evaluate_all != NULL;
}

static inline bool device_is_lost(const Device *device, const Bodies *bodies)
{
    return device->mount.rides && !bodies_has(bodies, device->mount.body) &&
           !device_is_signal(device);
}

/* Runs its statement with a pointer to each device of one type, whose struct is `Type`. */
#define FOR_EACH_DEVICE(Type, name, devices, type)                                                 \
    for (Type *name = NULL; /* NOLINT(bugprone-macro-parentheses): a declaration */                \
         ((name) = devices_next(devices, type, name)) != NULL;)

static inline Bounds device_area(const Device *device)
{
    return bounds_round(device->position, vec_scale(device->size, 0.5F));
}

#endif
