/* Broad phase, second half: lists the bodies whose reaches meet,
 *
 *     dx^2 + dy^2 <= (reach a + reach b)^2
 *
 * Each body looks at the later slots of its own level and at all finer levels, so each pair is
 * found once. Cells that are side by side are one run of slots, tested a vector at a time. */
#include "core/lanes.h"
#include "core/solver/stages.h"

/* Thousands of balls on one spot would make millions of pairs. Past this allowance a movable body
 * takes only its first few, which is enough to spread the heap. */
enum { PAIRS_PER_BODY = 40, SPARE_PAIRS = 200000, RUN_WHEN_CROWDED = 8 };

typedef struct Search {
    const float *x, *y, *radius;
    Band *band;
    int32_t allowance;
} Search;

LANES_INLINE void scan_run(const Search *search, Slot slot, Slot first, Slot end, bool may_skip)
{
    Band *band = search->band;
    int32_t count = band->pairs.count;
    if (count > search->allowance && may_skip) {
        end = min_int(end, first + RUN_WHEN_CROWDED);
    }
    ARRAY_RESERVE(band->pairs, count + end - first + 2);
    Pair *pairs = band->pairs.items;
    do {
        const Floats dx = lanes_load(search->x + first) - search->x[slot];
        const Floats dy = lanes_load(search->y + first) - search->y[slot];
        const Floats reach = lanes_load(search->radius + first) + search->radius[slot];
        uint32_t hits =
            lanes_bits((dx * dx + dy * dy <= reach * reach) & (LANE_NUMBERS < end - first));
        /* Writing two pairs whether or not they exist saves a branch that cannot be predicted. */
        do {
            for (int32_t i = 0; i < 2; i++) {
                pairs[count] = (Pair){slot, first + __builtin_ctz(hits | 1U << LANES)};
                count += hits != 0;
                hits &= hits - 1;
            }
        } while (hits != 0);
        first += LANES;
    } while (first < end);
    band->pairs.count = count;
}

static void scan_finer_levels(const Solver *solver, const Search *search, Slot slot, int32_t levels)
{
    const Body *body = solver_body(solver, slot);
    const Vec2 centre = {search->x[slot], search->y[slot]};
    /* A long wall or ledge needs only the cells along it. */
    const float slack = search->radius[slot] - body_outer_radius(body);
    const Vec2 half = vec_add(body_extent(body), vec(slack, slack));
    const Slot *starts = solver->cell_starts.items;
    for (int32_t i = 0; i < levels; i++) {
        const Level *level = &solver->levels[i];
        const Window window = grid_window(solver, level, centre, half);
        for (int32_t cell = window.first_cell; cell <= window.last_cell; cell += level->columns) {
            if (!body->fixed && search->band->pairs.count > search->allowance) {
                return;
            }
            scan_run(search, slot, starts[cell], starts[cell + window.width], false);
        }
    }
}

/* The first slot of the row at this height. */
static Slot slot_at(const Solver *solver, const Level *level, float height)
{
    const int32_t row = height == INFINITY ? level->rows : level_row(solver, level, height);
    return solver->cell_starts.items[level->first_cell + row * level->columns];
}

void WIDE(find_pairs)(Solver *solver, Band *band)
{
    const int32_t share = band->end_slot - band->first_slot;
    const Search search = {solver->reach_x, solver->reach_y, solver->reach_radius, band,
                           PAIRS_PER_BODY * share + SPARE_PAIRS / solver->band_count};
    const Slot *starts = solver->cell_starts.items;
    band->pairs.count = 0;
    for (int32_t i = 0; i < solver->level_count; i++) {
        const Level *level = &solver->levels[i];
        const Slot end = slot_at(solver, level, band->top);
        for (Slot slot = slot_at(solver, level, band->bottom); slot < end; slot++) {
            const int32_t cell = solver->cells[slot];
            const int32_t above = cell + level->columns;
            scan_run(&search, slot, slot + 1, starts[cell + 2], true);
            scan_run(&search, slot, starts[above - 1], starts[above + 2], true);
            if (i > 0) {
                scan_finer_levels(solver, &search, slot, i);
            }
        }
    }
}
