#include "files/scene_file.h"

#include "files/atomic_file.h"

#include <errno.h>
#include <unistd.h>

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

static void write_copy(FILE *file, const void *source)
{
    FILE *old = *(FILE *const *)source;
    char bytes[4096];
    rewind(old);
    for (size_t count = 0; (count = fread(bytes, 1, sizeof bytes, old)) > 0;) {
        fwrite(bytes, 1, count, file);
    }
}

/* `backup` is left empty unless a new file of that name is made. */
static bool keep_old_text(const char *path, char backup[PATH_MAX + 1])
{
    Destination destination;
    const bool has_text = destination_find(&destination, path) && destination.exists &&
                          !destination_is_stream(&destination) && destination.status.st_size > 0;
    FILE *old = has_text ? fopen(destination.path, "r") : NULL;
    if (old == NULL || scene_is_untouched(old)) {
        return old != NULL ? fclose(old) == 0 : !has_text;
    }
    snprintf(backup, PATH_MAX + 1, "%s~", destination.path);
    const bool is_new = access(backup, F_OK) != 0;
    const bool is_kept = atomic_file_write(backup, write_copy, &old, NULL) &&
                         chmod(backup, destination.status.st_mode & 0777) == 0;
    const int cause = errno;
    fclose(old);
    backup[is_new ? strlen(backup) : 0] = '\0';
    errno = cause;
    return is_kept;
}

bool scene_file_save(const char *path, const World *world, Message *error)
{
    char backup[PATH_MAX + 1] = "";
    if (!keep_old_text(path, backup)) {
        return message_set(error, "cannot save to %.600s, as its old text cannot be kept: %s", path,
                           strerror(errno));
    }
    if (atomic_file_write(path, write_world, world, world->effort.interrupt)) {
        return true;
    }
    const int cause = errno;
    unlink(backup);
    errno = cause;
    return message_set(error, "cannot save to %.600s: %s", path, strerror(cause));
}
