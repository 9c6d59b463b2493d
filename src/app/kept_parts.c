#include "app/kept_parts.h"

#include "app/build_files.h"
#include "app/library.h"
#include "files/scene_file.h"
#include "files/state.h"

#include <dirent.h>

#define FOLDER "parts"
#define ENDING ".ini"
enum { LONGEST_PART_NAME = 100 }; /* bytes */

static void add_kept(PartFiles *files, const char *folder, const char *leaf)
{
    PartFile file = {.is_kept = true};
    const char *dot = strrchr(leaf, '.');
    if (dot != NULL && dot != leaf && strcmp(dot, ENDING) == 0 &&
        snprintf(file.path, sizeof file.path, "%s/%s", folder, leaf) < PATH_MAX) {
        message_set(&file.name, "%.*s", (int)(dot - leaf), leaf);
        file.summary = library_summary(file.path);
        if (file.summary.text[0] == '\0') {
            message_set(&file.summary, "Your own part, in %s", file.path);
        }
        *ARRAY_ADD(*files) = file;
    }
}

/* After the kept parts come the files of the menu. */
static void list(PartFiles *files)
{
    char folder[PATH_MAX];
    struct dirent **entries = NULL;
    const int count = data_path(FOLDER, folder) ? scandir(folder, &entries, NULL, alphasort) : 0;
    for (int i = 0; i < count; i++) {
        add_kept(files, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    MenuFiles others = {0};
    library_list(&others);
    for (const MenuFile *other = others.items; other < others.items + others.count; other++) {
        PartFile *file = ARRAY_ADD(*files);
        *file = (PartFile){.name = other->name, .summary = other->summary};
        message_add(&file->name, "%s", other->kind == MENU_EXAMPLE ? ENDING : "");
        memcpy(file->path, other->path, sizeof file->path);
    }
    ARRAY_FREE(others);
}

/* A pipe or a terminal could make it wait for ever. */
static bool load(const char *name, bool is_preview, World *world, Message *error)
{
    char path[PATH_MAX];
    struct stat status;
    build_file_path(name, path);
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return message_set(error, "%.600s is no plain file", name);
    }
    return is_preview ? library_load_preview(path, world, error)
                      : scene_file_load(path, &(Overrides){0}, 1, world, error);
}

static SaveOutcome keep(const char *name, const World *part, bool has_consent, Message *report)
{
    Message leaf;
    char path[PATH_MAX];
    Backup backup;
    message_set(&leaf, FOLDER "/%s" ENDING, name);
    if (name[0] == '\0' || name[0] == '.' || strchr(name, '/') != NULL ||
        strlen(name) > LONGEST_PART_NAME) {
        message_set(report, "type a short name, with no / in it and no dot at its start; or Esc");
        return SAVE_FAILED;
    }
    if (!data_path(leaf.text, path)) {
        message_set(report, "there is no folder for parts: set HOME");
        return SAVE_FAILED;
    }
    if (!has_consent && file_stamp(path).size > 0) {
        message_set(report, "You have a part named %s. Replace it?", name);
        return SAVE_NEEDS_CONSENT;
    }
    state_make_folders(path);
    if (!scene_file_replace(path, part, KEEP_OWN_TEXT, &backup, report)) {
        return SAVE_FAILED;
    }
    message_set(report, "%s is now among the parts", name);
    return SAVE_DONE;
}

const PartStore kept_parts = {.list = list, .load = load, .keep = keep};
