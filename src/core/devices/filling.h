/* A filling is a gas that has not been let loose yet. In its first step it turns into molecules. */
#ifndef KINETTY_CORE_DEVICES_FILLING_H
#define KINETTY_CORE_DEVICES_FILLING_H

#include "core/devices/device.h"

typedef struct Filling {
    Device device;
    float pressure;    /* N/m above the outside */
    float temperature; /* degrees Celsius; NaN for that at which its material starts */
    int32_t material;  /* a gas, or NO_MATERIAL for air */
} Filling;

extern const DeviceType filling_type;

#endif
