/* An external force on a body for one step, such as buoyancy, given as an acceleration. */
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
