#include "core/solver/substeps.h"

#include "core/solver/contact_solver.h"
#include "core/solver/integrate.h"

/* The fastest that an overlap is undone: in m/s, and in seconds of free fall if that is more. */
#define PUSH_SPEED 3.0F
#define PUSH_FALL_TIME 0.3F

/* Most substeps warm start for free, by repeating what the last one did to each body. Rounding
 * blurs that, so every few substeps the impulses themselves are applied. */
static bool starts_afresh(const Solver *solver)
{
    return solver->span.first % (2 * USUAL_SUBSTEPS) == 0;
}

/* Each of these is one band's part of a stage. */

static void bounce(void *context, int32_t band)
{
    Solver *solver = context;
    BandWork *work = &solver->work[band];
    resolve_impacts(&work->impacts, &work->findings.rebounds, &solver->states, solver->span,
                    solver->step.effort.interrupt, &work->collisions);
    work->contact_count = work->collisions.count;
}

static void fly(void *context, int32_t band)
{
    const Solver *solver = context;
    WIDE_IN(solver, integrate_flight)
    (&solver->states, solver->bands.items[band].share, solver->span.h, solver->span.count);
}

static void accelerate(void *context, int32_t band)
{
    const Solver *solver = context;
    WIDE_IN(solver, integrate_velocities)
    (&solver->states, solver->bands.items[band].share, solver->span.h, !starts_afresh(solver));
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
    Contacts *contacts = &solver->work[band].findings.contacts;
    if (solver->span.first == 0) {
        WIDE_IN(solver, recall_contacts)(&solver->cache, contacts, solver->span.h);
    }
    WIDE_IN(solver, warm_start_contacts)(contacts, &solver->states);
}

static Pushing pushing_of(const Solver *solver)
{
    return (Pushing){
        1 / solver->span.h,
        max_float(PUSH_SPEED, PUSH_FALL_TIME * vec_length(solver->conditions.acceleration)),
        solver->bands.count == 1};
}

static void solve(void *context, int32_t band)
{
    Solver *solver = context;
    WIDE_IN(solver, solve_contacts)
    (&solver->work[band].findings.contacts, &solver->states, pushing_of(solver));
}

static void relax(void *context, int32_t band)
{
    Solver *solver = context;
    WIDE_IN(solver, relax_contacts)
    (&solver->work[band].findings.contacts, &solver->states, pushing_of(solver));
}

static void remember(void *context, int32_t band)
{
    Solver *solver = context;
    BandWork *work = &solver->work[band];
    WIDE_IN(solver, remember_contacts)
    (&solver->cache, &work->findings.contacts, &solver->states, solver->span.h, &work->collisions,
     &work->contact_count);
}

/* A load bears a body as a contact does, and is repeated in the same way. */
static void apply_loads(Solver *solver)
{
    const Loads *loads = solver->step.loads;
    for (const Load *load = loads->items; load < loads->items + loads->count; load++) {
        const int32_t index = bodies_index(solver->step.bodies, load->body);
        Motion *motion = &solver->states.motions[index];
        if (motion->inverse_mass > 0) {
            const float per_gyration = states_form(&solver->states, index).per_gyration;
            motion->velocity = vec_along(motion->velocity, load->acceleration, solver->span.h);
            motion->spin +=
                per_gyration > 0 ? load->spin_acceleration * solver->span.h / per_gyration : 0;
        }
    }
}

static void run_substep(Solver *solver)
{
    const Bands *bands = &solver->bands;
    if (solver->span.first > 0) {
        attraction_act(&solver->attraction, &solver->states, solver->span.first, solver->span.dt);
    }
    bands_run_in_phases(bands, bounce, solver);
    bands_run(bands, accelerate, solver);
    if (starts_afresh(solver)) {
        apply_loads(solver);
        bands_run_in_phases(bands, warm_start, solver);
        WIDE_IN(solver, solve_joints)
        (&solver->joint_batches, &solver->states, solver->span.h, false);
    }
    WIDE_IN(solver, solve_joints)(&solver->joint_batches, &solver->states, solver->span.h, true);
    bands_run_in_phases(bands, solve, solver);
    bands_run(bands, move, solver);
    bands_run_in_phases(bands, relax, solver);
}

/* Also tells whether any constraint or attraction acts. */
static Demand measure_demand(Solver *solver)
{
    const int32_t bodies = solver->states.count;
    const int32_t joints = solver->step.joints->count;
    Demand demand = {.has_machinery = joints + solver->attraction.count > 0,
                     .work = bodies / 32 + joints / 7 +
                             (int32_t)((int64_t)bodies * solver->attraction.count / 8),
                     .dt = solver->conditions.dt};
    solver->conditions.is_loaded = demand.has_machinery || solver->step.loads->count > 0;
    for (int32_t band = 0; band <= solver->bands.count; band++) {
        const Findings *findings = &solver->work[band].findings;
        demand.mass_ratio = max_float(demand.mass_ratio, findings->mass_ratio);
        demand.has_corners |= findings->contacts.levers.count > 0;
        demand.work += findings->contacts.count + findings->contacts.levers.count +
                       findings->rebounds.count / 6;
        solver->conditions.is_loaded |= findings->contacts.count > 0;
    }
    return demand;
}

bool run_substeps(Solver *solver)
{
    pace_choose_substeps(&solver->pace, measure_demand(solver));
    const int32_t substeps = solver->pace.substeps;
    const float dt = solver->conditions.dt;
    const float h = dt / (float)substeps;
    if (!solver->conditions.is_loaded) { /* then every path is known in advance */
        solver->span = (Span){dt, h, 0, substeps};
        bands_run_in_phases(&solver->bands, bounce, solver);
        bands_run(&solver->bands, fly, solver);
        solver->cache.stamp++;
        return !solver_is_interrupted(solver);
    }
    contact_cache_reserve(&solver->cache, states_total(&solver->states));
    joint_batches_pack(&solver->joint_batches, solver->step.joints, solver->step.bodies,
                       &solver->states, dt, h);
    for (int32_t substep = 0; substep < substeps; substep++) {
        if (solver_is_interrupted(solver)) {
            return false;
        }
        solver->span = (Span){dt, h, substep, 1};
        run_substep(solver);
    }
    joint_batches_unpack(&solver->joint_batches, solver->step.joints, dt, h);
    solver->cache.stamp++;
    bands_run_in_phases(&solver->bands, remember, solver);
    return true;
}
