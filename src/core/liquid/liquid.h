/* Moves a world's drops by one step, after its bodies. docs/matter.md explains the method. */
#ifndef KINETTY_CORE_LIQUID_LIQUID_H
#define KINETTY_CORE_LIQUID_LIQUID_H

#include "core/execution.h"
#include "core/liquid/boundary.h"
#include "core/parallel/workers.h"
#include "core/random.h"

/* Ready when zeroed. */
typedef struct Liquid {
    Drops drops;
    float settling_time; /* s since it was disturbed, or a body rose or sank in it */
    float calm_time;     /* s since it last moved */
    bool asleep;
    Random random;
    Boundary boundary;

    /* Private, and derived from the above. */
    bool is_sorted; /* the fields below are up to date */
    Cells cells;
    Sph sph;
    ARRAY(DropBlock) blocks;
    ARRAY(DropState) states;
    ARRAY(Diffused) diffused;
    ARRAY(float) coordinates;
    Workers *workers;
} Liquid;

typedef struct LiquidStep {
    const WorldDef *def;
    const Materials *materials;
    Bodies *bodies;
    bool is_disturbed; /* by a change of the settings, or of a fixed body */
    Execution execution;
} LiquidStep;

void liquid_free(Liquid *liquid);
/* Appends the liquid's steady forces on bodies, for the solver to apply in the coming step. */
void liquid_list_loads(const Liquid *liquid, const Bodies *bodies, Loads *loads);
void liquid_step(Liquid *liquid, const LiquidStep *step);

/* These two and `boundary.contacts` are valid from a step until the next drops_tidy. */

/* Conducts heat between neighbouring drops for this many seconds. */
void liquid_conduct(Liquid *liquid, const LiquidStep *step, float time);
bool liquid_has_room_at(const Liquid *liquid, Vec2 point);

static inline bool liquid_is_still(const Liquid *liquid)
{
    return liquid->drops.count == 0 || (liquid->asleep && !liquid->drops.changed);
}

#endif
