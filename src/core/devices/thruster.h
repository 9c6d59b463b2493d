/* A thruster pushes the body that it rides on, and has a flame. */
#ifndef KINETTY_CORE_DEVICES_THRUSTER_H
#define KINETTY_CORE_DEVICES_THRUSTER_H

#include "core/devices/device.h"

typedef struct Thruster {
    Device device;
    float heading;   /* rad, of the push when it was mounted */
    float force;     /* N */
    float fuel;      /* s left at full thrust; may be infinite */
    int32_t control; /* the Control that runs it; with none it always runs */
} Thruster;

extern const DeviceType thruster_type;

/* From -1 to 1: its present share of the force. */
float thruster_throttle(const World *world, const Thruster *thruster);

/* The direction of its push at full throttle. */
Vec2 thruster_direction(const World *world, const Thruster *thruster);

/* The length of its flame at full throttle, in m. It suits the body and its acceleration. */
float thruster_flame_length(const World *world, const Thruster *thruster);

#endif
