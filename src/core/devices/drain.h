/* A drain takes away the drops that get into its area. It is a plain Device. */
#ifndef KINETTY_CORE_DEVICES_DRAIN_H
#define KINETTY_CORE_DEVICES_DRAIN_H

#include "core/devices/device.h"

extern const DeviceType drain_type;

void drain_add(World *world, Vec2 centre, Vec2 size);

#endif
