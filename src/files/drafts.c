#include "files/drafts.h"

#include "base/path.h"
#include "base/text.h"
#include "files/destination.h"
#include "files/state.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_BUILD_NAME = 200 }; /* bytes, which leaves room for the numbers */

/* Two that were written in one tick of the clock have their order in their names. */
static int by_preference(const void *first, const void *second)
{
    const DraftFile *a = first;
    const DraftFile *b = second;
    if (a->is_in_use != b->is_in_use) {
        return a->is_in_use ? 1 : -1;
    }
    const int order = stamp_order(b->stamp, a->stamp);
    return order != 0 ? order : strcmp(b->path, a->path);
}

void drafts_list(DraftFiles *files)
{
    char folder[PATH_MAX];
    DIR *listing = state_path("unsaved", folder) ? opendir(folder) : NULL;
    if (listing == NULL) {
        return;
    }
    for (const struct dirent *entry = NULL; (entry = readdir(listing)) != NULL;) {
        const long owner = strtol(entry->d_name, NULL, 10);
        DraftFile file = {.is_in_use = owner > 0 && owner <= INT_MAX && owner != getpid() &&
                                       kill((pid_t)owner, 0) == 0,
                          .is_ours = owner == getpid()};
        if (owner > 0 && snprintf(file.path, PATH_MAX, "%s/%s", folder, entry->d_name) < PATH_MAX &&
            (file.stamp = file_stamp(file.path)).size > 0) {
            *ARRAY_ADD(*files) = file;
        }
    }
    closedir(listing);
    if (files->count > 1) {
        qsort(files->items, (size_t)files->count, sizeof(DraftFile), by_preference);
    }
}

bool drafts_name(int32_t number, const char *build_name, char path[PATH_MAX])
{
    const char *leaf = path_leaf(build_name);
    const bool has_name = leaf[0] != '\0' && strlen(leaf) <= LONGEST_BUILD_NAME;
    Message name;
    do {
        message_set(&name, "unsaved/%ld-%lld-%04d%s%s", (long)getpid(), (long long)time(NULL),
                    number++, has_name ? "+" : ".ini", has_name ? leaf : "");
        if (!state_path(name.text, path)) {
            errno = ENOENT;
            return false;
        }
    } while (access(path, F_OK) == 0);
    state_make_folders(path);
    return true;
}

const char *drafts_build_name(const char *path)
{
    const char *plus = strchr(path_leaf(path), '+');
    return plus != NULL ? plus + 1 : "";
}
