#include "core/solver/skyline.h"

#include "base/scalar.h"

/* Of a diagonal entry. A pivot that falls below this holds nothing but rounding errors. */
#define LEAST_PIVOT 1e-14

void skyline_begin(Skyline *matrix, int32_t size)
{
    ARRAY_RESIZE(matrix->rows, size);
    for (int32_t row = 0; row < size; row++) {
        matrix->rows.items[row].first = row;
    }
}

void skyline_include(Skyline *matrix, int32_t row, int32_t column)
{
    matrix->rows.items[row].first = min_int(matrix->rows.items[row].first, column);
}

void skyline_clear(Skyline *matrix)
{
    int32_t count = 0;
    for (int32_t row = 0; row < matrix->rows.count; row++) {
        matrix->rows.items[row].origin = count - matrix->rows.items[row].first;
        count += row - matrix->rows.items[row].first + 1;
    }
    ARRAY_ZERO(matrix->entries, count);
}

/* The sum of the products of two rows' entries, to the left of the earlier one's diagonal. */
static double product_of_rows(const Skyline *matrix, int32_t row, int32_t earlier)
{
    const int32_t first = max_int(matrix->rows.items[row].first, matrix->rows.items[earlier].first);
    const double *one = skyline_at(matrix, row, first);
    const double *other = skyline_at(matrix, earlier, first);
    double sum = 0;
    for (int32_t i = 0; i < earlier - first; i++) {
        sum += one[i] * other[i];
    }
    return sum;
}

/* Finds L with L L^T = A. The diagonal holds the reciprocals of L's, to save divisions. */
static void factorise(const Skyline *matrix)
{
    for (int32_t row = 0; row < matrix->rows.count; row++) {
        for (int32_t column = matrix->rows.items[row].first; column < row; column++) {
            double *entry = skyline_at(matrix, row, column);
            *entry = (*entry - product_of_rows(matrix, row, column)) *
                     *skyline_at(matrix, column, column);
        }
        double *diagonal = skyline_at(matrix, row, row);
        const double pivot = *diagonal - product_of_rows(matrix, row, row);
        *diagonal = pivot > LEAST_PIVOT * *diagonal ? 1 / sqrt(pivot) : 0;
    }
}

void skyline_solve(Skyline *matrix, double *vector)
{
    factorise(matrix);
    for (int32_t row = 0; row < matrix->rows.count; row++) {
        double rest = vector[row];
        for (int32_t column = matrix->rows.items[row].first; column < row; column++) {
            rest -= *skyline_at(matrix, row, column) * vector[column];
        }
        vector[row] = rest * *skyline_at(matrix, row, row);
    }
    for (int32_t row = matrix->rows.count - 1; row >= 0; row--) {
        const double solved = vector[row] *= *skyline_at(matrix, row, row);
        for (int32_t column = matrix->rows.items[row].first; column < row; column++) {
            vector[column] -= *skyline_at(matrix, row, column) * solved;
        }
    }
}

void skyline_free(Skyline *matrix)
{
    ARRAY_FREE(matrix->rows);
    ARRAY_FREE(matrix->entries);
}
