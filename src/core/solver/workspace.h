/* The solver's working memory, for the files that run the stages: solver.c, detection.c,
 * substeps.c, beam_loads.c and jams.c. The stages themselves know only their own parts of it. */
#ifndef KINETTY_CORE_SOLVER_WORKSPACE_H
#define KINETTY_CORE_SOLVER_WORKSPACE_H

#include "core/solver/attraction.h"
#include "core/solver/bands.h"
#include "core/solver/impacts.h"
#include "core/solver/islands.h"
#include "core/solver/solver.h"
#include "core/solver/subdivision.h"
#include "core/solver/sweep.h"
#include "core/solver/transfer.h"

/* The results of one band. */
typedef struct BandWork {
    BodySummary summary;
    PairList pairs, fixed_pairs;
    NarrowOutput output;
    Impacts impacts;
    EscapedBodies escaped;
    CollisionList collisions;
    int32_t contact_count;
    Outcome outcome;
} BandWork;

/* Per-body scratch for the narrow phase. All bands run that at once, and bands of different phases
 * share bodies, so each phase has its own. */
typedef struct PhaseScratch {
    ARRAY(uint32_t) colors;
    ARRAY(int32_t) first_bounce_pairs;
} PhaseScratch;

struct Solver {
    /* Kept from step to step. */
    ContactCache cache;
    Subdivision subdivision;
    Bending bending;
    SolverCounts counts;
    int64_t steps; /* counts only those with an awake body */

    /* Rebuilt in each step. */
    Step step;
    Conditions conditions;
    Scale scale;
    SliceDemand demand;
    Span span;
    int32_t contact_batch_count; /* in all bands */
    States states;
    Obstacles obstacles;
    Attraction attraction;
    JointGraph joint_graph;
    Grid grid;
    Bands bands;
    BandWork work[MOST_BANDS + 1];
    PhaseScratch scratch[PHASE_COUNT];
    JointBatches joint_batches;
    Mechanisms mechanisms;
    Islands islands;
};

/* The version of a piece of vector code that this step is to use. */
#define WIDE_IN(solver, name) FOR_WIDTH((solver)->step.execution.width, name)

static inline bool solver_is_interrupted(const Solver *solver)
{
    return interrupt_is_asked(solver->step.execution.interrupt);
}

/* With more pairs than this in all slices of a step, resting balls bounce less readily; see
 * narrow_balls.c. */
enum { MANY_PAIRS = 10000 };

static inline Narrow solver_narrow(Solver *solver, int32_t band)
{
    return (Narrow){.states = &solver->states,
                    .bodies = solver->step.bodies->items,
                    .joint_graph = &solver->joint_graph,
                    .dt = solver->conditions.dt,
                    .own = solver->bands.items[band].own,
                    .output = &solver->work[band].output,
                    .has_many_pairs =
                        solver->counts.pairs * (int64_t)solver->subdivision.slices > MANY_PAIRS};
}

#endif
