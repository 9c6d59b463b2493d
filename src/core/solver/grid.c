/* Broad phase, first half: sorts the bodies into grids, one for each range of sizes.
 *
 *     reach = circle round the body's path in this step
 *     cell  >= 2 * the largest reach of its level
 *
 * So two reaches of one level can meet only if their cells are neighbours. */
#include "core/solver/stages.h"

#include <string.h>

/* Bodies this near (a share of their size) count as a pair, since a push may bring them to touch.
 */
#define MARGIN 0.08F
/* Beyond this many sizes a step, a rebound could leave a reach that only looks ahead. */
#define BULLET_TRAVEL 6.0F

enum {
    CLASSES_PER_LEVEL = 12, /* eight classes double the size */
    CELLS_PER_BODY = 4,     /* a sparse world gets larger cells rather than more */
    SAMPLES = 48,
};

/* The top bits of a float are its logarithm. Class 0 starts at 2^-12 m. */
enum { CLASS_SHIFT = 20, FIRST_CLASS = (127 - 12) * 8 };

static int32_t size_class(float radius)
{
    int32_t bits = 0;
    memcpy(&bits, &radius, sizeof bits);
    return clamp_int((bits >> CLASS_SHIFT) - FIRST_CLASS, 0, SIZE_CLASSES - 1);
}

static float largest_in_class(int32_t size)
{
    const int32_t bits = (size + 1 + FIRST_CLASS) << CLASS_SHIFT;
    float radius = 0;
    memcpy(&radius, &bits, sizeof radius);
    return radius;
}

static Reach reach_of(const Solver *solver, const Body *body)
{
    if (solver->world->def.rules != RULES_EXACT) {
        return (Reach){body_centre(body), (1 + MARGIN) * vec_length(body_extent(body)), 0};
    }
    if (body->fixed) {
        return (Reach){body_centre(body), body_outer_radius(body), 0};
    }
    const Vec2 fall = vec_scale(solver_acceleration(solver, body), body->asleep ? 0 : solver->dt);
    const Vec2 path = vec_scale(vec_add(body->velocity, fall), solver->dt);
    const float travel = vec_length(path);
    const float size = body_inner_radius(body);
    const float lead = travel > BULLET_TRAVEL * size ? 0 : 0.5F;
    return (Reach){vec_along(body->position, path, lead),
                   body_outer_radius(body) + (1 - lead) * travel + MARGIN * size, 0};
}

static void measure_reaches(Solver *solver, Band *band)
{
    Vec2 low = {INFINITY, INFINITY};
    Vec2 high = {-INFINITY, -INFINITY};
    memset(band->sizes, 0, sizeof band->sizes);
    for (BodyId id = band->first_id; id < band->end_id; id++) {
        const Body *body = world_body(solver->world, id);
        Reach reach = {.cell = -1};
        if (body->alive) {
            reach = reach_of(solver, body);
            reach.cell = size_class(reach.radius);
            band->sizes[reach.cell]++;
            low = vec(min_float(reach.centre.x, low.x), min_float(reach.centre.y, low.y));
            high = vec(max_float(reach.centre.x, high.x), max_float(reach.centre.y, high.y));
        }
        solver->reaches.items[id] = reach;
    }
    band->low = low;
    band->high = high;
}

static void insert_sorted(float *values, int32_t count, float value)
{
    for (; count > 0 && values[count - 1] > value; count--) {
        values[count] = values[count - 1];
    }
    values[count] = value;
}

/* The area to lay the grids over. A few bodies far from the rest would make every cell huge, so
 * they are left outside, where they count as being in the nearest cell. */
static Vec2 choose_area(Solver *solver)
{
    Vec2 low = solver->bands[0].low;
    Vec2 high = solver->bands[0].high;
    for (int32_t i = 1; i < solver->band_count; i++) {
        const Band *band = &solver->bands[i];
        low = vec(min_float(low.x, band->low.x), min_float(low.y, band->low.y));
        high = vec(max_float(high.x, band->high.x), max_float(high.y, band->high.y));
    }
    float xs[SAMPLES];
    float ys[SAMPLES];
    int32_t count = 0;
    for (int32_t i = 0; i < SAMPLES && solver->reaches.count > 8 * SAMPLES; i++) {
        const Reach *reach = &solver->reaches.items[(i * 2654435761U) % solver->reaches.count];
        if (reach->cell >= 0) {
            insert_sorted(xs, count, reach->centre.x);
            insert_sorted(ys, count++, reach->centre.y);
        }
    }
    if (count > SAMPLES / 4) {
        const Vec2 first = {xs[2], ys[2]};
        const Vec2 last = {xs[count - 3], ys[count - 3]};
        low = vec_clamp(vec_mix(last, first, 2), low, high);
        high = vec_clamp(vec_mix(first, last, 2), low, high);
    }
    solver->origin = low;
    return vec_sub(high, low);
}

static void choose_levels(Solver *solver)
{
    solver->level_count = 0;
    int32_t level_end = 0;
    for (int32_t size = 0; size < SIZE_CLASSES; size++) {
        int32_t count = 0;
        for (int32_t i = 0; i < solver->band_count; i++) {
            count += solver->bands[i].sizes[size];
        }
        if (count == 0) {
            continue;
        }
        if (size >= level_end) {
            solver->levels[solver->level_count++] = (Level){0};
            level_end = size + CLASSES_PER_LEVEL;
        }
        Level *level = &solver->levels[solver->level_count - 1];
        level->radius = largest_in_class(size);
        level->body_count += count;
        solver->level_of_size[size] = (uint8_t)(solver->level_count - 1);
    }
}

static int32_t lay_out_cells(Solver *solver, Vec2 area)
{
    int32_t cell_count = 0;
    for (int32_t i = 0; i < solver->level_count; i++) {
        Level *level = &solver->levels[i];
        const float most = (float)(CELLS_PER_BODY * level->body_count);
        const float sparse = max_float(sqrtf(area.x * area.y / most), (area.x + area.y) / most);
        level->cells_per_metre = 1 / max_float(sparse, 2.002F * level->radius);
        /* With three columns or more, the runs of cells that pairs.c scans never overlap. */
        level->columns = max_int(floor_int(area.x * level->cells_per_metre) + 1, 3);
        level->rows = floor_int(area.y * level->cells_per_metre) + 1;
        level->first_cell = cell_count;
        cell_count += level->columns * (level->rows + 1) + 2; /* the top row looks up, too */
    }
    return cell_count;
}

static void find_cells(Solver *solver, Band *band)
{
    for (BodyId id = band->first_id; id < band->end_id; id++) {
        Reach *reach = &solver->reaches.items[id];
        if (reach->cell >= 0) {
            const Level *level = &solver->levels[solver->level_of_size[reach->cell]];
            reach->cell = level->first_cell + level_column(solver, level, reach->centre.x) +
                          level_row(solver, level, reach->centre.y) * level->columns;
        }
    }
}

/* A counting sort: count each cell's bodies, add the counts up, and deal the slots out. */
static void deal_slots(Solver *solver, int32_t cell_count)
{
    ARRAY_RESIZE(solver->cell_starts, cell_count + 1);
    Slot *starts = solver->cell_starts.items;
    const Reach *reaches = solver->reaches.items;
    const int32_t count = solver->reaches.count;
    memset(starts, 0, sizeof *starts * (size_t)(cell_count + 1));
    for (BodyId id = 0; id < count; id++) {
        if (reaches[id].cell >= 0) {
            starts[reaches[id].cell]++;
        }
    }
    Slot end = 0;
    for (int32_t cell = 0; cell <= cell_count; cell++) {
        end += starts[cell];
        starts[cell] = end;
    }
    for (BodyId id = count - 1; id >= 0; id--) {
        if (reaches[id].cell >= 0) {
            solver->ids[--starts[reaches[id].cell]] = id;
        }
    }
}

void grid_sort(Solver *solver)
{
    bands_run(solver, measure_reaches);
    choose_levels(solver);
    const int32_t cell_count = lay_out_cells(solver, choose_area(solver));
    bands_run(solver, find_cells);
    deal_slots(solver, cell_count);
}

Window grid_window(const Solver *solver, const Level *level, Vec2 centre, Vec2 half)
{
    const Vec2 reach = {half.x + level->radius, half.y + level->radius};
    const int32_t left = level_column(solver, level, centre.x - reach.x);
    const int32_t corner = level->first_cell + left;
    return (Window){corner + level_row(solver, level, centre.y - reach.y) * level->columns,
                    corner + level_row(solver, level, centre.y + reach.y) * level->columns,
                    level_column(solver, level, centre.x + reach.x) - left + 1};
}
