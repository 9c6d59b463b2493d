#include "core/solver/substeps.h"

#include "core/solver/contact_solver.h"
#include "core/solver/couplings.h"
#include "core/solver/integrate.h"
#include "core/solver/strain.h"

#define PUSH_SPEED 1.35F /* natural speeds: the fastest that an overlap is pushed out */

/* The unit of a substep's work is one batch of contacts between balls. These are rough estimates of
 * how many other things take as long. */
enum {
    BODIES_PER_WORK = 32,
    JOINTS_PER_WORK = 7,
    ATTRACTIONS_PER_WORK = 8,
    BOUNCE_PAIRS_PER_WORK = 6,
    MATRIX_ENTRIES_PER_WORK = 6,
};

/* Most substeps warm start in integrate_velocities, by repeating each body's last change of
 * velocity. Rounding errors add up in that, so every few substeps the impulses themselves are
 * applied. */
static bool applies_stored_impulses(const Solver *solver)
{
    return solver->span.first % (2 * USUAL_SUBSTEPS) == 0;
}

/* Each of these is one band's part of a stage. */

static void bounce(void *context, int32_t band)
{
    Solver *solver = context;
    BandWork *work = &solver->work[band];
    resolve_impacts(&work->impacts, &work->output.bounce_pairs, &solver->states,
                    &solver->mechanisms, solver->span, solver->step.execution.interrupt,
                    &work->collisions);
    work->contact_count = work->collisions.count;
}

static void integrate_free_flight(void *context, int32_t band)
{
    const Solver *solver = context;
    WIDE_IN(solver, integrate_flight)
    (&solver->states, solver->bands.items[band].share, solver->span.h, solver->span.count);
}

static void accelerate(void *context, int32_t band)
{
    const Solver *solver = context;
    WIDE_IN(solver, integrate_velocities)
    (&solver->states, solver->bands.items[band].share, solver->span.h,
     !applies_stored_impulses(solver));
}

static void move(void *context, int32_t band)
{
    const Solver *solver = context;
    WIDE_IN(solver, integrate_positions)
    (&solver->states, solver->bands.items[band].share, solver->span.h);
}

static void warm_start(void *context, int32_t band)
{
    Solver *solver = context;
    Contacts *contacts = &solver->work[band].output.contacts;
    if (solver->span.first == 0) {
        WIDE_IN(solver, restore_impulses)(&solver->cache, contacts, solver->span.h);
    }
    WIDE_IN(solver, warm_start_contacts)(contacts, &solver->states);
}

static void warm_start_joints(void *context, int32_t band)
{
    const Solver *solver = context;
    WIDE_IN(solver, solve_joints)
    (&solver->joint_batches, band, &solver->states, solver->span.h, false);
}

static void correct_joints(void *context, int32_t band)
{
    const Solver *solver = context;
    WIDE_IN(solver, solve_joints)
    (&solver->joint_batches, band, &solver->states, solver->span.h, true);
}

static ContactSettings contact_settings(const Solver *solver)
{
    return (ContactSettings){.inverse_h = 1 / solver->span.h,
                             .push_speed = PUSH_SPEED * solver->scale.speed,
                             .batch_count = solver->contact_batch_count};
}

static void solve(void *context, int32_t band)
{
    Solver *solver = context;
    WIDE_IN(solver, solve_contacts)
    (&solver->work[band].output.contacts, &solver->states, contact_settings(solver));
}

static void relax(void *context, int32_t band)
{
    Solver *solver = context;
    WIDE_IN(solver, relax_contacts)
    (&solver->work[band].output.contacts, &solver->states, contact_settings(solver));
}

static void cache_band(void *context, int32_t band)
{
    Solver *solver = context;
    BandWork *work = &solver->work[band];
    WIDE_IN(solver, cache_impulses)
    (&solver->cache, &work->output.contacts, &solver->states, solver->span.h, &work->collisions,
     &work->contact_count);
}

/* A Load counts as a constraint impulse, so the substeps that warm start cheaply repeat it too. */
static void apply_loads(Solver *solver)
{
    const Loads *loads = solver->step.loads;
    for (const Load *load = loads->items; load < loads->items + loads->count; load++) {
        const int32_t index = bodies_index(solver->step.bodies, load->body);
        Motion *motion = &solver->states.motions[index];
        if (motion->inverse_mass > 0) {
            const float inverse_gyration = states_geometry(&solver->states, index).inverse_gyration;
            motion->velocity = vec_along(motion->velocity, load->acceleration, solver->span.h);
            motion->spin += inverse_gyration > 0
                                ? load->spin_acceleration * solver->span.h / inverse_gyration
                                : 0;
        }
    }
}

/* A mechanism may reach across bands, so their bounces then take turns. */
static void bounce_all(Solver *solver)
{
    if (!mechanisms_exist(&solver->mechanisms)) {
        bands_run_in_phases(&solver->bands, bounce, solver);
        return;
    }
    for (int32_t band = 0; band <= solver->bands.count; band++) {
        bounce(solver, band);
    }
}

static void relieve_strained_joints(Solver *solver)
{
    Mechanisms *mechanisms = &solver->mechanisms;
    if (!strain_is_high(mechanisms)) {
        return;
    }
    if (!mechanisms->has_contacts) {
        for (int32_t band = 0; band <= solver->bands.count; band++) {
            mechanisms_link_contacts(mechanisms, &solver->work[band].output.contacts);
        }
    }
    strain_relieve(mechanisms, solver->span.first);
}

static void solve_joints_and_couplings(Solver *solver, bool correct)
{
    if (solver->joint_batches.packed.count > 0) {
        couplings_solve(&solver->joint_batches, &solver->states, solver->span.h, correct);
        bands_run_in_phases(&solver->bands, correct ? correct_joints : warm_start_joints, solver);
    }
}

static void follow_curves(const Solver *solver)
{
    for (int32_t band = 0; band <= solver->bands.count; band++) {
        const NarrowOutput *output = &solver->work[band].output;
        curved_contacts_follow(&output->curved_contacts, &output->contacts, &solver->states,
                               !applies_stored_impulses(solver));
    }
}

static void run_substep(Solver *solver)
{
    const Bands *bands = &solver->bands;
    if (solver->span.first > 0) {
        attraction_act(&solver->attraction, &solver->states, solver->span.first);
    }
    bounce_all(solver);
    bands_run(bands, accelerate, solver);
    follow_curves(solver);
    if (applies_stored_impulses(solver)) {
        apply_loads(solver);
        bands_run_in_phases(bands, warm_start, solver);
        solve_joints_and_couplings(solver, false);
    }
    solve_joints_and_couplings(solver, true);
    bands_run_in_phases(bands, solve, solver);
    relieve_strained_joints(solver);
    bands_run(bands, move, solver);
    bands_run_in_phases(bands, relax, solver);
}

/* Each band leaves some lanes open. Those do not count, or a world would get fewer substeps, and so
 * be softer, for being cut into bands. */
static int32_t work_of_contacts(const Contacts *contacts, const Bands *bands)
{
    const int32_t open = bands->count == 1
                             ? 0
                             : coloring_count_open_lanes(&contacts->colorings[0]) +
                                   2 * coloring_count_open_lanes(&contacts->colorings[1]);
    return contacts->count + contacts->angular.count - open / BATCH_SIZE;
}

/* Also sets conditions.has_interactions and contact_batch_count. */
static SubstepDemand measure_demand(Solver *solver)
{
    const int32_t bodies = solver->states.count;
    const int32_t joints = solver->step.joints->count;
    SubstepDemand demand = {
        .has_machinery = joints + solver->attraction.count > 0,
        .work = bodies / BODIES_PER_WORK + joints / JOINTS_PER_WORK +
                (int32_t)((int64_t)bodies * solver->attraction.count / ATTRACTIONS_PER_WORK),
        .longest_substep = solver->demand.longest_substep,
        .dt = solver->conditions.dt,
        .scale = solver->scale};
    solver->conditions.has_interactions = demand.has_machinery || solver->step.loads->count > 0;
    solver->contact_batch_count = 0;
    for (int32_t band = 0; band <= solver->bands.count; band++) {
        const NarrowOutput *output = &solver->work[band].output;
        demand.mass_ratio = max_float(demand.mass_ratio, output->mass_ratio);
        demand.has_corners |= output->contacts.angular.count > 0;
        demand.work += work_of_contacts(&output->contacts, &solver->bands) +
                       output->bounce_pairs.count / BOUNCE_PAIRS_PER_WORK;
        demand.has_machinery |= output->has_curves;
        solver->contact_batch_count += output->contacts.count;
        solver->conditions.has_interactions |= output->contacts.count > 0 || output->has_curves;
    }
    return demand;
}

bool run_substeps(Solver *solver)
{
    subdivision_choose_substeps(&solver->subdivision, measure_demand(solver));
    const int32_t substeps = solver->subdivision.substeps;
    const float dt = solver->conditions.dt;
    const float h = dt / (float)substeps;
    const float gravity = scale_gravity(solver->conditions.acceleration);
    joint_batches_pack(&solver->joint_batches, solver->step.joints, solver->step.bodies,
                       &solver->states, &solver->bands, gravity, dt, h);
    mechanisms_find(&solver->mechanisms, &solver->joint_batches,
                    (Situation){&solver->states, h, gravity});
    if (!solver->conditions.has_interactions) { /* then every path is known in advance */
        solver->span = (Span){dt, h, 0, substeps};
        bands_run_in_phases(&solver->bands, bounce, solver);
        bands_run(&solver->bands, integrate_free_flight, solver);
        return !solver_is_interrupted(solver);
    }
    contact_cache_reserve(&solver->cache, states_total(&solver->states));
    solver->mechanisms.system.work = 0;
    for (int32_t substep = 0; substep < substeps; substep++) {
        if (solver_is_interrupted(solver)) {
            return false;
        }
        solver->span = (Span){dt, h, substep, 1};
        run_substep(solver);
    }
    subdivision_note_work(&solver->subdivision,
                          (float)solver->mechanisms.system.work / MATRIX_ENTRIES_PER_WORK);
    return true;
}

void keep_impulses(Solver *solver)
{
    solver->cache.stamp++;
    if (solver->conditions.has_interactions) {
        joint_batches_unpack(&solver->joint_batches, solver->step.joints, &solver->states,
                             solver->span.dt, solver->span.h);
        bands_run_in_phases(&solver->bands, cache_band, solver);
    }
}
