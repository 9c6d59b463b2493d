/* Finds what a gear or a sheave turns on. */
#ifndef KINETTY_KINDS_SUPPORT_AXLES_H
#define KINETTY_KINDS_SUPPORT_AXLES_H

#include "core/world.h"

#define HIGHEST_RATIO 1e4

/* NULL if it is on none. A body that only carries another's rail is not on a slider. */
const Joint *slider_under(const World *world, BodyId id);

/* Sets a gear or a belt on the hinges and the slider that its bodies now have. A save names none of
 * those, so every edit must be followed by this. */
void gear_fit(const World *world, Joint *gear);
float gear_ratio_by_radii(const World *world, const Joint *gear);

/* Hinges a loose round body to the world, so that a tool's one drag makes something that works. */
void axle_provide(World *world, BodyId id);

#endif
