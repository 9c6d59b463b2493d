#include "core/liquid/liquid.h"

#include "core/liquid/coupling.h"
#include "core/liquid/layering.h"
#include "core/liquid/loosening.h"
#include "core/liquid/passes.h"
#include "core/liquid/transfer.h"
#include "core/liquid/waking.h"

#define SURVEY_TICKS 1.0F  /* between surveys of the pools */
#define SUDDEN_GROWTH 1.1F /* of the number of awake drops, which calls for a survey at once */
#define USUAL_SLACK 0.3F   /* spacings; see drop_travel */
#define SPARE_TRAVEL 0.8F  /* spacings more, after which a drop is still short of any solid */
#define ROOM 0.55F         /* spacings that a new drop needs round it */
#define WIDEST_INSET 0.4F  /* of the world's size, so that opposite limits never cross */
#define CROWDED_DENSITY 1.2F
#define CROWD_RADIUS 3.0F   /* spacings, over which that is averaged */
enum { FEW_SQUEEZED = 16 }; /* with more squeezed drops, the pools are surveyed at once */
enum { MOST_ATTEMPTS = 4 }; /* at a turn */

void liquid_free(Liquid *liquid)
{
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

typedef struct Confinement {
    Drop *drops;
    Bounds room;
    Bounds extents[MOST_SHARES];
} Confinement;

static void confine_share(void *context, Share share)
{
    Confinement *confinement = context;
    const Bounds room = confinement->room;
    Bounds extent = NO_BOUNDS;
    for (Drop *drop = confinement->drops + share.first; drop < confinement->drops + share.end;
         drop++) {
        drop->position = vec_clamp(drop->position, room.low, room.high);
        extent = bounds_union(extent, bounds_of_point(drop->position));
    }
    confinement->extents[share.number] = extent;
}

/* Moves the drops into the room, and returns the box round them. */
static Bounds confine_drops(const Drops *drops, const LiquidStep *step)
{
    Confinement confinement = {.drops = drops->items, .room = room_of(step->def, drops->spacing)};
    const int32_t shares = workers_share(step->execution.workers, confine_share, &confinement,
                                         drops->count, DROPS_PER_SHARE);
    Bounds extent = drops->count > 0 ? NO_BOUNDS : bounds_of_point(vec(0, 0));
    for (int32_t i = 0; i < shares; i++) {
        extent = bounds_union(extent, confinement.extents[i]);
    }
    return extent;
}

/* Removes the drops that are more than the world's size outside it, as they will not come back. */
static void remove_lost_drops(Drops *drops, const WorldDef *def, Bounds extent)
{
    const Bounds kept = bounds_widened((Bounds){{0, 0}, {def->width, def->height}},
                                       max_float(def->width, def->height));
    if (bounds_hold(kept, extent.low) && bounds_hold(kept, extent.high)) {
        return;
    }
    for (Drop *drop = drops->items; drop < drops->items + drops->count; drop++) {
        if (!bounds_hold(kept, drop->position)) {
            drops_remove(drops, drop);
        }
    }
}

static void resize_arrays(Liquid *liquid, const WorldDef *def, float dt)
{
    const int32_t count = liquid->drops.count;
    const int32_t padded = (count + MOST_LANES - 1) / MOST_LANES * MOST_LANES;
    const int32_t stride = padded + DUMMY_DROPS;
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
                        .gravity = def_gravity(def),
                        .wind = {def->wind, 0},
                        .drag = min_float(def->drag, 1 / dt),
                        .limits = def_limits(def),
                        .room = room_of(def, liquid->drops.spacing)};
}

static void sort_drops(Liquid *liquid, const LiquidStep *step)
{
    Drops *drops = &liquid->drops;
    Bounds extent = confine_drops(drops, step);
    remove_lost_drops(drops, step->def, extent);
    if (drops->changed) {
        drops_tidy(drops);
        extent = confine_drops(drops, step);
    }
    cells_sort(&liquid->cells, drops, extent, LISTED_RADIUS * drops->spacing,
               step->execution.workers);
    resize_arrays(liquid, step->def, step->dt);
    drops->changed = false;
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
        sph_load(sph, step->materials, step->execution.workers);
        passes_find_neighbours(liquid, step);
        boundary_find_contacts(&liquid->boundary, sph, step->bodies, &turn, slack, step->execution);
        boundary_separate(&liquid->boundary, sph);
    } while (wake_touched_pools(&liquid->drops, sph, &liquid->boundary));
}

/* Returns whether it has surveyed the pools. */
static bool adapt_stiffness(Liquid *liquid, const LiquidStep *step)
{
    Pace *pace = &liquid->pace;
    Drops *drops = &liquid->drops;
    const Sph *sph = &liquid->sph;
    const int32_t awake = drops->count - drops->asleep_count;
    float needed = 0;
    pace->survey_age += step->dt;
    const bool is_due = pace->survey_age >= SURVEY_TICKS * pace->tick ||
                        (float)awake > SUDDEN_GROWTH * (float)pace->surveyed ||
                        sph->tally.squeezed > FEW_SQUEEZED;
    if (is_due) {
        pools_survey(&liquid->pools, sph, &liquid->boundary, step->execution.workers);
        needed = pools_stiffness_needed(&liquid->pools, pace, drops->spacing);
    }
    if (!pace->is_overfull) {
        needed = max_float(needed, pace_stiffness_for_flow(sph->tally.energy / (float)awake));
    }
    const bool has_changed = pace_adapt_stiffness(pace, drops, needed, is_due);
    for (int32_t i = 0; has_changed && i < sph->count; i++) {
        sph->blocks[i / MOST_LANES].allowed_excess[i % MOST_LANES] = drops->items[i].allowed_excess;
    }
    return is_due;
}

typedef struct Overshoots {
    const Sph *sph;
    float dt;
    float furthest[MOST_SHARES];
} Overshoots;

static void measure_overshoots(void *context, Share share)
{
    Overshoots *overshoots = context;
    const Sph *sph = overshoots->sph;
    float furthest = 0;
    for (int32_t i = share.first; i < share.end; i++) {
        const Drop *drop = &sph->drops[i];
        if (drop->island == 0) {
            furthest = max_float(furthest, vec_distance(sph->states[i].position, drop->position) -
                                               drop_travel(drop, overshoots->dt, 0));
        }
    }
    overshoots->furthest[share.number] = furthest;
}

/* Returns by how much any drop has gone further than its velocity would have taken it. */
static float slack_used(const Sph *sph, const LiquidStep *step)
{
    Overshoots overshoots = {.sph = sph, .dt = step->dt};
    const int32_t shares = workers_share(step->execution.workers, measure_overshoots, &overshoots,
                                         sph->count, DROPS_PER_SHARE);
    float most = 0;
    for (int32_t i = 0; i < shares; i++) {
        most = max_float(most, overshoots.furthest[i]);
    }
    return most;
}

/* A drop that is flung further than expected may have passed through a body that it had no contact
 * with. Nothing has been stored yet, so the turn is then tried again with more slack. */
static void move_drops(Liquid *liquid, const LiquidStep *step, float slack)
{
    passes_run_substeps(liquid, step);
    for (int32_t attempt = 1; attempt < MOST_ATTEMPTS && step->bodies->alive_count > 0; attempt++) {
        const float used = slack_used(&liquid->sph, step);
        if (used <= slack + SPARE_TRAVEL * liquid->drops.spacing) {
            return;
        }
        slack = 2 * used;
        find_surroundings(liquid, step, slack);
        passes_run_substeps(liquid, step);
        liquid->pools.count = 0; /* the solids have changed, so the survey is void */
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
    return pace_plan_step(&liquid->pace, &liquid->drops, step->bodies, step->def,
                          step->execution.workers);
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
    ARRAY_SWAP(boundary->earlier, boundary->solids);
    find_surroundings(liquid, step, slack);
    liquid->is_dormant = liquid_is_still(liquid);
    if (liquid->is_dormant) {
        return;
    }
    const bool has_surveyed = adapt_stiffness(liquid, step);
    move_drops(liquid, step, slack);
    sph_store(&liquid->sph, step->execution.workers);
    loosen_round_bodies(drops, &liquid->sph, boundary, step->bodies, &liquid->pace, step->dt,
                        &liquid->random);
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
