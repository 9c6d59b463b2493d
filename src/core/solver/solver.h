/* Moves a world's bodies by one step. docs/physics.md explains the method. */
#ifndef KINETTY_CORE_SOLVER_SOLVER_H
#define KINETTY_CORE_SOLVER_SOLVER_H

#include "core/world.h"

enum { SUBSTEPS = 4 };

typedef struct Solver Solver;

Solver *solver_create(void);
void solver_destroy(Solver *solver);
void solver_step(World *world);
/* The only way to change a body, as the solver keeps copies from step to step. */
Body *solver_edit(World *world, Place place);
/* Drops what it remembers under an id that now means another body. */
void solver_forget(Solver *solver, Place place);
void solver_wake_all(World *world);
void solver_list_contacts(const World *world, CollisionList *list);

#endif
