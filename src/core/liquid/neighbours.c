/* Lists each drop's neighbours. They are among three runs of drops: those in the three nearest
 * cells of its own row, and of the rows below and above. A word notes which of a run are near, with
 * a bit for each. Then the bits are turned into lists, for a vector of drops at a time. */
#include "core/liquid/sph.h"

#include "core/parallel/lanes.h"

#define NEAR_NEIGHBOUR 1.8F /* spacings within which find_exposed counts a neighbour */
#define SURFACE_OFFSET 2.2F /* spacings; see find_exposed */
enum { FEW_NEIGHBOURS = 4 };

/* A run that is too long for a word is searched drop by drop. That takes extreme compression, or
 * rows of cells that have wrapped round. */
enum { RUNS = 3, OWN_RUN = 1, MOST_CANDIDATES = 32 };

/* For each drop of a block, where its runs begin, and which of their drops are near. */
typedef struct Candidates {
    int32_t first[RUNS][MOST_LANES];
    uint32_t near[RUNS][MOST_LANES];
} Candidates;

LANES_INLINE uint32_t near_among(const Sph *sph, int32_t first, Vec2 at)
{
    const Floats dx = lanes_load(sph->x + first) - at.x;
    const Floats dy = lanes_load(sph->y + first) - at.y;
    return lanes_bits(dx * dx + dy * dy < square(LISTED_RADIUS * sph->spacing));
}

LANES_INLINE uint32_t near_in_run(const Sph *sph, CellRun run, Vec2 at)
{
    const int32_t length = run.end - run.first;
    uint32_t near = 0;
#pragma GCC unroll 8
    for (int32_t i = 0; i < USUAL_CANDIDATES; i += LANES) {
        near |= near_among(sph, run.first + i, at) << i;
    }
    for (int32_t i = USUAL_CANDIDATES; i < length; i += LANES) {
        near |= near_among(sph, run.first + i, at) << i;
    }
    return near & (uint32_t)(((uint64_t)1 << length) - 1);
}

LANES_INLINE CellRun run_near(const Cells *cells, Vec2 at, int32_t number)
{
    const int32_t column = cells_column(cells, at.x);
    return cells_run(cells, column - 1, column + 1, cells_row(cells, at.y) - 1 + number);
}

/* Returns how many neighbours the drop has, or -1 if one of its runs is too long. */
LANES_INLINE int32_t test_candidates(const Sph *sph, int32_t drop, Candidates *candidates)
{
    const Vec2 at = {sph->x[drop], sph->y[drop]};
    const CellRun runs[RUNS] = {run_near(sph->cells, at, 0), run_near(sph->cells, at, 1),
                                run_near(sph->cells, at, 2)};
    int32_t count = 0;
#pragma GCC unroll 3
    for (int32_t i = 0; i < RUNS; i++) {
        if (runs[i].end - runs[i].first > MOST_CANDIDATES) {
            return -1;
        }
        const uint32_t itself = i == OWN_RUN ? 1U << (drop - runs[i].first) : 0;
        const uint32_t near = near_in_run(sph, runs[i], at) & ~itself;
        candidates->first[i][drop % MOST_LANES] = runs[i].first;
        candidates->near[i][drop % MOST_LANES] = near;
        count += __builtin_popcount(near);
    }
    return count;
}

/* The block's slots must have been filled, with none for this drop. */
static void list_one_by_one(const Sph *sph, int32_t drop, DropBlock *block)
{
    const Vec2 at = {sph->x[drop], sph->y[drop]};
    int32_t count = 0;
    for (int32_t i = 0; i < RUNS; i++) {
        const CellRun run = run_near(sph->cells, at, i);
        for (int32_t first = run.first; first < run.end && count < MOST_NEIGHBOURS;
             first += LANES) {
            FOR_EACH_BIT (bit, near_among(sph, first, at)) {
                const int32_t other = first + (int32_t)bit;
                if (other == drop || other >= run.end || count == MOST_NEIGHBOURS) {
                    continue;
                }
                for (int32_t lane = 0; count == block->slots && lane < MOST_LANES; lane++) {
                    block->neighbours[count][lane] = sph->padded;
                }
                block->neighbours[count++][drop % MOST_LANES] = other;
                block->slots = max_int(block->slots, count);
            }
        }
    }
}

/* Each slot takes the lowest bit that is left, of the first run that has one. */
LANES_INLINE void fill_slots(DropBlock *block, const Candidates *candidates, int32_t lane,
                             int32_t dummy)
{
    Words near[RUNS];
    memcpy(&near[0], candidates->near[0] + lane, sizeof *near);
    memcpy(&near[1], candidates->near[1] + lane, sizeof *near);
    memcpy(&near[2], candidates->near[2] + lane, sizeof *near);
    for (int32_t slot = 0; slot < block->slots; slot++) {
        Words first = (Words){0} + (uint32_t)dummy;
        Words bit = {0};
#pragma GCC unroll 3
        for (int32_t i = 0; i < RUNS; i++) {
            const Words lowest = near[i] & -near[i] & (Words)(bit == 0);
            first = (Words)lanes_choose(lowest == 0, (Floats)first,
                                        lanes_load(candidates->first[i] + lane));
            near[i] ^= lowest;
            bit |= lowest;
        }
        lanes_store(&block->neighbours[slot][lane], (Floats)(first + lanes_number_of_bit(bit)));
    }
}

void WIDE(find_neighbours)(const Sph *sph, int32_t first, int32_t end)
{
    Cells cells = *sph->cells; /* copies, which the compiler knows are not aliased */
    Sph local = *sph;
    local.cells = &cells;
    for (; first < end; first += MOST_LANES) {
        DropBlock *block = &local.blocks[first / MOST_LANES];
        Candidates candidates;
        int32_t most = 0;
        uint32_t crowded = 0; /* a bit for each drop that has too long a run */
        for (int32_t lane = 0; lane < MOST_LANES; lane++) {
            const int32_t drop = first + lane;
            const bool is_listed =
                drop < local.count && (local.lists_sleepers || local.drops[drop].island == 0);
            const int32_t count = is_listed ? test_candidates(&local, drop, &candidates) : 0;
            for (int32_t i = 0; count <= 0 && i < RUNS; i++) {
                candidates.first[i][lane] = 0;
                candidates.near[i][lane] = 0;
            }
            crowded |= (uint32_t)(count < 0) << lane;
            most = max_int(most, count);
        }
        block->slots = min_int(most, MOST_NEIGHBOURS);
        for (int32_t lane = 0; lane < MOST_LANES; lane += LANES) {
            fill_slots(block, &candidates, lane, local.padded);
        }
        FOR_EACH_BIT (lane, crowded) {
            list_one_by_one(sph, first + (int32_t)lane, block);
        }
    }
}

/* A drop is at the surface if it has few neighbours, or if their offsets from it add up to more
 * than SURFACE_OFFSET downwards. */
void WIDE(find_exposed)(const Sph *sph, int32_t first, int32_t end)
{
    const Sph local = *sph;
    const float least_offset = SURFACE_OFFSET * local.spacing * vec_length(local.gravity);
    for (int32_t i = first; i < end; i += LANES) {
        DropBlock *block = &local.blocks[i / MOST_LANES];
        const Fields drop = lanes_load_records(local.states + i);
        Floats sum_x = {0};
        Floats sum_y = {0};
        Ints count = {0};
        for (int32_t slot = 0; slot < block->slots; slot++) {
            const Fields other =
                lanes_gather(local.states, &block->neighbours[slot][i % MOST_LANES]);
            const Floats dx = other.x - drop.x;
            const Floats dy = other.y - drop.y;
            const Ints is_near = dx * dx + dy * dy < square(NEAR_NEIGHBOUR * local.spacing);
            sum_x += lanes_if(is_near, dx);
            sum_y += lanes_if(is_near, dy);
            count -= is_near;
        }
        const Floats offset = sum_x * local.gravity.x + sum_y * local.gravity.y;
        lanes_store(block->is_exposed + i % MOST_LANES,
                    (Floats)((count <= FEW_NEIGHBOURS) | (offset > least_offset)));
    }
}
