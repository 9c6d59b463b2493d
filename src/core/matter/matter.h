/* Heat, changes of state, burning and breaking. docs/matter.md explains the rules. */
#ifndef KINETTY_CORE_MATTER_MATTER_H
#define KINETTY_CORE_MATTER_MATTER_H

#include "core/bending.h"
#include "core/broad/pairs.h"
#include "core/collision.h"
#include "core/fire/haze.h"
#include "core/gas/state.h"
#include "core/joints/joint.h"
#include "core/liquid/liquid.h"
#include "core/particles.h"

/* Once a world has this many bodies, nothing shatters, snaps, crumbles or sets into more. */
enum { MOST_FRAGMENTS = 12000 };

/* Where a body is in the fire; see flames.c. */
typedef struct Footprint {
    Vec2 rotation;
    Interval across;     /* the x that it covers */
    float lifting_flame; /* the heat round it, or 0 if that cannot lift it */
    bool has_flame;      /* it gives some off */
} Footprint;

/* Where two bodies touch, and how well heat passes there; see conduction.c. */
typedef struct Touch {
    Vec2 from, to;
    float conductance; /* 0 if they do not */
} Touch;

typedef struct Matter {
    Materials materials;
    double airborne[MOST_MATERIALS]; /* kg of each gas, whether or not it can still be seen */
    bool is_active;                  /* something is warming, cooling or corroding */

    /* Private: working memory. */
    ARRAY(BodyId) members; /* the bodies that have a material */
    ARRAY(float) circles;
    Grid grid;
    PairList pairs;
    ARRAY(Touch) touches;        /* by pair */
    ARRAY(Footprint) footprints; /* by body */
} Matter;

/* All that the rules read and write. */
typedef struct MatterStep {
    Matter *matter;
    const WorldDef *def;
    Bodies *bodies;
    Joints *joints;
    Bending *bending;
    Liquid *liquid;
    Gas *gas;
    Fire *fire;
    Haze *haze;
    Particles *particles;
    Random *random;
    Execution execution;
    float time; /* s that the slow rules cover; matter_step sets it */
} MatterStep;

typedef struct Explosion {
    Vec2 centre;
    Vec2 velocity; /* of the charge */
    float speed;   /* m/s that it gives to a light body at its centre */
    float reach;   /* m at which that has fallen to 0; with no reach, it touches nothing */
    float charge;  /* kg of explosive; with none, it throws all masses alike and damages nothing */
    int32_t fumes; /* the gas that the charge becomes */

    float fireball; /* m: the radius of the flame; 0 for none */
    float heat;     /* of the flame */
    float source;   /* m: the radius of the disc that the sparks come from */
    float sparks;   /* how many */
} Explosion;

/* Returns the parts that the functions in gas/ work on. */
static inline GasStep matter_gas(const MatterStep *step)
{
    return (GasStep){.gas = step->gas,
                     .def = step->def,
                     .materials = &step->matter->materials,
                     .bodies = step->bodies,
                     .joints = step->joints,
                     .bending = step->bending,
                     .drops = &step->liquid->drops,
                     .fire = step->fire,
                     .haze = step->haze,
                     .airborne = step->matter->airborne,
                     .interrupt = step->execution.interrupt};
}

void matter_init(Matter *matter);
void matter_free(Matter *matter);

/* Before the bodies move: the flame lifts them, and they block, stir and feed the flame. */
void matter_couple_to_fire(const MatterStep *step);
/* Adds the air's buoyancy and drag on the bodies that are lighter than it. */
void matter_list_loads(const Matter *matter, const Bodies *bodies, const WorldDef *def,
                       Loads *loads);
/* Runs after the bodies and the drops have moved. */
void matter_step(MatterStep step, const CollisionList *collisions, int64_t step_number);

/* Heats, cracks and throws what is in reach, and makes flame and sparks. Outside a step, pass it
 * world_matter(world). */
void matter_explode(MatterStep step, const Explosion *explosion);
/* Adds to the mass of a gas in the air, and shows it as steam, or as smoke of this opacity. */
void matter_release_gas(const MatterStep *step, int32_t gas, Vec2 position, float mass,
                        float opacity);
/* Writes the kg of each material in the world to `masses`, which has MOST_MATERIALS places. */
void matter_weigh(const Matter *matter, const Bodies *bodies, const Drops *drops,
                  const Molecules *molecules, double *masses);

#endif
