/* The fire grid's own flow is no updraft, since it rises everywhere so as to carry the flame. Here
 * air rises as fast as the flame that it has come through. It goes on after it has stopped glowing,
 * and on its way it spreads, slows, and leans as the flame does. */
#include "core/aero/flow.h"

#include "base/memory.h"

enum { BLOCK = 4 };       /* cells of the fire grid along the side of one of the plume's */
#define PLUME_HEIGHT 2.5F /* heights of the grid, in which air from a full flame slows to rest */
#define SPREAD 0.8F       /* cells to either side, from which each row draws its air */

static float mean_heat(const Fire *fire, int32_t column, int32_t row)
{
    float sum = 0;
    for (int32_t y = row * BLOCK; y < min_int((row + 1) * BLOCK, fire->rows); y++) {
        for (int32_t x = column * BLOCK; x < min_int((column + 1) * BLOCK, fire->columns); x++) {
            sum += fire_row(fire, y)[x];
        }
    }
    return min_float(sum / (BLOCK * BLOCK), 1);
}

static float cell_at(const Plume *plume, int32_t column, int32_t row)
{
    const bool is_inside = column >= 0 && column < plume->columns && row >= 0 && row < plume->rows;
    return is_inside ? plume->shares[row * plume->columns + column] : 0;
}

/* The centres of the cells are at whole numbers of x. */
static float along_row(const Plume *plume, float x, int32_t row)
{
    const int32_t left = floor_int(x);
    return mix_float(cell_at(plume, left, row), cell_at(plume, left + 1, row), x - (float)left);
}

Plume plume_of(const Fire *fire)
{
    Plume plume = {.columns = (fire->columns + BLOCK - 1) / BLOCK,
                   .rows = (fire->rows + BLOCK - 1) / BLOCK,
                   .fire = fire};
    if (!fire->burning || fire->def.rise <= 0) {
        return plume;
    }
    plume.shares = memory_zeroed((size_t)plume.columns * (size_t)plume.rows, sizeof(float));
    const float slant =
        clamp_float(fire->lean / fire->def.rise, -(float)plume.columns, (float)plume.columns);
    const float slowing = BLOCK / (PLUME_HEIGHT * (float)fire->rows);
    for (int32_t row = 0; row < plume.rows; row++) {
        for (int32_t column = 0; column < plume.columns; column++) {
            const float source = (float)column - slant;
            const float below = (along_row(&plume, source - SPREAD, row - 1) +
                                 along_row(&plume, source + SPREAD, row - 1)) /
                                2;
            plume.shares[row * plume.columns + column] =
                max_float(mean_heat(fire, column, row), below - slowing);
        }
    }
    return plume;
}

/* It reads the two rows below the position's own, so that a burning body does not lift itself. */
float plume_updraft(const Plume *plume, Vec2 position)
{
    if (plume->shares == NULL) {
        return 0;
    }
    const Fire *fire = plume->fire;
    const Vec2 share = vec_clamp(fire_share(fire, position), vec(-1, -1), vec(2, 2));
    const float x = share.x * (float)fire->columns / BLOCK - 0.5F;
    const float y = share.y * (float)fire->rows / BLOCK - 2;
    const int32_t row = floor_int(y);
    const float speed =
        fire->def.rise * fire->size.y *
        mix_float(along_row(plume, x, row), along_row(plume, x, row + 1), y - (float)row);
    return fire->def.falls ? -speed : speed;
}

void plume_free(Plume *plume)
{
    free(plume->shares);
}
