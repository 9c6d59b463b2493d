/* Time, and the frame limiter. */
#ifndef KINETTY_TERM_LIMITER_H
#define KINETTY_TERM_LIMITER_H

#include <stdbool.h>
#include <stdint.h>

typedef int64_t Nanoseconds;
#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)

/* Tests put their own clock here. `sleep` may return early, as it does on a signal. */
typedef struct Clock {
    Nanoseconds (*now)(void *context);
    void (*sleep)(void *context, Nanoseconds time);
    void *context;
} Clock;

extern const Clock monotonic_clock;
Nanoseconds clock_now(void);
/* The processor time that this thread has used. */
Nanoseconds clock_cpu(void);

/* Frame n is due at start + n / fps, so errors never add up. */
typedef struct Limiter {
    const Clock *clock;
    int32_t fps; /* 0 for no limit */
    Nanoseconds start;
    int64_t frame;
} Limiter;

Limiter limiter_start(const Clock *clock, int32_t fps);
/* Sleeps until the next frame is due, but at most `longest`. Returns whether it is due. */
bool limiter_wait(Limiter *limiter, Nanoseconds longest);

#endif
