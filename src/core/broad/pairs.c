/* Two circles overlap if dx^2 + dy^2 <= (radius a + radius b)^2.
 *
 * Each circle is tested against the later ones of its own level and against all finer levels, so
 * each pair is found once. Neighbours in the sorted list have nearly the same candidates, so each
 * candidate is tested against a whole group of them at once.
 *
 * The outcomes are too irregular for branch prediction. So the code is branchless: it writes every
 * result, and advances the count only for those that it keeps. */
#include "core/broad/pairs.h"

#include "core/parallel/lanes.h"

/* A group has the same size for every vector width, so that the pairs come in the same order. */
enum { GROUP_SIZE = MOST_LANES, GROUP_VECTORS = GROUP_SIZE / LANES };
enum { CANDIDATES_PER_HIT = 4, HITS_AT_A_TIME = 256 };

/* A byte for each of the eight circles after a group's first, with a bit for each member of the
 * group that precedes that circle. It keeps a pair within a group from being found twice. */
#define EARLIER_MEMBERS 0xff7f3f1f0f070301U
#define IN_EVERY_BYTE 0x01010101U /* multiplying a byte by this repeats it four times */

typedef struct Group {
    Floats x[GROUP_VECTORS], y[GROUP_VECTORS], radius[GROUP_VECTORS];
    int32_t first, size;
} Group;

/* The results for a few consecutive candidates. Each has one byte of `members`, with a bit for each
 * member of the group that it overlaps. */
typedef struct Hit {
    int32_t candidate, group;
    uint32_t members;
} Hit;

typedef struct Search {
    SweptBounds circles; /* sorted by cell */
    const int32_t *listed;
    PairList *pairs;
    int32_t hit_count;
    Hit hits[HITS_AT_A_TIME];
} Search;

LANES_INLINE uint32_t first_bits(int32_t count)
{
    return (1U << min_int(count, GROUP_SIZE)) - 1;
}

LANES_INLINE Group load_group(SweptBounds circles, int32_t first, int32_t end)
{
    Group group = {.first = first, .size = min_int(GROUP_SIZE, end - first)};
    for (int32_t i = 0; i < GROUP_VECTORS; i++) {
        group.x[i] = lanes_load(circles.x + first + i * LANES);
        group.y[i] = lanes_load(circles.y + first + i * LANES);
        group.radius[i] = lanes_load(circles.radius + first + i * LANES);
    }
    return group;
}

LANES_INLINE uint32_t members_overlapping(SweptBounds circles, const Group *group,
                                          int32_t candidate)
{
    uint32_t members = 0;
    for (int32_t i = 0; i < GROUP_VECTORS; i++) {
        const Floats dx = group->x[i] - circles.x[candidate];
        const Floats dy = group->y[i] - circles.y[candidate];
        const Floats sum = group->radius[i] + circles.radius[candidate];
        members |= lanes_bits(dx * dx + dy * dy <= sum * sum) << i * LANES;
    }
    return members;
}

static void turn_hits_into_pairs(Search *search)
{
    PairList *list = search->pairs;
    ARRAY_RESERVE(*list, list->count + GROUP_SIZE * CANDIDATES_PER_HIT * search->hit_count + 1);
    Pair *end = list->items + list->count;
    for (int32_t i = 0; i < search->hit_count; i++) {
        const int32_t *members = search->listed + search->hits[i].group;
        const int32_t *candidates = search->listed + search->hits[i].candidate;
        uint32_t left = search->hits[i].members;
        Pair *pair = end;
        end += __builtin_popcount(left);
        do {
#pragma GCC unroll 2
            for (int32_t k = 0; k < 2; k++, left &= left - 1) {
                const uint32_t bit = (uint32_t)__builtin_ctz(left | 1U << 31);
                *pair++ = (Pair){members[bit % GROUP_SIZE], candidates[bit / GROUP_SIZE]};
            }
        } while (pair < end);
    }
    list->count = (int32_t)(end - list->items);
    search->hit_count = 0;
}

LANES_INLINE void note_hit(Search *search, Hit hit)
{
    search->hits[search->hit_count] = hit;
    search->hit_count += hit.members != 0;
    if (search->hit_count == HITS_AT_A_TIME) {
        turn_hits_into_pairs(search);
    }
}

LANES_INLINE bool is_over_allowance(const PairList *pairs)
{
    return pairs->count > pairs->allowance;
}

/* `wanted` masks the results of the first eight candidates, with a byte for each as in a Hit. Later
 * candidates are not masked. */
LANES_INLINE void test_candidates(Search *search, const Group *group, int32_t from, int32_t to,
                                  uint64_t wanted)
{
    const SweptBounds circles = search->circles;
    const uint32_t present = first_bits(group->size) * IN_EVERY_BYTE;
    if (is_over_allowance(search->pairs)) {
        to = min_int(to, from + CANDIDATES_PER_HIT);
    }
    for (; from < to; from += CANDIDATES_PER_HIT) {
        uint32_t members = 0;
#pragma GCC unroll 4
        for (int32_t i = 0; i < CANDIDATES_PER_HIT; i++) {
            members |= members_overlapping(circles, group, from + i) << i * GROUP_SIZE;
        }
        const int32_t surplus = max_int(from + CANDIDATES_PER_HIT - to, 0);
        note_hit(search, (Hit){.candidate = from,
                               .group = group->first,
                               .members = members & present & (uint32_t)wanted &
                                          UINT32_MAX >> surplus * GROUP_SIZE});
        wanted = ~(~wanted >> CANDIDATES_PER_HIT * GROUP_SIZE);
    }
}

/* The candidates are in the group's own cells and the next, and in the column to the right. */
static void search_own_level(const Grid *grid, Search *search, int32_t rows, int32_t first,
                             int32_t end)
{
    const int32_t *starts = grid->starts.items;
    for (; first < end; first += GROUP_SIZE) {
        const Group group = load_group(search->circles, first, end);
        const int32_t first_cell = grid->cells.items[search->listed[first]];
        const int32_t last_cell = grid->cells.items[search->listed[first + group.size - 1]];
        const int32_t beside = starts[last_cell + 2];
        test_candidates(search, &group, first + 1, beside, EARLIER_MEMBERS);
        test_candidates(search, &group, max_int(starts[first_cell + rows - 1], beside),
                        starts[last_cell + rows + 2], UINT64_MAX);
    }
}

static void search_finer_level(const Grid *grid, Search *search, const Level *level, int32_t large)
{
    const SweptBounds circles = search->circles;
    const float range = circles.radius[large] + level->largest;
    const int32_t bottom = grid_row(grid, level, circles.y[large] - range);
    const int32_t top = grid_row(grid, level, circles.y[large] + range);
    const int32_t last = grid_column(grid, level, circles.x[large] + range);
    for (int32_t column = grid_column(grid, level, circles.x[large] - range);
         column <= last && !is_over_allowance(search->pairs); column++) {
        const int32_t end = grid_start(grid, level, column, top + 1);
        int32_t first = grid_start(grid, level, column, bottom);
        do {
            const Group group = load_group(circles, first, end);
            note_hit(search,
                     (Hit){large, first,
                           members_overlapping(circles, &group, large) & first_bits(group.size)});
            first += GROUP_SIZE;
        } while (first < end);
    }
}

LANES_INLINE int32_t start_at_edge(const Grid *grid, const Level *level, float x)
{
    return grid_start(grid, level, grid_column_at_edge(grid, level, x), 0);
}

void WIDE(find_pairs)(const Grid *grid, Strip strip, PairList *pairs)
{
    Search search; /* not zeroed, because `hits` is large */
    search.circles = (SweptBounds){grid->x.items, grid->y.items, grid->radius.items};
    search.listed = grid->listed.items;
    search.pairs = pairs;
    search.hit_count = 0;
    for (const Level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        const int32_t first = start_at_edge(grid, level, strip.left);
        const int32_t end = start_at_edge(grid, level, strip.right);
        search_own_level(grid, &search, level->rows, first, end);
        for (const Level *finer = grid->levels; finer < level; finer++) {
            for (int32_t large = first; large < end; large++) {
                search_finer_level(grid, &search, finer, large);
            }
        }
    }
    turn_hits_into_pairs(&search);
}

LANES_INLINE void test_against_capsule(const Grid *grid, Capsule capsule, int32_t first,
                                       int32_t end, int32_t b, PairList *pairs)
{
    const Vec2 line = vec_sub(capsule.to, capsule.from);
    const Vec2 per_line = vec_scale(line, 1 / max_float(vec_dot(line, line), 1e-30F));
    for (; first < end; first += LANES) {
        const Floats x = lanes_load(grid->x.items + first) - capsule.from.x;
        const Floats y = lanes_load(grid->y.items + first) - capsule.from.y;
        const Floats share =
            lanes_clamp(x * per_line.x + y * per_line.y, (Floats){0}, lanes_all(1));
        const Floats dx = x - share * line.x;
        const Floats dy = y - share * line.y;
        const Floats sum = lanes_load(grid->radius.items + first) + capsule.radius;
        FOR_EACH_BIT (lane, lanes_bits(dx * dx + dy * dy <= sum * sum) & first_bits(end - first)) {
            *ARRAY_ADD(*pairs) = (Pair){grid->listed.items[first + lane], b};
        }
    }
}

/* The lowest and highest y of the capsule's axis, where that is within `range` of a column. */
LANES_INLINE Vec2 heights_near(const Grid *grid, const Level *level, int32_t column,
                               Capsule capsule, float range)
{
    const Vec2 line = vec_sub(capsule.to, capsule.from);
    float shares[] = {0, 1};
    if (line.x != 0 && column > 0 && column < level->columns - 1) {
        const float left = grid->origin.x + (float)column / level->cells_per_metre - capsule.from.x;
        shares[0] = clamp_float((left - range) / line.x, 0, 1);
        shares[1] = clamp_float((left + 1 / level->cells_per_metre + range) / line.x, 0, 1);
    }
    const float heights[] = {capsule.from.y + shares[0] * line.y,
                             capsule.from.y + shares[1] * line.y};
    return vec(min_float(heights[0], heights[1]), max_float(heights[0], heights[1]));
}

void WIDE(find_pairs_with_capsule)(const Grid *grid, Strip strip, Capsule capsule, int32_t b,
                                   PairList *pairs)
{
    for (const Level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        const float range = capsule.radius + level->largest;
        const int32_t first =
            max_int(grid_column(grid, level, min_float(capsule.from.x, capsule.to.x) - range),
                    grid_column_at_edge(grid, level, strip.left));
        const int32_t end =
            min_int(grid_column(grid, level, max_float(capsule.from.x, capsule.to.x) + range) + 1,
                    grid_column_at_edge(grid, level, strip.right));
        for (int32_t column = first; column < end && !is_over_allowance(pairs); column++) {
            const Vec2 heights = heights_near(grid, level, column, capsule, range);
            test_against_capsule(
                grid, capsule,
                grid_start(grid, level, column, grid_row(grid, level, heights.x - range)),
                grid_start(grid, level, column, grid_row(grid, level, heights.y + range) + 1), b,
                pairs);
        }
    }
}

void WIDE(find_pairs_with_limits)(const Grid *grid, Strip strip, Bounds limits, int32_t first_b,
                                  PairList *pairs)
{
    for (const Level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        const int32_t end = start_at_edge(grid, level, strip.right);
        for (int32_t first = start_at_edge(grid, level, strip.left); first < end; first += LANES) {
            const Floats x = lanes_load(grid->x.items + first);
            const Floats y = lanes_load(grid->y.items + first);
            const Floats radius = lanes_load(grid->radius.items + first);
            const Ints crosses[] = {y - limits.low.y <= radius, x - limits.low.x <= radius,
                                    limits.high.x - x <= radius, limits.high.y - y <= radius};
            FOR_EACH_BIT (lane, lanes_bits(crosses[0] | crosses[1] | crosses[2] | crosses[3]) &
                                    first_bits(end - first)) {
                for (int32_t side = 0; side < COUNT_OF(crosses); side++) {
                    if (crosses[side][lane]) {
                        *ARRAY_ADD(*pairs) =
                            (Pair){grid->listed.items[first + lane], first_b + side};
                    }
                }
            }
        }
    }
}
