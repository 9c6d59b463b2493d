/* The solver against its peer, against itself at other sizes, and on two threads. */
#include "bench/bench.h"
#include "bench/peer.h"
#include "bench/workloads.h"
#include "core/kernels.h"
#include "term/limiter.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The entries take turns, so that a machine whose speed wanders slows them all alike. A turn is
 * long enough that refilling the caches hardly counts. */
enum { STEPS_A_TURN = 50 };

typedef enum Engine { OURS, OURS_PORTABLE, OURS_TWO_THREADS, PEER_TREE, PEER_HASH } Engine;

typedef struct Entry {
    int32_t count;
    Engine engine;
} Entry;

enum {
    SMALL,
    SMALL_TREE,
    SMALL_HASH,
    MIDDLE,
    MIDDLE_PORTABLE,
    MIDDLE_TREE,
    MIDDLE_HASH,
    LARGE,
    LARGE_THREADS,
    ENTRIES
};

static const Entry entries[ENTRIES] = {
    {1000, OURS},       {1000, PEER_TREE},      {1000, PEER_HASH},
    {10000, OURS},      {10000, OURS_PORTABLE}, {10000, PEER_TREE},
    {10000, PEER_HASH}, {100000, OURS},         {100000, OURS_TWO_THREADS},
};

typedef struct Run {
    World world;
    Peer *peer;
    double first_energy, ms;
    Quality quality;
} Run;

static void begin_run(Run *run, Workload workload, Entry entry)
{
    *run = (Run){0};
    workload_build(&run->world, workload, entry.count);
    run->first_energy = world_energy(&run->world).kinetic;
    run->world.effort.threads = entry.engine == OURS_TWO_THREADS ? 2 : 1;
    run->world.kernels = entry.engine == OURS_PORTABLE ? &kernels_portable : kernels_fastest();
    run->peer =
        entry.engine >= PEER_TREE ? peer_create(&run->world, entry.engine == PEER_HASH) : NULL;
}

static void take_turn(Run *run, Entry entry)
{
    const Nanoseconds start = clock_now();
    for (int32_t step = 0; step < STEPS_A_TURN; step++) {
        if (entry.engine < PEER_TREE) {
            world_step(&run->world);
        } else if (run->peer != NULL) {
            peer_step(run->peer);
        }
    }
    run->ms += (double)(clock_now() - start) / MILLISECOND / WORKLOAD_STEPS;
}

static void end_run(Run *run)
{
    if (run->peer != NULL) {
        peer_finish(run->peer, &run->world);
    }
    run->quality = workload_quality(&run->world);
    world_free(&run->world);
}

static void print_row(Workload workload, int32_t count, const char *engine, const Run *run,
                      const char *ratio_of, double ratio)
{
    const Quality *quality = &run->quality;
    printf("%-6s %6d  %-16s %8.3f  ", workload_name(workload), count, engine, run->ms);
    printf("%5.1f %-16s", ratio, ratio_of);
    if (workload == WORKLOAD_GAS) {
        printf("energy %+.4f%%", 100 * (quality->kinetic_energy / run->first_energy - 1));
    } else {
        printf("overlap %.2f%% mean, %.1f%% worst; speed %.3f", 100 * quality->mean_overlap,
               100 * quality->worst_overlap, quality->mean_speed);
    }
    printf("; %d outside\n", quality->outside);
}

static void print_against_peer(Workload workload, int32_t count, const Run *ours, const Run *tree,
                               const Run *hash)
{
    const Run *peer = tree->ms < hash->ms ? tree : hash;
    if (peer->peer == NULL) {
        print_row(workload, count, "kinetty", ours, "(no peer)", 1);
        return;
    }
    print_row(workload, count, peer == tree ? "Chipmunk, tree" : "Chipmunk, hash", peer, "", 1);
    print_row(workload, count, "kinetty", ours, "x the peer", peer->ms / ours->ms);
}

static void bench_workload(Workload workload)
{
    Run *runs = memory_zeroed(ENTRIES, sizeof *runs);
    for (int32_t i = 0; i < ENTRIES; i++) {
        begin_run(&runs[i], workload, entries[i]);
    }
    for (int32_t turn = 0; turn < ENTRIES * (WORKLOAD_STEPS / STEPS_A_TURN); turn++) {
        take_turn(&runs[turn % ENTRIES], entries[turn % ENTRIES]);
    }
    for (int32_t i = 0; i < ENTRIES; i++) {
        end_run(&runs[i]);
    }
    print_against_peer(workload, 1000, &runs[SMALL], &runs[SMALL_TREE], &runs[SMALL_HASH]);
    print_against_peer(workload, 10000, &runs[MIDDLE], &runs[MIDDLE_TREE], &runs[MIDDLE_HASH]);
    print_row(workload, 10000, "  portable", &runs[MIDDLE_PORTABLE], "x the time",
              runs[MIDDLE_PORTABLE].ms / runs[MIDDLE].ms);
    print_row(workload, 100000, "kinetty", &runs[LARGE], "x 10,000's time",
              runs[LARGE].ms / runs[MIDDLE].ms);
    print_row(workload, 100000, "  two threads", &runs[LARGE_THREADS], "x the speed",
              runs[LARGE].ms / runs[LARGE_THREADS].ms);
    free(runs);
}

/* In a process of its own, whose peak is the world's alone. */
static void bench_memory(void)
{
    const pid_t child = fork();
    if (child == 0) {
        World world;
        workload_build(&world, WORKLOAD_PILE, 100000);
        for (int32_t step = 0; step < WORKLOAD_STEPS / 2; step++) {
            world_step(&world);
        }
        _exit(0);
    }
    struct rusage usage = {0};
    wait4(child, NULL, 0, &usage);
    printf("Peak memory of a pile of 100,000: %.2f KiB a ball\n", (double)usage.ru_maxrss / 100000);
}

static void bench_sleep(void)
{
    World world;
    workload_build(&world, WORKLOAD_PILE, 10000);
    world.def.sleep = true;
    Nanoseconds start = clock_now();
    while (world.bodies.awake_count > 0 && world.steps < 20 * WORKLOAD_STEPS) {
        world_step(&world);
    }
    const double awake = (double)(clock_now() - start) / (double)world.steps;
    printf("A pile of 10,000 has %d awake after %.0f s; ", world.bodies.awake_count,
           world_time(&world));
    start = clock_now();
    for (int32_t step = 0; step < WORKLOAD_STEPS; step++) {
        world_step(&world);
    }
    printf("a step then costs %.5f of what it did\n",
           (double)(clock_now() - start) / WORKLOAD_STEPS / awake);
    world_free(&world);
}

void bench_physics(void)
{
    bench_memory();
    bench_sleep();
    printf("\nPhysics, with the %s kernels\n", kernels_fastest()->name);
    printf("%-6s %6s  %-16s %8s  %-22s%s\n", "", "balls", "engine", "ms/step", "ratio", "quality");
    for (int32_t workload = 0; workload < WORKLOAD_COUNT; workload++) {
        bench_workload((Workload)workload);
    }
}
