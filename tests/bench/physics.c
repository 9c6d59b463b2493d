/* Times the solver against Chipmunk (the peer), at ten times the size, and on two threads. */
#include "bench/bench.h"
#include "bench/peer.h"
#include "bench/quality.h"
#include "bench/workloads.h"
#include "core/devices/logic.h"
#include "core/geometry/convex_parts.h"
#include "term/limiter.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The runs take turns, so that a machine whose speed varies slows them all alike. A turn is long
 * enough that refilling the caches hardly counts. */
enum { STEPS_A_TURN = 50 };

typedef enum Engine { OURS, OURS_PORTABLE, OURS_TWO_THREADS, PEER_TREE, PEER_HASH } Engine;

/* How a run's time is compared with another's. The last is for workloads that the peer cannot run,
 * and uses its time for the pile. */
typedef enum Ratio { SPEED_OVER_PEER, TIME_OVER_OURS, SPEED_OVER_OURS, SPEED_OVER_PEER_PILE } Ratio;

typedef struct Run {
    Workload workload;
    int32_t count;
    Engine engine;
    Ratio ratio;
    int32_t against; /* the count in the other run */
    World world;
    Peer *peer;
    double ms;
    Quality first, last;
} Run;

typedef ARRAY(Run) Runs;

static bool is_peer(Engine engine)
{
    return engine == PEER_TREE || engine == PEER_HASH;
}

static void plan(Runs *runs, Workload workload, int32_t count, Engine engine, Ratio ratio,
                 int32_t against)
{
    *ARRAY_ADD(*runs) = (Run){
        .workload = workload, .count = count, .engine = engine, .ratio = ratio, .against = against};
}

static void plan_race(Runs *runs, Workload workload, int32_t count)
{
    plan(runs, workload, count, PEER_TREE, SPEED_OVER_PEER, count);
    plan(runs, workload, count, PEER_HASH, SPEED_OVER_PEER, count);
    plan(runs, workload, count, OURS, SPEED_OVER_PEER, count);
}

static void plan_workload(Runs *runs, Workload workload, bool scaled)
{
    const int32_t count = workloads[workload].count;
    if (scaled) {
        /* The boiler already has all the gas that a world holds. */
        const int32_t most = workload == WORKLOAD_BOILER ? count : 10 * count;
        plan(runs, workload, count, OURS, TIME_OVER_OURS, count);
        plan(runs, workload, count, OURS_PORTABLE, TIME_OVER_OURS, count);
        if (most > count) {
            plan(runs, workload, most, OURS, TIME_OVER_OURS, count);
        }
        plan(runs, workload, most, OURS_TWO_THREADS, SPEED_OVER_OURS, most);
        return;
    }

    if (workloads[workload].suits_peer) {
        plan_race(runs, workload, count);
    } else {
        plan(runs, workload, count, OURS, SPEED_OVER_PEER_PILE, workloads[WORKLOAD_PILE].count);
    }
    plan(runs, workload, count, OURS_TWO_THREADS, SPEED_OVER_OURS, count);
}

static void begin_run(Run *run)
{
    workload_build(&run->world, run->workload, run->count);
    run->first = quality_of(&run->world);
    run->world.execution.threads = run->engine == OURS_TWO_THREADS ? 2 : 1;
    run->world.execution.width = run->engine == OURS_PORTABLE ? WIDTH_PORTABLE : width_fastest();
    run->peer = is_peer(run->engine) ? peer_create(&run->world, run->engine == PEER_HASH) : NULL;
}

static void take_turn(Run *run)
{
    const Nanoseconds start = clock_now();
    for (int32_t step = 0; step < STEPS_A_TURN; step++) {
        if (!is_peer(run->engine)) {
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
    } else if (is_peer(run->engine)) {
        run->ms = NAN;
    }
    /* Only its depth at rest says how well it keeps its volume. */
    for (int32_t step = 0; run->workload == WORKLOAD_DAM && run->ratio == SPEED_OVER_PEER_PILE &&
                           step < 6 * WORKLOAD_STEPS;
         step++) {
        world_step(&run->world);
    }
    run->last = quality_of(&run->world);
    if (run->workload == WORKLOAD_DRUM) {
        run->last.outside = count_outside_drum(&run->world);
    }
    world_free(&run->world);
}

/* The time of our own run, or of the peer's faster one; NaN if there is none. */
static double time_of(const Runs *runs, Workload workload, int32_t count, bool of_peer)
{
    double ms = NAN;
    for (const Run *run = runs->items; run < runs->items + runs->count; run++) {
        if (run->workload == workload && run->count == count &&
            (of_peer ? is_peer(run->engine) : run->engine == OURS)) {
            ms = fmin(ms, run->ms);
        }
    }
    return ms;
}

static void print_quality(const Run *run)
{
    const Quality *last = &run->last;
    if (run->workload == WORKLOAD_GAS) {
        printf("energy %+.4f%%", 100 * (last->kinetic_energy / run->first.kinetic_energy - 1));
    } else if (run->workload == WORKLOAD_PYRAMID) {
        printf("top sinks %.2f; speed %.4f", run->first.top - last->top, last->mean_speed);
    } else if (run->workload == WORKLOAD_NET) {
        printf("worst gap %.4f", last->worst_gap);
    } else if (run->workload == WORKLOAD_DAM) {
        printf(run->ratio == SPEED_OVER_PEER_PILE ? "settles to %.1f%% of its depth"
                                                  : "at %.1f%% of its depth",
               100 * last->depth);
    } else if (run->workload == WORKLOAD_INFERNO || run->workload == WORKLOAD_CITY) {
        printf("water and steam %+.5f%%", 100 * (last->water_mass / run->first.water_mass - 1));
    } else if (run->workload == WORKLOAD_BOILER) {
        printf("%d molecules leak", run->first.molecules - last->molecules);
    } else {
        printf("overlap %.2f%% mean, %.1f%% worst; speed %.3f", 100 * last->mean_overlap,
               100 * last->worst_overlap, last->mean_speed);
    }
    printf("; %d outside\n", last->outside);
}

static void print_run(const Runs *runs, const Run *run)
{
    static const char *const engines[] = {[OURS] = "kinetty",
                                          [OURS_PORTABLE] = "  portable",
                                          [OURS_TWO_THREADS] = "  two threads",
                                          [PEER_TREE] = "Chipmunk, tree",
                                          [PEER_HASH] = "Chipmunk, hash"};
    static const char *const ratios[] = {[SPEED_OVER_PEER] = "x Chipmunk",
                                         [TIME_OVER_OURS] = "x the time",
                                         [SPEED_OVER_OURS] = "x the speed",
                                         [SPEED_OVER_PEER_PILE] = "x its pile"};
    const bool against_pile = run->ratio == SPEED_OVER_PEER_PILE;
    const double other = time_of(runs, against_pile ? WORKLOAD_PILE : run->workload, run->against,
                                 against_pile || run->ratio == SPEED_OVER_PEER);
    if (is_peer(run->engine) && run->ms != other) {
        return;
    }
    printf("%-7s %6d  %-15s %8.3f  ", workloads[run->workload].name, run->count,
           engines[run->engine], run->ms);
    if (is_peer(run->engine) || isnan(other)) {
        printf("%22s", "");
    } else {
        printf("%5.1f %-16s", run->ratio == TIME_OVER_OURS ? run->ms / other : other / run->ms,
               ratios[run->ratio]);
    }
    print_quality(run);
}

static void bench_workload(Runs *runs, Workload workload, bool scaled)
{
    const int32_t first = runs->count;
    plan_workload(runs, workload, scaled);
    const int32_t count = runs->count - first;
    Run *own = runs->items + first;
    for (int32_t i = 0; i < count; i++) {
        begin_run(&own[i]);
    }
    for (int32_t turn = 0; turn < count * (WORKLOAD_STEPS / STEPS_A_TURN); turn++) {
        take_turn(&own[turn % count]);
    }
    for (int32_t i = 0; i < count; i++) {
        end_run(&own[i]);
    }
    for (int32_t i = 0; i < count; i++) {
        print_run(runs, &own[i]);
    }
    if (workload == WORKLOAD_CITY && !scaled) { /* Its figure is the one on two threads. */
        Run shared = own[count - 1];
        shared.ratio = SPEED_OVER_PEER_PILE;
        shared.against = workloads[WORKLOAD_PILE].count;
        print_run(runs, &shared);
    }
}

/* Runs in a child process, so that the peak memory is that of this world alone. */
static void bench_memory(Workload workload, const char *thing)
{
    const pid_t child = fork();
    if (child == 0) {
        World world;
        workload_build(&world, workload, 100000);
        for (int32_t step = 0; step < WORKLOAD_STEPS / 2; step++) {
            world_step(&world);
        }
        _exit(0);
    }
    struct rusage usage = {0};
    wait4(child, NULL, 0, &usage);
    printf("Peak memory of a %s of 100,000: %.0f bytes a %s\n", workloads[workload].name,
           (double)usage.ru_maxrss * 1024 / 100000, thing);
}

static void bench_sleep(void)
{
    World world;
    workload_build(&world, WORKLOAD_PILE, 10000);
    world.def.sleep = true;
    world.def.rolling = 0.01F; /* or a ball that is caught in a gap rocks for ever */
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

static double time_to_step(World *world)
{
    const Nanoseconds start = clock_now();
    for (int32_t step = 0; step < 10 * WORKLOAD_STEPS; step++) {
        world_step(world);
    }
    const double time = (double)(clock_now() - start);
    world_free(world);
    return time;
}

/* The gates have two inputs each, chosen at random, and never settle. */
static void bench_gates(void)
{
    enum { COUNT = 1000 };
    World world;
    workload_build(&world, WORKLOAD_GAS, COUNT);
    const double balls = time_to_step(&world);
    const WorldDef def = world_defaults();
    world_init(&world, &def, 1);
    for (int32_t i = 0; i < COUNT; i++) {
        Gate gate = {.signal = {.device.type = &gate_type, .input_count = 2},
                     .logic = random_int(&world.random, LOGIC_AND, LOGIC_TOGGLE)};
        gate.signal.inputs[0].signal = random_int(&world.random, 1, COUNT);
        gate.signal.inputs[1].signal = random_int(&world.random, 1, COUNT);
        world_add_device(&world, &gate.signal.device);
    }
    printf("1,000 gates cost %.2f of a gas of 1,000 balls\n", time_to_step(&world) / balls);
}

static double time_to_decompose_a_star(int32_t corners)
{
    Vec2 points[OUTLINE_MOST_POINTS];
    Hull parts[OUTLINE_MOST_POINTS];
    Random random = {1};
    for (int32_t i = 0; i < corners; i++) {
        const float radius = random_float(&random, 0.2F, 0.7F) + (float)(i % 2);
        points[i] = vec_polar(radius, 2 * PI * (float)i / (float)corners);
    }
    const Nanoseconds start = clock_now();
    for (int32_t round = 0; round < 1000; round++) {
        convex_parts(points, corners, parts);
    }
    return (double)(clock_now() - start);
}

static void bench_convex_decomposition(void)
{
    printf("Cutting a star into convex parts: 4 times the corners take %.1f times as long "
           "(quadratic: 16, cubic: 64)\n",
           time_to_decompose_a_star(OUTLINE_MOST_POINTS) /
               time_to_decompose_a_star(OUTLINE_MOST_POINTS / 4));
}

static void bench_table(bool scaled)
{
    printf("\nPhysics, with %s vectors. \"Its pile\" is Chipmunk's time for the pile.\n",
           width_fastest() == WIDTH_AVX2 ? "AVX2" : "portable");
    printf("%-7s %6s  %-15s %8s  %-22s%s\n", "", "things", "engine", "ms/step", "ratio", "quality");
    Runs runs = {0};
    for (int32_t workload = 0; workload < WORKLOAD_COUNT; workload++) {
        bench_workload(&runs, (Workload)workload, scaled);
    }
    ARRAY_FREE(runs);
}

void bench_physics(void)
{
    bench_gates();
    bench_table(false);
}

void bench_scale(void)
{
    bench_memory(WORKLOAD_PILE, "ball");
    bench_memory(WORKLOAD_DAM, "drop");
    bench_sleep();
    bench_convex_decomposition();
    bench_table(true);
}
