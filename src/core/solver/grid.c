/* Broad phase, first half: sorts the bodies into grids, one for each range of sizes.
 *
 *     cell  >= 2 * the largest reach of its level
 *
 * So two reaches of one level can meet only if their cells are neighbours. */
#include "core/solver/fetch.h"

#include <string.h>

#define LEVEL_SPAN 3.0F /* from the smallest reach of a level to the largest that it may hold */

enum {
    CELLS_PER_BODY = 2, /* a sparse world gets larger cells rather than more */
    SAMPLES = 32,
};

static void insert_sorted(float *values, int32_t count, float value)
{
    for (; count > 0 && values[count - 1] > value; count--) {
        values[count] = values[count - 1];
    }
    values[count] = value;
}

/* The area to lay the grids over. A few bodies far from the rest would make every cell huge, so
 * they are left outside, where they count as being in the nearest cell. */
static Vec2 choose_area(Solver *solver)
{
    Vec2 low = solver->bands[0].low;
    Vec2 high = solver->bands[0].high;
    for (int32_t i = 1; i < solver->band_count; i++) {
        const Band *band = &solver->bands[i];
        low = vec(min_float(low.x, band->low.x), min_float(low.y, band->low.y));
        high = vec(max_float(high.x, band->high.x), max_float(high.y, band->high.y));
    }
    float xs[SAMPLES];
    float ys[SAMPLES];
    int32_t count = 0;
    const uint32_t total = (uint32_t)solver->slot_count;
    for (uint32_t i = 0; i < SAMPLES && total > 64 * SAMPLES; i++) {
        const uint32_t slot = i * 2654435761U % total; /* scattered, but always the same */
        if (solver->reach.radius[slot] > 0) {
            insert_sorted(xs, count, solver->reach.x[slot]);
            insert_sorted(ys, count++, solver->reach.y[slot]);
        }
    }
    if (count > SAMPLES / 4) {
        const Vec2 first = {xs[2], ys[2]};
        const Vec2 last = {xs[count - 3], ys[count - 3]};
        low = vec_clamp(vec_mix(last, first, 2), low, high);
        high = vec_clamp(vec_mix(first, last, 2), low, high);
    }
    solver->origin = low;
    return vec_sub(high, low);
}

static void choose_levels(Solver *solver)
{
    float smallest = INFINITY;
    for (int32_t i = 0; i < solver->band_count; i++) {
        smallest = min_float(smallest, solver->bands[i].smallest);
    }
    for (solver->level_count = 0; smallest < INFINITY; solver->level_count++) {
        const bool last = solver->level_count == MAX_LEVELS - 1;
        Level *level = &solver->levels[solver->level_count];
        *level = (Level){.smallest = smallest, .limit = last ? INFINITY : LEVEL_SPAN * smallest};
        solver->world->kernels->measure_sizes(solver, level);
        smallest = level->next;
    }
}

static int32_t lay_out_cells(Solver *solver, Vec2 area)
{
    int32_t cell_count = 0;
    for (int32_t i = 0; i < solver->level_count; i++) {
        Level *level = &solver->levels[i];
        const float most = (float)(CELLS_PER_BODY * level->body_count);
        const float sparse = max_float(sqrtf(area.x * area.y / most), (area.x + area.y) / most);
        level->cells_per_metre = 1 / max_float(sparse, 2.002F * level->radius);
        level->columns = floor_int(area.x * level->cells_per_metre) + 1;
        /* With three rows or more, the runs of cells that pairs.c scans never overlap. */
        level->rows = max_int(floor_int(area.y * level->cells_per_metre) + 1, 3);
        level->first_cell = cell_count;
        cell_count += (level->columns + 1) * level->rows + 2; /* the last column looks right, too */
    }
    return cell_count;
}

static inline bool is_among(int32_t cell, int32_t first, int32_t end)
{
    return (uint32_t)(cell - first) < (uint32_t)(end - first);
}

typedef struct SlotRange {
    Slot first, end;
} SlotRange;

/* Each slot before the range has a body in an earlier cell; those after it, in later cells. */
static SlotRange slots_for_cells(const Solver *solver, int32_t first, int32_t end)
{
    const Band *low = solver->bands;
    const Band *high = solver->bands + solver->band_count - 1;
    while (low < high && low->lowest_cell >= 0 && low->highest_cell < first) {
        low++;
    }
    while (low < high && high->lowest_cell >= end) {
        high--;
    }
    return (SlotRange){low->first_slot, high->end_slot};
}

/* A counting sort: count each cell's bodies, add the counts up, and deal the ranks out. Each
 * thread sorts the bodies of its own part of the cells. */
static void deal_ranks(void *context, int32_t part)
{
    const Solver *solver = context;
    const int32_t parts = workers_count(solver->workers);
    const int32_t first = (int32_t)((int64_t)solver->cell_starts.count * part / parts);
    const int32_t end = (int32_t)((int64_t)solver->cell_starts.count * (part + 1) / parts);
    Rank *starts = solver->cell_starts.items;
    const int32_t *cells = solver->reach.cell;
    Slot *slots = solver->slots;
    const SlotRange range = slots_for_cells(solver, first, end);
    memset(starts + first, 0, sizeof *starts * (size_t)(end - first));
    Rank rank = range.first;
    for (Slot slot = range.first; slot < range.end; slot++) {
        if (is_among(cells[slot], first, end)) {
            starts[cells[slot]]++;
        } else {
            rank += is_among(cells[slot], 0, first);
        }
    }
    for (int32_t cell = first; cell < end; cell++) {
        rank += starts[cell];
        starts[cell] = rank;
    }
    for (Slot slot = range.end - 1; slot >= range.first; slot--) {
        if (is_among(cells[slot], first, end)) {
            slots[--starts[cells[slot]]] = slot;
        }
    }
}

ALWAYS_INLINE void fetch_reaches(Reaches reaches, int32_t index)
{
    FETCH(reaches.x, index, 1);
    FETCH(reaches.y, index, 1);
    FETCH(reaches.radius, index, 1);
}

static void copy_in_order(Solver *solver, Band *band)
{
    const Reaches from = solver->reach;
    const Reaches to = solver->sorted;
    const Slot *slots = solver->slots;
    const Rank end = min_int(band->end_slot, solver->world->body_count);
    for (Rank rank = band->first_slot; rank < end; rank++) {
        const Slot slot = slots[rank];
        if (rank % (CACHE_LINE / (int32_t)sizeof(float)) == 0) {
            fetch_reaches(from, rank + 2 * SLOTS_ASTRAY);
            fetch_reaches(to, rank + SLOTS_ASTRAY);
        }
        to.x[rank] = from.x[slot];
        to.y[rank] = from.y[slot];
        to.radius[rank] = from.radius[slot];
    }
}

void grid_sort(Solver *solver)
{
    bands_run(solver, solver->world->kernels->measure_extent);
    choose_levels(solver);
    const int32_t cell_count = lay_out_cells(solver, choose_area(solver));
    ARRAY_RESIZE(solver->cell_starts, cell_count + 1);
    bands_run(solver, solver->world->kernels->find_cells);
    workers_run(solver->workers, deal_ranks, solver, workers_count(solver->workers));
    bands_run(solver, copy_in_order);
}

Window grid_window(const Solver *solver, const Level *level, Vec2 centre, Vec2 half)
{
    const Vec2 reach = {half.x + level->radius, half.y + level->radius};
    const int32_t bottom = level_row(solver, level, centre.y - reach.y);
    const int32_t corner = level->first_cell + bottom;
    return (Window){corner + level_column(solver, level, centre.x - reach.x) * level->rows,
                    corner + level_column(solver, level, centre.x + reach.x) * level->rows,
                    level_row(solver, level, centre.y + reach.y) - bottom + 1};
}
