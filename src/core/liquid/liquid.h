/* Moves a world's drops by one step, after its bodies. docs/matter.md explains the method. */
#ifndef KINETTY_CORE_LIQUID_LIQUID_H
#define KINETTY_CORE_LIQUID_LIQUID_H

#include "core/effort.h"
#include "core/liquid/shore.h"
#include "core/parallel/workers.h"
#include "core/random.h"

/* Ready when zeroed. */
typedef struct Liquid {
    Drops drops;
    float settling_time; /* s since it was stirred, or a body rose or sank in it */
    float calm_time;     /* s since it last moved */
    bool asleep;
    Random random;
    Shore shore;

    /* Private: all of it follows from the above. */
    bool is_sorted; /* and the rest is up to date */
    Cells cells;
    Flow flow;
    ARRAY(DropBlock) blocks;
    ARRAY(Spot) spots;
    ARRAY(Shared) shareds;
    ARRAY(float) coordinates;
    Workers *workers;
} Liquid;

typedef struct LiquidStep {
    const WorldDef *def;
    const Materials *materials;
    Bodies *bodies;
    bool is_disturbed; /* by a change of the settings, or of a fixed body */
    Effort effort;
} LiquidStep;

void liquid_free(Liquid *liquid);
/* Adds what the solver is to apply in the coming step. */
void liquid_list_loads(const Liquid *liquid, const Bodies *bodies, Loads *loads);
void liquid_step(Liquid *liquid, const LiquidStep *step);

/* These two, and `shore.wettings`, are good from a step until the drops are next tidied. */

/* Passes heat between neighbours, for so many seconds. */
void liquid_conduct(Liquid *liquid, const LiquidStep *step, float time);
bool liquid_has_room_at(const Liquid *liquid, Vec2 point);

static inline bool liquid_is_still(const Liquid *liquid)
{
    return liquid->drops.count == 0 || (liquid->asleep && !liquid->drops.changed);
}

#endif
