#include "core/liquid/cells.h"

enum { CELLS_PER_DROP = 4, SPARE_CELLS = 8192, FEWEST_ROWS = 3, MOST_COLUMNS = 100000 };

static void lay_out(Cells *cells, const Drops *drops, float size)
{
    Bounds bounds = bounds_of_point(drops->count > 0 ? drops->items[0].position : vec(0, 0));
    for (int32_t i = 1; i < drops->count; i++) {
        bounds = bounds_union(bounds, bounds_of_point(drops->items[i].position));
    }
    cells->bounds = bounds;
    cells->per_metre = 1 / size;
    cells->columns = min_int(floor_int((bounds.high.x - bounds.low.x) / size), MOST_COLUMNS) + 3;
    cells->rows = max_int(min_int(cells_row(cells, bounds.high.y) + 2,
                                  (CELLS_PER_DROP * drops->count + SPARE_CELLS) / cells->columns),
                          FEWEST_ROWS);
}

/* A counting sort of the drops by cell. It is stable. */
void cells_sort(Cells *cells, Drops *drops, float size, Drop *scratch)
{
    lay_out(cells, drops, size);
    ARRAY_ZERO(cells->starts, cells->columns * cells->rows + 2);
    ARRAY_RESIZE(cells->keys, drops->count);
    int32_t *starts = cells->starts.items;
    for (int32_t i = 0; i < drops->count; i++) {
        const Vec2 at = drops->items[i].position;
        cells->keys.items[i] = cells_key(cells, cells_column(cells, at.x), cells_row(cells, at.y));
        starts[cells->keys.items[i] + 2]++;
        scratch[i] = drops->items[i];
    }
    for (int32_t cell = 2; cell < cells->starts.count; cell++) {
        starts[cell] += starts[cell - 1];
    }
    for (int32_t i = 0; i < drops->count; i++) {
        drops->items[starts[cells->keys.items[i] + 1]++] = scratch[i];
    }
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
}
