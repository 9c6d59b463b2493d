#include "core/solver/detection.h"

enum {
    PAIRS_PER_BODY = 6,
    SPARE_PAIRS = 40000,
    IMPACTS_PER_BODY = 4,
    SPARE_IMPACTS = 1000,
    SPARE_LONE_CONTACTS = 1000,
};

/* Returns how many of the array's places are in use. The last vector of them may run past its end,
 * into bodies that are not alive. */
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
     solver->bands.items[band].share, &solver->conditions, &solver->work[band].survey);
}

static Capsule capsule_round(const Body *body, float radius, bool as_box)
{
    if (as_box || body->shape == SHAPE_BALL || body->shape == SHAPE_POLYGON) {
        return (Capsule){body_centre(body), body_centre(body),
                         as_box ? vec_length(shape_extent(body)) : radius};
    }
    if (body->shape == SHAPE_WALL) {
        return (Capsule){body->position, body->end, body->radius};
    }
    const float girth = min_float(body->half.x, body->half.y);
    const Vec2 arm =
        vec_rotate(vec(body->half.x - girth, body->half.y - girth), body_rotation(body));
    return (Capsule){vec_sub(body->position, arm), vec_add(body->position, arm), sqrtf(2) * girth};
}

static void take_special(Solver *solver, int32_t index)
{
    const Bodies *bodies = solver->step.bodies;
    const Body *body = &bodies->items[index];
    if (body->shape != SHAPE_BALL) {
        states_add_hulls(&solver->states, index, &bodies->outlines, body);
    }
    if (body->fixed) {
        *ARRAY_ADD(solver->obstacles) =
            (Obstacle){capsule_round(body, solver->states.forms[index].radius,
                                     solver->step.def->rules == RULES_AXIS),
                       index};
    }
    if (body->pull != 0) {
        *ARRAY_ADD(solver->attraction) = (Attractor){index, body->pull};
    }
}

static int32_t share_of(const Solver *solver, int32_t for_each_body, int32_t spare)
{
    return (for_each_body * solver->states.count + spare) / solver->bands.count;
}

static void search_band(void *context, int32_t band)
{
    Solver *solver = context;
    BandWork *work = &solver->work[band];
    const Strip strip = solver->bands.items[band].strip;
    work->pairs.count = work->fixed_pairs.count = 0;
    work->pairs.allowance = work->fixed_pairs.allowance =
        share_of(solver, PAIRS_PER_BODY, SPARE_PAIRS);
    WIDE_IN(solver, find_pairs)(&solver->grid, strip, &work->pairs);
    for (int32_t i = 0;
         i < solver->obstacles.count && !interrupt_ends_loop(solver->step.effort.interrupt, i);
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

Traffic detect_pairs(Solver *solver)
{
    States *states = &solver->states;
    states_begin(states, pad_bodies(solver->step.bodies), solver->step.def);
    bands_share_out(&solver->bands, states->count, solver->step.effort.threads);
    bands_run(&solver->bands, load_band, solver);
    solver->obstacles.count = solver->attraction.count = 0;
    for (int32_t band = 0; band < solver->bands.count; band++) {
        const Survey *survey = &solver->work[band].survey;
        for (int32_t i = 0; i < survey->specials.count; i++) {
            take_special(solver, survey->specials.items[i]);
        }
    }
    WIDE_IN(solver, grid_sort)(&solver->grid, states->bounds, states->count);
    bands_cut_strips(&solver->bands, &solver->grid);
    bands_run(&solver->bands, search_band, solver);

    Traffic traffic = {.movable = solver->grid.listed.count};
    for (const BandWork *work = solver->work; work < solver->work + solver->bands.count; work++) {
        traffic.fast += work->survey.fast_count;
        traffic.pairs += work->pairs.count + work->fixed_pairs.count;
        traffic.fastest_turn =
            max_float(traffic.fastest_turn, work->survey.fastest_spin * solver->conditions.dt);
    }
    return traffic;
}

static void examine_band(void *context, int32_t band)
{
    Solver *solver = context;
    BandWork *work = &solver->work[band];
    Findings *findings = &work->findings;
    const Marks *marks = &solver->marks[solver->bands.items[band].phase];
    contacts_begin(&findings->contacts, marks->colors.items, states_ground(&solver->states, band),
                   share_of(solver, 1, SPARE_LONE_CONTACTS));
    rebounds_begin(&findings->rebounds, marks->first_rebounds.items);
    findings->barriers.count = findings->strays.count = findings->sleepers.count = 0;
    findings->mass_ratio = 0;
    work->impacts.allowance = share_of(solver, IMPACTS_PER_BODY, 0) + SPARE_IMPACTS;
    work->collisions.count = work->contact_count = 0;
    if (!solver_is_interrupted(solver)) {
        const Narrow narrow = solver_narrow(solver, band);
        WIDE_IN(solver, examine_pairs)(&narrow, &work->pairs);
        examine_fixed_pairs(&narrow, &work->fixed_pairs);
    }
}

static bool wake_sleepers(Solver *solver)
{
    Bodies *bodies = solver->step.bodies;
    for (const BandWork *work = solver->work; work < solver->work + solver->bands.count; work++) {
        for (int32_t i = 0; i < work->findings.sleepers.count; i++) {
            *ARRAY_ADD(bodies->disturbances.islands) =
                bodies->items[work->findings.sleepers.items[i]].island;
        }
    }
    const bool any = bodies_are_disturbed(bodies);
    islands_wake_disturbed(&solver->islands, bodies, &solver->cache);
    return any;
}

static void examine_strays(Solver *solver)
{
    BandWork *strays = &solver->work[solver->bands.count];
    strays->pairs.count = strays->fixed_pairs.count = 0;
    for (const BandWork *work = solver->work; work < strays; work++) {
        for (int32_t i = 0; i < work->findings.strays.count; i++) {
            const Pair pair = work->findings.strays.items[i];
            PairList *list = solver->states.starts[pair.b].role == ROLE_FIXED ? &strays->fixed_pairs
                                                                              : &strays->pairs;
            *ARRAY_ADD(*list) = pair;
        }
    }
    examine_band(solver, solver->bands.count);
}

bool detect_contacts(Solver *solver)
{
    const int32_t count = states_ground(&solver->states, solver->bands.count + 1);
    for (int32_t phase = 0; phase < (solver->bands.count > 1 ? PHASE_COUNT : 1); phase++) {
        ARRAY_ZERO(solver->marks[phase].colors, count);
        ARRAY_ZERO(solver->marks[phase].first_rebounds, count);
    }
    joint_links_build(&solver->links, solver->step.joints, solver->step.bodies, &solver->states);
    attraction_act(&solver->attraction, &solver->states, 0, solver->conditions.dt);
    bands_run(&solver->bands, examine_band, solver);
    if (wake_sleepers(solver)) {
        return false;
    }
    examine_strays(solver);
    return true;
}
