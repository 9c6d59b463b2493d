/* A uniform grid for finding neighbours. The drops are sorted by cell, row by row, so those near a
 * point are a few contiguous runs of the array. If the drops are spread very far, the row number
 * wraps around, and distant rows share cells. */
#ifndef KINETTY_CORE_LIQUID_CELLS_H
#define KINETTY_CORE_LIQUID_CELLS_H

#include "core/liquid/drops.h"
#include "core/parallel/workers.h"

typedef struct Cells {
    Bounds bounds; /* of the drops */
    float per_metre;
    int32_t columns, rows; /* with an empty column on either side */
    ARRAY(int32_t) starts; /* by cell: where its run begins */

    /* Private. */
    ARRAY(int32_t) keys;  /* by drop, before sorting: its cell */
    ARRAY(int32_t) order; /* by drop, after sorting: where it was */
    ARRAY(Drop) unsorted;
} Cells;

typedef struct CellRun {
    int32_t first, end;
} CellRun;

/* `bounds` is the box round the drops. Sorting again changes nothing. */
void cells_sort(Cells *cells, Drops *drops, Bounds bounds, float size, Workers *workers);
void cells_free(Cells *cells);

static inline int32_t cells_column(const Cells *cells, float x)
{
    return 1 + (int32_t)clamp_float((x - cells->bounds.low.x) * cells->per_metre, 0,
                                    (float)(cells->columns - 3));
}

static inline int32_t cells_row(const Cells *cells, float y)
{
    return 1 + (int32_t)((clamp_float(y, cells->bounds.low.y, cells->bounds.high.y) -
                          cells->bounds.low.y) *
                         cells->per_metre);
}

static inline int32_t cells_key(const Cells *cells, int32_t column, int32_t row)
{
    return (row < cells->rows ? row : row % cells->rows) * cells->columns + column;
}

/* The drops in a row of cells, from one column to another. */
static inline CellRun cells_run(const Cells *cells, int32_t left, int32_t right, int32_t row)
{
    const int32_t *starts = cells->starts.items + cells_key(cells, 0, row);
    return (CellRun){starts[left], starts[right + 1]};
}

/* An iterator over every drop that was in an area when the drops were sorted, and some others. */
typedef struct CellSearch {
    const Cells *cells;
    int32_t left, right, row, end_row;
    CellRun run;
} CellSearch;

CellSearch cells_search(const Cells *cells, Bounds area);

/* Returns the next drop's index, or -1 after the last. */
static inline int32_t cells_next(CellSearch *search)
{
    while (search->run.first == search->run.end) {
        if (search->row >= search->end_row) {
            return -1;
        }
        search->run = cells_run(search->cells, search->left, search->right, search->row++);
    }
    return search->run.first++;
}

#endif
