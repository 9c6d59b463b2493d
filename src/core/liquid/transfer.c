#include "core/liquid/transfer.h"

#include "core/liquid/pace.h"

/* The rates at which neighbours' velocities even out, in each tick. Water's is as low as lets it
 * come to rest. The second is for each further unit of a material's `viscosity`. */
#define WATER_VISCOSITY 0.05F
#define THICKENING 0.2F
#define SETTLING_VISCOSITY 2.5F /* is added while a new pool settles; see pools_let_settle */
#define LEAST_WEIGHT 0.2F       /* the range of the factor that heat puts on a drop's weight */
#define MOST_WEIGHT 2.0F
#define SQUEEZED (2 * MOST_COMPRESSION)

typedef struct Loading {
    const Sph *sph;
    const Materials *materials;
    DropTally tallies[MOST_SHARES];
} Loading;

static const Drop dummy = {.position = {-1e9F, -1e9F}, .island = -1};

/* The Boussinesq approximation: heat changes a drop's weight, but not its mass or volume. */
static float weight_of(const Material *material, const Drop *drop)
{
    return clamp_float(1 - material->expands * DEGREES_OF_HEAT * drop->heat, LEAST_WEIGHT,
                       MOST_WEIGHT);
}

static float viscous_rate(const Material *material, const Drop *drop)
{
    return WATER_VISCOSITY * min_float(material->viscosity, 1) +
           THICKENING * max_float(material->viscosity - 1, 0) + SETTLING_VISCOSITY * drop->settling;
}

static DropTally tally_sum(DropTally a, DropTally b)
{
    return (DropTally){.lightest = min_float(a.lightest, b.lightest),
                       .heaviest = max_float(a.heaviest, b.heaviest),
                       .top_squared_speed = max_float(a.top_squared_speed, b.top_squared_speed),
                       .highest_viscous_rate =
                           max_float(a.highest_viscous_rate, b.highest_viscous_rate),
                       .energy = a.energy + b.energy,
                       .squeezed = a.squeezed + b.squeezed};
}

/* Every drop moves with a full drop's mass, even the smaller last piece of a melted body. */
static inline void load_drop(const Sph *sph, int32_t i, const Drop *drop, const Material *material,
                             DropTally *tally)
{
    const float mass = material->density * BODY_DENSITY * square(sph->spacing);
    const bool is_awake = drop->island == 0;
    const float rate = is_awake ? viscous_rate(material, drop) : 0;
    sph->x[i] = drop->position.x;
    sph->y[i] = drop->position.y;
    const DropState state = {drop->position, 0, mass};
    sph->states[i] = state;
    sph->start_states[i] = state;
    sph->motions[i] = (Diffused){drop->velocity, mass, rate};
    DropBlock *block = &sph->blocks[(uint32_t)i / MOST_LANES];
    const uint32_t lane = (uint32_t)i % MOST_LANES;
    const Vec2 fall = vec_scale(sph->gravity, weight_of(material, drop));
    block->density[lane] = drop->density;
    block->allowed_excess[lane] = drop->allowed_excess;
    block->fall_x[lane] = fall.x;
    block->fall_y[lane] = fall.y;
    block->is_awake |= is_awake;
    const float squared_speed = vec_dot(drop->velocity, drop->velocity);
    tally->energy += drop->mass * squared_speed / 2;
    tally->squeezed += drop_compression(drop) > SQUEEZED;
    if (is_awake) {
        tally->lightest = min_float(tally->lightest, mass);
        tally->heaviest = max_float(tally->heaviest, mass);
        tally->top_squared_speed = max_float(tally->top_squared_speed, squared_speed);
        tally->highest_viscous_rate = max_float(tally->highest_viscous_rate, rate);
    }
}

static void load_share(void *context, Share share)
{
    Loading *loading = context;
    const Sph sph = *loading->sph; /* a copy, which the compiler knows is not aliased */
    const Material *materials = loading->materials->items;
    DropTally tally = {.lightest = INFINITY};
    for (int32_t first = share.first; first < share.end; first += MOST_LANES) {
        DropBlock *block = &sph.blocks[first / MOST_LANES];
        memset(block->solid_density, 0, sizeof block->solid_density);
        memset(block->solid_pressure, 0, sizeof block->solid_pressure);
        memset(block->is_at_edge, 0, sizeof block->is_at_edge);
        block->is_awake = false;
        for (int32_t i = first; i < first + MOST_LANES; i++) {
            const Drop *drop = i < sph.count ? &sph.drops[i] : &dummy;
            load_drop(&sph, i, drop, &materials[drop->material], &tally);
        }
    }
    loading->tallies[share.number] = tally;
}

void sph_load(Sph *sph, const Materials *materials, Workers *workers)
{
    Loading loading = {.sph = sph, .materials = materials};
    load_share(&loading, (Share){0, sph->padded, sph->padded + DUMMY_DROPS});
    sph->spare[sph->padded] = sph->motions[sph->padded];
    const int32_t shares =
        workers_share(workers, load_share, &loading, sph->padded, DROPS_PER_SHARE);
    sph->tally = loading.tallies[0];
    for (int32_t i = 1; i < shares; i++) {
        sph->tally = tally_sum(sph->tally, loading.tallies[i]);
    }
}

static void store_share(void *context, Share share)
{
    const Sph sph = *(const Sph *)context;
    for (int32_t i = share.first; i < share.end; i++) {
        Drop *drop = &sph.drops[i];
        if (drop->island == 0) {
            drop->position = sph.states[i].position;
            drop->velocity = vec_limit(sph.motions[i].value, BODY_MAX_SPEED);
            drop->density = sph.blocks[i / MOST_LANES].density[i % MOST_LANES];
            drop->allowed_excess = sph.blocks[i / MOST_LANES].allowed_excess[i % MOST_LANES];
        }
    }
}

void sph_store(Sph *sph, Workers *workers)
{
    workers_share(workers, store_share, sph, sph->count, DROPS_PER_SHARE);
}
