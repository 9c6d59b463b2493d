#include "core/liquid/pools.h"

#include "core/union_find.h"

/* A pool is calm below this RMS speed and this top speed, in units of pace_ripple_speed. */
#define CALM_MEAN_SPEED 0.035F
#define CALM_TOP_SPEED 0.3F
/* A denser drop is caught between solids, and its rattling is ignored. */
#define CRUSHED_DENSITY 1.2F
#define CALM_TICKS 10.0F /* for which it must be calm before it sleeps */
/* A new pool flows above this RMS speed sideways or this top speed, in units of
 * sqrt(field * depth). */
#define FLOWING_MEAN_SPEED 0.02F
#define FLOWING_TOP_SPEED 0.25F
#define FLOWING_SOLID_SPEED 0.05F /* of pace_ripple_speed, for a body in it */
#define SETTLING_TICKS 50.0F
/* A new pool has no pressure yet, so it sinks under its weight and rings, at a speed of
 * sqrt(compression * field * depth). It starts this many times as stiff, which keeps that small. */
#define NEW_POOL_STIFFNESS 6.0F
/* A pool that is faster than this, in the same unit, is being thrown about. Its height then says
 * little about its pressure. */
#define STANDING_SPEED 0.2F
/* What a pool carries, such as a piston, shows in its pressure. That is averaged over some ticks,
 * or the stiffness would follow a sound wave and pump it up. A brief impact, or a pocket that is
 * being crushed, would ask for ever more, so there are limits: in multiples of the present
 * stiffness, and of the one for the pool's own weight. */
#define BURDEN_TICKS 8.0F
#define HIGHEST_STRAIN 3.0F
#define HEAVIEST_BURDEN 100.0F
/* A pool that a body squeezes cannot wait for that average, as the kernel fails in drops that are
 * compressed by a fifth. Above this strain, it at once gets the stiffness that would stop its
 * bodies within this further compression. */
#define SQUEEZED_STRAIN 1.5F
#define STOPPING_COMPRESSION 0.04F
#define HARDEST_SQUEEZE 1e4F /* times the stiffness for its own weight */
/* It then stays so stiff, up to this many times what their weight needs. */
#define BOBBING_SURPLUS 8.0F
#define BLOW_TICKS 4.0F /* in which a squeeze dies down */
/* A pool of this mean density was made with too little room. Its drops spread with a force that
 * grows with the stiffness, so a stiffness that followed their speed or pressure would run away. */
#define OVERFULL_DENSITY 1.4F
enum { FEW_DROPS = 32 }; /* a splash, which is not worth slowing all the others down for */

typedef struct Joining {
    const Sph *sph;
    int32_t *parents;
    Share borders[MOST_SHARES]; /* the drops of each share that may have a neighbour before it */
} Joining;

static inline int32_t neighbour_in(const Sph *sph, int32_t drop, int32_t slot)
{
    return sph->blocks[(uint32_t)drop / MOST_LANES].neighbours[slot][(uint32_t)drop % MOST_LANES];
}

static inline int32_t slots_of(const Sph *sph, int32_t drop)
{
    return sph->drops[drop].island == 0 ? sph->blocks[drop / MOST_LANES].slots : 0;
}

/* Returns the neighbour if it is from `first` up to the drop, and else the drop. */
static inline int32_t earlier_neighbour(const Sph *sph, int32_t drop, int32_t slot, int32_t first)
{
    const uint32_t place = (uint32_t)(neighbour_in(sph, drop, slot) - first);
    return first + (int32_t)(place < (uint32_t)(drop - first) ? place : (uint32_t)(drop - first));
}

/* Nearly always, all a drop's earlier neighbours are in the set of the first already. A loop with
 * no branch shows that. */
static void join_within_share(void *context, Share share)
{
    Joining *joining = context;
    const Sph sph = *joining->sph; /* a copy, which the compiler knows is not aliased */
    int32_t *parents = joining->parents;
    int32_t border_end = share.first;
    for (int32_t drop = share.first; drop < share.end; drop++) {
        const int32_t slots = slots_of(&sph, drop);
        parents[drop] = drop;
        const int32_t root =
            slots > 0 ? root_of(parents, earlier_neighbour(&sph, drop, 0, share.first)) : drop;
        parents[drop] = root;
        int32_t differences = 0;
        int32_t lowest = drop;
        for (int32_t slot = 0; slot < slots; slot++) {
            differences |= parents[earlier_neighbour(&sph, drop, slot, share.first)] ^ root;
            lowest = min_int(lowest, neighbour_in(&sph, drop, slot));
        }
        for (int32_t slot = 0; differences != 0 && slot < slots; slot++) {
            unite(parents, drop, earlier_neighbour(&sph, drop, slot, share.first));
        }
        border_end = lowest < share.first ? drop + 1 : border_end;
    }
    joining->borders[share.number] = (Share){share.number, share.first, border_end};
}

static void join_across_border(const Joining *joining, Share border)
{
    for (int32_t drop = border.first; drop < border.end; drop++) {
        for (int32_t slot = 0; slot < slots_of(joining->sph, drop); slot++) {
            const int32_t other = neighbour_in(joining->sph, drop, slot);
            if (other < border.first && joining->parents[other] != joining->parents[drop]) {
                unite(joining->parents, drop, other);
            }
        }
    }
}

static void join_drops(Pools *pools, const Sph *sph, const Boundary *boundary, Workers *workers)
{
    ARRAY_RESIZE(pools->labels, sph->count);
    int32_t *parents = pools->labels.items;
    Joining joining = {.sph = sph, .parents = parents};
    /* The borders between shares are joined on one thread, so there are as few shares as threads.
     * The sets do not depend on where the borders lie. */
    const int32_t shares =
        workers_share(workers, join_within_share, &joining, sph->count,
                      max_int(sph->count / workers_count(workers), DROPS_PER_SHARE));
    for (int32_t i = 0; i < shares; i++) {
        join_across_border(&joining, joining.borders[i]);
    }
    ARRAY_RESIZE(pools->solid_drops, boundary->solids.count);
    for (int32_t i = 0; i < boundary->solids.count; i++) {
        pools->solid_drops.items[i] = -1;
    }
    for (int32_t i = 0; i < boundary->contacts.count; i++) {
        const DropContact *contact = &boundary->contacts.items[i];
        int32_t *met = &pools->solid_drops.items[contact->solid];
        if (!boundary->solids.items[contact->solid].is_fixed &&
            sph->drops[contact->drop].island == 0) {
            unite(parents, contact->drop, *met >= 0 ? *met : contact->drop);
            *met = contact->drop;
        }
    }
}

static void add_drop(PoolSummary *pool, const Drop *drop, Vec2 down)
{
    const Bounds place =
        bounds_of_point(vec(vec_cross(down, drop->position), vec_dot(down, drop->position)));
    const Vec2 velocity = drop->density < CRUSHED_DENSITY ? drop->velocity : vec(0, 0);
    const float squared_speed = vec_dot(velocity, velocity);
    pool->extent = pool->count > 0 ? bounds_union(pool->extent, place) : place;
    pool->count++;
    pool->new_count += drop->density == 0;
    pool->mass += drop->mass;
    pool->density += drop->density;
    pool->compression += drop_compression(drop);
    pool->squared_speeds += squared_speed;
    pool->squared_sideways_speeds += square(vec_cross(down, velocity));
    pool->top_squared_speed = max_float(pool->top_squared_speed, squared_speed);
    pool->calm_time = min_float(pool->calm_time, drop->calm_time);
}

void pools_survey(Pools *pools, const Sph *sph, const Boundary *boundary, Workers *workers)
{
    join_drops(pools, sph, boundary, workers);
    const Vec2 down = vec_unit(sph->gravity);
    int32_t *labels = pools->labels.items;
    pools->count = 0;
    /* A drop's parent comes before it, and so has already been replaced by its pool's number. */
    for (int32_t i = 0; i < sph->count; i++) {
        if (sph->drops[i].island != 0) {
            continue;
        }
        if (labels[i] == i) {
            labels[i] = pools->count;
            *ARRAY_ADD(*pools) = (PoolSummary){.calm_time = INFINITY};
        } else {
            labels[i] = labels[labels[i]];
        }
        add_drop(&pools->items[labels[i]], &sph->drops[i], down);
    }
    for (int32_t i = 0; i < boundary->solids.count; i++) {
        if (pools->solid_drops.items[i] >= 0) {
            const Solid *solid = &boundary->solids.items[i];
            PoolSummary *pool = &pools->items[labels[pools->solid_drops.items[i]]];
            pool->calm_time = min_float(pool->calm_time, solid->rest_time);
            pool->top_solid_speed = max_float(pool->top_solid_speed, vec_length(solid->velocity));
            if (solid->inverse_mass > 0) {
                const float mass = 1 / (solid->inverse_mass * (1 + solid->extra_mass));
                pool->solid_energy += mass * vec_dot(solid->velocity, solid->velocity) / 2;
                pool->mass_per_width = max_float(pool->mass_per_width, mass / (2 * solid->radius));
            }
        }
    }
}

static Vec2 size_of(const PoolSummary *pool, float spacing)
{
    return vec_add(vec_sub(pool->extent.high, pool->extent.low), vec(spacing, spacing));
}

/* Far too many drops overflow their lists of neighbours, and then only the extent shows it. */
static bool any_is_overfull(const Pools *pools, float spacing)
{
    bool is_overfull = false;
    for (const PoolSummary *pool = pools->items; pool < pools->items + pools->count; pool++) {
        const Vec2 size = size_of(pool, spacing);
        const float count = (float)pool->count;
        const float density =
            max_float(pool->density / count, count * square(spacing) / (size.x * size.y));
        is_overfull |= pool->count > FEW_DROPS && density > OVERFULL_DENSITY;
    }
    return is_overfull;
}

float pools_stiffness_needed(const Pools *pools, Pace *pace, float spacing)
{
    const float field = pace->field > 0 ? pace->field : spacing / square(pace->tick);
    float needed = 0;
    float burden = 0;
    float held = 0;
    pace->is_overfull = any_is_overfull(pools, spacing);
    pace->blow_time = max_float(pace->blow_time - pace->survey_age, 0);
    for (const PoolSummary *pool = pools->items; pool < pools->items + pools->count; pool++) {
        const float count = (float)pool->count;
        const float head = field * size_of(pool, spacing).y;
        const float for_weight = pool->mass / count * head / MOST_COMPRESSION;
        if (2 * pool->new_count > pool->count) {
            needed = max_float(needed, NEW_POOL_STIFFNESS * for_weight);
        } else if (pace->is_overfull ||
                   pool->squared_speeds < count * square(STANDING_SPEED) * head) {
            needed = max_float(needed, for_weight);
        }
        /* The pressure at the bottom is about twice the mean. */
        const float strain = 2 * pool->compression / count / MOST_COMPRESSION;
        /* A weight that is set down suddenly presses twice as hard as one at rest. */
        const float for_bodies =
            2 * pool->mass_per_width * field * square(spacing) / MOST_COMPRESSION;
        if (strain > SQUEEZED_STRAIN && pool->count > FEW_DROPS && !pace->is_overfull) {
            const float to_stop = 2 * pool->solid_energy / count / square(STOPPING_COMPRESSION);
            needed = max_float(
                needed, min_float(max_float(for_bodies, to_stop), HARDEST_SQUEEZE * for_weight));
            pace->squeezed_stiffness = max_float(needed, pace->stiffness);
            pace->blow_time = BLOW_TICKS * pace->tick;
        }
        /* To soften under a body that bobs, and stiffen again, would pump it up like a swing. */
        held = max_float(held, min_float(BOBBING_SURPLUS * for_bodies, pace->squeezed_stiffness));
        burden = max_float(burden, min_float(pace->stiffness * min_float(strain, HIGHEST_STRAIN),
                                             HEAVIEST_BURDEN * for_weight));
    }
    pace->burden = mix_float(pace->burden, burden,
                             min_float(pace->survey_age / (BURDEN_TICKS * pace->tick), 1));
    pace->squeezed_stiffness = held;
    return pace->is_overfull ? needed : max_float(max_float(needed, held), pace->burden);
}

static bool flows(const PoolSummary *pool, const Pace *pace, float spacing)
{
    const float squared_wave_speed = pace->field * size_of(pool, spacing).y;
    return pool->squared_sideways_speeds >
               (float)pool->count * square(FLOWING_MEAN_SPEED) * squared_wave_speed ||
           pool->top_squared_speed > square(FLOWING_TOP_SPEED) * squared_wave_speed ||
           pool->top_solid_speed > FLOWING_SOLID_SPEED * pace_ripple_speed(pace, spacing);
}

void pools_let_settle(const Pools *pools, Drops *drops, const Pace *pace)
{
    const float progress = pace->survey_age / (SETTLING_TICKS * pace->tick);
    for (int32_t i = 0; i < drops->count; i++) {
        Drop *drop = &drops->items[i];
        if (drop->settling > 0) {
            drop->settling = flows(&pools->items[pools->labels.items[i]], pace, drops->spacing)
                                 ? 0
                                 : max_float(drop->settling - progress, 0);
        }
    }
}

static bool is_calm(const PoolSummary *pool, float ripple_speed)
{
    return pool->squared_speeds <= (float)pool->count * square(CALM_MEAN_SPEED * ripple_speed) &&
           pool->top_squared_speed <= square(CALM_TOP_SPEED * ripple_speed);
}

/* A slosh is still for a moment at either end of its swing, so a wide pool must also be calm for a
 * quarter of its period. That is half the time in which a wave crosses it, at sqrt(field * depth).
 */
static float time_to_fall_asleep(const PoolSummary *pool, const Pace *pace, float spacing)
{
    const float width = size_of(pool, spacing).x / spacing;
    const float depth = (float)pool->count / width;
    return pace->tick * max_float(CALM_TICKS, width / sqrtf(depth) / 2);
}

void pools_put_to_sleep(Pools *pools, Drops *drops, Solids *solids, const Pace *pace)
{
    const int32_t *labels = pools->labels.items;
    const float ripple_speed = pace_ripple_speed(pace, drops->spacing);
    for (PoolSummary *pool = pools->items; pool < pools->items + pools->count; pool++) {
        if (is_calm(pool, ripple_speed) &&
            pool->calm_time >= time_to_fall_asleep(pool, pace, drops->spacing)) {
            pool->island = drops->last_island = drops->last_island % INT32_MAX + 1;
        }
    }
    for (int32_t i = 0; i < solids->count; i++) {
        if (pools->solid_drops.items[i] >= 0) {
            solid_hold(&solids->items[i], pools->items[labels[pools->solid_drops.items[i]]].island);
        }
    }
    for (int32_t i = 0; i < drops->count; i++) {
        Drop *drop = &drops->items[i];
        if (drop->island == 0) {
            const PoolSummary *pool = &pools->items[labels[i]];
            drop->calm_time = is_calm(pool, ripple_speed) ? drop->calm_time + pace->survey_age : 0;
            drop->island = pool->island;
            if (drop->island != 0) {
                drop->velocity = vec(0, 0);
                drop->settling = 0;
                drops->asleep_count++;
            }
        }
    }
}

void pools_free(Pools *pools)
{
    ARRAY_FREE(*pools);
    ARRAY_FREE(pools->labels);
    ARRAY_FREE(pools->solid_drops);
}
