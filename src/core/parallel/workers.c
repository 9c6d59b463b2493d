#include "core/parallel/workers.h"

#include "base/memory.h"
#include "base/scalar.h"
#include "core/parallel/width.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>

/* The stages of a step follow each other within microseconds, which is far less than a thread takes
 * to wake. So a worker spins for a while before it sleeps. */
enum { SPINS_BEFORE_SLEEP = 1000 };

/* The jobs that no thread has taken yet. It fits in a word, so one atomic operation takes a job. */
typedef struct Queue {
    int16_t first, end;
} Queue;

/* Each worker has a cache line of its own, to avoid false sharing of the queues. */
typedef struct Worker {
    alignas(CACHE_LINE) _Atomic Queue queue;
    int32_t number;
    Workers *pool;
    pthread_t thread;
} Worker;

struct Workers {
    Worker members[WORKERS_MAX];
    int32_t count;
    int32_t started; /* a member beyond these has no thread, and the others steal its jobs */
    Job *job;        /* this and the context hold while any job is unfinished */
    void *context;
    atomic_int unfinished;
    atomic_uint round;
    atomic_bool is_stopping;
    pthread_mutex_t lock;
    pthread_cond_t new_round;
};

/* The owner takes from the front, and a thief from the back. Returns -1 if no job is left. */
static int32_t take_job(Worker *owner, bool steals)
{
    Queue queue = atomic_load(&owner->queue);
    while (queue.first < queue.end) {
        const Queue rest = {(int16_t)(queue.first + !steals), (int16_t)(queue.end - steals)};
        if (atomic_compare_exchange_weak(&owner->queue, &queue, rest)) {
            return steals ? rest.end : queue.first;
        }
    }
    return -1;
}

/* Each thread starts on its own run of consecutive jobs, whose data is still in its cache from the
 * previous stage. Then it steals from the others, so that a thread that is slow, or that the system
 * has put aside, does not delay the step. */
static void do_jobs(Workers *pool, int32_t number)
{
    for (int32_t turn = 0; turn < pool->count; turn++) {
        Worker *owner = &pool->members[(number + turn) % pool->count];
        for (int32_t job = take_job(owner, turn > 0); job >= 0; job = take_job(owner, turn > 0)) {
            pool->job(pool->context, job);
            atomic_fetch_sub(&pool->unfinished, 1);
        }
    }
}

/* Returns the number of the round that has begun. */
static unsigned await_round_after(Workers *pool, unsigned done)
{
    for (int32_t spin = 0; spin < SPINS_BEFORE_SLEEP && atomic_load(&pool->round) == done; spin++) {
        sched_yield();
    }
    if (atomic_load(&pool->round) == done) {
        pthread_mutex_lock(&pool->lock);
        while (atomic_load(&pool->round) == done) {
            pthread_cond_wait(&pool->new_round, &pool->lock);
        }
        pthread_mutex_unlock(&pool->lock);
    }
    return atomic_load(&pool->round);
}

static void *work(void *argument)
{
    const Worker *worker = argument;
    Workers *pool = worker->pool;
    for (unsigned round = 0; !atomic_load(&pool->is_stopping);) {
        round = await_round_after(pool, round);
        do_jobs(pool, worker->number);
    }
    return NULL;
}

static void begin_round(Workers *pool)
{
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->round, 1);
    pthread_cond_broadcast(&pool->new_round);
    pthread_mutex_unlock(&pool->lock);
}

Workers *workers_start(int32_t count)
{
    Workers *pool = memory_block(sizeof *pool);
    pool->count = min_int(count, WORKERS_MAX);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->new_round, NULL);

    /* Signals are for the main thread, whose sleep they must interrupt. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    for (pool->started = 1; pool->started < pool->count; pool->started++) {
        Worker *worker = &pool->members[pool->started];
        worker->pool = pool;
        worker->number = pool->started;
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
    atomic_store(&workers->is_stopping, true);
    begin_round(workers);
    for (int32_t i = 1; i < workers->started; i++) {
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
    workers->job = job;
    workers->context = context;
    atomic_store(&workers->unfinished, count);
    for (int32_t i = 0; i < workers->count; i++) {
        const Queue queue = {(int16_t)(count * i / workers->count),
                             (int16_t)(count * (i + 1) / workers->count)};
        atomic_store(&workers->members[i].queue, queue);
    }
    begin_round(workers);
    do_jobs(workers, 0);
    while (atomic_load(&workers->unfinished) > 0) {
        sched_yield();
    }
}

typedef struct Sharing {
    ShareJob *job;
    void *context;
    int32_t items, shares;
} Sharing;

static int32_t start_of_share(const Sharing *sharing, int32_t number)
{
    const int32_t start = (int32_t)((int64_t)sharing->items * number / sharing->shares);
    return number == sharing->shares ? start : start / MOST_LANES * MOST_LANES;
}

static void do_share(void *context, int32_t number)
{
    const Sharing *sharing = context;
    sharing->job(sharing->context, (Share){number, start_of_share(sharing, number),
                                           start_of_share(sharing, number + 1)});
}

int32_t workers_share(Workers *workers, ShareJob *job, void *context, int32_t count, int32_t least)
{
    /* An even number, since two cores are common. */
    Sharing sharing = {job, context, count, clamp_int(count / least / 2 * 2, 1, MOST_SHARES)};
    workers_run(workers, do_share, &sharing, sharing.shares);
    return sharing.shares;
}
