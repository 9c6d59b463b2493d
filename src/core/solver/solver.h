/* Moves a world's bodies by one step. docs/physics.md explains the method. */
#ifndef KINETTY_CORE_SOLVER_SOLVER_H
#define KINETTY_CORE_SOLVER_SOLVER_H

#include "core/bending.h"
#include "core/collision.h"
#include "core/execution.h"
#include "core/joints/joint.h"
#include "core/load.h"
#include "core/world_def.h"

typedef struct Solver Solver;

/* All that a step reads and writes. */
typedef struct Step {
    const WorldDef *def;
    double time;   /* s, as it begins */
    float dt;      /* s */
    int32_t turns; /* how many such steps make up one of the world's, for its liquid */
    Bodies *bodies;
    Joints *joints;
    const Loads *loads;
    CollisionList *collisions; /* this step's are appended */
    Execution execution;
} Step;

/* These describe the last step in which a body was awake. */
typedef struct SolverCounts {
    int32_t contacts; /* impacts, and contacts with an impulse */
    int32_t slices;   /* in all the turns of the step */
    int32_t substeps, pairs;
    /* In any step so far, something was too fast or too small for the result to be true. */
    bool was_beyond_limits;
} SolverCounts;

Solver *solver_create(void);
/* Copies only what persists from step to step, such as the cache for warm starting. */
Solver *solver_clone(const Solver *from);
void solver_destroy(Solver *solver);
void solver_step(Solver *solver, const Step *step);

/* The solver reports the impulses of contacts and joints to this, and copies it with itself. */
Bending *solver_bending(Solver *solver);
SolverCounts solver_counts(const Solver *solver);
/* Replaces `list` with the contacts that had an impulse in the last step. */
void solver_list_contacts(const Solver *solver, const Bodies *bodies, CollisionList *list);

#endif
