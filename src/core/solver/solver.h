/* Moves a world's bodies by one step. docs/physics.md explains the method. */
#ifndef KINETTY_CORE_SOLVER_SOLVER_H
#define KINETTY_CORE_SOLVER_SOLVER_H

#include "core/collision.h"
#include "core/effort.h"
#include "core/joints/joint.h"
#include "core/load.h"
#include "core/world_def.h"

typedef struct Solver Solver;

/* All that a step reads and writes. */
typedef struct Step {
    const WorldDef *def;
    double time; /* s, as it begins */
    Bodies *bodies;
    Joints *joints;
    const Loads *loads;
    CollisionList *collisions; /* replaced by this step's */
    Effort effort;
} Step;

/* Of the last step that had anything to do. */
typedef struct SolverCounts {
    int32_t contacts; /* impacts, and contacts that bore a load */
    int32_t slices, substeps, pairs, threads;
} SolverCounts;

Solver *solver_create(void);
/* With what the other remembers from step to step. */
Solver *solver_clone(const Solver *from);
void solver_destroy(Solver *solver);
void solver_step(Solver *solver, const Step *step);

SolverCounts solver_counts(const Solver *solver);
/* Replaces `list` with the contacts that bore a load in the last step. */
void solver_list_contacts(const Solver *solver, const Bodies *bodies, CollisionList *list);

#endif
