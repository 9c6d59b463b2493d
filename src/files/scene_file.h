/* Scene files, as kinetty(5) describes them. */
#ifndef KINETTY_FILES_SCENE_FILE_H
#define KINETTY_FILES_SCENE_FILE_H

#include "core/world.h"
#include "settings/world_keys.h"

enum { LONGEST_NAME = 1000 }; /* bytes */

/* Fills `world`, which the caller frees; or leaves it alone and says "FILE:LINE: cause". */
bool scene_file_load(const char *path, const Overrides *overrides, uint64_t seed, World *world,
                     Message *error);

/* In scene_save.c. */
bool scene_file_save(const char *path, const World *world, Message *error);

#endif
