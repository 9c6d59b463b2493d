/* The first half of the broad phase: a hierarchical grid of bounding circles. Each level holds a
 * threefold range of radii, and
 *
 *     cell size >= 2 * the largest radius of the level
 *
 * so two circles of one level can overlap only if their cells are neighbours. */
#ifndef KINETTY_CORE_BROAD_GRID_H
#define KINETTY_CORE_BROAD_GRID_H

#include "base/memory.h"
#include "core/geometry/vec.h"
#include "core/parallel/width.h"

enum { MOST_LEVELS = 32 };

/* For each body, a circle that contains it throughout the step, unless something hits it hard. The
 * arrays are padded by MOST_LANES. */
typedef struct SweptBounds {
    float *x, *y;
    float *radius; /* negative for a body that is not to be in the grid */
} SweptBounds;

typedef struct Level {
    float smallest, largest; /* of its radii */
    float cells_per_metre;
    int32_t columns, rows, first_cell, count;
} Level;

/* Cells are numbered by level, then by column, then upwards. The circles are sorted in that order,
 * so any part of a column is one contiguous run of `listed`. */
typedef struct Grid {
    Vec2 origin;
    Level levels[MOST_LEVELS];
    int32_t level_count;
    ARRAY(int32_t) starts;     /* by cell: where its run begins */
    ARRAY(int32_t) cells;      /* by body */
    ARRAY(int32_t) listed;     /* the bodies' indices, sorted by cell */
    ARRAY(float) x, y, radius; /* their circles, in the same order */
} Grid;

DECLARE_WIDE(grid_sort, Grid *grid, SweptBounds bounds, int32_t count);

/* A point outside the grid belongs to the nearest cell. */
static inline int32_t grid_column(const Grid *grid, const Level *level, float x)
{
    return (int32_t)clamp_float((x - grid->origin.x) * level->cells_per_metre, 0,
                                (float)(level->columns - 1));
}

static inline int32_t grid_row(const Grid *grid, const Level *level, float y)
{
    return (int32_t)clamp_float((y - grid->origin.y) * level->cells_per_metre, 0,
                                (float)(level->rows - 1));
}

/* Where a cell's run begins in the list. One row past the top gives the end of the column. */
static inline int32_t grid_start(const Grid *grid, const Level *level, int32_t column, int32_t row)
{
    return grid->starts.items[level->first_cell + column * level->rows + row];
}

/* A vertical strip of the world. Each column of each level belongs to exactly one strip. */
typedef struct Strip {
    float left, right;
} Strip;

static inline int32_t grid_column_at_edge(const Grid *grid, const Level *level, float x)
{
    return x == INFINITY ? level->columns : grid_column(grid, level, x);
}

static inline void grid_free(Grid *grid)
{
    ARRAY_FREE(grid->starts);
    ARRAY_FREE(grid->cells);
    ARRAY_FREE(grid->listed);
    ARRAY_FREE(grid->x);
    ARRAY_FREE(grid->y);
    ARRAY_FREE(grid->radius);
}

#endif
