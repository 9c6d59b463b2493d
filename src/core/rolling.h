/* Balls as solid spheres on a table that is seen from above. A ball whose velocity differs from its
 * roll slides, and the cloth's friction brings the two together. */
#ifndef KINETTY_CORE_ROLLING_H
#define KINETTY_CORE_ROLLING_H

#include "core/bodies.h"
#include "core/world_def.h"

#define SPHERE_INERTIA 0.4F /* in its mass times its radius squared */

/* Does nothing unless the world has a `slide`. */
void rolling_step(Bodies *bodies, const WorldDef *def);

static inline bool body_can_roll(const Body *body, const WorldDef *def)
{
    return def->slide > 0 && def->rules == RULES_EXACT && body->shape == SHAPE_BALL &&
           body_is_movable(body) && body->turns && !body->driven;
}

#endif
