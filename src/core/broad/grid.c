#include "core/broad/grid.h"

#include "core/parallel/lanes.h"

#define LEVEL_SPAN 3.0F        /* the largest ratio between two radii of one level */
#define CELL_PER_RADIUS 2.002F /* a diameter, and a thousandth more against rounding */
#define KNUTH_HASH 2654435761U /* about 2^32 / the golden ratio, for multiplicative hashing */
enum {
    CELLS_PER_BODY = 2,            /* a sparse world gets larger cells rather than more */
    SAMPLES = 32,                  /* bodies from which the extent of a large world is estimated */
    FEWEST_SAMPLED = 64 * SAMPLES, /* bodies; a smaller world uses its true extent */
    OUTLIERS = 2,                  /* samples that are ignored at each end of an axis */
};

static Bounds extent_of_centres(SweptBounds bounds, int32_t count, float *smallest_radius)
{
    const Floats far = lanes_all(INFINITY);
    NAMED_FIELDS(x, y, minus_x, minus_y) lowest = {{far, far, far, far}};
    Floats smallest = far;
    for (int32_t i = 0; i < count; i += LANES) {
        const Floats x = lanes_load(bounds.x + i);
        const Floats y = lanes_load(bounds.y + i);
        const Floats radius = lanes_load(bounds.radius + i);
        const Floats penalty = lanes_if(radius < 0, far);
        lowest.fields = (Fields){lanes_min(penalty + x, lowest.x), lanes_min(penalty + y, lowest.y),
                                 lanes_min(penalty - x, lowest.minus_x),
                                 lanes_min(penalty - y, lowest.minus_y)};
        smallest = lanes_min(penalty + radius, smallest);
    }
    *smallest_radius = lanes_lowest(smallest);
    return (Bounds){{lanes_lowest(lowest.x), lanes_lowest(lowest.y)},
                    {-lanes_lowest(lowest.minus_x), -lanes_lowest(lowest.minus_y)}};
}

static void insert_sorted(float *values, int32_t count, float value)
{
    for (; count > 0 && values[count - 1] > value; count--) {
        values[count] = values[count - 1];
    }
    values[count] = value;
}

/* A few bodies far from the rest would make every cell huge. So the grid covers at most three times
 * the range of a trimmed sample, and outliers fall into its edge cells. */
static Bounds without_outliers(Bounds all, SweptBounds bounds, int32_t count)
{
    float xs[SAMPLES];
    float ys[SAMPLES];
    int32_t taken = 0;
    for (uint32_t i = 0; i < SAMPLES && count > FEWEST_SAMPLED; i++) {
        const uint32_t index = i * KNUTH_HASH % (uint32_t)count;
        if (bounds.radius[index] > 0) {
            insert_sorted(xs, taken, bounds.x[index]);
            insert_sorted(ys, taken++, bounds.y[index]);
        }
    }
    if (taken <= SAMPLES / 4) {
        return all;
    }
    const Vec2 first = {xs[OUTLIERS], ys[OUTLIERS]};
    const Vec2 last = {xs[taken - 1 - OUTLIERS], ys[taken - 1 - OUTLIERS]};
    return (Bounds){vec_clamp(vec_mix(last, first, 2), all.low, all.high),
                    vec_clamp(vec_mix(first, last, 2), all.low, all.high)};
}

/* Counts the radii from the level's smallest up to `limit`, and returns the next larger radius. */
static float fill_level(Level *level, float limit, const float *radii, int32_t count)
{
    const float smallest = level->smallest;
    Ints counts = {0};
    Floats largest = {0};
    Floats next = lanes_all(INFINITY);
    for (int32_t i = 0; i < count; i += LANES) {
        const Floats radius = lanes_load(radii + i);
        const Ints inside = (radius >= smallest) & (radius <= limit);
        counts -= inside;
        largest = lanes_max(lanes_if(inside, radius), largest);
        next = lanes_min(lanes_choose(radius > limit, radius, lanes_all(INFINITY)), next);
    }
    for (int32_t lane = 0; lane < LANES; lane++) {
        level->count += counts[lane];
    }
    level->largest = lanes_highest(largest);
    return lanes_lowest(next);
}

/* Chooses the level's cell size, and returns how many cells it needs. */
static int32_t lay_out(Level *level, Vec2 area, int32_t first_cell)
{
    const float most = (float)(CELLS_PER_BODY * level->count);
    const float sparse = max_float(sqrtf(area.x * area.y / most), (area.x + area.y) / most);
    level->cells_per_metre = 1 / max_float(sparse, CELL_PER_RADIUS * level->largest);
    level->columns = floor_int(area.x * level->cells_per_metre) + 1;
    /* With three rows or more, the runs of cells that pairs.c scans never overlap. */
    level->rows = max_int(floor_int(area.y * level->cells_per_metre) + 1, 3);
    level->first_cell = first_cell;
    return (level->columns + 1) * level->rows + 2; /* pairs.c reads one column further */
}

/* The vector form of grid_column and grid_row. */
LANES_INLINE Ints cell_along(Floats distance, const Level *level, int32_t count)
{
    return lanes_truncate(
        lanes_clamp(distance * level->cells_per_metre, (Floats){0}, lanes_all((float)(count - 1))));
}

static void find_cells(Grid *grid, SweptBounds bounds, int32_t count)
{
    int32_t *cells = grid->cells.items;
    for (int32_t i = 0; i < count; i += LANES) {
        const Floats x = lanes_load(bounds.x + i) - grid->origin.x;
        const Floats y = lanes_load(bounds.y + i) - grid->origin.y;
        const Floats radius = lanes_load(bounds.radius + i);
        Floats cell = (Floats)(LANE_NUMBERS | -1);
        for (const Level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
            const Ints here = level->first_cell +
                              cell_along(x, level, level->columns) * level->rows +
                              cell_along(y, level, level->rows);
            cell = lanes_choose(radius >= level->smallest, (Floats)here, cell);
        }
        lanes_store(cells + i, cell);
    }
}

/* A counting sort of the bodies by cell. */
static void list_by_cell(Grid *grid, SweptBounds bounds, int32_t count)
{
    int32_t *starts = grid->starts.items;
    const int32_t *cells = grid->cells.items;
    int32_t *listed = grid->listed.items;
    for (int32_t i = 0; i < count; i++) {
        if (cells[i] >= 0) {
            starts[cells[i]]++;
        }
    }
    int32_t total = 0;
    for (int32_t *start = starts, *end = starts + grid->starts.count; start < end; start++) {
        *start = total += *start;
    }
    for (int32_t i = count - 1; i >= 0; i--) {
        if (cells[i] >= 0) {
            listed[--starts[cells[i]]] = i;
        }
    }
    grid->listed.count = total;
    const SweptBounds sorted = {grid->x.items, grid->y.items, grid->radius.items};
    for (int32_t i = 0; i < total; i++) {
        sorted.x[i] = bounds.x[listed[i]];
        sorted.y[i] = bounds.y[listed[i]];
        sorted.radius[i] = bounds.radius[listed[i]];
    }
    for (int32_t i = total; i < total + 2 * MOST_LANES; i++) { /* vector code reads past the end */
        sorted.x[i] = sorted.y[i] = sorted.radius[i] = 0;
        listed[i] = 0;
    }
}

void WIDE(grid_sort)(Grid *grid, SweptBounds bounds, int32_t count)
{
    float smallest = 0;
    const Bounds area =
        without_outliers(extent_of_centres(bounds, count, &smallest), bounds, count);
    grid->origin = area.low;
    int32_t cell_count = 0;
    for (grid->level_count = 0; smallest < INFINITY; grid->level_count++) {
        Level *level = &grid->levels[grid->level_count];
        *level = (Level){.smallest = smallest};
        const bool last = grid->level_count == MOST_LEVELS - 1;
        smallest = fill_level(level, last ? INFINITY : LEVEL_SPAN * smallest, bounds.radius, count);
        cell_count += lay_out(level, vec_sub(area.high, area.low), cell_count);
    }
    const int32_t padded = count + 2 * MOST_LANES;
    ARRAY_ZERO(grid->starts, cell_count + 1);
    ARRAY_RESERVE(grid->cells, padded);
    ARRAY_RESERVE(grid->listed, padded);
    ARRAY_RESERVE(grid->x, padded);
    ARRAY_RESERVE(grid->y, padded);
    ARRAY_RESERVE(grid->radius, padded);
    find_cells(grid, bounds, count);
    list_by_cell(grid, bounds, count);
}
