#include "files/atomic_file.h"

#include "base/memory.h"
#include "files/outlet.h"

#include <errno.h>
#include <unistd.h>

/* Not made from the file's own name, which may be as long as a name can be. */
#define TEMPORARY_NAME ".kinetty-XXXXXX"

bool atomic_file_check(const Destination *destination)
{
    char folder[PATH_MAX];
    return destination_is_stream(destination) ||
           (destination_beside(destination, ".", folder) && access(folder, W_OK) == 0);
}

static void take_over_permissions(int descriptor, const Destination *destination)
{
    const struct stat *old = &destination->status;
    const mode_t mask = umask(0);
    umask(mask);
    /* Only root may give a file away; others can still keep its group. */
    if (destination->exists && fchown(descriptor, old->st_uid, old->st_gid) != 0) {
        (void)!fchown(descriptor, (uid_t)-1, old->st_gid);
    }
    fchmod(descriptor, destination->exists ? old->st_mode & 0777 : 0666 & ~mask);
}

static bool fill_and_close(FILE *file, FileWriter *writer, const void *content)
{
    writer(file, content);
    const bool written = fflush(file) == 0 && !ferror(file) && fsync(fileno(file)) == 0;
    const int cause = errno;
    const bool closed = fclose(file) == 0;
    errno = written ? errno : cause;
    return written && closed;
}

static bool replace(const Destination *destination, FileWriter *writer, const void *content)
{
    char temporary[PATH_MAX];
    const int descriptor =
        destination_beside(destination, TEMPORARY_NAME, temporary) ? mkstemp(temporary) : -1;
    if (descriptor < 0) {
        return false;
    }
    take_over_permissions(descriptor, destination);
    if (fill_and_close(memory_required(fdopen(descriptor, "w")), writer, content) &&
        rename(temporary, destination->path) == 0) {
        return true;
    }
    const int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

bool atomic_file_write(const char *path, FileWriter *writer, const void *content,
                       const Interrupt *interrupt)
{
    Destination destination;
    if (!destination_find(&destination, path)) {
        return false;
    }
    if (!destination_is_stream(&destination)) {
        return replace(&destination, writer, content);
    }
    Outlet outlet;
    if (!outlet_open(&outlet, &destination, interrupt)) {
        return false;
    }
    writer(outlet.file, content);
    return outlet_close(&outlet);
}
