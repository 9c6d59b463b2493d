/* A thread pool that runs a parallel for loop, with work stealing. */
#ifndef KINETTY_CORE_PARALLEL_WORKERS_H
#define KINETTY_CORE_PARALLEL_WORKERS_H

#include <stdint.h>

enum { WORKERS_MAX = 64, MOST_SHARES = 32 };

typedef struct Workers Workers;
typedef void Job(void *context, int32_t index);

/* The items from `first` up to `end`. A job can keep its results in an array, at `number`. */
typedef struct Share {
    int32_t number, first, end;
} Share;
typedef void ShareJob(void *context, Share share);

/* `count` includes the caller. If the system grants fewer threads, those do all the work. */
Workers *workers_start(int32_t count);
void workers_stop(Workers *workers);
/* The number that was asked for. */
int32_t workers_count(const Workers *workers);

/* Returns when jobs 0 to count - 1 are done, of which there may be up to INT16_MAX. With NULL for
 * `workers`, the caller does them. */
void workers_run(Workers *workers, Job *job, void *context, int32_t count);
/* The same, for `count` items in shares of at least `least`, which begin at whole vectors. Returns
 * the number of shares. They depend only on `count` and `least`, so a sum over them is the same for
 * any workers. */
int32_t workers_share(Workers *workers, ShareJob *job, void *context, int32_t count, int32_t least);

#endif
