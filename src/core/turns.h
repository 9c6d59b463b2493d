/* Bodies, drops and molecules move in turns, as many in a step as the liquid, the gas and the air
 * need. */
#ifndef KINETTY_CORE_TURNS_H
#define KINETTY_CORE_TURNS_H

#include "core/world.h"

/* Returns false if it was interrupted. */
bool world_move_in_turns(World *world);

#endif
