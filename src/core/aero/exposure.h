/* Finds what air each panel meets. None reaches a panel that is under a liquid, inside another
 * body, or behind a part of its own. In another body's wake, the air moves with that body. */
#ifndef KINETTY_CORE_AERO_EXPOSURE_H
#define KINETTY_CORE_AERO_EXPOSURE_H

#include "base/interrupt.h"
#include "core/aero/flow.h"
#include "core/aero/panels.h"
#include "core/bending.h"
#include "core/liquid/drops.h"

/* The parts of a world that the atmosphere works on. */
typedef struct AeroStep {
    const WorldDef *def;
    Bodies *bodies;
    const Drops *drops;
    const Fire *fire;
    Bending *bending;
    const Interrupt *interrupt;
} AeroStep;

typedef struct Exposure {
    ARRAY(Skin) skins; /* of the bodies that the air can move */
    Panels panels;
    Plume plume;
} Exposure;

/* Returns one that has not been surveyed yet. */
Exposure exposure_begin(const AeroStep *step);
/* Also wakes the sleepers for which the air may have changed. */
void exposure_survey(Exposure *exposure, const AeroStep *step);
void exposure_free(Exposure *exposure);

#endif
