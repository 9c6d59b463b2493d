#include "files/destination.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static bool fail_with(int cause)
{
    errno = cause;
    return false;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool destination_beside(const Destination *destination, const char *name, char path[PATH_MAX])
{
    const int folder = name[0] == '/' ? 0 : (int)(path_leaf(destination->path) - destination->path);
    return snprintf(path, PATH_MAX, "%.*s%s", folder, destination->path, name) < PATH_MAX ||
           fail_with(ENAMETOOLONG);
}

bool destination_of_descriptor(Destination *destination, int descriptor)
{
    *destination = (Destination){.descriptor = descriptor, .exists = true};
    return fstat(descriptor, &destination->status) == 0 &&
           ((fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY || fail_with(EBADF));
}

static bool names_a_descriptor(const Destination *destination, const struct stat *folder)
{
    const char *name = path_leaf(destination->path);
    struct stat descriptors;
    return name[0] != '\0' && name[strspn(name, "0123456789")] == '\0' &&
           stat("/dev/fd", &descriptors) == 0 && is_same_file(folder, &descriptors);
}

static bool judge_end_of_links(Destination *destination, const char *name)
{
    struct stat file;
    destination->exists = stat(name, &file) == 0;
    if (!destination->exists) {
        return errno == ENOENT;
    }
    destination->status = file;
    if (!S_ISREG(file.st_mode)) {
        snprintf(destination->path, PATH_MAX, "%s", name); /* a link to a pipe reads as no path */
    }
    return S_ISDIR(file.st_mode) ? fail_with(EISDIR) : access(name, W_OK) == 0;
}

bool destination_find(Destination *destination, const char *name)
{
    char path[PATH_MAX];
    *destination = (Destination){.descriptor = -1};
    if (!destination_beside(destination, name, path)) {
        return false;
    }
    for (int links = 0; links < MOST_LINKS; links++) {
        memcpy(destination->path, path, PATH_MAX);
        if (!destination_beside(destination, ".", path) || stat(path, &destination->status) != 0) {
            return false;
        }
        if (names_a_descriptor(destination, &destination->status)) {
            return destination_of_descriptor(destination,
                                             (int)strtol(path_leaf(destination->path), NULL, 10));
        }
        char link[PATH_MAX] = "";
        if (readlink(destination->path, link, sizeof link - 1) < 0) {
            return judge_end_of_links(destination, name);
        }
        if (!destination_beside(destination, link, path)) {
            return false;
        }
    }
    return fail_with(ELOOP);
}

bool destination_is_stream(const Destination *destination)
{
    return destination->descriptor >= 0 ||
           (destination->exists && !S_ISREG(destination->status.st_mode));
}

bool destination_is_file(const Destination *destination, const struct stat *file)
{
    return destination->exists && is_same_file(&destination->status, file);
}

bool destination_is_same(const Destination *a, const Destination *b)
{
    return a->exists == b->exists && is_same_file(&a->status, &b->status) &&
           (a->exists || strcmp(path_leaf(a->path), path_leaf(b->path)) == 0);
}

FileStamp file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return (FileStamp){0};
    }
    return (FileStamp){.device = (uint64_t)status.st_dev,
                       .inode = status.st_ino,
                       .size = status.st_size,
                       .seconds = status.STAT_CHANGED.tv_sec,
                       .nanoseconds = status.STAT_CHANGED.tv_nsec};
}
