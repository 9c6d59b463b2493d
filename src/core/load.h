/* A steady force on a body for one step, such as that of the water round it. */
#ifndef KINETTY_CORE_LOAD_H
#define KINETTY_CORE_LOAD_H

#include "core/body.h"

typedef struct Load {
    BodyId body;
    Vec2 acceleration;
    float spin_acceleration;
} Load;

typedef ARRAY(Load) Loads;

#endif
