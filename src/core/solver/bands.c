#include "core/solver/bands.h"

enum {
    BODIES_PER_BAND = 4096,  /* about what a core's own cache holds */
    FEWEST_FOR_BANDS = 1800, /* awake bodies; fewer would keep no second thread busy */
    FEWEST_BANDS = 4,        /* of which half can run at once */
};

/* The result is a multiple of every vector width. */
static int32_t share_start(int32_t total, int32_t band, int32_t band_count)
{
    return (int32_t)((int64_t)total * band / band_count) / MOST_LANES * MOST_LANES;
}

void bands_partition(Bands *bands, int32_t count, int32_t awake_count)
{
    bands->count = clamp_int(count / BODIES_PER_BAND / 2 * 2,
                             awake_count >= FEWEST_FOR_BANDS ? FEWEST_BANDS : 1, MOST_BANDS);
    for (int32_t i = 0; i < bands->count; i++) {
        bands->items[i].share =
            (Range){share_start(count, i, bands->count), share_start(count, i + 1, bands->count)};
        bands->items[i].phase = i % 2 == 0 ? PHASE_EVEN : PHASE_ODD;
    }
    bands->items[bands->count] = (Band){.own = {-INFINITY, INFINITY}, .phase = PHASE_CROSS_BAND};
}

/* Returns the x to whose left lie as many of the level's bodies as fill `halves` half bands. */
static float cut_at(const Bands *bands, const Grid *grid, const Level *level, int32_t halves)
{
    if (halves <= 0 || halves >= 2 * bands->count) {
        return halves <= 0 ? -INFINITY : INFINITY;
    }
    const int32_t place =
        grid_start(grid, level, 0, 0) + share_start(level->count, halves, 2 * bands->count);
    return grid->origin.x +
           ((float)grid_column(grid, level, grid->x.items[place]) + 0.5F) / level->cells_per_metre;
}

void bands_cut_strips(Bands *bands, const Grid *grid)
{
    const Level *fullest = &grid->levels[0];
    for (int32_t i = 1; i < grid->level_count; i++) {
        if (grid->levels[i].count > fullest->count) {
            fullest = &grid->levels[i];
        }
    }
    for (int32_t i = 0; i < bands->count; i++) {
        bands->items[i].strip =
            (Strip){cut_at(bands, grid, fullest, 2 * i), cut_at(bands, grid, fullest, 2 * i + 2)};
        bands->items[i].own = (Strip){cut_at(bands, grid, fullest, 2 * i - 1),
                                      cut_at(bands, grid, fullest, 2 * i + 3)};
    }
}

int32_t bands_list_in_order(const Bands *bands, const Grid *grid, int32_t *order)
{
    int32_t count = 0;
    for (const Band *band = bands->items; band < bands->items + bands->count; band++) {
        for (const Level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
            const int32_t first =
                grid_start(grid, level, grid_column_at_edge(grid, level, band->strip.left), 0);
            const int32_t end =
                grid_start(grid, level, grid_column_at_edge(grid, level, band->strip.right), 0);
            memory_append(order, &count, grid->listed.items + first, end - first, sizeof *order);
        }
    }
    return count;
}

void bands_run(const Bands *bands, Job *job, void *context)
{
    workers_run(bands->workers, job, context, bands->count);
}

typedef struct Round {
    Job *job;
    void *context;
    Phase phase;
} Round;

static void run_in_round(void *context, int32_t index)
{
    const Round *round = context;
    round->job(round->context, 2 * index + (round->phase == PHASE_ODD));
}

/* One thread runs an odd band as soon as it may, while its neighbours' bodies are in the cache. */
static void run_alone(int32_t count, Job *job, void *context)
{
    for (int32_t even = 0; even <= count; even += 2) {
        if (even < count) {
            job(context, even);
        }
        if (even > 0) {
            job(context, even - 1);
        }
    }
}

void bands_run_in_phases(const Bands *bands, Job *job, void *context)
{
    if (bands->count == 1) { /* then there are no cross-band pairs */
        job(context, 0);
        return;
    }
    if (bands->workers == NULL) {
        run_alone(bands->count, job, context);
    } else {
        workers_run(bands->workers, run_in_round, &(Round){job, context, PHASE_EVEN},
                    (bands->count + 1) / 2);
        workers_run(bands->workers, run_in_round, &(Round){job, context, PHASE_ODD},
                    bands->count / 2);
    }
    job(context, bands->count);
}
