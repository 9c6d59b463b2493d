/* How the atmosphere moves where no body is in its way: the breeze, and the updraft over a fire. */
#ifndef KINETTY_CORE_AERO_FLOW_H
#define KINETTY_CORE_AERO_FLOW_H

#include "core/fire/fire.h"
#include "core/world_def.h"

/* In m/s to the right. Without an atmosphere there is no air to move. */
static inline float flow_breeze(const WorldDef *def)
{
    return def->atmosphere > 0 ? def->breeze : 0;
}

/* The hot air that rises from all flames, on a coarse grid. */
typedef struct Plume {
    float *shares; /* of the flame's speed, at which the air rises; NULL if nothing burns */
    int32_t columns, rows;
    const Fire *fire;
} Plume;

/* The plume is good until the fire's next step. */
Plume plume_of(const Fire *fire);
/* In m/s upwards. */
float plume_updraft(const Plume *plume, Vec2 position);
void plume_free(Plume *plume);

#endif
