/* Solves A x = b for a sparse, symmetric, positive definite A, by Cholesky factorisation.
 *
 * A skyline matrix stores each row from its first entry that is not zero up to the diagonal. The
 * factor fits in the same place. So a chain, whose rows are short, is solved in linear time. */
#ifndef KINETTY_CORE_SOLVER_SKYLINE_H
#define KINETTY_CORE_SOLVER_SKYLINE_H

#include "base/memory.h"

typedef struct SkylineRow {
    int32_t first;  /* its first column */
    int32_t origin; /* where in `entries` its column 0 would be */
} SkylineRow;

/* Ready when zeroed. */
typedef struct Skyline {
    ARRAY(SkylineRow) rows;
    ARRAY(double) entries;
} Skyline;

/* Call these in order: give the size, name each entry that will be used, and set all to zero. */
void skyline_begin(Skyline *matrix, int32_t size);
void skyline_include(Skyline *matrix, int32_t row, int32_t column);
void skyline_clear(Skyline *matrix);

/* Replaces b, in `vector`, with x. The entries are overwritten. */
void skyline_solve(Skyline *matrix, double *vector);
void skyline_free(Skyline *matrix);

/* The column must not be beyond the diagonal. */
static inline double *skyline_at(const Skyline *matrix, int32_t row, int32_t column)
{
    return &matrix->entries.items[matrix->rows.items[row].origin + column];
}

#endif
