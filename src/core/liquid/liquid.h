/* Moves a world's drops, in turns with its bodies. docs/matter.md explains the method. */
#ifndef KINETTY_CORE_LIQUID_LIQUID_H
#define KINETTY_CORE_LIQUID_LIQUID_H

#include "core/bending.h"
#include "core/execution.h"
#include "core/liquid/pools.h"
#include "core/random.h"

/* Ready when zeroed. */
typedef struct Liquid {
    Drops drops;
    Pace pace;
    Random random;
    Boundary boundary;

    /* Private, and derived from the above. */
    bool is_dormant; /* all drops sleep, and the fields below are up to date */
    Cells cells;
    Sph sph;
    Pools pools;
    ARRAY(DropBlock) blocks;
    ARRAY(DropState) states;
    ARRAY(Diffused) diffused;
    ARRAY(float) coordinates;
} Liquid;

typedef struct LiquidStep {
    const WorldDef *def;
    const Materials *materials;
    Bodies *bodies;
    Bending *bending;
    float dt;          /* s: the length of a turn */
    bool will_conduct; /* heat is flowing, for which even sleeping drops need their neighbours */
    Execution execution;
} LiquidStep;

void liquid_free(Liquid *liquid);
/* Returns into how many turns a step must be divided, as things now move. Call it before the bodies
 * move, in each turn. */
int32_t liquid_count_turns(Liquid *liquid, const LiquidStep *step);
/* Moves the drops through the time in which the solver has just moved the bodies. */
void liquid_take_turn(Liquid *liquid, const LiquidStep *step);

/* The functions below and `boundary.contacts` are valid from a turn until the next drops_tidy. */

/* Finds the drops at the surface, for drop_is_exposed. It is in passes.c. */
void liquid_find_exposed(Liquid *liquid, Execution execution);
/* Conducts heat between neighbouring drops for this many seconds. It is in passes.c. */
void liquid_conduct(Liquid *liquid, const LiquidStep *step, float time);
bool liquid_has_room_at(const Liquid *liquid, Vec2 point);
/* Tells whether the drops there are packed more tightly than any pressure would make them. */
bool liquid_is_crowded_at(const Liquid *liquid, Vec2 point);

static inline bool liquid_is_still(const Liquid *liquid)
{
    return liquid->drops.asleep_count == liquid->drops.count;
}

#endif
