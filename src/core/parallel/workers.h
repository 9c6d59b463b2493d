/* A thread pool that runs a parallel for loop, with work stealing. */
#ifndef KINETTY_CORE_PARALLEL_WORKERS_H
#define KINETTY_CORE_PARALLEL_WORKERS_H

#include <stdint.h>

enum { WORKERS_MAX = 64 };

typedef struct Workers Workers;
typedef void Job(void *context, int32_t index);

/* `count` includes the caller. If the system grants fewer threads, those do all the work. */
Workers *workers_start(int32_t count);
void workers_stop(Workers *workers);
int32_t workers_count(const Workers *workers);

/* Returns when jobs 0 to count - 1 are done. With NULL for `workers`, the caller does them. */
void workers_run(Workers *workers, Job *job, void *context, int32_t count);

#endif
