/* The passes over all bodies that grid.c needs: their reaches, their sizes and their cells. */
#include "core/solver/body_lanes.h"

LANES_INLINE float lowest_lane(Floats values)
{
    float lowest = values[0];
    for (int32_t lane = 1; lane < LANES; lane++) {
        lowest = min_float(lowest, values[lane]);
    }
    return lowest;
}

void WIDE(measure_reaches)(Solver *solver, Band *band)
{
    const Floats far = lanes_all(INFINITY);
    const Reaches out = solver->by_place;
    const Body *bodies = solver->world->bodies.items;
    Fields lowest = {far, far, far, far}; /* of x, y, -x and -y */
    Floats smallest = far;
    for (Place place = band->first_place, end = band->end_place; place < end; place += LANES) {
        const BodyLanes b = body_lanes(solver, bodies + place, lanes_in_order);
        lanes_store(out.x + place, b.reach_x);
        lanes_store(out.y + place, b.reach_y);
        lanes_store(out.radius + place, lanes_choose(b.alive, b.reach_radius, lanes_all(-1)));
        const Floats penalty = lanes_choose(b.alive, (Floats){0}, far);
        lowest = (Fields){
            lanes_min(penalty + b.reach_x, lowest.x), lanes_min(penalty + b.reach_y, lowest.y),
            lanes_min(penalty - b.reach_x, lowest.z), lanes_min(penalty - b.reach_y, lowest.w)};
        smallest = lanes_min(penalty + b.reach_radius, smallest);
    }
    band->low = vec(lowest_lane(lowest.x), lowest_lane(lowest.y));
    band->high = vec(-lowest_lane(lowest.z), -lowest_lane(lowest.w));
    band->smallest = lowest_lane(smallest);
}

void WIDE(measure_sizes)(const Solver *solver, Level *level)
{
    const Level range = *level;
    Ints counts = {0};
    Floats largest = {0};
    Floats next = lanes_all(INFINITY);
    for (Place place = 0; place < solver->world->bodies.count; place += LANES) {
        const Floats radius = lanes_load(solver->by_place.radius + place);
        const Ints inside = (radius >= range.smallest) & (radius <= range.limit);
        counts -= inside;
        largest = lanes_max(lanes_choose(inside, radius, (Floats){0}), largest);
        next = lanes_min(lanes_choose(radius > range.limit, radius, lanes_all(INFINITY)), next);
    }
    for (int32_t lane = 0; lane < LANES; lane++) {
        level->body_count += counts[lane];
    }
    level->radius = -lowest_lane(-largest);
    level->next = lowest_lane(next);
}

/* As level_column and level_row. */
LANES_INLINE Ints cell_along(Floats distance, const Level *level, int32_t count)
{
    return lanes_truncate(
        lanes_clamp(distance * level->cells_per_metre, (Floats){0}, lanes_all((float)(count - 1))));
}

void WIDE(find_cells)(Solver *solver, Band *band)
{
    const Reaches reaches = solver->by_place;
    for (Place place = band->first_place; place < band->end_place; place += LANES) {
        const Floats x = lanes_load(reaches.x + place) - solver->origin.x;
        const Floats y = lanes_load(reaches.y + place) - solver->origin.y;
        const Floats radius = lanes_load(reaches.radius + place);
        Floats cell = (Floats)(LANE_NUMBERS | -1);
        for (const Level *level = solver->levels; level < solver->levels + solver->level_count;
             level++) {
            const Ints here = level->first_cell + cell_along(x, level, level->columns) +
                              cell_along(y, level, level->rows) * level->columns;
            cell = lanes_choose(radius >= level->smallest, (Floats)here, cell);
        }
        lanes_store(reaches.cell + place, cell);
    }
}
