#include "core/parallel/workers.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>

/* The stages of a step follow each other within microseconds, far sooner than a thread wakes.
 * So a worker keeps looking for a while before it sleeps. */
enum { LOOKS_BEFORE_SLEEP = 2000 };

/* Each is on a cache line of its own, as all threads count on it. */
typedef struct Worker {
    alignas(CACHE_LINE) atomic_int taken; /* of its share of the jobs, by anyone */
    atomic_int stolen;                    /* ... and by others, from the far end */
    int32_t number;
    Workers *team;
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

/* Each thread has a run of neighbouring jobs, whose data its cache holds from the stage before.
 * When that is done it helps the others, so that a slow thread does not hold the step up. */
static void do_share(Workers *team, int32_t number)
{
    for (int32_t turn = 0; turn < team->count; turn++) {
        const int32_t owner = (number + turn) % team->count;
        Worker *share = &team->members[owner];
        const int32_t first = team->job_count * owner / team->count;
        const int32_t end = team->job_count * (owner + 1) / team->count;
        for (int32_t own = first; atomic_fetch_add(&share->taken, 1) < end - first; own++) {
            team->job(team->context,
                      turn == 0 ? own : end - 1 - atomic_fetch_add(&share->stolen, 1));
        }
    }
}

static void await_round_after(Workers *team, unsigned done)
{
    for (int32_t look = 0; look < LOOKS_BEFORE_SLEEP; look++) {
        if (atomic_load(&team->round) != done) {
            return;
        }
        sched_yield();
    }
    pthread_mutex_lock(&team->lock);
    while (atomic_load(&team->round) == done) {
        pthread_cond_wait(&team->new_round, &team->lock);
    }
    pthread_mutex_unlock(&team->lock);
}

static void *work(void *argument)
{
    const Worker *worker = argument;
    Workers *team = worker->team;
    for (unsigned done = 0;; done++) {
        await_round_after(team, done);
        if (team->job == NULL) {
            return NULL;
        }
        do_share(team, worker->number);
        atomic_fetch_sub(&team->busy, 1);
    }
}

static void begin_round(Workers *team, Job *job, void *context, int32_t count)
{
    team->job = job;
    team->context = context;
    team->job_count = count;
    for (int32_t i = 0; i < team->count; i++) {
        atomic_store(&team->members[i].taken, 0);
        atomic_store(&team->members[i].stolen, 0);
    }
    atomic_store(&team->busy, team->count - 1);
    pthread_mutex_lock(&team->lock);
    atomic_fetch_add(&team->round, 1);
    pthread_cond_broadcast(&team->new_round);
    pthread_mutex_unlock(&team->lock);
}

Workers *workers_start(int32_t count)
{
    Workers *team = memory_block(sizeof *team);
    pthread_mutex_init(&team->lock, NULL);
    pthread_cond_init(&team->new_round, NULL);

    /* Signals are for the main thread, whose sleep they must interrupt. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    for (team->count = 1; team->count < count && team->count < WORKERS_MAX; team->count++) {
        Worker *worker = &team->members[team->count];
        *worker = (Worker){.team = team, .number = team->count};
        if (pthread_create(&worker->thread, NULL, work, worker) != 0) {
            break;
        }
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return team;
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
