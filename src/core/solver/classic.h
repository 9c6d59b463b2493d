/* The rules that beginners' tutorials teach, exactly as taught: `swap` and `axis`. */
#ifndef KINETTY_CORE_SOLVER_CLASSIC_H
#define KINETTY_CORE_SOLVER_CLASSIC_H

#include "core/bodies.h"
#include "core/broad/pairs.h"
#include "core/collision.h"
#include "core/world_def.h"

/* A step is these three, with the broad phase after the first. `drag` is as in Conditions. */
void classic_move(Bodies *bodies, const WorldDef *def, float drag);
void classic_collide(Bodies *bodies, const WorldDef *def, const PairList *pairs,
                     CollisionList *collisions);
void classic_keep_inside(Bodies *bodies, const WorldDef *def, CollisionList *collisions);

#endif
