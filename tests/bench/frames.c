/* What a frame costs: the real program on a drained pseudo-terminal, with each painter. */
#include "base/memory.h"
#include "base/text.h"
#include "bench/bench.h"
#include "scenes/catalog.h"
#include "scenes/stage/stage.h"
#include "support/pty.h"

#include <stdio.h>
#include <string.h>

enum { FRAMES = 600, TAIL_SIZE = 4096, SLOW_LINK = 100000 /* bytes a second */ };

typedef struct Drained {
    Pty pty;
    int64_t bytes;
    char tail[TAIL_SIZE + 1]; /* where the stats end up */
} Drained;

static size_t drain_once(Drained *run, size_t most)
{
    static char bytes[1 << 16];
    const size_t count =
        pty_read(&run->pty, bytes, most < sizeof bytes ? most : sizeof bytes, 20 * MILLISECOND);
    const size_t fresh = count < TAIL_SIZE ? count : TAIL_SIZE;
    memmove(run->tail, run->tail + fresh, TAIL_SIZE - fresh);
    memcpy(run->tail + TAIL_SIZE - fresh, bytes + count - fresh, fresh);
    run->bytes += (int64_t)count;
    return count;
}

static void begin(Drained *run, const char *arguments, int32_t columns, int32_t rows)
{
    Message line;
    message_set(&line,
                "KINETTY_EXAMPLES=$SOURCE/data/examples exec $K --stats --seed 1 --threads 1 %s",
                arguments);
    *run = (Drained){0};
    memset(run->tail, ' ', TAIL_SIZE);
    pty_start(&run->pty, (Launch){.command = line.text, .columns = columns, .rows = rows});
}

static void finish(Drained *run)
{
    while (drain_once(run, SIZE_MAX) > 0 || !run->pty.ended) {
    }
    pty_close(&run->pty);
}

static double stat_of(const Drained *run, const char *name)
{
    const char *line = strstr(run->tail, name);
    return line != NULL ? strtod(line + strlen(name), NULL) : 0;
}

typedef struct FrameCost {
    double painting, total, bytes;
} FrameCost;

static FrameCost measure(const char *scene, int32_t columns, int32_t rows, const char *painter)
{
    Message arguments;
    message_set(&arguments, "%s --painter %s --fps 0 --frames %d --set sleep=no", scene, painter,
                FRAMES);
    Drained run;
    begin(&run, arguments.text, columns, rows);
    finish(&run);
    const FrameCost cost = {stat_of(&run, "paint_cpu_ms="),
                            (double)run.pty.cpu / MILLISECOND / FRAMES, (double)run.bytes / FRAMES};
    printf("%-15s %3dx%-3d %-7s %8.3f %8.3f %8.3f %8.3f %7.0f", scene, columns, rows, painter,
           stat_of(&run, "step_ms="), stat_of(&run, "canvas_ms="), cost.painting, cost.total,
           cost.bytes);
    return cost;
}

static void compare_painters(const char *scene, int32_t columns, int32_t rows)
{
    const FrameCost curses = measure(scene, columns, rows, "curses");
    printf("\n");
    const FrameCost direct = measure(scene, columns, rows, "direct");
    printf("   %5.3f %5.3f %5.3f\n", direct.painting / curses.painting, direct.total / curses.total,
           direct.bytes / curses.bytes);
}

static void bench_real_time(const char *title, const char *arguments, const char *keys)
{
    Drained run;
    begin(&run, arguments, 200, 50);
    const Nanoseconds start = clock_now();
    pty_type(&run.pty, keys);
    finish(&run);
    const double seconds = (double)(clock_now() - start) / SECOND;
    printf("%-26s %5.2f%% of a core, %4.1f frames a second, %lld bytes, %.0f particles\n", title,
           100 * (double)run.pty.cpu / SECOND / seconds, stat_of(&run, "frames=") / seconds,
           (long long)run.bytes, stat_of(&run, "particles="));
}

/* The terminal here answers no status requests, so only the full buffer tells of the slow line. */
static void bench_slow_link(void)
{
    Drained run;
    begin(&run, "fire", 200, 50);
    const Nanoseconds start = clock_now();
    Nanoseconds asked = 0;
    for (size_t count = 1; count > 0 || !run.pty.ended;) {
        monotonic_clock.sleep(NULL, start + run.bytes * SECOND / SLOW_LINK > clock_now()
                                        ? start + run.bytes * SECOND / SLOW_LINK - clock_now()
                                        : 0);
        count = drain_once(&run, 1000);
        if (asked == 0 && clock_now() - start > 5 * SECOND) {
            pty_type(&run.pty, "q");
            asked = clock_now();
        }
    }
    printf("%-26s %.1f steps and %.1f frames a second; all of q's answer in %.0f ms\n",
           "fire at 100 KB/s", stat_of(&run, "steps=") / 5, stat_of(&run, "frames=") / 5,
           (double)(clock_now() - asked) / MILLISECOND);
    pty_close(&run.pty);
}

/* This drives a real stage, so that it times only the copies that stepping back really takes. */
static void bench_snapshots(void)
{
    const StageOptions options = {.seed = 1, .count = 1000, .threads = 1, .is_interactive = true};
    Stage *stage = memory_zeroed(1, sizeof *stage);
    Canvas canvas = {0};
    stage_init(stage, &options, (Display){.columns = 200, .rows = 50, .depth = DEPTH_256});
    stage_open(stage, catalog_find("balls"));
    stage->world.def.sleep = false;
    Nanoseconds copying = 0;
    const Nanoseconds start = clock_now();
    for (int32_t frame = 0; frame < 10 * FRAMES; frame++) {
        const Nanoseconds before = clock_now();
        stage_take_snapshot(stage);
        copying += clock_now() - before;
        stage_advance(stage);
        stage_draw(stage, &canvas, 1);
    }
    printf("%-26s %.2f%% of stepping and drawing, %.4f ms a frame\n", "snapshots, 1000 bodies",
           100 * (double)copying / (double)(clock_now() - start),
           (double)copying / MILLISECOND / (10 * FRAMES));
    canvas_free(&canvas);
    stage_free(stage);
    free(stage);
}

static int64_t peak_after(const char *scene, int32_t minutes)
{
    Message arguments;
    message_set(&arguments, "%s --autoplay --fps 0 --frames %d", scene, minutes * 3600);
    Drained run;
    begin(&run, arguments.text, 80, 24);
    finish(&run);
    return run.pty.status == 0 ? run.pty.peak_memory : -1;
}

void bench_soak(void)
{
    printf("Peak memory in KiB, after two minutes' frames and after an hour's\n");
    for (int32_t i = 0; i < catalog_count; i++) {
        const char *name = catalog[i]->name;
        printf("%-10s %6lld %6lld\n", name, (long long)peak_after(name, 2),
               (long long)peak_after(name, 60));
    }
}

void bench_frames(void)
{
    static const char *const scenes[] = {"fire", "bonfire", "balls -n 10000"};
    static const int32_t sizes[][2] = {{80, 24}, {200, 50}, {400, 100}};
    printf(
        "\nA frame, in ms of CPU; and the direct painter's share of the curses painter's cost\n");
    printf("%-31s %8s %8s %8s %8s %7s   %5s %5s %5s\n", "", "simulate", "draw", "paint", "total",
           "bytes", "paint", "total", "bytes");
    for (int32_t scene = 0; scene < COUNT_OF(scenes); scene++) {
        for (int32_t size = 0; size < COUNT_OF(sizes); size++) {
            compare_painters(scenes[scene], sizes[size][0], sizes[size][1]);
        }
    }
    printf("\nIn real time, at 200x50\n");
    for (int32_t i = 0; i < catalog_count; i++) {
        Message arguments;
        message_set(&arguments, "%s --autoplay -d 6", catalog[i]->name);
        bench_real_time(catalog[i]->name, arguments.text, "");
    }
    bench_real_time("balls -n 10000", "balls -n 10000 -d 10", "");
    bench_real_time("fireworks -n 100000", "fireworks -n 100000 -d 10", "");
    bench_real_time("balls -n 10000, 2 threads", "balls -n 10000 -d 10 --threads 2", "");
    bench_real_time("city", "city -d 30", "");
    bench_real_time("city, 2 threads", "city -d 30 --threads 2", "");
    bench_real_time("bonfire, paused", "bonfire -d 10", "p");
    bench_real_time("balls, asleep", "balls -n 0 -d 10", "");
    bench_slow_link();
    bench_snapshots();
}
