/* A drain takes away the drops that get into its area, and any bodies that it names. */
#ifndef KINETTY_CORE_DEVICES_DRAIN_H
#define KINETTY_CORE_DEVICES_DRAIN_H

#include "core/devices/passages.h"

typedef struct Drain {
    Device device;
    Filter what; /* with no text, it takes no bodies */
} Drain;

extern const DeviceType drain_type;

void drain_add(World *world, Vec2 centre, Vec2 size);

#endif
