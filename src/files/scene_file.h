/* Scene files on disk. */
#ifndef KINETTY_FILES_SCENE_FILE_H
#define KINETTY_FILES_SCENE_FILE_H

#include "format/scene_text.h"

/* As scene_read. */
bool scene_file_load(const char *path, const Overrides *overrides, uint64_t seed, World *world,
                     Message *error);
/* If the file holds anything that kinetty did not write, that is kept as FILE~. */
bool scene_file_save(const char *path, const World *world, Message *error);

#endif
