#include "core/solver/subdivision.h"

/* In natural times: a shorter substep would gain only rounding errors. */
#define SHORTEST_SUBSTEP (USUAL_STEP / (MOST_SUBSTEPS + 2))
#define EASY_MASS_RATIO 48.0F /* the highest for which the usual substeps are stiff enough */
#define EASY_COARSENESS 1.2F  /* the same, for the length of the slice in usual steps */

/* These are tuned, to trade quality against time. */
enum {
    /* A slice is too long if it has more pairs than this, and fast bodies are the likely cause. */
    PAIRS_PER_BODY = 5,
    SPARE_PAIRS = 4000,
    BODIES_PER_FAST_BODY = 50,
    MOST_SLICES_FOR_PAIRS = 8,
    /* A few specks among many bodies make no heap, and so need not slow the whole world down. */
    BODIES_PER_SPECK = 100,
    MOST_SPECKS = 8,
    MOST_SLICES_FOR_FLIGHT = 16, /* while no body is near another */
    WORK_FOR_BLOWS = 4096,       /* slices times movable bodies */
    STACKING_SUBSTEPS = 16,      /* enough to make a tall stack of bricks look rigid */
    /* The work that a step may take, in the units of SubstepDemand.work. */
    MACHINERY_BUDGET = 14000, /* with joints, attraction or curves */
    CONTACT_BUDGET = 4000,
    /* A change of stiffness disturbs resting bodies, so a higher count is kept this many steps. */
    SLICES_HOLD = 12,
    SUBSTEPS_HOLD = 90,
};

/* The more slices there are, the sooner it pays to try fewer. */
void subdivision_begin_step(Subdivision *subdivision, int32_t turns)
{
    subdivision->most_slices = max_int(MOST_SLICES / turns, 1);
    while (subdivision->slices > subdivision->most_slices) {
        subdivision->slices /= 2;
    }
    subdivision->slices_done = 0;
    subdivision->direct_work *= 1 - 1.0F / SUBSTEPS_HOLD;
    subdivision->slices_held += max_int(subdivision->slices / MOST_SLICES_FOR_PAIRS, 1);
    if (subdivision->slices == 0 || subdivision->slices_held > SLICES_HOLD) {
        subdivision->slices = max_int(subdivision->slices / 2, 1);
        subdivision->slices_held = 0;
    }
}

static bool double_slices(Subdivision *subdivision)
{
    if (2 * subdivision->slices > subdivision->most_slices) {
        subdivision->was_refused = true;
        return false;
    }
    subdivision->slices *= 2;
    subdivision->slices_done *= 2;
    subdivision->slices_held = 0;
    return true;
}

bool subdivision_add_slices(Subdivision *subdivision, SliceDemand demand)
{
    const bool has_too_many_pairs = demand.pairs > PAIRS_PER_BODY * demand.movable + SPARE_PAIRS &&
                                    BODIES_PER_FAST_BODY * demand.fast > demand.movable &&
                                    subdivision->slices < MOST_SLICES_FOR_PAIRS;
    const bool has_small_bodies =
        demand.small > min_int(demand.movable / BODIES_PER_SPECK, MOST_SPECKS) &&
        (demand.pairs > 0 || subdivision->slices < MOST_SLICES_FOR_FLIGHT);
    return (has_too_many_pairs || has_small_bodies ||
            demand.fastest_spin * demand.dt > LONGEST_TURN ||
            demand.dt > MOST_SUBSTEPS * demand.longest_substep) &&
           double_slices(subdivision);
}

bool subdivision_follow_blow(Subdivision *subdivision, int32_t movable)
{
    return 2 * subdivision->slices <= subdivision->most_slices &&
           2 * subdivision->slices * (int64_t)movable <= WORK_FOR_BLOWS &&
           double_slices(subdivision);
}

/* Overlap grows with the mass ratio, and with the square of the substep in natural times. */
static float substeps_for_stiffness(SubstepDemand demand, float coarseness)
{
    if (demand.has_machinery) {
        return MOST_SUBSTEPS;
    }
    const float for_masses =
        USUAL_SUBSTEPS * sqrtf(max_float(demand.mass_ratio / EASY_MASS_RATIO, 1));
    return max_float(coarseness / EASY_COARSENESS, 1) *
           max_float(for_masses, demand.has_corners ? STACKING_SUBSTEPS : 0);
}

void subdivision_choose_substeps(Subdivision *subdivision, SubstepDemand demand)
{
    const float natural_times = demand.dt / demand.scale.time;
    const float needed = substeps_for_stiffness(demand, natural_times / USUAL_STEP);
    subdivision->substeps_held =
        2 * needed > (float)subdivision->substeps ? 0 : subdivision->substeps_held + 1;
    const float wanted = max_float(
        needed, subdivision->substeps_held < SUBSTEPS_HOLD ? (float)subdivision->substeps : 0);
    /* Slices share the step's budget. A stack of small bodies gets one for each of its longest
     * slices instead, so that it is as stiff as a stack of large ones. */
    const float share = 1 / (float)subdivision->slices;
    const float budget =
        demand.has_machinery
            ? MACHINERY_BUDGET * share
            : CONTACT_BUDGET * max_float(share, min_float(natural_times / LONGEST_SLICE, 1));
    /* For hysteresis, a count that is already in use may exceed the budget by a quarter. */
    const float budget_to_keep = budget * 5 / 4;
    /* Bodies above the usual size get the same substeps as those do. */
    const float shortest =
        SHORTEST_SUBSTEP * min_float(demand.scale.time, sqrtf(USUAL_SIZE / EARTH_GRAVITY));
    int32_t substeps = USUAL_SUBSTEPS;
    while (substeps < MOST_SUBSTEPS) {
        const bool is_owed = demand.dt > (float)substeps * demand.longest_substep;
        const bool helps = (float)substeps < wanted && demand.dt >= 2 * (float)substeps * shortest;
        const bool is_affordable =
            2 * (float)substeps * ((float)demand.work + subdivision->direct_work) <=
            (substeps < subdivision->substeps ? budget_to_keep : budget);
        if (!is_owed && !(helps && is_affordable)) {
            break;
        }
        substeps *= 2;
    }
    subdivision->substeps = substeps;
}

void subdivision_note_work(Subdivision *subdivision, float direct_work)
{
    subdivision->direct_work =
        max_float(subdivision->direct_work, direct_work / (float)subdivision->substeps);
}
