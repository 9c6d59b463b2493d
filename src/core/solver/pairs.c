/* Broad phase, second half: lists the bodies whose reaches meet,
 *
 *     dx^2 + dy^2 <= (reach a + reach b)^2
 *
 * Each body looks at the later slots of its own level and at all finer levels, so each pair is
 * found once. Cells that are side by side are one run of slots, so a group of neighbours shares
 * its candidates, and each candidate is tested against the whole group at once. */
#include "core/lanes.h"
#include "core/solver/stages.h"

/* Thousands of balls on one spot would make millions of pairs. Past this allowance a movable body
 * takes only its first few, which is enough to spread the heap. */
enum { PAIRS_PER_BODY = 40, SPARE_PAIRS = 200000, RUN_WHEN_CROWDED = 16 };

/* The same for every vector width, so that the pairs come in the same order. */
enum { GROUP_SIZE = BATCH_SIZE, GROUP_VECTORS = GROUP_SIZE / LANES, HITS_AT_A_TIME = 512 };

typedef struct Group {
    Floats x[GROUP_VECTORS], y[GROUP_VECTORS], radius[GROUP_VECTORS];
} Group;

/* One slot, and a bit for each slot of a group that it meets. */
typedef struct Hit {
    Slot slot, group;
    uint32_t members;
} Hit;

typedef struct Search {
    Reaches reach;
    Band *band;
    int32_t allowance;
    int32_t hit_count;
    Hit hits[HITS_AT_A_TIME];
} Search;

LANES_INLINE Group load_group(const Reaches *reach, Slot first)
{
    Group group;
    for (int32_t i = 0; i < GROUP_VECTORS; i++) {
        group.x[i] = lanes_load(reach->x + first + i * LANES);
        group.y[i] = lanes_load(reach->y + first + i * LANES);
        group.radius[i] = lanes_load(reach->radius + first + i * LANES);
    }
    return group;
}

LANES_INLINE uint32_t members_met(const Reaches *reach, const Group *group, Slot slot)
{
    uint32_t members = 0;
    for (int32_t i = 0; i < GROUP_VECTORS; i++) {
        const Floats dx = group->x[i] - reach->x[slot];
        const Floats dy = group->y[i] - reach->y[slot];
        const Floats sum = group->radius[i] + reach->radius[slot];
        members |= lanes_bits(dx * dx + dy * dy <= sum * sum) << i * LANES;
    }
    return members;
}

LANES_INLINE uint32_t first_members(int32_t count)
{
    return (1U << min_int(count, GROUP_SIZE)) - 1;
}

/* Here and below, writing an entry whether or not it exists saves a branch that cannot be
 * predicted; only the count says if it stays. */
static void list_hits(Search *search)
{
    Band *band = search->band;
    ARRAY_RESERVE(band->pairs, band->pairs.count + GROUP_SIZE * search->hit_count + 2);
    Pair *pairs = band->pairs.items + band->pairs.count;
    for (int32_t i = 0; i < search->hit_count; i++) {
        Hit hit = search->hits[i];
        do {
            *pairs++ = (Pair){hit.group + __builtin_ctz(hit.members), hit.slot};
            hit.members &= hit.members - 1;
            *pairs = (Pair){hit.group + __builtin_ctz(hit.members | 1U << GROUP_SIZE), hit.slot};
            pairs += hit.members != 0;
            hit.members &= hit.members - 1;
        } while (hit.members != 0);
    }
    band->pairs.count = (int32_t)(pairs - band->pairs.items);
    search->hit_count = 0;
}

LANES_INLINE bool is_crowded(const Search *search)
{
    return search->band->pairs.count > search->allowance;
}

/* Tests the slots from `from` up to `to` against the members of a group that come before them. */
LANES_INLINE void scan_candidates(Search *search, const Group *group, Slot first, int32_t size,
                                  Slot from, Slot to)
{
    const Reaches reach = search->reach;
    to = is_crowded(search) ? min_int(to, from + RUN_WHEN_CROWDED) : to;
    while (from < to) {
        if (search->hit_count > HITS_AT_A_TIME / 2) {
            list_hits(search);
        }
        Hit *hit = search->hits + search->hit_count;
        const uint32_t all = first_members(size);
        uint32_t earlier = first_members(from - first) & all;
        for (const Slot end = min_int(to, from + HITS_AT_A_TIME / 4); from < end; from++) {
            const uint32_t members = members_met(&reach, group, from) & earlier;
            *hit = (Hit){from, first, members};
            hit += members != 0;
            earlier = (2 * earlier + 1) & all;
        }
        search->hit_count = (int32_t)(hit - search->hits);
    }
}

/* The candidates are in the group's own cells and the next, and in the row above those. */
static void scan_own_level(const Solver *solver, Search *search, int32_t columns, Slot first,
                           Slot end)
{
    const Slot *starts = solver->cell_starts.items;
    for (; first < end; first += GROUP_SIZE) {
        const int32_t size = min_int(GROUP_SIZE, end - first);
        const int32_t first_cell = solver->reach.cell[first];
        const int32_t last_cell = solver->reach.cell[first + size - 1];
        const Group group = load_group(&search->reach, first);
        const Slot beside = starts[last_cell + 2];
        scan_candidates(search, &group, first, size, first + 1, beside);
        scan_candidates(search, &group, first, size,
                        max_int(starts[first_cell + columns - 1], beside),
                        starts[last_cell + columns + 2]);
    }
}

static void scan_run(Search *search, Slot slot, Slot first, Slot end)
{
    do {
        if (search->hit_count == HITS_AT_A_TIME) {
            list_hits(search);
        }
        const Group group = load_group(&search->reach, first);
        const uint32_t members =
            members_met(&search->reach, &group, slot) & first_members(end - first);
        search->hits[search->hit_count] = (Hit){slot, first, members};
        search->hit_count += members != 0;
        first += GROUP_SIZE;
    } while (first < end);
}

static void scan_finer_levels(const Solver *solver, Search *search, Slot slot, int32_t levels)
{
    const Body *body = solver_body(solver, slot);
    const Vec2 centre = {search->reach.x[slot], search->reach.y[slot]};
    /* A long wall or ledge needs only the cells along it. */
    const float slack = search->reach.radius[slot] - body_outer_radius(body);
    const Vec2 half = vec_add(body_extent(body), vec(slack, slack));
    const Slot *starts = solver->cell_starts.items;
    for (int32_t i = 0; i < levels; i++) {
        const Level *level = &solver->levels[i];
        const Window window = grid_window(solver, level, centre, half);
        for (int32_t cell = window.first_cell;
             cell <= window.last_cell && (body->fixed || !is_crowded(search));
             cell += level->columns) {
            scan_run(search, slot, starts[cell], starts[cell + window.width]);
        }
    }
}

/* The first slot of the row at this height. */
static Slot slot_at(const Solver *solver, const Level *level, float height)
{
    const int32_t row = height == INFINITY ? level->rows : level_row(solver, level, height);
    return solver->cell_starts.items[level->first_cell + row * level->columns];
}

static void pair_with_bounds(const Solver *solver, Band *band)
{
    const Vec2 size = world_size(solver->world);
    for (Slot first = band->first_slot; first < band->end_slot; first += LANES) {
        const Floats x = lanes_load(solver->reach.x + first);
        const Floats y = lanes_load(solver->reach.y + first);
        const Floats reach = lanes_load(solver->reach.radius + first);
        uint32_t hits = lanes_bits(y <= reach) | lanes_bits(x <= reach) << LANES |
                        lanes_bits(size.x - x <= reach) << 2 * LANES |
                        lanes_bits(size.y - y <= reach) << 3 * LANES;
        /* In slot order, so that the order does not depend on the vector's width. */
        for (int32_t lane = 0; hits != 0 && lane < LANES && first + lane < band->end_slot; lane++) {
            for (int32_t i = 0; i < BOUND_COUNT; i++) {
                if ((hits >> (i * LANES + lane) & 1) && world_has_bound(solver->world, -1 - i)) {
                    *ARRAY_ADD(band->pairs) = (Pair){first + lane, solver->first_bound + i};
                }
            }
        }
    }
}

void WIDE(find_pairs)(Solver *solver, Band *band)
{
    const int32_t share = band->end_slot - band->first_slot;
    Search search; /* not zeroed, as its hits are many */
    search.reach = solver->reach;
    search.band = band;
    search.allowance = PAIRS_PER_BODY * share + SPARE_PAIRS / solver->band_count;
    search.hit_count = 0;
    band->pairs.count = 0;
    for (int32_t i = 0; i < solver->level_count; i++) {
        const Level *level = &solver->levels[i];
        const Slot first = slot_at(solver, level, band->bottom);
        const Slot end = slot_at(solver, level, band->top);
        scan_own_level(solver, &search, level->columns, first, end);
        for (Slot slot = first; slot < end && i > 0; slot++) {
            scan_finer_levels(solver, &search, slot, i);
        }
    }
    list_hits(&search);
    if (solver->world->def.rules == RULES_EXACT) {
        pair_with_bounds(solver, band);
    }
}
