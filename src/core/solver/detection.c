#include "core/solver/detection.h"

#include "core/solver/pace.h"

/* Budgets that keep time and memory linear when many bodies are at one point. Each is so many for
 * each body, plus a spare number that leaves small worlds unaffected. */
enum {
    PAIRS_PER_BODY = 6,
    SPARE_PAIRS = 40000,
    IMPACTS_PER_BODY = 4,
    SPARE_IMPACTS = 1000,
    SLICES_WITH_A_WHOLE_BUDGET = 16,
    SPARE_OVERFLOW_CONTACTS = 1000,
};

/* Among more bodies than CROWD_BODIES, some piece is always tumbling, but its neighbours soon stop
 * it. There, only a body whose radius is above this many mean sizes gets slices for its spin. */
#define CROWD_RADIUS 4.0F
enum { CROWD_BODIES = 1000 };

/* Appends dead bodies, so that vector code may read past the end. Returns the count without the
 * dead bodies at the end. */
static int32_t pad_bodies(Bodies *bodies)
{
    ARRAY_RESERVE(*bodies, bodies->count + MOST_LANES);
    ARRAY_RESERVE(bodies->ids, bodies->count + MOST_LANES);
    memset(bodies->items + bodies->count, 0, MOST_LANES * sizeof(Body));
    memset(bodies->ids.items + bodies->count, 0, MOST_LANES * sizeof(BodyId));
    int32_t count = bodies->count;
    while (count > 0 && !bodies->items[count - 1].alive) {
        count--;
    }
    return count;
}

static void load_band(void *context, int32_t band)
{
    Solver *solver = context;
    const Bodies *bodies = solver->step.bodies;
    WIDE_IN(solver, load_states)
    (&solver->states, bodies->items, bodies->ids.items, &bodies->outlines,
     solver->bands.items[band].share, &solver->conditions, &solver->work[band].summary);
}

static Capsule bounding_capsule(const Body *body, float radius, bool as_box)
{
    if (as_box || (body->shape != SHAPE_WALL && body->shape != SHAPE_BOX)) {
        return (Capsule){body_centre(body), body_centre(body),
                         as_box ? vec_length(shape_extent(body)) : radius};
    }
    if (body->shape == SHAPE_WALL) {
        return (Capsule){body->position, body->end, body->radius};
    }
    const float half_thickness = min_float(body->half.x, body->half.y);
    const Vec2 arm = vec_rotate(vec(body->half.x - half_thickness, body->half.y - half_thickness),
                                body_rotation(body));
    return (Capsule){vec_sub(body->position, arm), vec_add(body->position, arm),
                     sqrtf(2) * half_thickness};
}

static void register_special(Solver *solver, int32_t index)
{
    const Bodies *bodies = solver->step.bodies;
    const Body *body = &bodies->items[index];
    if (body->shape != SHAPE_BALL) {
        states_reserve_hulls(&solver->states, index);
    }
    if (body->fixed) {
        *ARRAY_ADD(solver->obstacles) =
            (Obstacle){bounding_capsule(body, solver->states.geometries[index].radius,
                                        solver->step.def->rules == RULES_AXIS),
                       index};
    }
    if (body->pull != 0) {
        *ARRAY_ADD(solver->attraction) = attractor_of(bodies, index);
    }
}

/* Plain boxes meet each other without hulls, and anything else one pair at a time. So theirs are
 * stored only if they may meet plain polygons. */
static void register_specials(Solver *solver)
{
    const BandWork *const end = solver->work + solver->bands.count;
    bool has_plain_polygon = false;
    for (const BandWork *work = solver->work; work < end; work++) {
        has_plain_polygon |= work->summary.has_plain_polygon;
    }
    solver->obstacles.count = solver->attraction.count = 0;
    for (BandWork *work = solver->work; work < end; work++) {
        BodySummary *summary = &work->summary;
        if (has_plain_polygon) {
            ARRAY_APPEND(summary->specials, summary->boxes);
        }
        for (int32_t i = 0; i < summary->specials.count; i++) {
            register_special(solver, summary->specials.items[i]);
        }
    }
}

static void make_hulls(const Solver *solver, const BodySummary *summary)
{
    const Bodies *bodies = solver->step.bodies;
    for (int32_t i = 0; i < summary->specials.count; i++) {
        const int32_t index = summary->specials.items[i];
        if (solver->states.geometries[index].first_hull != NO_HULL) {
            states_make_hulls(&solver->states, index, &bodies->outlines, &bodies->items[index]);
        }
    }
}

/* What one band may use of a budget. It owns the bodies of two bands' widths, and the band of
 * cross-band pairs owns them all. */
static int32_t band_budget(const Solver *solver, int32_t band, int32_t for_each_body, int32_t spare)
{
    const int32_t bands = solver->bands.count;
    const int32_t parts = band == bands ? bands : min_int(2, bands);
    return (for_each_body * solver->states.count + spare) / bands * parts;
}

/* A step with very many slices shares the impacts among them. A jammed heap uses all that it
 * is given, and would otherwise take a minute for one step. */
static int32_t impact_budget(const Solver *solver)
{
    const int32_t shares = max_int(solver->subdivision.slices / SLICES_WITH_A_WHOLE_BUDGET, 1);
    return (IMPACTS_PER_BODY * solver->states.count / solver->bands.count + SPARE_IMPACTS) / shares;
}

static void search_band(void *context, int32_t band)
{
    Solver *solver = context;
    BandWork *work = &solver->work[band];
    const Strip strip = solver->bands.items[band].strip;
    make_hulls(solver, &work->summary);
    work->pairs.count = work->fixed_pairs.count = 0;
    work->pairs.allowance = work->fixed_pairs.allowance =
        band_budget(solver, band, PAIRS_PER_BODY, SPARE_PAIRS);
    WIDE_IN(solver, find_pairs)(&solver->grid, strip, &work->pairs);
    for (int32_t i = 0;
         i < solver->obstacles.count && !interrupt_ends_loop(solver->step.execution.interrupt, i);
         i++) {
        const Obstacle *obstacle = &solver->obstacles.items[i];
        WIDE_IN(solver, find_pairs_with_capsule)
        (&solver->grid, strip, obstacle->capsule, obstacle->index, &work->fixed_pairs);
    }
    if (solver->step.def->rules == RULES_EXACT) {
        WIDE_IN(solver, find_pairs_with_limits)
        (&solver->grid, strip, solver->states.limits, solver->states.count, &work->fixed_pairs);
    }
}

/* The mean size of the awake bodies stands for the world's. */
static Scale measure_scale(const Solver *solver)
{
    float size_sum = 0;
    int32_t count = 0;
    for (const BandWork *work = solver->work; work < solver->work + solver->bands.count; work++) {
        size_sum += work->summary.size_sum;
        count += work->summary.awake_count;
    }
    return scale_at(size_sum > 0 ? size_sum / (float)count : USUAL_SIZE,
                    scale_gravity(solver->conditions.acceleration));
}

static float measure_spin(const Solver *solver, int32_t movable)
{
    const States *states = &solver->states;
    const bool is_crowd = movable > CROWD_BODIES;
    const float least_radius = is_crowd ? CROWD_RADIUS * solver->scale.size : 0;
    float fastest = pace_of_swings(solver->step.joints, solver->step.bodies, states);
    bool may_turn_far = false;
    for (const BandWork *work = solver->work; work < solver->work + solver->bands.count; work++) {
        may_turn_far |= work->summary.fastest_spin * solver->conditions.dt > LONGEST_TURN;
    }
    for (int32_t band = 0; band < solver->bands.count && may_turn_far; band++) {
        const BandWork *work = &solver->work[band];
        fastest =
            max_float(fastest, max_float(pace_of_pairs(states, &work->pairs, least_radius),
                                         pace_of_pairs(states, &work->fixed_pairs, least_radius)));
    }
    return fastest;
}

SliceDemand detect_pairs(Solver *solver)
{
    States *states = &solver->states;
    states_begin(states, pad_bodies(solver->step.bodies), solver->step.def);
    bands_partition(&solver->bands, states->count, solver->step.bodies->awake_count);
    bands_run(&solver->bands, load_band, solver);
    register_specials(solver);
    WIDE_IN(solver, grid_sort)(&solver->grid, states->bounds, states->count);
    bands_cut_strips(&solver->bands, &solver->grid);
    bands_run(&solver->bands, search_band, solver);

    solver->scale = measure_scale(solver);
    SliceDemand demand = {.movable = solver->grid.listed.count,
                          .fastest_spin = measure_spin(solver, solver->grid.listed.count),
                          .longest_substep =
                              pace_of_springs(solver->step.joints, solver->step.bodies, states),
                          .dt = solver->conditions.dt};
    for (const BandWork *work = solver->work; work < solver->work + solver->bands.count; work++) {
        demand.fast += work->summary.fast_count;
        demand.small += work->summary.small_count;
        demand.pairs += work->pairs.count + work->fixed_pairs.count;
    }
    return demand;
}

static void collide_band(void *context, int32_t band)
{
    Solver *solver = context;
    BandWork *work = &solver->work[band];
    NarrowOutput *output = &work->output;
    const PhaseScratch *scratch = &solver->scratch[solver->bands.items[band].phase];
    contacts_begin(&output->contacts, scratch->colors.items, states_ground(&solver->states, band),
                   band_budget(solver, band, 1, SPARE_OVERFLOW_CONTACTS));
    bounce_pairs_begin(&output->bounce_pairs, scratch->first_bounce_pairs.items);
    output->fixed_contacts.count = output->cross_band_pairs.count = output->sleepers.count = 0;
    output->mass_ratio = 0;
    output->curved_contacts.count = 0;
    output->has_curves = false;
    work->impacts.budget = impact_budget(solver);
    work->collisions.count = work->contact_count = 0;
    if (!solver_is_interrupted(solver)) {
        const Narrow narrow = solver_narrow(solver, band);
        WIDE_IN(solver, collide_pairs)(&narrow, &work->pairs);
        collide_fixed_pairs(&narrow, &work->fixed_pairs);
    }
}

static bool wake_sleepers(Solver *solver)
{
    Bodies *bodies = solver->step.bodies;
    for (const BandWork *work = solver->work; work < solver->work + solver->bands.count; work++) {
        for (int32_t i = 0; i < work->output.sleepers.count; i++) {
            *ARRAY_ADD(bodies->disturbances.islands) =
                bodies->items[work->output.sleepers.items[i]].island;
        }
    }
    const bool any = bodies_are_disturbed(bodies);
    islands_wake_disturbed(&solver->islands, bodies, &solver->cache);
    return any;
}

static void collide_cross_band_pairs(Solver *solver)
{
    BandWork *last = &solver->work[solver->bands.count];
    last->pairs.count = last->fixed_pairs.count = 0;
    for (const BandWork *work = solver->work; work < last; work++) {
        for (int32_t i = 0; i < work->output.cross_band_pairs.count; i++) {
            const Pair pair = work->output.cross_band_pairs.items[i];
            PairList *list = solver->states.starts[pair.b].role == ROLE_FIXED ? &last->fixed_pairs
                                                                              : &last->pairs;
            *ARRAY_ADD(*list) = pair;
        }
    }
    collide_band(solver, solver->bands.count);
}

bool detect_contacts(Solver *solver)
{
    const int32_t count = states_ground(&solver->states, solver->bands.count + 1);
    for (int32_t phase = 0; phase < PHASE_COUNT; phase++) {
        if (solver->bands.count > 1 || phase == PHASE_EVEN) {
            ARRAY_ZERO(solver->scratch[phase].colors, count);
            ARRAY_ZERO(solver->scratch[phase].first_bounce_pairs, count);
        }
    }
    joint_graph_build(&solver->joint_graph, solver->step.joints, solver->step.bodies,
                      &solver->states);
    attraction_act(&solver->attraction, &solver->states, 0);
    bands_run(&solver->bands, collide_band, solver);
    if (wake_sleepers(solver)) {
        return false;
    }
    collide_cross_band_pairs(solver);
    return true;
}
