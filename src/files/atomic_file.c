#include "files/atomic_file.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Target {
    char path[PATH_MAX]; /* behind any links, which so stay links */
    mode_t mode;
    bool is_device; /* or a pipe: these cannot be replaced, only written */
} Target;

static bool find_target(const char *path, Target *target)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        const mode_t mask = umask(0);
        umask(mask);
        *target = (Target){.mode = 0666 & ~mask};
        return errno == ENOENT && snprintf(target->path, PATH_MAX, "%s", path) < PATH_MAX;
    }
    *target = (Target){.mode = status.st_mode & 0777, .is_device = !S_ISREG(status.st_mode)};
    if (S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return false;
    }
    return access(path, W_OK) == 0 && (target->is_device || realpath(path, target->path) != NULL);
}

bool atomic_file_check(const char *path)
{
    Target target;
    return find_target(path, &target) &&
           (target.is_device || access(dirname(target.path), W_OK) == 0);
}

static bool fill_and_close(FILE *file, FileWriter *writer, const void *content, bool sync)
{
    if (file == NULL) {
        return false;
    }
    writer(file, content);
    const bool written = fflush(file) == 0 && !ferror(file) && (!sync || fsync(fileno(file)) == 0);
    const int cause = errno;
    const bool closed = fclose(file) == 0;
    errno = written ? errno : cause;
    return written && closed;
}

bool atomic_file_write(const char *path, FileWriter *writer, const void *content)
{
    Target target;
    if (!find_target(path, &target)) {
        return false;
    }
    if (target.is_device) {
        return fill_and_close(fopen(path, "w"), writer, content, false);
    }
    char temporary[PATH_MAX + 8];
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", target.path);
    const int fd = mkstemp(temporary);
    if (fd < 0) {
        return false;
    }
    fchmod(fd, target.mode);
    if (fill_and_close(fdopen(fd, "w"), writer, content, true) &&
        rename(temporary, target.path) == 0) {
        return true;
    }
    const int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}
