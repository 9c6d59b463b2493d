/* Weakly compressible SPH, with the kernel of kernel.h and a linear equation of state:
 *
 *     density  = the kernel's sum over the neighbours, divided by that sum at rest, and the solids
 *     pressure = stiffness * max(density - 1 + damping * its rate of growth, 0)
 *     force    = (pressure a + pressure b) * the kernel's slope, equal and opposite
 *
 * The density is a number density: it counts drops, not kilograms, so that it has no jump at the
 * interface between a heavy liquid and a light one. A solid has no pressure of its own, and pushes
 * with the drop's pressure times the slope of its part of the density. All of these forces come
 * from one elastic energy, which is why the liquid can come to rest. */
#include "core/liquid/sph.h"

#include "core/parallel/lanes.h"

/* Bulk viscosity: the pressure anticipates the density by the time in which sound travels this many
 * spacings. It damps sound, and leaves flow alone. */
#define DAMPING 0.25F
/* Drops of different masses count this many times as much to each other, so liquids do not mix. */
#define INTERFACE_TENSION 1.1F
/* A drop that is poured or melted into the liquid raises the density at once, which would make an
 * explosion. So any jump above USUAL_JUMP is allowed at first, and the allowance then decays. */
#define USUAL_JUMP 0.04F
/* Round the edge of a thin wall, neighbours come into view and go out of it at a stroke. There any
 * jump above this is allowed for, up or down, or the edge would stir the liquid for ever. */
#define EDGE_JUMP 0.002F
/* A change of density makes this much more pressure at first than it does in the end, as in a
 * Zener solid. That damps the slow ringing of a deep pool, which DAMPING hardly touches. */
#define RELAXATION 0.2F
/* A drop that bodies pinch would be shot out like a pip, at the speed of sound. So where solids add
 * more than PINCHED to its density, it yields beyond this compression. */
#define PINCHED 0.5F
#define MOST_PINCH 0.1F
/* A film one drop deep is not compressed, and so would never run off a deck. Its drops repel each
 * other instead, with an energy of this many times weight * spacing * the density from solids * the
 * density from neighbours. */
#define FILM_PRESSURE 3.0F
#define SPRAY_DENSITY 0.65F /* below this a drop is spray, and feels wind and drag */
#define EPSILON 1e-4F       /* spacings */

typedef NAMED_FIELDS(x, y, pressure, mass) DropStateLanes;
typedef NAMED_FIELDS(x, y, mass, share) DiffusedLanes;

LANES_INLINE Floats with_tension(Floats value, Floats mass, Floats other_mass)
{
    return value + lanes_if(mass != other_mass, value * (INTERFACE_TENSION - 1));
}

LANES_INLINE Floats closeness_of(Floats distance, float inverse_radius)
{
    return lanes_max(1 - distance * inverse_radius, (Floats){0});
}

/* What the world's bounds add to the density of some drops, and the way in which they push. */
typedef struct BoundEffect {
    Floats density, push_x, push_y;
} BoundEffect;

LANES_INLINE BoundEffect effect_of_bounds(const Sph *sph, Floats x, Floats y)
{
    const Bounds clear = bounds_widened(sph->limits, -2 * SOLID_RADIUS * sph->spacing);
    if (!lanes_any((x < clear.low.x) | (x > clear.high.x) | (y < clear.low.y) |
                   (y > clear.high.y))) {
        return (BoundEffect){{0}, {0}, {0}};
    }
    const float inverse_radius = 1 / (SOLID_RADIUS * sph->spacing);
    const Floats left = closeness_of(x - sph->limits.low.x, inverse_radius);
    const Floats right = closeness_of(sph->limits.high.x - x, inverse_radius);
    const Floats floor = closeness_of(y - sph->limits.low.y, inverse_radius);
    const Floats ceiling = closeness_of(sph->limits.high.y - y, inverse_radius);
    return (BoundEffect){.density = SOLID_DENSITY(left) + SOLID_DENSITY(right) +
                                    SOLID_DENSITY(floor) + SOLID_DENSITY(ceiling),
                         .push_x = SOLID_SLOPE(left) - SOLID_SLOPE(right),
                         .push_y = SOLID_SLOPE(floor) - SOLID_SLOPE(ceiling)};
}

LANES_INLINE Floats sum_kernel(const Sph *sph, int32_t first, DropStateLanes drop, bool is_mixed)
{
    const DropBlock *block = &sph->blocks[first / MOST_LANES];
    const float inverse_radius = 1 / (KERNEL_RADIUS * sph->spacing);
    Floats sum = lanes_all(1);
    for (int32_t slot = 0; slot < block->slots; slot++) {
        const DropStateLanes other = {
            lanes_gather(sph->states, &block->neighbours[slot][first % MOST_LANES])};
        const Floats closeness =
            closeness_of(lanes_length(drop.x - other.x, drop.y - other.y), inverse_radius);
        const Floats weight = KERNEL(closeness);
        sum += is_mixed ? with_tension(weight, drop.mass, other.mass) : weight;
    }
    return sum;
}

/* Returns the part of a change of density that comes from new lists, and not from motion. */
LANES_INLINE Floats jump_in(Floats growth, Ints is_new, Ints is_at_edge)
{
    return lanes_choose(is_new | (is_at_edge & (lanes_abs(growth) > EDGE_JUMP)), growth,
                        lanes_max(growth - USUAL_JUMP, (Floats){0}));
}

/* Returns the new allowed excess, now that motion has taken the density from `before` to `now`. */
LANES_INLINE Floats excess_to_allow(Floats allowed, Floats before, Floats now, Ints is_pinched)
{
    const Floats excess = lanes_max(now - 1, (Floats){0});
    const Floats growth = excess - lanes_max(before - 1, (Floats){0});
    const Floats relaxed = lanes_min(allowed, excess) - RELAXATION * growth;
    return lanes_choose(is_pinched, lanes_max(relaxed, excess - MOST_PINCH), relaxed);
}

void WIDE(find_pressures)(const Sph *sph, int32_t first, int32_t end)
{
    const Sph local = *sph; /* a copy, which the compiler knows is not aliased */
    const float courant = local.sound_speed * local.h / local.spacing;
    const float stiffness = local.tally.lightest * local.sound_speed;
    const float film_pressure = FILM_PRESSURE * local.tally.lightest * local.field * local.h;
    for (int32_t i = first; i < end; i += LANES) {
        DropBlock *block = &local.blocks[i / MOST_LANES];
        if (!block->is_awake) {
            continue;
        }
        const int32_t lane = i % MOST_LANES;
        DropStateLanes drop = {lanes_load_records(local.states + i)};
        /* With a constant for `is_mixed`, the compiler makes a faster loop for one liquid. */
        const Floats sum = sph_is_mixed(&local) ? sum_kernel(&local, i, drop, true)
                                                : sum_kernel(&local, i, drop, false);
        const Floats solids = lanes_min(lanes_load(block->solid_density + lane) +
                                            effect_of_bounds(&local, drop.x, drop.y).density,
                                        lanes_all(MOST_SOLIDS));
        const Floats density =
            (sum * (1 / KERNEL_SUM_AT_REST) + SOLIDS_TOGETHER(solids)) * (1 + local.swelling);
        const Floats before = lanes_load(block->density + lane);
        const Floats jump = local.is_first ? jump_in(density - before, before == 0,
                                                     (Ints)lanes_load(block->is_at_edge + lane))
                                           : (Floats){0};
        const Floats earlier = lanes_load(block->allowed_excess + lane);
        const Floats kept =
            lanes_choose(earlier > 0, lanes_all(local.excess_kept), lanes_all(local.deficit_kept));
        const Floats allowed_excess =
            excess_to_allow(earlier * kept + jump, before + jump, density, solids > PINCHED);
        const Floats pressure = stiffness * lanes_max(courant * (density - 1 - allowed_excess) +
                                                          DAMPING * (density - before - jump),
                                                      (Floats){0});
        drop.pressure = pressure + film_pressure * SOLIDS_TOGETHER(solids);
        const Floats on_solids = pressure + film_pressure * (sum - 1) * (1 / KERNEL_SUM_AT_REST);
        lanes_store(block->solid_pressure + lane,
                    lanes_if(solids < MOST_SOLIDS, on_solids * SOLIDS_TOGETHER_SLOPE(solids)));
        lanes_store(block->density + lane, density);
        lanes_store(block->allowed_excess + lane, allowed_excess);
        lanes_store_records(local.start_states + i, drop.fields);
    }
}

typedef struct Push {
    Floats x, y;
} Push;

LANES_INLINE Push sum_pushes(const Sph *sph, int32_t first, DropStateLanes drop, bool is_mixed)
{
    const DropBlock *block = &sph->blocks[first / MOST_LANES];
    const float inverse_radius = 1 / (KERNEL_RADIUS * sph->spacing);
    Push sum = {{0}, {0}};
    for (int32_t slot = 0; slot < block->slots; slot++) {
        const DropStateLanes other = {
            lanes_gather(sph->start_states, &block->neighbours[slot][first % MOST_LANES])};
        const Floats dx = drop.x - other.x;
        const Floats dy = drop.y - other.y;
        const Floats closeness = closeness_of(lanes_length(dx, dy), inverse_radius);
        const Floats plain = (drop.pressure + other.pressure) * KERNEL_SLOPE(closeness);
        const Floats push = is_mixed ? with_tension(plain, drop.mass, other.mass) : plain;
        sum.x += push * dx;
        sum.y += push * dy;
    }
    const float factor = KERNEL_SLOPE_FACTOR / KERNEL_SUM_AT_REST / sph->spacing;
    return (Push){sum.x * factor, sum.y * factor};
}

/* Moves a drop along one axis, as far as the bounds allow, and returns its new coordinate. */
LANES_INLINE Floats move_within(Floats place, Floats *speed, float h, Floats low, Floats high)
{
    const Floats wanted = place + *speed * h;
    const Floats allowed = lanes_clamp(wanted, low, high);
    *speed = lanes_choose(allowed != wanted, (Floats){0}, *speed);
    return allowed;
}

void WIDE(push_and_move)(const Sph *sph, int32_t first, int32_t end)
{
    const Sph local = *sph;
    for (int32_t i = first; i < end; i += LANES) {
        const DropBlock *block = &local.blocks[i / MOST_LANES];
        if (!block->is_awake) {
            continue;
        }
        const int32_t lane = i % MOST_LANES;
        DropStateLanes drop = {lanes_load_records(local.start_states + i)};
        const Push push = sph_is_mixed(&local) ? sum_pushes(&local, i, drop, true)
                                               : sum_pushes(&local, i, drop, false);
        const BoundEffect bounds = effect_of_bounds(&local, drop.x, drop.y);
        DiffusedLanes motion = {lanes_load_records(local.motions + i)};
        const Floats time_in_air =
            lanes_if(lanes_load(block->density + lane) < SPRAY_DENSITY, lanes_all(local.h));
        const Floats slip = 1 - lanes_min(local.grip * motion.share * bounds.density, lanes_all(1));
        motion.x = motion.x * slip +
                   (push.x + lanes_load(block->solid_pressure + lane) * bounds.push_x) / drop.mass +
                   lanes_load(block->fall_x + lane) * local.h +
                   (local.wind.x - local.drag * motion.x) * time_in_air;
        motion.y = motion.y * slip +
                   (push.y + lanes_load(block->solid_pressure + lane) * bounds.push_y) / drop.mass +
                   lanes_load(block->fall_y + lane) * local.h - local.drag * motion.y * time_in_air;

        /* Each lane's bounds differ slightly, or two drops could end at the same point in a corner
         * and never separate. */
        const Floats inset = lanes_to_float(LANE_NUMBERS + lane) * (EPSILON * local.spacing);
        drop.x = move_within(drop.x, &motion.x, local.h, local.room.low.x + inset,
                             local.room.high.x - inset);
        drop.y = move_within(drop.y, &motion.y, local.h, local.room.low.y + inset,
                             local.room.high.y - inset);
        lanes_store_records(local.motions + i, motion.fields);
        lanes_store_records(local.states + i, drop.fields);
    }
}

/* Viscosity and heat conduction are both diffusion: each pair evens out a share of its difference,
 * weighted by (1 - q^2)^4. What one drop gains the other loses, so momentum and heat are conserved.
 */
void WIDE(diffuse)(const Sph *sph, int32_t first, int32_t end)
{
    const Sph local = *sph;
    const float inverse_area = 1 / square(KERNEL_RADIUS * local.spacing);
    for (int32_t i = first; i < end; i += LANES) {
        const DropBlock *block = &local.blocks[i / MOST_LANES];
        const DropStateLanes drop = {lanes_load_records(local.states + i)};
        DiffusedLanes mine = {lanes_load_records(local.motions + i)};
        Floats gain_x = {0};
        Floats gain_y = {0};
        for (int32_t slot = 0; slot < block->slots; slot++) {
            const int32_t *listed = &block->neighbours[slot][i % MOST_LANES];
            const DropStateLanes place = {lanes_gather(local.states, listed)};
            const DiffusedLanes other = {lanes_gather(local.motions, listed)};
            const Floats dx = drop.x - place.x;
            const Floats dy = drop.y - place.y;
            const Floats closeness = closeness_of(dx * dx + dy * dy, inverse_area);
            const Floats mass = (closeness * closeness) * (closeness * closeness) *
                                lanes_min(mine.mass, other.mass) *
                                lanes_min(mine.share, other.share);
            gain_x += (other.x - mine.x) * mass;
            gain_y += (other.y - mine.y) * mass;
        }
        mine.x += gain_x / mine.mass;
        mine.y += gain_y / mine.mass;
        lanes_store_records(local.spare + i, mine.fields);
    }
}
