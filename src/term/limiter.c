#include "term/limiter.h"

#include <stddef.h>
#include <time.h>

static Nanoseconds read_clock(clockid_t which)
{
    struct timespec time = {0, 0};
    clock_gettime(which, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

Nanoseconds clock_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

Nanoseconds clock_cpu(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

static Nanoseconds monotonic_now(void *context)
{
    return clock_now();
}

static void monotonic_sleep(void *context, Nanoseconds time)
{
    nanosleep(&(struct timespec){(time_t)(time / SECOND), (long)(time % SECOND)}, NULL);
}

const Clock monotonic_clock = {monotonic_now, monotonic_sleep, NULL};

Limiter limiter_start(const Clock *clock, int32_t fps)
{
    return (Limiter){clock, fps, clock->now(clock->context), 0};
}

bool limiter_wait(Limiter *limiter, Nanoseconds longest)
{
    if (limiter->fps == 0) {
        return true;
    }
    const Clock *clock = limiter->clock;
    const int64_t next = limiter->frame + 1;
    const Nanoseconds due =
        limiter->start + next / limiter->fps * SECOND + next % limiter->fps * SECOND / limiter->fps;
    Nanoseconds now = clock->now(clock->context);
    const Nanoseconds wake = due < now + longest ? due : now + longest;
    while (now < wake) {
        clock->sleep(clock->context, wake - now);
        now = clock->now(clock->context);
    }
    if (now < due) {
        return false;
    }
    limiter->frame = next;
    /* After a stop, begin afresh instead of racing through the frames that were missed. */
    if (now - due >= SECOND / limiter->fps) {
        limiter->start = now;
        limiter->frame = 0;
    }
    return true;
}
