#include "core/liquid/cells.h"

enum { CELLS_PER_DROP = 4, SPARE_CELLS = 8192, FEWEST_ROWS = 3, MOST_COLUMNS = 100000 };

typedef struct Sorting {
    const Cells *cells;
    Drop *sorted;
} Sorting;

static void lay_out(Cells *cells, const Drops *drops, Bounds bounds, float size)
{
    cells->bounds = bounds;
    cells->per_metre = 1 / size;
    cells->columns = min_int(floor_int((bounds.high.x - bounds.low.x) / size), MOST_COLUMNS) + 3;
    cells->rows = max_int(min_int(cells_row(cells, bounds.high.y) + 2,
                                  (CELLS_PER_DROP * drops->count + SPARE_CELLS) / cells->columns),
                          FEWEST_ROWS);
}

static void find_keys(void *context, Share share)
{
    const Cells cells = *((const Sorting *)context)->cells;
    for (int32_t i = share.first; i < share.end; i++) {
        const Vec2 at = cells.unsorted.items[i].position;
        cells.keys.items[i] =
            cells_key(&cells, cells_column(&cells, at.x), cells_row(&cells, at.y));
    }
}

/* A counting sort of the drops' numbers by cell. It is stable. */
static void find_order(Cells *cells)
{
    const int32_t count = cells->keys.count;
    const int32_t *keys = cells->keys.items;
    ARRAY_ZERO(cells->starts, cells->columns * cells->rows + 2);
    ARRAY_RESIZE(cells->order, count);
    int32_t *starts = cells->starts.items;
    for (int32_t i = 0; i < count; i++) {
        starts[keys[i] + 2]++;
    }
    for (int32_t cell = 2, end = cells->starts.count, sum = 0; cell < end; cell++) {
        starts[cell] = sum += starts[cell];
    }
    for (int32_t i = 0; i < count; i++) {
        cells->order.items[starts[keys[i] + 1]++] = i;
    }
}

static void fetch_drops(void *context, Share share)
{
    const Sorting *sorting = context;
    for (int32_t i = share.first; i < share.end; i++) {
        sorting->sorted[i] = sorting->cells->unsorted.items[sorting->cells->order.items[i]];
    }
}

void cells_sort(Cells *cells, Drops *drops, Bounds bounds, float size, Workers *workers)
{
    lay_out(cells, drops, bounds, size);
    ARRAY_RESIZE(cells->keys, drops->count);
    ARRAY_RESIZE(cells->unsorted, drops->count);
    ARRAY_SWAP(cells->unsorted, *drops);
    Sorting sorting = {cells, drops->items};
    workers_share(workers, find_keys, &sorting, drops->count, DROPS_PER_SHARE);
    find_order(cells);
    workers_share(workers, fetch_drops, &sorting, drops->count, DROPS_PER_SHARE);
}

CellSearch cells_search(const Cells *cells, Bounds area)
{
    if (cells->rows == 0 || !bounds_touch(area, cells->bounds)) {
        return (CellSearch){0};
    }
    const int32_t row = cells_row(cells, area.low.y);
    return (CellSearch){.cells = cells,
                        .left = cells_column(cells, area.low.x),
                        .right = cells_column(cells, area.high.x),
                        .row = row,
                        .end_row = min_int(cells_row(cells, area.high.y) + 1, row + cells->rows)};
}

void cells_free(Cells *cells)
{
    ARRAY_FREE(cells->starts);
    ARRAY_FREE(cells->keys);
    ARRAY_FREE(cells->order);
    ARRAY_FREE(cells->unsorted);
}
