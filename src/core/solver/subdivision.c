#include "core/solver/subdivision.h"

#include "base/scalar.h"

#define LONGEST_TURN 0.4F              /* rad a slice: manifolds assume straight motion */
#define SHORTEST_SUBSTEP (1.0F / 4000) /* s: a shorter one would gain only rounding errors */
#define EASY_MASS_RATIO 48.0F /* the highest for which the usual substeps are stiff enough */

/* These are tuned, to trade quality against time. */
enum {
    /* A slice is too long if it has more pairs than this, and fast bodies are the likely cause. */
    PAIRS_PER_BODY = 5,
    SPARE_PAIRS = 4000,
    BODIES_PER_FAST_BODY = 50,
    SMALL_WORLD = 1000,     /* movable bodies; a larger world gets no slices for fast rotation */
    STACKING_SUBSTEPS = 16, /* enough to make a tall stack of bricks look rigid */
    /* The work that a step may take, in the units of SubstepDemand.work. */
    MACHINERY_BUDGET = 14000, /* with joints or attraction */
    CONTACT_BUDGET = 4000,
    /* A change of stiffness disturbs resting bodies, so a higher count is kept this many steps. */
    SLICES_HOLD = 12,
    SUBSTEPS_HOLD = 90,
};

void subdivision_begin_step(Subdivision *subdivision)
{
    if (subdivision->slices == 0 || ++subdivision->slices_held > SLICES_HOLD) {
        subdivision->slices = max_int(subdivision->slices / 2, 1);
        subdivision->slices_held = 0;
    }
}

bool subdivision_add_slices(Subdivision *subdivision, BroadPhaseCounts counts)
{
    const bool too_many_pairs = counts.pairs > PAIRS_PER_BODY * counts.movable + SPARE_PAIRS &&
                                BODIES_PER_FAST_BODY * counts.fast > counts.movable;
    const bool turns_too_far = counts.fastest_turn > LONGEST_TURN && counts.movable <= SMALL_WORLD;
    if (subdivision->slices == MOST_SLICES || !(too_many_pairs || turns_too_far)) {
        return false;
    }
    subdivision->slices *= 2;
    subdivision->slices_held = 0;
    return true;
}

void subdivision_choose_substeps(Subdivision *subdivision, SubstepDemand demand)
{
    const float needed =
        demand.has_machinery
            ? MOST_SUBSTEPS
            : max_float(USUAL_SUBSTEPS * sqrtf(demand.mass_ratio / EASY_MASS_RATIO),
                        demand.has_corners ? STACKING_SUBSTEPS : 0);
    subdivision->substeps_held =
        2 * needed > (float)subdivision->substeps ? 0 : subdivision->substeps_held + 1;
    const float wanted = max_float(
        needed, subdivision->substeps_held < SUBSTEPS_HOLD ? (float)subdivision->substeps : 0);
    const int64_t budget =
        (demand.has_machinery ? MACHINERY_BUDGET : CONTACT_BUDGET) / subdivision->slices;
    /* For hysteresis, a count that is already in use may exceed the budget by a quarter. */
    const int64_t budget_to_keep = budget * 5 / 4;
    int32_t substeps = USUAL_SUBSTEPS;
    while ((float)substeps < wanted && substeps < MOST_SUBSTEPS &&
           demand.dt / (float)(2 * substeps) >= SHORTEST_SUBSTEP &&
           2 * substeps * (int64_t)demand.work <=
               (substeps < subdivision->substeps ? budget_to_keep : budget)) {
        substeps *= 2;
    }
    subdivision->substeps = substeps;
}
