/* A world's gas, and all that its rules read and write. docs/gas.md explains the method. */
#ifndef KINETTY_CORE_GAS_STATE_H
#define KINETTY_CORE_GAS_STATE_H

#include "core/bending.h"
#include "core/execution.h"
#include "core/fire/haze.h"
#include "core/gas/barriers.h"
#include "core/gas/surfaces.h"
#include "core/random.h"

/* Ready when zeroed. */
typedef struct Gas {
    Molecules molecules;
    GasSurfaces surfaces;
    Random random;
    float dew; /* kg that have condensed on cold liquid, and make no drop yet */

    /* Private: working memory. */
    Molecules vapours; /* that have boiled off in this step, each still in one lump */
    Barriers barriers;
    ARRAY(int32_t) hindered; /* the molecules that may hit something, or leave, in this turn */
    ARRAY(StartPose) starts;
    ARRAY(Vec2) drop_pushes; /* N s, by drop */
} Gas;

typedef struct GasStep {
    Gas *gas;
    const WorldDef *def;
    const Materials *materials;
    Bodies *bodies;
    const Joints *joints;
    Bending *bending;
    Drops *drops;
    Fire *fire;
    Haze *haze;
    double *airborne; /* kg of each material in the open air */
    const Interrupt *interrupt;
    float dt; /* s: the length of a turn */
} GasStep;

/* `starts` is as in Scenery. */
static inline void gas_survey(const GasStep *step, Bounds area, const StartPose *starts)
{
    const Scenery scenery = {.def = step->def,
                             .materials = step->materials,
                             .bodies = step->bodies,
                             .joints = step->joints,
                             .starts = starts,
                             .drops = step->drops};
    barriers_survey(&step->gas->barriers, &scenery, area);
}

/* The way that bubbles go. */
static inline Vec2 gas_up(const GasStep *step)
{
    const Vec2 gravity = def_gravity(step->def);
    return vec_length(gravity) > 0 ? vec_unit(vec_negate(gravity)) : vec(0, 1);
}

/* Makes it a part of the open air, where it is seen as steam or smoke. */
static inline void gas_let_go(const GasStep *step, Molecule *molecule)
{
    if (molecule->material != NO_MATERIAL) {
        const bool condenses = material_condenses(&step->materials->items[molecule->material]);
        step->airborne[molecule->material] += (double)molecule->mass;
        haze_add(step->haze, step->fire, condenses ? HAZE_STEAM : HAZE_SMOKE, molecule->position,
                 molecule->mass);
    }
    molecule->mass = 0;
}

static inline Bounds molecules_bounds(const Molecules *molecules)
{
    Bounds bounds = bounds_of_point(molecules->items[0].position);
    for (int32_t i = 1; i < molecules->count; i++) {
        bounds = bounds_union(bounds, bounds_of_point(molecules->items[i].position));
    }
    return bounds;
}

#endif
