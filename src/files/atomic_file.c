#include "files/atomic_file.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/outlet.h"
#include "files/permissions.h"

#include <errno.h>
#include <unistd.h>

bool atomic_file_check(const Destination *destination)
{
    char folder[PATH_MAX];
    return destination_is_stream(destination) ||
           (destination_beside(destination, ".", folder) && access(folder, W_OK) == 0);
}

static bool fill_and_close(FILE *file, FileWriter *writer, const void *content)
{
    writer(file, content);
    const bool written = fflush(file) == 0 && !ferror(file) && fsync(fileno(file)) == 0;
    const int cause = errno;
    const bool closed = fclose(file) == 0;
    if (!written) {
        errno = cause;
    }
    return written && closed;
}

static bool fail_and_remove(const char *path)
{
    const int cause = errno;
    unlink(path);
    errno = cause;
    return false;
}

bool file_create(const char *path, const Destination *model, FileWriter *writer,
                 const void *content)
{
    const int descriptor = create_like(path, model);
    return descriptor >= 0 &&
           (fill_and_close(memory_required(fdopen(descriptor, "w")), writer, content) ||
            fail_and_remove(path));
}

/* The temporary name is not made from the file's own, which may be as long as a name can be. */
static bool replace(const Destination *destination, FileWriter *writer, const void *content)
{
    for (int32_t number = 0;; number++) {
        Message name;
        char temporary[PATH_MAX];
        message_set(&name, ".kinetty-%ld-%d", (long)getpid(), number);
        if (destination_beside(destination, name.text, temporary) &&
            file_create(temporary, destination, writer, content)) {
            return rename(temporary, destination->path) == 0 || fail_and_remove(temporary);
        }
        if (errno != EEXIST) {
            return false;
        }
    }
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
