/* Scan conversion: which cells of the fire's grid, or of its air's, a convex shape covers. */
#ifndef KINETTY_CORE_FIRE_RASTER_H
#define KINETTY_CORE_FIRE_RASTER_H

#include "core/fire/fire.h"
#include "core/geometry/hull.h"

/* The cells from `first` to `last`, both included. */
typedef struct CellSpan {
    int32_t first, last;
} CellSpan;

/* A vertical strip of a grid. Threads can write to different strips at once. */
typedef struct Raster {
    CellSpan columns;
    int32_t rows;
    Vec2 cell, cells_per_metre;
    bool falls; /* row 0 is at the top */
} Raster;

static inline Raster raster_of(const Fire *fire, int32_t columns, int32_t rows, int32_t strip,
                               int32_t strips)
{
    return (Raster){.columns = {columns * strip / strips, columns * (strip + 1) / strips - 1},
                    .rows = rows,
                    .cell = {fire->size.x / (float)columns, fire->size.y / (float)rows},
                    .cells_per_metre = {(float)columns / fire->size.x, (float)rows / fire->size.y},
                    .falls = fire->def.falls};
}

/* The x that the strip covers. */
static inline Interval raster_extent(const Raster *raster)
{
    return (Interval){(float)raster->columns.first * raster->cell.x,
                      (float)(raster->columns.last + 1) * raster->cell.x};
}

/* The cells, among these, whose middles lie between two coordinates. */
static inline CellSpan span_between(CellSpan among, float low, float high, float cells_per_metre)
{
    const float first = (float)among.first;
    const float end = (float)among.last + 1;
    return (CellSpan){(int32_t)clamp_float(low * cells_per_metre + 0.5F, first, end),
                      (int32_t)clamp_float(high * cells_per_metre + 0.5F, first, end) - 1};
}

typedef void CellVisitor(void *context, int32_t column, int32_t row, Vec2 middle);

/* Visits the cells whose middles are within `margin` of a hull. `bounds` is the hull's own box. */
static inline __attribute__((always_inline)) void raster_scan(const Raster *raster,
                                                              const Hull *hull, Bounds bounds,
                                                              Vec2 centre, float margin,
                                                              CellVisitor *visit, void *context)
{
    const Bounds box =
        bounds_widened((Bounds){vec_add(centre, bounds.low), vec_add(centre, bounds.high)}, margin);
    const CellSpan across =
        span_between(raster->columns, box.low.x, box.high.x, raster->cells_per_metre.x);
    const CellSpan up = span_between((CellSpan){0, raster->rows - 1}, box.low.y, box.high.y,
                                     raster->cells_per_metre.y);
    for (int32_t y = up.first; y <= up.last && across.first <= across.last; y++) {
        const float height = ((float)y + 0.5F) * raster->cell.y;
        const Interval inside = hull_interval_at(hull, height - centre.y, margin);
        const CellSpan row = span_between(across, centre.x + inside.low, centre.x + inside.high,
                                          raster->cells_per_metre.x);
        for (int32_t x = row.first; x <= row.last; x++) {
            visit(context, x, raster->falls ? raster->rows - 1 - y : y,
                  vec(((float)x + 0.5F) * raster->cell.x, height));
        }
    }
}

#endif
