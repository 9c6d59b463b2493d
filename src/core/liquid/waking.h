/* What wakes a sleeping pool, and how it holds its bodies still until then. */
#ifndef KINETTY_CORE_LIQUID_WAKING_H
#define KINETTY_CORE_LIQUID_WAKING_H

#include "core/liquid/boundary.h"
#include "core/liquid/pace.h"

/* Wakes the pools that an edit of the world, or a moving attractor, may have disturbed. */
void wake_disturbed_pools(Drops *drops, const Bodies *bodies);
/* Holds the bodies in sleeping pools still, and wakes a pool for a body that enters or moves. */
void hold_bodies_or_wake(Drops *drops, const Cells *cells, Solids *solids, Bodies *bodies,
                         const Pace *pace, float dt);
/* Wakes the pools that an awake drop meets. If it returns true, contacts must be found anew. */
bool wake_touched_pools(Drops *drops, const Sph *sph, Boundary *boundary);

#endif
