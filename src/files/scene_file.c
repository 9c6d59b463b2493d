#include "files/scene_file.h"

#include "files/atomic_file.h"
#include "format/ini.h"
#include "format/shared_line.h"

#include <errno.h>

bool scene_file_load(const char *path, const Overrides *overrides, uint64_t seed, World *world,
                     Message *error)
{
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return message_set(error, "%.600s: %s", path, strerror(errno));
    }
    bool loaded = scene_read(file, path, overrides, seed, world, error);
    const Message head = loaded ? (Message){""} : scene_file_head(path);
    if (shared_line_is_in((SceneText){head.text, strlen(head.text)})) {
        rewind(file);
        loaded = scene_stream_load(file, path, overrides, seed, world, error);
    }
    fclose(file);
    return loaded;
}

bool scene_stream_read(FILE *file, const char *title, char **bytes, size_t *size, Message *error)
{
    FILE *copy = memory_required(open_memstream(bytes, size));
    char block[BUFSIZ];
    size_t total = 0;
    for (size_t count = 1; count > 0 && total <= INI_MOST_BYTES; total += count) {
        count = fread(block, 1, sizeof block, file);
        if (fwrite(block, 1, count, copy) != count) {
            memory_exhausted();
        }
    }
    const int failure = ferror(file) ? errno : 0;
    fclose(copy);
    if (failure != 0) {
        return message_set(error, "%.600s: %s", title, strerror(failure));
    }
    return total <= INI_MOST_BYTES ||
           message_set(error, "%.600s: a file has at most %d MiB", title, INI_MOST_BYTES >> 20);
}

bool scene_stream_load(FILE *file, const char *title, const Overrides *overrides, uint64_t seed,
                       World *world, Message *error)
{
    char *bytes = NULL;
    size_t size = 0;
    const bool is_loaded =
        scene_stream_read(file, title, &bytes, &size, error) &&
        scene_read_any((SceneText){bytes, size}, title, overrides, seed, world, error);
    free(bytes);
    return is_loaded;
}

Message scene_file_head(const char *path)
{
    Message head = {""};
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "r") : NULL;
    if (file != NULL) {
        head.text[fread(head.text, 1, sizeof head.text - 1, file)] = '\0';
        fclose(file);
    }
    return head;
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
