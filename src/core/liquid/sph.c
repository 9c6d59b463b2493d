/* Weakly compressible SPH, with the spiky kernel (1 - q)^3 and a linear equation of state:
 *
 *     q        = distance / kernel radius
 *     density  = sum of (1 - q)^3, divided by that sum at rest
 *     pressure = stiffness * max(density - 1 + damping * its growth in this substep, 0)
 *     impulse  = (pressure a + pressure b) * (1 - q)^2, equal and opposite
 *
 * The density is a number density: it counts drops, not kilograms, so that it has no jump at the
 * interface between a heavy liquid and a light one. */
#include "core/liquid/sph.h"

#include "core/parallel/lanes.h"

/* The kernel sum at rest. A perfect square lattice gives 0.39; this is tuned so that a pool settles
 * to the depth that its volume gives. */
#define KERNEL_SUM_AT_REST 0.369F
#define STIFFNESS 0.43F /* spacings a substep; much more, and a substep would overshoot */
#define DAMPING 0.6F    /* substeps by which the pressure anticipates the density */
/* A drop's pressure scales with its mass, up to this many times the lightest drop's. Any stiffer,
 * and it would make a light neighbour overshoot. */
#define STIFFEST_MASS 1.5F
/* Drops of different masses repel each other this many times as much, so liquids do not mix. */
#define INTERFACE_TENSION 1.22F
/* A drop that is poured or melted into the liquid raises the density at once, which would make an
 * explosion. So any jump above USUAL_JUMP is allowed at first, and the allowance then decays. */
#define USUAL_JUMP 0.06F
#define EXCESS_DECAY 4.0F      /* density a second */
#define SPRAY_DENSITY 0.4F     /* below this a drop is spray, and feels wind and drag */
#define EPSILON 1e-4F          /* spacings */
enum { MOST_CANDIDATES = 48 }; /* in a row of three cells; only extreme compression gives more */

typedef NAMED_FIELDS(x, y, pressure, mass) DropStateLanes;
typedef NAMED_FIELDS(x, y, mass, share) DiffusedLanes;

LANES_INLINE int32_t list_neighbours(const Sph *sph, int32_t drop, DropBlock *block)
{
    const Vec2 at = {sph->x[drop], sph->y[drop]};
    const float radius_squared = square(KERNEL_RADIUS * sph->spacing);
    const int32_t column = cells_column(sph->cells, at.x);
    const int32_t row = cells_row(sph->cells, at.y);
    int32_t count = 0;
    for (int32_t near = row - 1; near <= row + 1; near++) {
        const CellRun run = cells_run(sph->cells, column - 1, column + 1, near);
        const int32_t length = min_int(run.end - run.first, MOST_CANDIDATES);
        uint64_t hits = 0;
        for (int32_t i = 0; i < length; i += LANES) {
            const Floats dx = lanes_load(sph->x + run.first + i) - at.x;
            const Floats dy = lanes_load(sph->y + run.first + i) - at.y;
            hits |= (uint64_t)lanes_bits((dx * dx + dy * dy < radius_squared) &
                                         (LANE_NUMBERS != drop - run.first - i))
                    << i;
        }
        hits &= ((uint64_t)1 << length) - 1;
        /* Writing several entries whether or not they exist avoids unpredictable branches. */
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

void WIDE(find_neighbours)(const Sph *sph, int32_t first, int32_t end)
{
    Cells cells = *sph->cells; /* copies, which the compiler knows are not aliased */
    Sph local = *sph;
    local.cells = &cells;
    for (; first < end; first += MOST_LANES) {
        DropBlock *block = &local.blocks[first / MOST_LANES];
        int32_t counts[MOST_LANES] = {0};
        block->slots = 0;
        for (int32_t lane = 0; lane < min_int(local.count - first, MOST_LANES); lane++) {
            counts[lane] = list_neighbours(&local, first + lane, block);
            block->slots = max_int(block->slots, counts[lane]);
        }
        for (int32_t lane = 0; lane < MOST_LANES; lane += LANES) {
            for (int32_t slot = 0; slot < block->slots; slot++) {
                int32_t *listed = &block->neighbours[slot][lane];
                lanes_store(listed,
                            lanes_choose((Ints)lanes_load(counts + lane) > slot, lanes_load(listed),
                                         (Floats)((Ints){0} + local.padded)));
            }
        }
    }
}

LANES_INLINE Floats repulsion(Floats mass, Floats other_mass)
{
    return 1 + lanes_if(mass != other_mass, lanes_all(INTERFACE_TENSION - 1));
}

void WIDE(find_pressures)(const Sph *sph, int32_t first, int32_t end)
{
    const Sph local = *sph; /* a copy, which the compiler knows is not aliased */
    const float inverse_radius = 1 / (KERNEL_RADIUS * local.spacing);
    for (int32_t i = first; i < end; i += LANES) {
        DropBlock *block = &local.blocks[i / MOST_LANES];
        const int32_t lane = i % MOST_LANES;
        DropStateLanes drop = {lanes_load_records(local.states + i)};
        Floats sum = {0};
        for (int32_t slot = 0; slot < block->slots; slot++) {
            const DropStateLanes other = {
                lanes_gather(local.states, &block->neighbours[slot][lane])};
            const Floats closeness = lanes_max(
                1 - lanes_length(drop.x - other.x, drop.y - other.y) * inverse_radius, (Floats){0});
            sum += closeness * closeness * closeness * repulsion(drop.mass, other.mass);
        }
        const Floats density = sum * (1 / KERNEL_SUM_AT_REST);
        Floats growth = density - lanes_load(block->density + lane);
        Floats allowed_excess = lanes_load(block->allowed_excess + lane) - EXCESS_DECAY * local.h;
        if (local.is_first) {
            const Floats jump = lanes_max(growth - USUAL_JUMP, (Floats){0});
            allowed_excess += jump;
            growth -= jump;
        }
        allowed_excess = lanes_max(lanes_min(allowed_excess, density - 1), (Floats){0});
        drop.pressure = lanes_max(density - 1 - allowed_excess + DAMPING * growth, (Floats){0}) *
                        lanes_min(drop.mass, lanes_all(STIFFEST_MASS * local.lightest)) *
                        (STIFFNESS * local.spacing / local.h);
        lanes_store(block->density + lane, density);
        lanes_store(block->allowed_excess + lane, allowed_excess);
        lanes_store_records(local.start_states + i, drop.fields);
    }
}

/* Moves a drop along one axis and returns its new coordinate. It notes if a bound stopped it. */
LANES_INLINE Floats move_within(Floats place, Floats *speed, float h, Floats low, Floats high,
                                Ints *stopped)
{
    const Floats wanted = place + *speed * h;
    const Floats allowed = lanes_clamp(wanted, low, high);
    *stopped |= allowed != wanted;
    *speed = lanes_choose(allowed != wanted, (allowed - place) * (1 / h), *speed);
    return allowed;
}

void WIDE(push_and_move)(const Sph *sph, int32_t first, int32_t end)
{
    const Sph local = *sph;
    const float inverse_radius = 1 / (KERNEL_RADIUS * local.spacing);
    const float epsilon = EPSILON * local.spacing;
    for (int32_t i = first; i < end; i += LANES) {
        const DropBlock *block = &local.blocks[i / MOST_LANES];
        const int32_t lane = i % MOST_LANES;
        DropStateLanes drop = {lanes_load_records(local.start_states + i)};
        Floats push_x = {0};
        Floats push_y = {0};

        for (int32_t slot = 0; slot < block->slots; slot++) {
            const DropStateLanes other = {
                lanes_gather(local.start_states, &block->neighbours[slot][lane])};
            const Floats dx = drop.x - other.x;
            const Floats dy = drop.y - other.y;
            const Floats distance = lanes_length(dx, dy) + epsilon;
            const Floats closeness = lanes_max(1 - distance * inverse_radius, (Floats){0});
            const Floats push = (drop.pressure + other.pressure) * closeness * closeness *
                                repulsion(drop.mass, other.mass) / distance;
            push_x += push * dx;
            push_y += push * dy;
        }
        DiffusedLanes motion = {lanes_load_records(local.motions + i)};
        const Floats fall = lanes_load(block->weight + lane) * local.h;
        const Floats time_in_air =
            lanes_if(lanes_load(block->density + lane) < SPRAY_DENSITY, lanes_all(local.h));
        motion.x += push_x / drop.mass + local.gravity.x * fall +
                    (local.wind.x - local.drag * motion.x) * time_in_air;
        motion.y +=
            push_y / drop.mass + local.gravity.y * fall - local.drag * motion.y * time_in_air;
        const Floats top_speed = lanes_load(block->top_speed + lane);
        const Floats kept = top_speed / lanes_max(lanes_length(motion.x, motion.y), top_speed);
        motion.x *= kept;
        motion.y *= kept;

        /* Each lane's bounds differ slightly, or two drops could end at the same point in a corner
         * and never separate. */
        const Floats inset = lanes_to_float(LANE_NUMBERS + lane) * epsilon;
        Ints stopped = {0};
        drop.x = move_within(drop.x, &motion.x, local.h, local.limits.low.x + inset,
                             local.limits.high.x - inset, &stopped);
        drop.y = move_within(drop.y, &motion.y, local.h, local.limits.low.y + inset,
                             local.limits.high.y - inset, &stopped);
        const Floats slip = 1 - lanes_if(stopped, WALL_GRIP(motion.share));
        motion.x *= slip;
        motion.y *= slip;
        lanes_store_records(local.motions + i, motion.fields);
        lanes_store_records(local.states + i, drop.fields);
    }
}

/* Viscosity and heat conduction are both diffusion: each pair evens out a share of its difference.
 * This is XSPH smoothing with equal weights. What one drop gains the other loses, so momentum and
 * heat are conserved. */
void WIDE(diffuse)(const Sph *sph, int32_t first, int32_t end)
{
    const Sph local = *sph;
    for (int32_t i = first; i < end; i += LANES) {
        const DropBlock *block = &local.blocks[i / MOST_LANES];
        DiffusedLanes mine = {lanes_load_records(local.motions + i)};
        Floats gain_x = {0};
        Floats gain_y = {0};
        for (int32_t slot = 0; slot < block->slots; slot++) {
            const DiffusedLanes other = {
                lanes_gather(local.motions, &block->neighbours[slot][i % MOST_LANES])};
            const Floats mass =
                lanes_min(mine.mass, other.mass) * lanes_min(mine.share, other.share);
            gain_x += (other.x - mine.x) * mass;
            gain_y += (other.y - mine.y) * mass;
        }
        mine.x += gain_x / mine.mass;
        mine.y += gain_y / mine.mass;
        lanes_store_records(local.spare + i, mine.fields);
    }
}
