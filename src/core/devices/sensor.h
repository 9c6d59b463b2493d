/* A sensor is a signal that counts the things whose centres are in its area, or that touch one
 * body. Each thing that arrives is a rise. */
#ifndef KINETTY_CORE_DEVICES_SENSOR_H
#define KINETTY_CORE_DEVICES_SENSOR_H

#include "core/devices/passages.h"
#include "core/devices/signal.h"

typedef struct Sensor {
    Signal signal;
    Filter what; /* with a material, it counts drops too */
    bool is_by_touch;
    BodyId touch;
} Sensor;

extern const DeviceType sensor_type;

#endif
