/* Scene files on disk. */
#ifndef KINETTY_FILES_SCENE_FILE_H
#define KINETTY_FILES_SCENE_FILE_H

#include "files/backup.h"
#include "format/scene_text.h"

/* As scene_read. The file may also hold a shared line. */
bool scene_file_load(const char *path, const Overrides *overrides, uint64_t seed, World *world,
                     Message *error);

/* Reads all of a stream, up to the limit of a scene file. The caller frees the bytes. */
bool scene_stream_read(FILE *file, const char *title, char **bytes, size_t *size, Message *error);
/* The same, and then as scene_read_any. */
bool scene_stream_load(FILE *file, const char *title, const Overrides *overrides, uint64_t seed,
                       World *world, Message *error);
/* Returns the first bytes of a plain file, or none. */
Message scene_file_head(const char *path);

/* What a save keeps a backup of. */
typedef enum Keeping {
    KEEP_OWN_TEXT, /* a file that holds anything that kinetty did not write */
    KEEP_ANYTHING,
} Keeping;

bool scene_file_replace(const char *path, const World *world, Keeping keeping, Backup *backup,
                        Message *error);
/* The same, with KEEP_OWN_TEXT. */
bool scene_file_save(const char *path, const World *world, Message *error);

#endif
