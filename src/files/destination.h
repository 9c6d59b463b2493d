/* Where a name that is to be written really leads. */
#ifndef KINETTY_FILES_DESTINATION_H
#define KINETTY_FILES_DESTINATION_H

#include "base/file_stamp.h"

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

typedef struct Destination {
    char path[PATH_MAX]; /* behind any links, even dangling ones, which so stay links */
    int descriptor;      /* for a name such as /dev/stdout: the one that is open already; else -1 */
    bool exists;
    struct stat status; /* of the file; if there is none yet, of its folder */
} Destination;

/* These fail, with errno, where nothing could be written. */
bool destination_find(Destination *destination, const char *name);
bool destination_of_descriptor(Destination *destination, int descriptor);

/* A pipe, a device or an open descriptor: it can be added to, but not replaced. */
bool destination_is_stream(const Destination *destination);
bool destination_is_file(const Destination *destination, const struct stat *file);
bool destination_is_same(const Destination *a, const Destination *b);
/* The path of another name in the same folder. */
bool destination_beside(const Destination *destination, const char *name, char path[PATH_MAX]);

FileStamp file_stamp(const char *path);

#endif
