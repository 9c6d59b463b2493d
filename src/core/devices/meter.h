/* A meter is a signal that reads a quantity. With a limit, it says whether that is within. */
#ifndef KINETTY_CORE_DEVICES_METER_H
#define KINETTY_CORE_DEVICES_METER_H

#include "core/devices/measurand.h"
#include "core/devices/signal.h"

typedef struct Meter {
    Signal signal;
    Measurand of;
    float above, below; /* infinite for none */
    int32_t text;       /* what `of` was called; the core only carries it */
    double elapsed;     /* s: the world's time, but it goes on from where a save left it */
} Meter;

#define METER_LIMIT 1e30F /* either way */

extern const DeviceType meter_type;

#endif
