/* The stages of one step, in order. Start reading at solver_step. */
#include "core/solver/beam_loads.h"
#include "core/solver/classic.h"
#include "core/solver/detection.h"
#include "core/solver/substeps.h"

#define GUST_SIZE 0.6F  /* of the world's height */
#define GUST_PERIOD 4.0 /* s in which the pattern repeats */
enum {
    STEPS_BETWEEN_SLEEP_CHECKS = 7, /* a prime, so that no jitter keeps time with them */
    STEPS_BETWEEN_ORDERING = 48,
    FEWEST_ORDERED = 4096, /* bodies; fewer fit in the cache in any order */
};

Solver *solver_create(void)
{
    return memory_zeroed(1, sizeof(Solver));
}

Solver *solver_clone(const Solver *from)
{
    Solver *solver = solver_create();
    ARRAY_COPY(solver->cache, from->cache);
    solver->cache.stamp = from->cache.stamp;
    solver->subdivision = from->subdivision;
    bending_copy(&solver->bending, &from->bending);
    solver->counts = from->counts;
    solver->steps = from->steps;
    return solver;
}

static void free_work(BandWork *work)
{
    contacts_free(&work->output.contacts);
    void *const arrays[] = {work->summary.boxes.items,
                            work->summary.specials.items,
                            work->pairs.items,
                            work->fixed_pairs.items,
                            work->output.bounce_pairs.items,
                            work->output.bounce_pairs.candidates.items,
                            work->output.fixed_contacts.items,
                            work->output.curved_contacts.items,
                            work->output.cross_band_pairs.items,
                            work->output.sleepers.items,
                            work->impacts.queue.items,
                            work->escaped.items,
                            work->collisions.items};
    for (int32_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
}

void solver_destroy(Solver *solver)
{
    if (solver == NULL) {
        return;
    }
    for (int32_t band = 0; band <= MOST_BANDS; band++) {
        free_work(&solver->work[band]);
    }
    for (int32_t phase = 0; phase < PHASE_COUNT; phase++) {
        ARRAY_FREE(solver->scratch[phase].colors);
        ARRAY_FREE(solver->scratch[phase].first_bounce_pairs);
    }
    ARRAY_FREE(solver->cache);
    ARRAY_FREE(solver->obstacles);
    bending_free(&solver->bending);
    states_free(&solver->states);
    attraction_free(&solver->attraction);
    joint_graph_free(&solver->joint_graph);
    grid_free(&solver->grid);
    joint_batches_free(&solver->joint_batches);
    mechanisms_free(&solver->mechanisms);
    islands_free(&solver->islands);
    free(solver);
}

static Conditions conditions_of(const Step *step, int32_t slice, int32_t slices)
{
    const WorldDef *def = step->def;
    const bool exact = def->rules == RULES_EXACT;
    const float dt = step->dt / (float)slices;
    return (Conditions){.dt = dt,
                        .acceleration = vec_add(def_gravity(def), vec(def->wind, 0)),
                        .drag = -expm1f(-def->drag * dt) / dt,
                        .turbulence = def->turbulence,
                        .gust_size = GUST_SIZE * def->height,
                        .gust_phase = (float)fmod(step->time / GUST_PERIOD, 1),
                        .look_ahead = exact ? dt : 0,
                        .bounds_scale = def->rules == RULES_AXIS ? sqrtf(2) : 1,
                        .rolling = def->rolling,
                        .cloth = def->cloth,
                        .sleep = def->sleep,
                        .begins_step = slice == 0};
}

static void step_by_classic_rules(Solver *solver)
{
    const Step *step = &solver->step;
    solver->conditions = conditions_of(step, 0, 1);
    classic_move(step->bodies, step->def, solver->conditions.drag);
    detect_pairs(solver);
    for (const BandWork *work = solver->work; work < solver->work + solver->bands.count; work++) {
        classic_collide(step->bodies, step->def, &work->pairs, step->collisions);
        classic_collide(step->bodies, step->def, &work->fixed_pairs, step->collisions);
    }
    classic_keep_inside(step->bodies, step->def, step->collisions);
    solver->counts.contacts = step->collisions->count;
}

static void detect(Solver *solver)
{
    Subdivision *subdivision = &solver->subdivision;
    do {
        do {
            solver->conditions =
                conditions_of(&solver->step, subdivision->slices_done, subdivision->slices);
            solver->demand = detect_pairs(solver);
        } while (!solver_is_interrupted(solver) &&
                 subdivision_add_slices(subdivision, solver->demand));
        solver->counts.pairs = solver->demand.pairs;
    } while (!detect_contacts(solver));
}

static void list_escaped_bodies(void *context, int32_t band)
{
    Solver *solver = context;
    WIDE_IN(solver, find_escaped_bodies)
    (&solver->states, solver->bands.items[band].share, &solver->work[band].escaped);
}

/* Returns whether an escaped body had to be stopped. */
static bool sweep(Solver *solver)
{
    bool has_stopped = false;
    const Interrupt *interrupt = solver->step.execution.interrupt;
    const Sweeper sweeper = {.narrow = solver_narrow(solver, 0),
                             .grid = &solver->grid,
                             .obstacles = &solver->obstacles,
                             .acceleration = solver->conditions.acceleration};
    bands_run(&solver->bands, list_escaped_bodies, solver);
    for (const BandWork *work = solver->work; work < solver->work + solver->bands.count; work++) {
        for (int32_t i = 0; i < work->escaped.count && !interrupt_is_asked(interrupt); i++) {
            has_stopped |= sweep_escaped_body(&sweeper, work->escaped.items[i]);
        }
    }
    for (const BandWork *work = solver->work; work <= solver->work + solver->bands.count; work++) {
        for (int32_t i = 0;
             i < work->output.fixed_contacts.count && !interrupt_ends_loop(interrupt, i); i++) {
            sweep_fixed_contact(&sweeper, &work->output.fixed_contacts.items[i]);
        }
    }
    return has_stopped;
}

static void store(void *context, int32_t band)
{
    Solver *solver = context;
    WIDE_IN(solver, store_states)
    (&solver->states, solver->step.bodies->items, solver->bands.items[band].share,
     &solver->conditions, &solver->work[band].outcome);
}

/* Impulses that have driven a body to the speed limit are no start for the next slice. They would
 * grow from each to the next, until they overflowed. */
static void forget_impulses(Solver *solver)
{
    solver->cache.stamp++;
    FOR_EACH_JOINT (joint, solver->step.joints) {
        memset(joint->forces, 0, sizeof joint->forces);
    }
    for (int32_t i = 0; i < solver->step.joints->stops.count; i++) {
        solver->step.joints->stops.items[i].force = 0;
    }
}

static void gather_events(Solver *solver)
{
    solver->counts.contacts = 0;
    for (const BandWork *work = solver->work; work <= solver->work + solver->bands.count; work++) {
        ARRAY_APPEND(*solver->step.collisions, work->collisions);
        solver->counts.contacts += work->contact_count;
    }
    for (int32_t band = 0; band < solver->bands.count; band++) {
        if (solver->work[band].outcome.was_too_fast) {
            solver->counts.was_beyond_limits = true;
            forget_impulses(solver);
        }
    }
    solver->counts.was_beyond_limits |= solver->subdivision.was_refused;
}

static void update_sleep(Solver *solver)
{
    Bodies *bodies = solver->step.bodies;
    bool has_sleep_candidate = false;
    for (int32_t band = 0; band < solver->bands.count; band++) {
        has_sleep_candidate |= solver->work[band].outcome.has_sleep_candidate;
    }
    /* Nothing sleeps while a movable body attracts, because its field keeps changing. */
    for (int32_t i = 0; i < solver->attraction.count; i++) {
        const Body *attractor = &bodies->items[solver->attraction.items[i].index];
        has_sleep_candidate &= attractor->fixed;
    }
    if (has_sleep_candidate) {
        islands_begin(&solver->islands, solver->states.count);
        for (int32_t band = 0; band < solver->bands.count; band++) {
            islands_link(&solver->islands, &solver->work[band].pairs);
        }
        islands_put_to_sleep(&solver->islands, bodies, solver->step.joints, &solver->states);
    }
}

/* Where joints outnumber bodies, the order in which they were made suits the joints best. */
static bool gains_by_sorting(const Solver *solver)
{
    return (solver->states.count >= FEWEST_ORDERED || solver->bands.count > 1) &&
           solver->step.joints->count < solver->states.count;
}

/* Sorts the bodies by grid cell, for cache locality. Neighbours drift apart only slowly, so this is
 * rarely needed. Fixed bodies come next, and dead ones last, where no loop reaches them. */
static void sort_bodies(Solver *solver)
{
    Bodies *bodies = solver->step.bodies;
    int32_t *order = memory_zeroed((size_t)solver->states.count, sizeof *order);
    int32_t count = bands_list_in_order(&solver->bands, &solver->grid, order);
    for (int32_t i = 0; i < solver->obstacles.count; i++) {
        order[count++] = solver->obstacles.items[i].index;
    }
    for (int32_t index = 0; index < min_int(solver->states.count, bodies->count); index++) {
        if (solver->states.starts[index].role == ROLE_NONE) {
            order[count++] = index;
        }
    }
    bodies_reorder(bodies, order, count);
    if (solver->conditions.has_interactions || bodies->awake_count < solver->grid.listed.count) {
        contact_cache_reserve(&solver->cache, count);
        memory_reorder(solver->cache.items, order, count, sizeof(CachedContacts));
    }
    free(order);
}

/* Nothing is written back before the end, so a slice that proves too long can be dropped. Returns
 * false if it was interrupted. */
static bool run_slice(Solver *solver)
{
    detect(solver);
    const bool has_stopped_a_body = run_substeps(solver) && sweep(solver);
    if (solver_is_interrupted(solver)) {
        return false;
    }
    if (!has_stopped_a_body ||
        !subdivision_follow_blow(&solver->subdivision, solver->demand.movable)) {
        report_beam_loads(solver);
        keep_impulses(solver);
        bands_run(&solver->bands, store, solver);
        gather_events(solver);
        solver->subdivision.slices_done++;
    }
    return true;
}

void solver_step(Solver *solver, const Step *step)
{
    solver->step = *step;
    solver->bands.workers = step->execution.workers;
    islands_wake_disturbed(&solver->islands, step->bodies, &solver->cache);
    if (step->bodies->awake_count == 0) {
        return;
    }
    if (step->def->rules != RULES_EXACT) {
        step_by_classic_rules(solver);
        return;
    }
    subdivision_begin_step(&solver->subdivision, step->turns);
    while (solver->subdivision.slices_done < solver->subdivision.slices) {
        if (!run_slice(solver)) {
            solver->conditions.has_interactions = false;
            return;
        }
    }
    if (solver->steps % STEPS_BETWEEN_SLEEP_CHECKS == 0) {
        update_sleep(solver);
    }
    if (solver->steps++ % STEPS_BETWEEN_ORDERING == 0 && gains_by_sorting(solver)) {
        sort_bodies(solver);
    }
}

Bending *solver_bending(Solver *solver)
{
    return &solver->bending;
}

SolverCounts solver_counts(const Solver *solver)
{
    return (SolverCounts){.contacts = solver->counts.contacts,
                          .slices = solver->subdivision.slices * solver->step.turns,
                          .substeps = solver->subdivision.substeps,
                          .pairs = solver->counts.pairs,
                          .was_beyond_limits = solver->counts.was_beyond_limits};
}

void solver_list_contacts(const Solver *solver, const Bodies *bodies, CollisionList *list)
{
    list->count = 0;
    for (int32_t band = 0; band <= solver->bands.count && solver->conditions.has_interactions;
         band++) {
        const Contacts *contacts = &solver->work[band].output.contacts;
        for (int32_t number = 0; number < contacts->count * BATCH_SIZE; number++) {
            if (contacts->items[number / BATCH_SIZE].total_impulse[number % BATCH_SIZE] > 0) {
                const Collision contact = contacts_describe(contacts, &solver->states, number);
                if (bodies_has(bodies, contact.a) &&
                    (contact.b < 0 || bodies_has(bodies, contact.b))) {
                    *ARRAY_ADD(*list) = contact;
                }
            }
        }
    }
}
