/* Checks a world against the limits of a scene file. */
#ifndef KINETTY_FORMAT_WORLD_CHECK_H
#define KINETTY_FORMAT_WORLD_CHECK_H

#include "base/text.h"
#include "core/world.h"

/* Tells whether a save of this world would load. If not, the error names the limit or the key.
 * Stepping a world never makes this fail, and nor does a label, plot or goal whose body has gone.
 * It takes linear time, and is quick enough to run after every edit. */
bool world_check(const World *world, Message *error);

#endif
