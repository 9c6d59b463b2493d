/* The inputs of burn_row, which computes one row of the fire grid. Lengths are in cells. */
#ifndef KINETTY_CORE_FIRE_ROW_H
#define KINETTY_CORE_FIRE_ROW_H

#include "core/geometry/vec.h"
#include "core/parallel/width.h"

enum { NOISE_LAYERS = 2 };

/* Where the row lies in the noise, in samples. */
typedef struct NoiseLayer {
    const float *below; /* the row of the tile just under it */
    float up;           /* how far towards the next row */
    float start, step;  /* of column 0, and from one column to the next */
} NoiseLayer;

typedef struct FireRow {
    const float *heat;
    float *result;
    int32_t columns, rows, stride;
    float y;

    const float *flow_u, *flow_v; /* the air's row under this one; the next is `stride` on */
    float flow_up;
    float cells_per_flow; /* cells moved in this step, at a speed of one height a second */
    float lean, rise;     /* heights a second */

    NoiseLayer layers[NOISE_LAYERS];
    float cooling, patchiness, kept; /* for this step */
} FireRow;

DECLARE_WIDE(burn_row, const FireRow *row);

#endif
