/* Waiting for file descriptors. This uses select, since on macOS poll fails on /dev/tty. */
#ifndef KINETTY_BASE_DESCRIPTOR_H
#define KINETTY_BASE_DESCRIPTOR_H

#include "base/memory.h"
#include "base/scalar.h"

#include <errno.h>
#include <stdbool.h>
#include <sys/select.h>

typedef enum Readiness { READY_TO_READ, READY_TO_WRITE } Readiness;

/* Returns whether either is ready before the time is up or a signal comes; `other` may be -1. One
 * that has failed counts as ready, so that the read or write that follows tells the cause. */
static inline bool descriptor_await_either(int one, int other, Readiness readiness,
                                           int32_t longest_ms)
{
    /* One set ends at FD_SETSIZE, but the kernel reads on into the next. */
    const int highest = max_int(one, other);
    fd_set *sets = memory_zeroed((size_t)highest / FD_SETSIZE + 1, sizeof *sets);
    FD_SET(one % FD_SETSIZE, &sets[one / FD_SETSIZE]);
    if (other >= 0) {
        FD_SET(other % FD_SETSIZE, &sets[other / FD_SETSIZE]);
    }
    struct timeval longest = {.tv_sec = longest_ms / 1000, .tv_usec = longest_ms % 1000 * 1000};
    const int count = select(highest + 1, readiness == READY_TO_READ ? sets : NULL,
                             readiness == READY_TO_WRITE ? sets : NULL, NULL, &longest);
    const bool ready = count > 0 || (count < 0 && errno != EINTR);
    free(sets);
    return ready;
}

static inline bool descriptor_await(int descriptor, Readiness readiness, int32_t longest_ms)
{
    return descriptor_await_either(descriptor, -1, readiness, longest_ms);
}

#endif
