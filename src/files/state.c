#include "files/state.h"

#include "base/memory.h"
#include "files/atomic_file.h"

#include <errno.h>

enum { MOST_RECENT = 12 };

static bool path_in_home(const char *variable, const char *usual, const char *name,
                         char path[PATH_MAX])
{
    const char *chosen = getenv(variable);
    const char *home = getenv("HOME");
    if (chosen != NULL && chosen[0] == '/') {
        return snprintf(path, PATH_MAX, "%s/kinetty/%s", chosen, name) < PATH_MAX;
    }
    return home != NULL && home[0] == '/' &&
           snprintf(path, PATH_MAX, "%s/%s/kinetty/%s", home, usual, name) < PATH_MAX;
}

bool state_path(const char *name, char path[PATH_MAX])
{
    return path_in_home("XDG_STATE_HOME", ".local/state", name, path);
}

bool data_path(const char *name, char path[PATH_MAX])
{
    return path_in_home("XDG_DATA_HOME", ".local/share", name, path);
}

bool state_read(const char *path, char *text, size_t size)
{
    static const char mark[] = "\xef\xbb\xbf";
    struct stat status;
    text[0] = '\0';
    if (stat(path, &status) != 0) {
        return errno == ENOENT;
    }
    FILE *file = S_ISREG(status.st_mode) && status.st_size < (off_t)size ? fopen(path, "r") : NULL;
    if (file == NULL) {
        return false;
    }
    const size_t length = fread(text, 1, size - 1, file);
    fclose(file);
    text[length] = '\0';
    if (strncmp(text, mark, sizeof mark - 1) == 0) {
        memset(text, ' ', sizeof mark - 1);
    }
    return length == strlen(text);
}

void state_make_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

static bool is_plain_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

void recent_files_list(RecentVisitor *visit, void *context)
{
    char path[PATH_MAX];
    FILE *file = state_path("recent", path) && is_plain_file(path) ? fopen(path, "r") : NULL;
    for (int32_t left = MOST_RECENT;
         file != NULL && left > 0 && fgets(path, sizeof path, file) != NULL; left--) {
        path[strcspn(path, "\r\n")] = '\0';
        if (is_plain_file(path)) {
            visit(context, path);
        }
    }
    if (file != NULL) {
        fclose(file);
    }
}

typedef struct Listing {
    FILE *file;
    const char *latest;
} Listing;

static void write_unless_latest(void *context, const char *path)
{
    const Listing *listing = context;
    if (strcmp(path, listing->latest) != 0) {
        fprintf(listing->file, "%s\n", path);
    }
}

static void write_list(FILE *file, const void *latest)
{
    fprintf(file, "%s\n", (const char *)latest);
    recent_files_list(write_unless_latest, &(Listing){file, latest});
}

void recent_files_add(const char *path)
{
    char whole[PATH_MAX];
    char list[PATH_MAX];
    if (is_plain_file(path) && realpath(path, whole) != NULL && strpbrk(whole, "\r\n") == NULL &&
        state_path("recent", list)) {
        state_make_folders(list);
        atomic_file_write(list, write_list, whole, NULL);
    }
}
