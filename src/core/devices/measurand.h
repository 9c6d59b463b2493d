/* What can be measured in a world: by a meter, and by the plots and labels of the layers above. */
#ifndef KINETTY_CORE_DEVICES_MEASURAND_H
#define KINETTY_CORE_DEVICES_MEASURAND_H

#include "core/devices/device.h"

typedef enum Aspect {
    OF_X,
    OF_Y,
    OF_VX,
    OF_VY,
    OF_SPEED,
    OF_ANGLE,
    OF_SPIN,
    OF_TEMPERATURE,
    OF_PRESSURE,
    OF_ENERGY,
    OF_KINETIC,
    OF_POTENTIAL,
    OF_MOMENTUM,
    OF_PX,
    OF_PY,
    OF_TIME,
    OF_SIGNAL, /* the last, since it alone has no name of its own */
} Aspect;

typedef struct Measurand {
    Aspect aspect;
    BodyId body;     /* or NO_BODY, for the whole world */
    DeviceId signal; /* for OF_SIGNAL; else 0 */
} Measurand;

/* Angles are in degrees, and temperatures in degrees Celsius. It is NaN once its thing has gone. */
float measurand_value(const World *world, Measurand measurand);

static inline bool measurand_is_same(Measurand a, Measurand b)
{
    return a.aspect == b.aspect && a.body == b.body && a.signal == b.signal;
}

#endif
