#include "files/outlet.h"

#include "base/descriptor.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

enum { NAP_MS = 20, NAPS_FOR_A_SLOW_READER = 5 };

static bool is_given_up(const Outlet *outlet, int32_t naps)
{
    const bool given_up = interrupt_is_asked(outlet->interrupt) && naps >= NAPS_FOR_A_SLOW_READER;
    errno = ECANCELED;
    return given_up;
}

/* Without O_NONBLOCK, a named pipe would block until it has a reader. */
static int open_patiently(const Outlet *outlet)
{
    const Destination *destination = &outlet->destination;
    for (int32_t naps = 0; !is_given_up(outlet, naps); naps++) {
        const int descriptor =
            open(destination->path, O_WRONLY | O_CREAT | O_NONBLOCK | O_NOCTTY, 0666);
        if (descriptor >= 0 || errno != ENXIO || !S_ISFIFO(destination->status.st_mode)) {
            return descriptor;
        }
        nanosleep(&(struct timespec){.tv_nsec = NAP_MS * 1000000L}, NULL);
    }
    return -1;
}

bool outlet_open(Outlet *outlet, const Destination *destination, const Interrupt *interrupt)
{
    *outlet = (Outlet){.interrupt = interrupt, .destination = *destination};
    outlet->descriptor =
        destination->descriptor >= 0 ? dup(destination->descriptor) : open_patiently(outlet);
    if (outlet->descriptor >= 0) {
        outlet->file = memory_required(open_memstream(&outlet->bytes, &outlet->size));
    }
    return outlet->descriptor >= 0;
}

bool outlet_begin(const Outlet *outlet)
{
    return destination_is_stream(&outlet->destination) || ftruncate(outlet->descriptor, 0) == 0;
}

/* A pipe that is ready takes PIPE_BUF bytes without blocking. */
static bool write_all(const Outlet *outlet, size_t size)
{
    const size_t most = S_ISREG(outlet->destination.status.st_mode) || !outlet->destination.exists
                            ? SSIZE_MAX
                            : PIPE_BUF;
    int32_t naps = 0;
    for (size_t done = 0; done < size;) {
        const size_t left = size - done;
        const bool ready = descriptor_await(outlet->descriptor, READY_TO_WRITE, NAP_MS);
        const ssize_t count =
            ready ? write(outlet->descriptor, outlet->bytes + done, left < most ? left : most) : 0;
        if (count > 0) {
            done += (size_t)count;
            naps = 0;
        } else if ((count < 0 && errno != EINTR && errno != EAGAIN) ||
                   is_given_up(outlet, ++naps)) {
            return false;
        }
    }
    return true;
}

static bool empty_memory(Outlet *outlet)
{
    if (fflush(outlet->file) != 0 || ferror(outlet->file)) {
        memory_exhausted();
    }
    /* On musl, the size is stale if nothing has been printed since the seek below. */
    const bool written = write_all(outlet, (size_t)ftell(outlet->file));
    const int cause = errno;
    fseek(outlet->file, 0, SEEK_SET);
    errno = cause;
    return written;
}

bool outlet_pass_on(Outlet *outlet)
{
    return ftell(outlet->file) < BUFSIZ || empty_memory(outlet);
}

bool outlet_close(Outlet *outlet)
{
    const bool written = empty_memory(outlet);
    const int cause = errno;
    fclose(outlet->file);
    outlet->file = NULL;
    free(outlet->bytes);
    const bool closed = close(outlet->descriptor) == 0;
    if (!written) {
        errno = cause;
    }
    return written && closed;
}

void outlet_withdraw(Outlet *outlet)
{
    if (outlet->file != NULL && outlet_close(outlet) && !outlet->destination.exists) {
        unlink(outlet->destination.path);
    }
}
