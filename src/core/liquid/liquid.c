#include "core/liquid/liquid.h"

#include "core/liquid/coupling.h"
#include "core/liquid/layering.h"
#include "core/liquid/loosening.h"
#include "core/liquid/passes.h"
#include "core/liquid/waking.h"

/* The rates at which neighbours' velocities even out, in each tick. Water's is as low as lets it
 * come to rest. The second is for each further unit of a material's `viscosity`. */
#define WATER_VISCOSITY 0.05F
#define THICKENING 0.2F
#define SETTLING_VISCOSITY 2.5F /* is added while a new pool settles; see pools_let_settle */
#define SURVEY_TICKS 1.0F       /* between surveys of the pools */
#define SUDDEN_GROWTH 1.1F      /* of the number of awake drops, which calls for a survey at once */
#define USUAL_SLACK 0.3F        /* spacings; see drop_travel */
#define SPARE_TRAVEL 0.8F       /* spacings more, after which a drop is still short of any solid */
#define ROOM 0.55F              /* spacings that a new drop needs round it */
#define WIDEST_INSET 0.4F       /* of the world's size, so that opposite limits never cross */
#define LEAST_WEIGHT 0.2F       /* the range of the factor that heat puts on a drop's weight */
#define MOST_WEIGHT 2.0F
#define CROWDED_DENSITY 1.2F
#define CROWD_RADIUS 3.0F /* spacings, over which that is averaged */
/* More than a few drops that are compressed by this much call for a survey at once, too. */
#define SQUEEZED (2 * MOST_COMPRESSION)
enum { FEW_SQUEEZED = 16 };
enum { MOST_ATTEMPTS = 4 }; /* at a turn */

_Static_assert(sizeof(DropBlock) >= MOST_LANES * sizeof(Drop),
               "the blocks serve to sort the drops");

void liquid_free(Liquid *liquid)
{
    workers_stop(liquid->workers);
    ARRAY_FREE(liquid->drops);
    boundary_free(&liquid->boundary);
    cells_free(&liquid->cells);
    pools_free(&liquid->pools);
    ARRAY_FREE(liquid->blocks);
    ARRAY_FREE(liquid->states);
    ARRAY_FREE(liquid->diffused);
    ARRAY_FREE(liquid->coordinates);
    *liquid = (Liquid){0};
}

static Bounds room_of(const WorldDef *def, float spacing)
{
    const Bounds limits = def_limits(def);
    const Vec2 inset = {min_float(CONTACT_DISTANCE * spacing, WIDEST_INSET * def->width),
                        min_float(CONTACT_DISTANCE * spacing, WIDEST_INSET * def->height)};
    return (Bounds){vec_add(limits.low, inset), vec_sub(limits.high, inset)};
}

/* Removes the drops that are more than the world's size outside it, as they will not come back. */
static void remove_lost_drops(Drops *drops, const WorldDef *def, Bounds limits)
{
    const float far = max_float(def->width, def->height);
    const Bounds kept = {{-far, -far}, {def->width + far, def->height + far}};
    for (Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        drop->position = vec_clamp(drop->position, limits.low, limits.high);
        if (!bounds_touch(kept, bounds_of_point(drop->position))) {
            drops_remove(drops, drop);
        }
    }
    if (drops->changed) {
        drops_tidy(drops);
    }
}

static void resize_arrays(Liquid *liquid, const WorldDef *def, float dt)
{
    const int32_t count = liquid->drops.count;
    const int32_t padded = (count + MOST_LANES - 1) / MOST_LANES * MOST_LANES;
    const int32_t stride = padded + MOST_LANES;
    ARRAY_RESIZE(liquid->blocks, stride / MOST_LANES);
    ARRAY_RESIZE(liquid->states, 2 * stride);
    ARRAY_RESIZE(liquid->diffused, 2 * stride);
    ARRAY_RESIZE(liquid->coordinates, 2 * stride);
    liquid->sph = (Sph){.count = count,
                        .padded = padded,
                        .blocks = liquid->blocks.items,
                        .states = liquid->states.items,
                        .start_states = liquid->states.items + stride,
                        .motions = liquid->diffused.items,
                        .spare = liquid->diffused.items + stride,
                        .x = liquid->coordinates.items,
                        .y = liquid->coordinates.items + stride,
                        .cells = &liquid->cells,
                        .drops = liquid->drops.items,
                        .spacing = liquid->drops.spacing,
                        .lightest = INFINITY,
                        .gravity = def_gravity(def),
                        .wind = {def->wind, 0},
                        .drag = min_float(def->drag, 1 / dt),
                        .limits = def_limits(def),
                        .room = room_of(def, liquid->drops.spacing)};
}

/* The Boussinesq approximation: heat changes a drop's weight, but not its mass or volume. */
static float weight_of(const Material *material, const Drop *drop)
{
    return clamp_float(1 - material->expands * DEGREES_OF_HEAT * drop->heat, LEAST_WEIGHT,
                       MOST_WEIGHT);
}

static void sort_drops(Liquid *liquid, const LiquidStep *step)
{
    Drops *drops = &liquid->drops;
    remove_lost_drops(drops, step->def, room_of(step->def, drops->spacing));
    resize_arrays(liquid, step->def, step->dt);
    cells_sort(&liquid->cells, drops, LISTED_RADIUS * drops->spacing, (void *)liquid->blocks.items);
    drops->changed = false;
}

static float viscous_rate(const Material *material, const Drop *drop)
{
    return WATER_VISCOSITY * min_float(material->viscosity, 1) +
           THICKENING * max_float(material->viscosity - 1, 0) + SETTLING_VISCOSITY * drop->settling;
}

/* Fills the SPH arrays, with each drop's viscous rate as its share. Every drop moves with a full
 * drop's mass, even the smaller last piece of a melted body. */
static void load(Sph *sph, const Materials *materials)
{
    const Drop dummy = {.position = {-1e9F, -1e9F}, .island = -1};
    for (int32_t i = 0; i < sph->padded + MOST_LANES; i++) {
        const Drop *drop = i < sph->count ? &sph->drops[i] : &dummy;
        const Material *material = &materials->items[drop->material];
        const float mass = material->density * BODY_DENSITY * square(sph->spacing);
        const bool is_awake = drop->island == 0;
        sph->x[i] = drop->position.x;
        sph->y[i] = drop->position.y;
        sph->states[i] = sph->start_states[i] = (DropState){drop->position, 0, mass};
        sph->motions[i] =
            (Diffused){drop->velocity, mass, is_awake ? viscous_rate(material, drop) : 0};
        DropBlock *block = &sph->blocks[i / MOST_LANES];
        const int32_t lane = i % MOST_LANES;
        const Vec2 fall = vec_scale(sph->gravity, weight_of(material, drop));
        block->density[lane] = drop->density;
        block->allowed_excess[lane] = drop->allowed_excess;
        block->solid_density[lane] = block->solid_pressure[lane] = 0;
        block->is_at_edge[lane] = 0;
        block->fall_x[lane] = fall.x;
        block->fall_y[lane] = fall.y;
        block->is_awake = is_awake || (lane > 0 && block->is_awake);
        sph->spare[i] = sph->motions[i];
        if (is_awake) {
            sph->is_mixed |= sph->lightest != mass && sph->lightest != INFINITY;
            sph->lightest = min_float(sph->lightest, mass);
        }
    }
}

static SolidTurn turn_for_solids(const Liquid *liquid, const LiquidStep *step)
{
    return (SolidTurn){.dt = step->dt,
                       .spacing = liquid->drops.spacing,
                       .gravity = def_gravity(step->def),
                       .field = liquid->drops.spacing / square(liquid->pace.tick)};
}

/* Finds the drops' neighbours and contacts, and wakes the pools that this shows to be touched. */
static void find_surroundings(Liquid *liquid, const LiquidStep *step, float slack)
{
    Sph *sph = &liquid->sph;
    const SolidTurn turn = turn_for_solids(liquid, step);
    sph->lists_sleepers = step->will_conduct || liquid_is_still(liquid);
    do {
        load(sph, step->materials);
        passes_find_neighbours(liquid, step);
        boundary_find_contacts(&liquid->boundary, sph, step->bodies, &turn, slack,
                               step->execution.interrupt);
        boundary_separate(&liquid->boundary, sph);
    } while (wake_touched_pools(&liquid->drops, sph, &liquid->boundary));
}

static bool is_squeezed(const Drops *drops)
{
    int32_t count = 0;
    for (const Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        count += drop_compression(drop) > SQUEEZED;
    }
    return count > FEW_SQUEEZED;
}

/* Returns whether it has surveyed the pools. */
static bool adapt_stiffness(Liquid *liquid, float dt)
{
    Pace *pace = &liquid->pace;
    Drops *drops = &liquid->drops;
    const Sph *sph = &liquid->sph;
    const int32_t awake = drops->count - drops->asleep_count;
    float needed = 0;
    pace->survey_age += dt;
    const bool is_due = pace->survey_age >= SURVEY_TICKS * pace->tick ||
                        (float)awake > SUDDEN_GROWTH * (float)pace->surveyed || is_squeezed(drops);
    if (is_due) {
        pools_survey(&liquid->pools, sph, &liquid->boundary);
        needed = pools_stiffness_needed(&liquid->pools, pace, drops->spacing);
    }
    if (!pace->is_overfull) {
        needed = max_float(needed, pace_stiffness_for_speeds(drops));
    }
    pace_adapt_stiffness(pace, drops, needed, is_due);
    for (int32_t i = 0; i < sph->count; i++) {
        sph->blocks[i / MOST_LANES].allowed_excess[i % MOST_LANES] = drops->items[i].allowed_excess;
    }
    return is_due;
}

/* Returns by how much any drop has gone further than its velocity would have taken it. */
static float slack_used(const Sph *sph, float dt)
{
    float most = 0;
    for (int32_t i = 0; i < sph->count; i++) {
        const Drop *drop = &sph->drops[i];
        if (drop->island == 0) {
            most = max_float(most, vec_distance(sph->states[i].position, drop->position) -
                                       drop_travel(drop, dt, 0));
        }
    }
    return most;
}

/* A drop that is flung further than expected may have passed through a body that it had no contact
 * with. Nothing has been stored yet, so the turn is then tried again with more slack. */
static void move_drops(Liquid *liquid, const LiquidStep *step, float slack)
{
    passes_run_substeps(liquid, step);
    for (int32_t attempt = 1; attempt < MOST_ATTEMPTS && step->bodies->alive_count > 0; attempt++) {
        const float used = slack_used(&liquid->sph, step->dt);
        if (used <= slack + SPARE_TRAVEL * liquid->drops.spacing) {
            return;
        }
        slack = 2 * used;
        find_surroundings(liquid, step, slack);
        passes_run_substeps(liquid, step);
        liquid->pools.count = 0; /* the solids have changed, so the survey is void */
    }
}

static void store(const Sph *sph, Drop *drops)
{
    for (int32_t i = 0; i < sph->count; i++) {
        Drop *drop = &drops[i];
        if (drop->island == 0) {
            drop->position = sph->states[i].position;
            drop->velocity = vec_limit(sph->motions[i].value, BODY_MAX_SPEED);
            drop->density = sph->blocks[i / MOST_LANES].density[i % MOST_LANES];
            drop->allowed_excess = sph->blocks[i / MOST_LANES].allowed_excess[i % MOST_LANES];
        }
    }
}

static void act_on_survey(Liquid *liquid, const LiquidStep *step)
{
    Drops *drops = &liquid->drops;
    Pace *pace = &liquid->pace;
    pools_let_settle(&liquid->pools, drops, pace);
    if (step->def->sleep) {
        pools_put_to_sleep(&liquid->pools, drops, &liquid->boundary.solids, pace);
    }
    swap_layers(drops, &liquid->sph, step->materials, pace, &liquid->random);
    pace->survey_age = 0;
    pace->surveyed = drops->count - drops->asleep_count;
}

int32_t liquid_count_turns(Liquid *liquid, const LiquidStep *step)
{
    if (liquid->drops.count == 0) {
        return 1;
    }
    wake_disturbed_pools(&liquid->drops, step->bodies);
    return pace_plan_step(&liquid->pace, &liquid->drops, step->bodies, step->def);
}

void liquid_take_turn(Liquid *liquid, const LiquidStep *step)
{
    Drops *drops = &liquid->drops;
    Boundary *boundary = &liquid->boundary;
    if (drops->count == 0) {
        boundary->solids.count = boundary->contacts.count = 0;
        liquid->sph.count = liquid->cells.rows = 0;
        liquid->pace = (Pace){0};
        return;
    }
    liquid->is_dormant &= !drops->changed;
    if (!liquid->is_dormant) {
        sort_drops(liquid, step);
    }
    if (drops->asleep_count > 0) {
        hold_bodies_or_wake(drops, &liquid->cells, &boundary->solids, step->bodies, &liquid->pace,
                            step->dt);
    }
    if (liquid->is_dormant && liquid_is_still(liquid)) {
        return;
    }
    if (liquid->is_dormant) {
        sort_drops(liquid, step); /* the settings may have changed while it slept */
    }
    const float slack = USUAL_SLACK * drops->spacing;
    ARRAY_COPY(boundary->earlier, boundary->solids);
    find_surroundings(liquid, step, slack);
    liquid->is_dormant = liquid_is_still(liquid);
    if (liquid->is_dormant) {
        return;
    }
    const bool has_surveyed = adapt_stiffness(liquid, step->dt);
    move_drops(liquid, step, slack);
    store(&liquid->sph, drops->items);
    loosen_round_bodies(drops, &liquid->sph, boundary, &liquid->pace, step->dt, &liquid->random);
    const SolidTurn turn = turn_for_solids(liquid, step);
    solids_finish(&boundary->solids, step->bodies, &turn);
    coupling_bend_beams(boundary, step->bodies, step->bending);
    if (has_surveyed && liquid->pools.count > 0) {
        act_on_survey(liquid, step);
    }
}

/* Unlike drops_count_in, it looks only in the cells nearby. */
static int32_t count_drops_in(const Liquid *liquid, Disc disc)
{
    const float reach = disc.radius + 2 * liquid->drops.spacing; /* they move after sorting */
    CellSearch search = cells_search(&liquid->cells, bounds_round(disc.centre, vec(reach, reach)));
    int32_t count = 0;
    for (int32_t drop = cells_next(&search); drop >= 0; drop = cells_next(&search)) {
        count += vec_distance(liquid->drops.items[drop].position, disc.centre) < disc.radius;
    }
    return count;
}

bool liquid_is_crowded_at(const Liquid *liquid, Vec2 point)
{
    const Disc disc = {point, CROWD_RADIUS * liquid->drops.spacing};
    return (float)count_drops_in(liquid, disc) > CROWDED_DENSITY * PI * square(CROWD_RADIUS);
}

bool liquid_has_room_at(const Liquid *liquid, Vec2 point)
{
    return count_drops_in(liquid, (Disc){point, ROOM * liquid->drops.spacing}) == 0;
}
