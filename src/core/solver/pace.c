#include "core/solver/pace.h"

#include "base/scalar.h"

#define LONGEST_TURN 0.4F /* rad a slice: a manifold is drawn as if corners went straight */
#define SHORTEST_SUBSTEP (1.0F / 4000) /* s: a shorter one would gain only rounding errors */
#define EASY_MASS_RATIO 48.0F          /* that the usual substeps bear */

enum {
    CROWDED_PAIRS = 5, /* a body */
    SPARE_PAIRS = 4000,
    SMALL_WORLD = 1000,     /* movable bodies */
    STACKING_SUBSTEPS = 16, /* make a tall stack of bricks look rigid */
    /* The work that a step may take: with joints or attraction, and with contacts alone. */
    MACHINERY_BUDGET = 14000,
    CONTACT_BUDGET = 4000,
    /* Each change jostles what rests, so a finer pace is kept for this many steps. */
    SLICES_HOLD = 12,
    SUBSTEPS_HOLD = 90,
};

void pace_begin_step(Pace *pace)
{
    if (pace->slices == 0 || ++pace->slices_held > SLICES_HOLD) {
        pace->slices = max_int(pace->slices / 2, 1);
        pace->slices_held = 0;
    }
}

bool pace_slice_finer(Pace *pace, Traffic traffic)
{
    const bool crowded = traffic.pairs > CROWDED_PAIRS * traffic.movable + SPARE_PAIRS &&
                         50 * traffic.fast > traffic.movable;
    const bool whirling = traffic.fastest_turn > LONGEST_TURN && traffic.movable <= SMALL_WORLD;
    if (pace->slices == MOST_SLICES || !(crowded || whirling)) {
        return false;
    }
    pace->slices *= 2;
    pace->slices_held = 0;
    return true;
}

void pace_choose_substeps(Pace *pace, Demand demand)
{
    const float needed =
        demand.has_machinery
            ? MOST_SUBSTEPS
            : max_float(USUAL_SUBSTEPS * sqrtf(demand.mass_ratio / EASY_MASS_RATIO),
                        demand.has_corners ? STACKING_SUBSTEPS : 0);
    pace->substeps_held = 2 * needed > (float)pace->substeps ? 0 : pace->substeps_held + 1;
    const float wanted =
        max_float(needed, pace->substeps_held < SUBSTEPS_HOLD ? (float)pace->substeps : 0);
    const int64_t budget =
        (demand.has_machinery ? MACHINERY_BUDGET : CONTACT_BUDGET) / pace->slices;
    int32_t substeps = USUAL_SUBSTEPS;
    while ((float)substeps < wanted && substeps < MOST_SUBSTEPS &&
           demand.dt / (float)(2 * substeps) >= SHORTEST_SUBSTEP &&
           2 * substeps * (int64_t)demand.work <=
               (substeps < pace->substeps ? budget * 5 / 4 : budget)) {
        substeps *= 2;
    }
    pace->substeps = substeps;
}
