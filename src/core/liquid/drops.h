/* Drops are the particles of all liquids. Each stands for a square that is `spacing` wide. */
#ifndef KINETTY_CORE_LIQUID_DROPS_H
#define KINETTY_CORE_LIQUID_DROPS_H

#include "core/bodies.h"
#include "core/material.h"
#include "core/world_def.h"

#define DROP_RADIUS 0.5F /* spacings between a solid and a drop at rest beside it */
enum { MOST_DROPS = 200000 };
enum { DROPS_PER_SHARE = 512 }; /* the fewest that are worth handing to a thread */

typedef struct Drop {
    Vec2 position, velocity;
    float mass;           /* kg; 0 once it has been removed */
    float heat;           /* as in Body */
    float progress;       /* as in Body; towards freezing, it is negative */
    float density;        /* number density: 1 inside a liquid at rest, 0 until its first step */
    float allowed_excess; /* density above 1 that makes no pressure yet */
    float settling;       /* falls from 1 to 0 while a pool that was filled at rest settles */
    float calm_time;      /* s for which its pool has been calm */
    int32_t island;       /* 0 while it is awake, and else the same for all drops of its pool */
    int32_t name;         /* of what it came from; see world_name */
    int32_t serial;       /* identifies the drop, whose index changes */
    int32_t material;
} Drop;

/* The share by which it is compressed, which its pressure is proportional to. */
static inline float drop_compression(const Drop *drop)
{
    return max_float(drop->density - 1 - drop->allowed_excess, 0);
}

/* Their order changes with every step. */
typedef struct Drops {
    ARRAY(Drop);
    float spacing; /* m; fixed when the first drop is added */
    int32_t next_serial;
    int32_t asleep_count, last_island;
    bool changed; /* drops have been added or removed since the last step */
} Drops;

/* The spacing in use, or the one that the first drop would get. */
float drops_spacing(const Drops *drops, const WorldDef *def);
/* Returns a drop of full mass at rest, to adjust and then add. */
Drop drop_of(const Drops *drops, const WorldDef *def, const Materials *materials, int32_t material,
             Vec2 position);
/* Returns false if there are already MOST_DROPS. */
bool drops_add(Drops *drops, const WorldDef *def, const Drop *drop);

/* Wakes the drops of a sleeping pool. Whoever pushes or changes a drop passes its island here. */
void drops_wake(Drops *drops, int32_t island);

static inline void drops_remove(Drops *drops, Drop *drop)
{
    drops_wake(drops, drop->island);
    drop->mass = 0;
    drops->changed = true;
}

/* Compacts the array, which changes the indices of the drops. */
void drops_tidy(Drops *drops);

typedef struct Pool {
    Drop like; /* the pattern for its drops, placed at the pool's centre */
    Vec2 size;
    bool round;
} Pool;

/* How many drops it would take with nothing in its way. */
double pool_capacity(const Pool *pool, const WorldDef *def, float spacing);
/* Fills the part of the pool that is inside the bounds, and free of bodies and other drops. */
void drops_fill(Drops *drops, const WorldDef *def, const Bodies *bodies, const Pool *pool);

#endif
