/* The passes over all reaches that grid.c needs: their extent, their sizes and their cells. */
#include "core/lanes.h"
#include "core/solver/stages.h"

void WIDE(measure_extent)(Solver *solver, Band *band)
{
    const Floats far = lanes_all(INFINITY);
    Fields lowest = {far, far, far, far}; /* of x, y, -x and -y */
    Floats smallest = far;
    for (Slot slot = band->first_slot; slot < band->end_slot; slot += LANES) {
        const Floats x = lanes_load(solver->reach.x + slot);
        const Floats y = lanes_load(solver->reach.y + slot);
        const Floats radius = lanes_load(solver->reach.radius + slot);
        const Floats penalty = lanes_choose(radius < 0, far, (Floats){0});
        lowest = (Fields){lanes_min(penalty + x, lowest.x), lanes_min(penalty + y, lowest.y),
                          lanes_min(penalty - x, lowest.z), lanes_min(penalty - y, lowest.w)};
        smallest = lanes_min(penalty + radius, smallest);
    }
    band->low = vec(lanes_lowest(lowest.x), lanes_lowest(lowest.y));
    band->high = vec(-lanes_lowest(lowest.z), -lanes_lowest(lowest.w));
    band->smallest = lanes_lowest(smallest);
}

void WIDE(measure_sizes)(const Solver *solver, Level *level)
{
    const Level range = *level;
    Ints counts = {0};
    Floats largest = {0};
    Floats next = lanes_all(INFINITY);
    for (Slot slot = 0; slot < solver->slot_count; slot += LANES) {
        const Floats radius = lanes_load(solver->reach.radius + slot);
        const Ints inside = (radius >= range.smallest) & (radius <= range.limit);
        counts -= inside;
        largest = lanes_max(lanes_choose(inside, radius, (Floats){0}), largest);
        next = lanes_min(lanes_choose(radius > range.limit, radius, lanes_all(INFINITY)), next);
    }
    for (int32_t lane = 0; lane < LANES; lane++) {
        level->body_count += counts[lane];
    }
    level->radius = -lanes_lowest(-largest);
    level->next = lanes_lowest(next);
}

/* As level_column and level_row. */
LANES_INLINE Ints cell_along(Floats distance, const Level *level, int32_t count)
{
    return lanes_truncate(
        lanes_clamp(distance * level->cells_per_metre, (Floats){0}, lanes_all((float)(count - 1))));
}

void WIDE(find_cells)(Solver *solver, Band *band)
{
    const Reaches reaches = solver->reach;
    Floats lowest = lanes_all((float)solver->cell_starts.count);
    Floats highest = {0};
    for (Slot slot = band->first_slot; slot < band->end_slot; slot += LANES) {
        const Floats x = lanes_load(reaches.x + slot) - solver->origin.x;
        const Floats y = lanes_load(reaches.y + slot) - solver->origin.y;
        const Floats radius = lanes_load(reaches.radius + slot);
        Floats cell = (Floats)(LANE_NUMBERS | -1);
        for (const Level *level = solver->levels; level < solver->levels + solver->level_count;
             level++) {
            const Ints here = level->first_cell +
                              cell_along(x, level, level->columns) * level->rows +
                              cell_along(y, level, level->rows);
            cell = lanes_choose(radius >= level->smallest, (Floats)here, cell);
        }
        lanes_store(reaches.cell + slot, cell);
        lowest = lanes_min(lanes_to_float((Ints)cell), lowest);
        highest = lanes_max(lanes_to_float((Ints)cell), highest);
    }
    band->lowest_cell = (int32_t)lanes_lowest(lowest);
    band->highest_cell = (int32_t)-lanes_lowest(-highest);
}
