#include "files/scene_file.h"

#include "files/atomic_file.h"

#include <errno.h>

bool scene_file_load(const char *path, const Overrides *overrides, uint64_t seed, World *world,
                     Message *error)
{
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return message_set(error, "%.600s: %s", path, strerror(errno));
    }
    const bool loaded = scene_read(file, path, overrides, seed, world, error);
    fclose(file);
    return loaded;
}

static void write_world(FILE *file, const void *world)
{
    scene_write(file, world);
}

static bool holds_own_text(const char *path)
{
    FILE *file = fopen(path, "r");
    const bool is_untouched = file != NULL && scene_is_untouched(file);
    if (file != NULL) {
        fclose(file);
    }
    return !is_untouched;
}

bool scene_file_replace(const char *path, const World *world, Keeping keeping, Backup *backup,
                        Message *error)
{
    Destination old;
    *backup = (Backup){.is_new = false};
    const bool needs_backup = destination_find(&old, path) && old.exists &&
                              !destination_is_stream(&old) && old.status.st_size > 0 &&
                              (keeping == KEEP_ANYTHING || holds_own_text(old.path));
    if (needs_backup && !backup_make(&old, backup)) {
        return message_set(error, "cannot save to %.600s, as its old text cannot be kept: %s", path,
                           strerror(errno));
    }
    if (atomic_file_write(path, write_world, world, world->execution.interrupt)) {
        if (backup_is_needless(backup, path)) {
            backup_withdraw(backup);
        }
        return true;
    }
    backup_withdraw(backup);
    return message_set(error, "cannot save to %.600s: %s", path, strerror(errno));
}

bool scene_file_save(const char *path, const World *world, Message *error)
{
    Backup unused;
    return scene_file_replace(path, world, KEEP_OWN_TEXT, &unused, error);
}
