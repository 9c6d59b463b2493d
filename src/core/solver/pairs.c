/* Broad phase, second half: lists the bodies whose reaches meet,
 *
 *     dx^2 + dy^2 <= (reach a + reach b)^2
 *
 * Each body looks at the later ranks of its own level and at all finer levels, so each pair is
 * found once. Cells above each other are one run of ranks, so a group of neighbours shares
 * its candidates, and each candidate is tested against the whole group at once. */
#include "core/lanes.h"
#include "core/solver/fetch.h"

/* Thousands of balls on one spot would make millions of pairs. Past this allowance a movable body
 * takes only its first few, which is enough to spread the heap. */
enum { PAIRS_PER_BODY = 8, SPARE_PAIRS = 40000, RUN_WHEN_CROWDED = 4 };

/* The same for every vector width, so that the pairs come in the same order. */
enum { GROUP_SIZE = BATCH_SIZE, GROUP_VECTORS = GROUP_SIZE / LANES };
enum { RANKS_PER_HIT = 4, HITS_AT_A_TIME = 256 };

/* For the eight ranks after a group's first, a byte each: the members that come before it. */
#define EARLIER_MEMBERS 0xff7f3f1f0f070301U

typedef struct Group {
    Floats x[GROUP_VECTORS], y[GROUP_VECTORS], radius[GROUP_VECTORS];
} Group;

/* A few ranks in a row. Each has a byte of `members`, with a bit for each one that it meets. */
typedef struct Hit {
    Rank rank, group;
    uint32_t members;
} Hit;

typedef struct Search {
    Reaches reach; /* by rank */
    const Slot *slots;
    Band *band;
    Slot unfetched;
    int32_t allowance;
    int32_t hit_count;
    Hit hits[HITS_AT_A_TIME];
} Search;

LANES_INLINE Group load_group(const Reaches *reach, Rank first)
{
    Group group;
    for (int32_t i = 0; i < GROUP_VECTORS; i++) {
        group.x[i] = lanes_load(reach->x + first + i * LANES);
        group.y[i] = lanes_load(reach->y + first + i * LANES);
        group.radius[i] = lanes_load(reach->radius + first + i * LANES);
    }
    return group;
}

LANES_INLINE uint32_t members_met(const Reaches *reach, const Group *group, Rank rank)
{
    uint32_t members = 0;
    for (int32_t i = 0; i < GROUP_VECTORS; i++) {
        const Floats dx = group->x[i] - reach->x[rank];
        const Floats dy = group->y[i] - reach->y[rank];
        const Floats sum = group->radius[i] + reach->radius[rank];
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
    ARRAY_RESERVE(band->pairs, band->pairs.count + GROUP_SIZE * RANKS_PER_HIT * search->hit_count);
    Pair *pairs = band->pairs.items + band->pairs.count;
    for (int32_t i = 0; i < search->hit_count; i++) {
        const Slot *members = search->slots + search->hits[i].group;
        const Slot *others = search->slots + search->hits[i].rank;
        uint32_t left = search->hits[i].members;
        Pair *pair = pairs;
        pairs += __builtin_popcount(left);
        do {
#pragma GCC unroll 2
            for (int32_t k = 0; k < 2; k++, left &= left - 1) {
                const uint32_t bit = (uint32_t)__builtin_ctz(left | 1U << 31);
                *pair++ = (Pair){members[bit % GROUP_SIZE], others[bit / GROUP_SIZE]};
            }
        } while (pair < pairs);
    }
    band->pairs.count = (int32_t)(pairs - band->pairs.items);
    search->hit_count = 0;
}

LANES_INLINE bool is_crowded(const Search *search)
{
    return search->band->pairs.count > search->allowance;
}

/* Tests the ranks from `from` up to `to` against a group. `wanted` has a byte for each of the first
 * eight, as a Hit has; the later ones want all members. */
LANES_INLINE void scan_candidates(Search *search, const Group *group, Rank first, int32_t size,
                                  Rank from, Rank to, uint64_t wanted)
{
    const Reaches reach = search->reach;
    const uint32_t present = first_members(size) * 0x01010101U;
    to = is_crowded(search) ? min_int(to, from + RUN_WHEN_CROWDED) : to;
    for (; from < to; from += RANKS_PER_HIT) {
        if (search->hit_count == HITS_AT_A_TIME) {
            list_hits(search);
        }
        uint32_t members = 0;
#pragma GCC unroll 4
        for (int32_t i = 0; i < RANKS_PER_HIT; i++) {
            members |= members_met(&reach, group, from + i) << i * GROUP_SIZE;
        }
        const int32_t surplus = max_int(from + RANKS_PER_HIT - to, 0);
        members &= present & (uint32_t)wanted & UINT32_MAX >> surplus * GROUP_SIZE;
        search->hits[search->hit_count] = (Hit){from, first, members};
        search->hit_count += members != 0;
        wanted = ~(~wanted >> RANKS_PER_HIT * GROUP_SIZE);
    }
}

/* The search reads little, which leaves time to fetch what the narrow phase will need. */
LANES_INLINE void fetch_for_narrow_phase(const Solver *solver, Search *search)
{
    const Slot slot = search->unfetched;
    search->unfetched += GROUP_SIZE;
    FETCH(solver->discs, slot, GROUP_SIZE);
    FETCH(solver->traits, slot, GROUP_SIZE);
    FETCH(solver->velocity, slot, GROUP_SIZE);
    if (search->band->had_rebounds) {
        FETCH(solver->marks[search->band->phase].first_rebound, slot, GROUP_SIZE);
    } else {
        FETCH(solver->marks[search->band->phase].colors, slot, GROUP_SIZE);
    }
}

/* The candidates are in the group's own cells and the next, and in the column to the right. */
static void scan_own_level(const Solver *solver, Search *search, int32_t rows, Rank first, Rank end)
{
    const Rank *starts = solver->cell_starts.items;
    for (; first < end; first += GROUP_SIZE) {
        fetch_for_narrow_phase(solver, search);
        const int32_t size = min_int(GROUP_SIZE, end - first);
        const int32_t first_cell = solver->reach.cell[solver->slots[first]];
        const int32_t last_cell = solver->reach.cell[solver->slots[first + size - 1]];
        const Group group = load_group(&search->reach, first);
        const Rank beside = starts[last_cell + 2];
        scan_candidates(search, &group, first, size, first + 1, beside, EARLIER_MEMBERS);
        /* Apart from the other hints, as a burst of them is dropped. */
        if (!search->band->had_rebounds) {
            FETCH(solver->grips.items, search->unfetched, GROUP_SIZE);
        }
        scan_candidates(search, &group, first, size, max_int(starts[first_cell + rows - 1], beside),
                        starts[last_cell + rows + 2], UINT64_MAX);
    }
}

static void scan_run(Search *search, Rank rank, Rank first, Rank end)
{
    do {
        if (search->hit_count == HITS_AT_A_TIME) {
            list_hits(search);
        }
        const Group group = load_group(&search->reach, first);
        const uint32_t members =
            members_met(&search->reach, &group, rank) & first_members(end - first);
        search->hits[search->hit_count] = (Hit){rank, first, members};
        search->hit_count += members != 0;
        first += GROUP_SIZE;
    } while (first < end);
}

/* The half sizes of the box round a reach. A long wall or ledge needs only the cells along it. */
static Vec2 reach_extent(const Solver *solver, Slot slot, float radius)
{
    if (solver->discs[slot].radius > 0) {
        return vec(radius, radius);
    }
    const Body *body = solver_body(solver, slot);
    const float slack = radius - body_outer_radius(body);
    return vec_add(body_extent(body), vec(slack, slack));
}

static void scan_finer_levels(const Solver *solver, Search *search, Rank rank, int32_t levels)
{
    const Slot slot = solver->slots[rank];
    const Vec2 centre = {search->reach.x[rank], search->reach.y[rank]};
    const Vec2 half = reach_extent(solver, slot, search->reach.radius[rank]);
    const Rank *starts = solver->cell_starts.items;
    for (int32_t i = 0; i < levels; i++) {
        const Level *level = &solver->levels[i];
        const Window window = grid_window(solver, level, centre, half);
        for (int32_t cell = window.first_cell;
             cell <= window.last_cell &&
             search->band->pairs.count <
                 search->allowance * (solver_body(solver, slot)->fixed ? 3 : 1);
             cell += level->rows) {
            scan_run(search, rank, starts[cell], starts[cell + window.height]);
        }
    }
}

static void pair_with_bounds(const Solver *solver, Band *band, Rank first, Rank end)
{
    const Vec2 size = world_size(solver->world);
    for (; first < end; first += LANES) {
        const Floats x = lanes_load(solver->sorted.x + first);
        const Floats y = lanes_load(solver->sorted.y + first);
        const Floats reach = lanes_load(solver->sorted.radius + first);
        const Ints near[BOUND_COUNT] = {y <= reach, x <= reach, size.x - x <= reach,
                                        size.y - y <= reach};
        /* Body by body, so that the order does not depend on the vector's width. */
        for (uint32_t lanes =
                 lanes_bits(near[0] | near[1] | near[2] | near[3]) & first_members(end - first);
             lanes != 0; lanes &= lanes - 1) {
            const int32_t lane = __builtin_ctz(lanes);
            for (int32_t i = 0; i < BOUND_COUNT; i++) {
                if (near[i][lane] && world_has_bound(solver->world, -1 - i)) {
                    *ARRAY_ADD(band->pairs) =
                        (Pair){solver->slots[first + lane], solver->first_bound + i};
                }
            }
        }
    }
}

void WIDE(find_pairs)(Solver *solver, Band *band)
{
    const int32_t share = band->end_slot - band->first_slot;
    Search search; /* not zeroed, as its hits are many */
    search.reach = solver->sorted;
    search.slots = solver->slots;
    search.band = band;
    search.allowance = PAIRS_PER_BODY * share + SPARE_PAIRS / solver->band_count;
    search.unfetched = band->first_slot;
    search.hit_count = 0;
    band->pairs.count = 0;
    for (int32_t i = 0; i < solver->level_count; i++) {
        const Level *level = &solver->levels[i];
        const Rank first = level_rank_at(solver, level, band->left);
        const Rank end = level_rank_at(solver, level, band->right);
        scan_own_level(solver, &search, level->rows, first, end);
        for (Rank rank = first; rank < end && i > 0; rank++) {
            scan_finer_levels(solver, &search, rank, i);
        }
        list_hits(&search);
        if (solver->world->def.rules == RULES_EXACT) {
            pair_with_bounds(solver, band, first, end);
        }
    }
}
