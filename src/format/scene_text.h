/* The text of scene files, as kinetty(5) describes it. */
#ifndef KINETTY_FORMAT_SCENE_TEXT_H
#define KINETTY_FORMAT_SCENE_TEXT_H

#include "core/world.h"
#include "settings/world_keys.h"

#include <stdio.h>

/* How the last line of a save begins. */
#define SCENE_SIGNATURE "# saved by kinetty, "

/* In scene_read.c. Fills `world`, which the caller frees; or leaves it alone and says
 * "TITLE:LINE: cause", or "--set: cause" if an override is at fault. */
bool scene_read(FILE *file, const char *title, const Overrides *overrides, uint64_t seed,
                World *world, Message *error);

/* In scene_write.c. Its last line is a checksum, by which `scene_is_untouched` knows a file that
 * holds none of the user's own text. */
void scene_write(FILE *file, const World *world);
bool scene_is_untouched(FILE *file);

#endif
