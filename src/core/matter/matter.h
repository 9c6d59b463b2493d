/* What things do because of what they are made of. docs/matter.md explains the rules. */
#ifndef KINETTY_CORE_MATTER_MATTER_H
#define KINETTY_CORE_MATTER_MATTER_H

#include "core/broad/pairs.h"
#include "core/collision.h"
#include "core/fire/haze.h"
#include "core/joints/joint.h"
#include "core/liquid/liquid.h"
#include "core/particles.h"

/* Once a world has this many bodies, nothing shatters, crumbles or sets into more. */
enum { MOST_FRAGMENTS = 12000 };

typedef struct Matter {
    Materials materials;
    double airborne[MOST_MATERIALS]; /* kg of each gas, whether or not it can still be seen */
    bool is_active;                  /* something is warming, cooling or being eaten */

    /* Private: working memory. */
    ARRAY(BodyId) members; /* the bodies that have a material */
    ARRAY(float) circles;
    Grid grid;
    PairList pairs;
} Matter;

/* All that the rules read and write. */
typedef struct MatterStep {
    Matter *matter;
    const WorldDef *def;
    Bodies *bodies;
    Joints *joints;
    Liquid *liquid;
    Fire *fire;
    Haze *haze;
    Particles *particles;
    Random *random;
    Effort effort;
    float time; /* s that the slow rules are to cover */
} MatterStep;

void matter_init(Matter *matter);
void matter_free(Matter *matter);

/* Adds the air's lift and drag on what is lighter than it. */
void matter_list_loads(const Matter *matter, const Bodies *bodies, const WorldDef *def,
                       Loads *loads);
/* After the bodies and the drops have moved. `count` is of the world's steps. */
void matter_step(MatterStep step, const CollisionList *collisions, int64_t count);
/* kg of each material in the world; `masses` has MOST_MATERIALS places. */
void matter_weigh(const Matter *matter, const Bodies *bodies, const Drops *drops, double *masses);

static inline const Material *material_in(const MatterStep *step, int32_t row)
{
    return &step->matter->materials.items[row];
}

static inline LiquidStep liquid_step_in(const MatterStep *step)
{
    return (LiquidStep){step->def, &step->matter->materials, step->bodies, false, step->effort};
}

#endif
