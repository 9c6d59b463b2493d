/* A burner is a strip that feeds the fire grid. A scene file calls it [fire]. */
#ifndef KINETTY_CORE_DEVICES_BURNER_H
#define KINETTY_CORE_DEVICES_BURNER_H

#include "core/devices/device.h"

typedef struct Burner {
    Device device;
    float heat; /* 1 is a good fire */
    float life; /* s left; 0 means for ever */
} Burner;

extern const DeviceType burner_type;

void burner_add(World *world, Vec2 centre, float width, float heat, float life);

#endif
