/* Holds a world to the limits of a scene file. */
#ifndef KINETTY_FORMAT_WORLD_CHECK_H
#define KINETTY_FORMAT_WORLD_CHECK_H

#include "base/text.h"
#include "core/world.h"

/* Whether a save of this world would load whole; if not, it names the limit or the key in a few
 * words. What running does to a world never makes it fail, and nor does a note whose body has gone.
 * It takes linear time, and is quick enough to follow every edit. */
bool world_check(const World *world, Message *error);

#endif
