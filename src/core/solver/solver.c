/* One step, from the top. */
#include "core/solver/classic.h"
#include "core/solver/detection.h"
#include "core/solver/substeps.h"

#define GUST_SIZE 0.6F  /* of the world's height */
#define GUST_PERIOD 4.0 /* s in which the pattern repeats */
enum { STEPS_BETWEEN_SLEEP_CHECKS = 8, STEPS_BETWEEN_ORDERING = 48, FEWEST_ORDERED = 4096 };

Solver *solver_create(void)
{
    return memory_zeroed(1, sizeof(Solver));
}

Solver *solver_clone(const Solver *from)
{
    Solver *solver = solver_create();
    ARRAY_COPY(solver->cache, from->cache);
    solver->cache.stamp = from->cache.stamp;
    solver->pace = from->pace;
    solver->counts = from->counts;
    solver->steps = from->steps;
    return solver;
}

static void free_work(BandWork *work)
{
    contacts_free(&work->findings.contacts);
    void *const arrays[] = {work->survey.specials.items,
                            work->pairs.items,
                            work->fixed_pairs.items,
                            work->findings.rebounds.items,
                            work->findings.rebounds.watched.items,
                            work->findings.barriers.items,
                            work->findings.strays.items,
                            work->findings.sleepers.items,
                            work->impacts.agenda.items,
                            work->runaways.items,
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
    workers_stop(solver->bands.workers);
    for (int32_t band = 0; band <= MOST_BANDS; band++) {
        free_work(&solver->work[band]);
    }
    for (int32_t phase = 0; phase < PHASE_COUNT; phase++) {
        ARRAY_FREE(solver->marks[phase].colors);
        ARRAY_FREE(solver->marks[phase].first_rebounds);
    }
    ARRAY_FREE(solver->cache);
    ARRAY_FREE(solver->obstacles);
    states_free(&solver->states);
    attraction_free(&solver->attraction);
    joint_links_free(&solver->links);
    grid_free(&solver->grid);
    joint_batches_free(&solver->joint_batches);
    islands_free(&solver->islands);
    free(solver);
}

static Conditions conditions_of(const Step *step, int32_t slice, int32_t slices)
{
    const WorldDef *def = step->def;
    const bool exact = def->rules == RULES_EXACT;
    const float dt = def_dt(def) / (float)slices;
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

/* The number of slices can change only before the first of them has run. */
static void detect(Solver *solver, int32_t slice)
{
    Traffic traffic;
    do {
        do {
            solver->conditions = conditions_of(&solver->step, slice, solver->pace.slices);
            traffic = detect_pairs(solver);
        } while (slice == 0 && !solver_is_interrupted(solver) &&
                 pace_slice_finer(&solver->pace, traffic));
        solver->counts.pairs = traffic.pairs;
    } while (!detect_contacts(solver));
}

static void list_runaways(void *context, int32_t band)
{
    Solver *solver = context;
    WIDE_IN(solver, find_runaways)
    (&solver->states, solver->bands.items[band].share, &solver->work[band].runaways);
}

static bool sweep(Solver *solver)
{
    const Interrupt *interrupt = solver->step.effort.interrupt;
    const Sweeper sweeper = {solver_narrow(solver, 0), &solver->grid, &solver->obstacles,
                             solver->conditions.acceleration};
    bands_run(&solver->bands, list_runaways, solver);
    for (const BandWork *work = solver->work; work < solver->work + solver->bands.count; work++) {
        for (int32_t i = 0; i < work->runaways.count && !interrupt_is_asked(interrupt); i++) {
            sweep_runaway(&sweeper, work->runaways.items[i]);
        }
    }
    for (const BandWork *work = solver->work; work <= solver->work + solver->bands.count; work++) {
        for (int32_t i = 0; i < work->findings.barriers.count && !interrupt_ends_loop(interrupt, i);
             i++) {
            sweep_barrier(&sweeper, &work->findings.barriers.items[i]);
        }
    }
    return !interrupt_is_asked(interrupt);
}

static void store(void *context, int32_t band)
{
    Solver *solver = context;
    WIDE_IN(solver, store_states)
    (&solver->states, solver->step.bodies->items, solver->bands.items[band].share,
     &solver->conditions, &solver->work[band].has_drowsy);
}

static void gather_events(Solver *solver)
{
    solver->counts.contacts = 0;
    for (const BandWork *work = solver->work; work <= solver->work + solver->bands.count; work++) {
        ARRAY_APPEND(*solver->step.collisions, work->collisions);
        solver->counts.contacts += work->contact_count;
    }
}

static void let_sleep(Solver *solver)
{
    Bodies *bodies = solver->step.bodies;
    bool has_drowsy = false;
    for (int32_t band = 0; band < solver->bands.count; band++) {
        has_drowsy |= solver->work[band].has_drowsy;
    }
    /* The pull of a body that moves is never the same twice. */
    for (int32_t i = 0; i < solver->attraction.count; i++) {
        const Body *attractor = &bodies->items[solver->attraction.items[i].index];
        has_drowsy &= attractor->fixed;
    }
    if (has_drowsy) {
        islands_begin(&solver->islands, solver->states.count);
        for (int32_t band = 0; band < solver->bands.count; band++) {
            islands_link(&solver->islands, &solver->work[band].pairs);
        }
        islands_put_to_sleep(&solver->islands, bodies, solver->step.joints);
    }
}

/* Neighbours in the world become neighbours in memory, and wander apart only slowly. Fixed bodies
 * come next; those that are not alive go last, where they cost nothing. */
static void put_in_order(Solver *solver)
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
    if (solver->conditions.is_loaded || bodies->awake_count < solver->grid.listed.count) {
        contact_cache_reserve(&solver->cache, count);
        memory_reorder(solver->cache.items, order, count, sizeof(CachedContacts));
    }
    free(order);
}

void solver_step(Solver *solver, const Step *step)
{
    solver->step = *step;
    step->collisions->count = 0;
    islands_wake_disturbed(&solver->islands, step->bodies, &solver->cache);
    if (step->bodies->awake_count == 0) {
        return;
    }
    if (step->def->rules != RULES_EXACT) {
        step_by_classic_rules(solver);
        return;
    }
    pace_begin_step(&solver->pace);
    for (int32_t slice = 0; slice < solver->pace.slices; slice++) {
        detect(solver, slice);
        if (!run_substeps(solver) || !sweep(solver)) {
            solver->conditions.is_loaded = false;
            return;
        }
        bands_run(&solver->bands, store, solver);
        gather_events(solver);
    }
    if (solver->steps % STEPS_BETWEEN_SLEEP_CHECKS == 0) {
        let_sleep(solver);
    }
    if (solver->steps++ % STEPS_BETWEEN_ORDERING == 0 && solver->states.count >= FEWEST_ORDERED) {
        put_in_order(solver);
    }
}

SolverCounts solver_counts(const Solver *solver)
{
    return (SolverCounts){solver->counts.contacts, solver->pace.slices, solver->pace.substeps,
                          solver->counts.pairs, workers_count(solver->bands.workers)};
}

void solver_list_contacts(const Solver *solver, const Bodies *bodies, CollisionList *list)
{
    list->count = 0;
    for (int32_t band = 0; band <= solver->bands.count && solver->conditions.is_loaded; band++) {
        const Contacts *contacts = &solver->work[band].findings.contacts;
        for (int32_t number = 0; number < contacts->count * BATCH_SIZE; number++) {
            if (contacts->items[number / BATCH_SIZE].total_impulse[number % BATCH_SIZE] > 0) {
                const Collision contact = *ARRAY_ADD(*list) =
                    contacts_describe(contacts, &solver->states, number);
                list->count -= !bodies_has(bodies, contact.a) ||
                               (contact.b >= 0 && !bodies_has(bodies, contact.b));
            }
        }
    }
}
