/* One step, from the top: sort, find contacts, run the substeps, tidy up. */
#include "core/solver/stages.h"

#include <string.h>

/* The fastest that an overlap is undone: in m/s, and in seconds of free fall if that is more. */
#define PUSH_SPEED 3.0F
#define PUSH_FALL_TIME 0.3F

Solver *solver_create(void)
{
    return memory_zeroed(1, sizeof(Solver));
}

void solver_destroy(Solver *solver)
{
    if (solver != NULL) {
        workers_stop(solver->workers);
        scratch_free(solver);
        free(solver);
    }
}

Body *solver_edit(World *world, Place place)
{
    if (place < world->solver->slot_count) {
        world->solver->freshness[place / BATCH_SIZE] = SLOTS_EDITED;
    }
    return &world->bodies.items[place];
}

void solver_forget(Solver *solver, Place place)
{
    if (place < solver->grips.count) {
        solver->grips.items[place].count = 0;
    }
}

/* The slots hold each body's acceleration and reach, which these settings go into. */
static void set_flight(Solver *solver, const World *world)
{
    const WorldDef *def = &world->def;
    const float dt = world_dt(world);
    const Vec2 pull =
        vec_add(world_gravity(world), vec(def->rules == RULES_EXACT ? def->wind : 0, 0));
    const float drag = -expm1f(-def->drag * dt) / dt;
    if (dt != solver->dt || pull.x != solver->pull.x || pull.y != solver->pull.y ||
        drag != solver->drag || def->rules != solver->rules) {
        scratch_outdate(solver, 0);
    }
    solver->dt = dt;
    solver->h = dt / SUBSTEPS;
    solver->per_h = 1 / solver->h;
    solver->pull = pull;
    solver->drag = drag;
    solver->rules = def->rules;
    solver->look_ahead = def->rules == RULES_EXACT ? dt : 0;
    solver->reach_scale = def->rules == RULES_AXIS ? sqrtf(2) : 1;
}

void solver_begin(World *world)
{
    static const Vec2 outward[BOUND_COUNT] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    Solver *solver = world->solver;
    const WorldDef *def = &world->def;
    solver->world = world;
    solver->tick++;
    set_flight(solver, world);
    solver->push_limit = max_float(PUSH_SPEED, PUSH_FALL_TIME * vec_length(solver->pull));
    solver->has_contacts = solver->has_rebounds = false;

    for (int32_t i = 0; i < BOUND_COUNT; i++) {
        solver->bounds[i] = (Body){.shape = SHAPE_BOUND,
                                   .fixed = true,
                                   .position = i < 2 ? vec(0, 0) : world_size(world),
                                   .outward = outward[i],
                                   .bounce = def->bounce,
                                   .friction = def->friction};
    }
}

void solver_sort(Solver *solver)
{
    bands_share_bodies(solver);
    scratch_reserve(solver);
    bands_run(solver, solver->world->kernels->load_slots);
    grid_sort(solver);
    bands_cut_strips(solver);
}

static void note_answers(Solver *solver)
{
    for (int32_t phase = 0; phase < PHASE_COUNT; phase++) {
        solver->marks[phase].has_rebounds = solver->marks[phase].has_colors = false;
    }
    for (int32_t i = 0; i <= solver->band_count; i++) {
        const Band *band = &solver->bands[i];
        Marks *marks = &solver->marks[band->phase];
        marks->has_rebounds |= band->rebounds.count > 1;
        marks->has_colors |= band->batches.count > 0;
        solver->has_rebounds |= marks->has_rebounds;
        solver->has_contacts |= marks->has_colors;
    }
}

static void find_contacts(Solver *solver)
{
    /* Sleepers that turn out to be in the way wake, and the search begins again with them. */
    do {
        solver_sort(solver);
        bands_run(solver, contacts_build);
    } while (sleep_wake_touched(solver));
    contacts_build(solver, &solver->bands[solver->band_count]);
    note_answers(solver);
}

static void run_span(Solver *solver)
{
    const Kernels *kernels = solver->world->kernels;
    tethers_pull(solver);
    if (solver->has_rebounds) {
        bands_run_in_phases(solver, impacts_resolve);
    }
    if (solver->span == SUBSTEPS) {
        return; /* storing adds the free flight */
    }
    bands_run(solver, kernels->kick);
    if (solver->substep == 0) {
        bands_run_in_phases(solver, kernels->warm_start);
    }
    bands_run_in_phases(solver, kernels->push);
    bands_run(solver, kernels->drift);
    bands_run_in_phases(solver, kernels->relax);
}

static void gather_results(const Solver *solver)
{
    World *world = solver->world;
    world->contact_count = 0;
    for (int32_t i = 0; i <= solver->band_count; i++) {
        const Band *band = &solver->bands[i];
        const int32_t start = world->collisions.count;
        if (band->collisions.count > 0) {
            ARRAY_RESIZE(world->collisions, start + band->collisions.count);
            memcpy(world->collisions.items + start, band->collisions.items,
                   sizeof(Collision) * (size_t)band->collisions.count);
        }
        world->contact_count += band->contact_count;
    }
}

void solver_step(World *world)
{
    Solver *solver = world->solver;
    world->collisions.count = 0;
    if (world->awake_count == 0) {
        return;
    }
    solver_begin(world);
    if (world->def.rules != RULES_EXACT) {
        classic_move(solver);
        solver_sort(solver);
        classic_collide(solver);
        return;
    }
    find_contacts(solver);
    solver->span = solver->has_contacts || world->tethers.count > 0 ? 1 : SUBSTEPS;
    for (solver->substep = 0; solver->substep < SUBSTEPS; solver->substep += solver->span) {
        if (interrupt_is_asked(world->interrupt)) {
            return;
        }
        run_span(solver);
    }
    bands_run(solver, world->kernels->store_slots);
    if (solver->has_contacts) {
        bands_run_in_phases(solver, world->kernels->keep_grips);
    }
    sweep_runaways(solver);
    sleep_settle(solver);
    gather_results(solver);
    tidy_bodies(solver);
}
