#include "core/parallel/workers.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>

/* The stages of a step follow each other within microseconds, which is far less than a thread takes
 * to wake. So a worker spins for a while before it sleeps. */
enum { SPINS_BEFORE_SLEEP = 2000 };

/* Each worker has a cache line of its own, to avoid false sharing of the counters. */
typedef struct Worker {
    alignas(CACHE_LINE) atomic_int taken; /* jobs of its share that any thread has taken */
    atomic_int stolen;                    /* those that other threads took, from the far end */
    int32_t number;
    Workers *pool;
    pthread_t thread;
} Worker;

struct Workers {
    Worker members[WORKERS_MAX];
    int32_t count;
    Job *job; /* NULL tells the threads to end */
    void *context;
    int32_t job_count;
    atomic_uint round;
    atomic_int busy;
    pthread_mutex_t lock;
    pthread_cond_t new_round;
};

/* Each thread starts on its own run of consecutive jobs, whose data is still in its cache from the
 * previous stage. Then it steals from the others, so that a slow thread does not delay the step. */
static void do_share(Workers *pool, int32_t number)
{
    for (int32_t turn = 0; turn < pool->count; turn++) {
        const int32_t owner = (number + turn) % pool->count;
        Worker *share = &pool->members[owner];
        const int32_t first = pool->job_count * owner / pool->count;
        const int32_t end = pool->job_count * (owner + 1) / pool->count;
        for (int32_t own = first; atomic_fetch_add(&share->taken, 1) < end - first; own++) {
            pool->job(pool->context,
                      turn == 0 ? own : end - 1 - atomic_fetch_add(&share->stolen, 1));
        }
    }
}

static void await_round_after(Workers *pool, unsigned done)
{
    for (int32_t spin = 0; spin < SPINS_BEFORE_SLEEP; spin++) {
        if (atomic_load(&pool->round) != done) {
            return;
        }
        sched_yield();
    }
    pthread_mutex_lock(&pool->lock);
    while (atomic_load(&pool->round) == done) {
        pthread_cond_wait(&pool->new_round, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}

static void *work(void *argument)
{
    const Worker *worker = argument;
    Workers *pool = worker->pool;
    for (unsigned done = 0;; done++) {
        await_round_after(pool, done);
        if (pool->job == NULL) {
            return NULL;
        }
        do_share(pool, worker->number);
        atomic_fetch_sub(&pool->busy, 1);
    }
}

static void begin_round(Workers *pool, Job *job, void *context, int32_t count)
{
    pool->job = job;
    pool->context = context;
    pool->job_count = count;
    for (int32_t i = 0; i < pool->count; i++) {
        atomic_store(&pool->members[i].taken, 0);
        atomic_store(&pool->members[i].stolen, 0);
    }
    atomic_store(&pool->busy, pool->count - 1);
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->round, 1);
    pthread_cond_broadcast(&pool->new_round);
    pthread_mutex_unlock(&pool->lock);
}

Workers *workers_start(int32_t count)
{
    Workers *pool = memory_block(sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->new_round, NULL);

    /* Signals are for the main thread, whose sleep they must interrupt. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    for (pool->count = 1; pool->count < count && pool->count < WORKERS_MAX; pool->count++) {
        Worker *worker = &pool->members[pool->count];
        *worker = (Worker){.pool = pool, .number = pool->count};
        if (pthread_create(&worker->thread, NULL, work, worker) != 0) {
            break;
        }
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return pool;
}

void workers_stop(Workers *workers)
{
    if (workers == NULL) {
        return;
    }
    begin_round(workers, NULL, NULL, 0);
    for (int32_t i = 1; i < workers->count; i++) {
        pthread_join(workers->members[i].thread, NULL);
    }
    pthread_cond_destroy(&workers->new_round);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

int32_t workers_count(const Workers *workers)
{
    return workers != NULL ? workers->count : 1;
}

void workers_run(Workers *workers, Job *job, void *context, int32_t count)
{
    if (workers == NULL || count < 2) {
        for (int32_t index = 0; index < count; index++) {
            job(context, index);
        }
        return;
    }
    begin_round(workers, job, context, count);
    do_share(workers, 0);
    while (atomic_load(&workers->busy) > 0) {
        sched_yield();
    }
}
