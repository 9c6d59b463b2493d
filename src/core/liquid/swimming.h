/* Bodies that swim. In a liquid, a swimmer drives itself towards the velocity of its stroke, as a
 * motor of limited strength would. Buoyancy and drag come from the drops, as for any body. */
#ifndef KINETTY_CORE_LIQUID_SWIMMING_H
#define KINETTY_CORE_LIQUID_SWIMMING_H

#include "core/execution.h"
#include "core/liquid/cells.h"

/* Call this before the bodies move. */
void swimming_make_strokes(Bodies *bodies, float dt);
/* Sets each body's `is_swimming`. Call this once the drops have moved, while `cells` still matches
 * their order. */
void swimming_find_swimmers(Bodies *bodies, Drops *drops, const Cells *cells,
                            const Interrupt *interrupt);

#endif
