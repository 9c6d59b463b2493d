/* The solver's working memory, for the three files that run the stages: solver.c, detection.c and
 * substeps.c. The stages themselves know only their own parts of it. */
#ifndef KINETTY_CORE_SOLVER_WORKSPACE_H
#define KINETTY_CORE_SOLVER_WORKSPACE_H

#include "core/solver/attraction.h"
#include "core/solver/bands.h"
#include "core/solver/impacts.h"
#include "core/solver/islands.h"
#include "core/solver/joint_batches.h"
#include "core/solver/pace.h"
#include "core/solver/solver.h"
#include "core/solver/sweep.h"
#include "core/solver/transfer.h"

/* What one band finds and makes. */
typedef struct BandWork {
    Survey survey;
    PairList pairs, fixed_pairs;
    Findings findings;
    Impacts impacts;
    Runaways runaways;
    CollisionList collisions;
    int32_t contact_count;
    bool has_drowsy;
} BandWork;

/* By body: what the narrow phase notes, apart for each phase as the bands of all run at once. */
typedef struct Marks {
    ARRAY(uint32_t) colors;
    ARRAY(int32_t) first_rebounds;
} Marks;

struct Solver {
    /* Kept from step to step. */
    ContactCache cache;
    Pace pace;
    SolverCounts counts;
    int64_t steps; /* that had anything to do */

    /* Of this step. */
    Step step;
    Conditions conditions;
    Span span;
    States states;
    Obstacles obstacles;
    Attraction attraction;
    JointLinks links;
    Grid grid;
    Bands bands;
    BandWork work[MOST_BANDS + 1];
    Marks marks[PHASE_COUNT];
    JointBatches joint_batches;
    Islands islands;
};

/* The version of a piece of vector code that this step is to use. */
#define WIDE_IN(solver, name) FOR_WIDTH((solver)->step.effort.width, name)

static inline bool solver_is_interrupted(const Solver *solver)
{
    return interrupt_is_asked(solver->step.effort.interrupt);
}

enum { THRONG = 10000 }; /* pairs */

static inline Narrow solver_narrow(Solver *solver, int32_t band)
{
    return (Narrow){&solver->states,
                    solver->step.bodies->items,
                    &solver->links,
                    solver->conditions.dt,
                    solver->bands.items[band].own,
                    &solver->work[band].findings,
                    solver->counts.pairs > THRONG};
}

#endif
