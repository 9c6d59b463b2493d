/* Smoothed particles. A drop feels how crowded it is, and pushes back once that is more than at
 * rest:
 *
 *     closeness = 1 - distance / reach
 *     crowding  = sum of closeness^3, over what that is at rest
 *     pressure  = stiffness * (crowding - 1 + damping * its growth in this substep), or 0
 *     impulse   = (pressure a + pressure b) * closeness^2, equal and opposite
 *
 * Crowding counts drops and not kilograms, so liquids of any density lie side by side. */
#include "core/liquid/flow.h"

#include "core/parallel/lanes.h"

#define CROWDING_AT_REST 0.369F
#define STIFFNESS 0.43F /* spacings a substep; much more, and a substep would overshoot */
#define DAMPING 0.6F
#define HEAVIEST_SPRING 1.5F /* of the lightest drop, which must bear its neighbours' stiffness */
/* Unlike drops crowd each other more, so each liquid keeps to itself. */
#define ALOOFNESS 1.22F
/* A drop that is poured or melted into a crowd would burst it. So a jump in crowding is at first
 * let off as slack, which is then taken in by so much a second. */
#define USUAL_JUMP 0.06F
#define TIGHTENING 4.0F
#define SPRAY_CROWDING 0.4F    /* below this, the wind gets at a drop */
enum { MOST_CANDIDATES = 48 }; /* in a row of cells; more only in a heap */

LANES_INLINE int32_t list_neighbours(const Flow *flow, int32_t drop, DropBlock *block)
{
    const Vec2 at = {flow->x[drop], flow->y[drop]};
    const float reach_squared = square(REACH * flow->spacing);
    const int32_t column = cells_column(flow->cells, at.x);
    const int32_t row = cells_row(flow->cells, at.y);
    int32_t count = 0;
    for (int32_t near = row - 1; near <= row + 1; near++) {
        const CellRun run = cells_run(flow->cells, column - 1, column + 1, near);
        const int32_t length = min_int(run.end - run.first, MOST_CANDIDATES);
        uint64_t hits = 0;
        for (int32_t i = 0; i < length; i += LANES) {
            const Floats dx = lanes_load(flow->x + run.first + i) - at.x;
            const Floats dy = lanes_load(flow->y + run.first + i) - at.y;
            hits |= (uint64_t)lanes_bits((dx * dx + dy * dy < reach_squared) &
                                         (LANE_NUMBERS != drop - run.first - i))
                    << i;
        }
        hits &= ((uint64_t)1 << length) - 1;
        /* Several at a time whether or not they exist, as a wrong guess would stall the processor.
         */
        do {
            const int32_t found = min_int(__builtin_popcountll(hits), LISTED_AT_ONCE);
#pragma GCC unroll 5
            for (int32_t k = 0; k < LISTED_AT_ONCE; k++, hits &= hits - 1) {
                block->neighbours[count + k][drop % MOST_LANES] =
                    run.first + __builtin_ctzll(hits | (uint64_t)1 << 63);
            }
            count = min_int(count + found, MOST_NEIGHBOURS);
        } while (hits != 0);
    }
    return count;
}

void WIDE(find_neighbours)(const Flow *flow, int32_t first, int32_t end)
{
    Cells cells = *flow->cells; /* so that these are known not to change */
    Flow own = *flow;
    own.cells = &cells;
    for (; first < end; first += MOST_LANES) {
        DropBlock *block = &own.blocks[first / MOST_LANES];
        int32_t counts[MOST_LANES] = {0};
        block->slots = 0;
        for (int32_t lane = 0; lane < min_int(own.count - first, MOST_LANES); lane++) {
            counts[lane] = list_neighbours(&own, first + lane, block);
            block->slots = max_int(block->slots, counts[lane]);
        }
        for (int32_t lane = 0; lane < MOST_LANES; lane += LANES) {
            for (int32_t slot = 0; slot < block->slots; slot++) {
                int32_t *listed = &block->neighbours[slot][lane];
                lanes_store(listed,
                            lanes_choose((Ints)lanes_load(counts + lane) > slot, lanes_load(listed),
                                         (Floats)((Ints){0} + own.padded)));
            }
        }
    }
}

LANES_INLINE Floats aloofness(Floats mass, Floats other_mass)
{
    return 1 + lanes_if(mass != other_mass, lanes_all(ALOOFNESS - 1));
}

void WIDE(find_pressures)(const Flow *flow, int32_t first, int32_t end)
{
    const Flow own = *flow; /* so that it is known not to change */
    const float per_reach = 1 / (REACH * own.spacing);
    for (int32_t i = first; i < end; i += LANES) {
        DropBlock *block = &own.blocks[i / MOST_LANES];
        const int32_t lane = i % MOST_LANES;
        Fields spot = lanes_load_records(own.spots + i);
        Floats sum = {0};
        for (int32_t slot = 0; slot < block->slots; slot++) {
            const Fields other = lanes_gather(own.spots, &block->neighbours[slot][lane]);
            const Floats closeness = lanes_max(
                1 - lanes_length(spot.x - other.x, spot.y - other.y) * per_reach, (Floats){0});
            sum += closeness * closeness * closeness * aloofness(spot.w, other.w);
        }
        const Floats crowding = sum * (1 / CROWDING_AT_REST);
        Floats growth = crowding - lanes_load(block->crowding + lane);
        Floats slack = lanes_load(block->slack + lane) - TIGHTENING * own.h;
        if (own.is_first) {
            const Floats jump = lanes_max(growth - USUAL_JUMP, (Floats){0});
            slack += jump;
            growth -= jump;
        }
        slack = lanes_max(lanes_min(slack, crowding - 1), (Floats){0});
        spot.z = lanes_max(crowding - 1 - slack + DAMPING * growth, (Floats){0}) *
                 lanes_min(spot.w, lanes_all(HEAVIEST_SPRING * own.lightest)) *
                 (STIFFNESS * own.spacing / own.h);
        lanes_store(block->crowding + lane, crowding);
        lanes_store(block->slack + lane, slack);
        lanes_store_records(own.pressed + i, spot);
    }
}

/* Returns where it ends up along one axis, and tells whether a bound has stopped it. */
LANES_INLINE Floats move_within(Floats place, Floats *speed, float h, Floats low, Floats high,
                                Ints *stopped)
{
    const Floats wanted = place + *speed * h;
    const Floats allowed = lanes_clamp(wanted, low, high);
    *stopped |= allowed != wanted;
    *speed = lanes_choose(allowed != wanted, (allowed - place) * (1 / h), *speed);
    return allowed;
}

void WIDE(push_and_move)(const Flow *flow, int32_t first, int32_t end)
{
    const Flow own = *flow;
    const float per_reach = 1 / (REACH * own.spacing);
    const float hair = 1e-4F * own.spacing;
    for (int32_t i = first; i < end; i += LANES) {
        const DropBlock *block = &own.blocks[i / MOST_LANES];
        const int32_t lane = i % MOST_LANES;
        Fields spot = lanes_load_records(own.pressed + i);
        Floats push_x = {0};
        Floats push_y = {0};

        for (int32_t slot = 0; slot < block->slots; slot++) {
            const Fields other = lanes_gather(own.pressed, &block->neighbours[slot][lane]);
            const Floats dx = spot.x - other.x;
            const Floats dy = spot.y - other.y;
            const Floats distance = lanes_length(dx, dy) + hair;
            const Floats closeness = lanes_max(1 - distance * per_reach, (Floats){0});
            const Floats push =
                (spot.z + other.z) * closeness * closeness * aloofness(spot.w, other.w) / distance;
            push_x += push * dx;
            push_y += push * dy;
        }
        Fields motion = lanes_load_records(own.motions + i);
        const Floats fall = lanes_load(block->weight + lane) * own.h;
        const Floats airing =
            lanes_if(lanes_load(block->crowding + lane) < SPRAY_CROWDING, lanes_all(own.h));
        motion.x +=
            push_x / spot.w + own.gravity.x * fall + (own.wind.x - own.drag * motion.x) * airing;
        motion.y += push_y / spot.w + own.gravity.y * fall - own.drag * motion.y * airing;
        const Floats top_speed = lanes_load(block->top_speed + lane);
        const Floats kept = top_speed / lanes_max(lanes_length(motion.x, motion.y), top_speed);
        motion.x *= kept;
        motion.y *= kept;

        /* Each has bounds of its own, a hair apart, or two could end on the same spot of a corner.
         */
        const Floats inset = lanes_to_float(LANE_NUMBERS + lane) * hair;
        Ints stopped = {0};
        spot.x = move_within(spot.x, &motion.x, own.h, own.limits.low.x + inset,
                             own.limits.high.x - inset, &stopped);
        spot.y = move_within(spot.y, &motion.y, own.h, own.limits.low.y + inset,
                             own.limits.high.y - inset, &stopped);
        const Floats slip = 1 - lanes_if(stopped, WALL_GRIP(motion.w));
        motion.x *= slip;
        motion.y *= slip;
        lanes_store_records(own.motions + i, motion);
        lanes_store_records(own.spots + i, spot);
    }
}

/* Viscosity and conduction are one rule: each pair evens out a share of its difference. What one
 * gains the other loses, so momentum and heat are kept. */
void WIDE(share_out)(const Flow *flow, int32_t first, int32_t end)
{
    const Flow own = *flow;
    for (int32_t i = first; i < end; i += LANES) {
        const DropBlock *block = &own.blocks[i / MOST_LANES];
        Fields mine = lanes_load_records(own.motions + i);
        Floats gain_x = {0};
        Floats gain_y = {0};
        for (int32_t slot = 0; slot < block->slots; slot++) {
            const Fields other =
                lanes_gather(own.motions, &block->neighbours[slot][i % MOST_LANES]);
            const Floats mass = lanes_min(mine.z, other.z) * lanes_min(mine.w, other.w);
            gain_x += (other.x - mine.x) * mass;
            gain_y += (other.y - mine.y) * mass;
        }
        mine.x += gain_x / mine.z;
        mine.y += gain_y / mine.z;
        lanes_store_records(own.spare + i, mine);
    }
}
