/* Drops: the pieces of all liquid. Each stands for a square that is `spacing` wide. */
#ifndef KINETTY_CORE_LIQUID_DROPS_H
#define KINETTY_CORE_LIQUID_DROPS_H

#include "core/bodies.h"
#include "core/material.h"
#include "core/world_def.h"

#define DROP_RADIUS 0.5F /* spacings that a drop keeps from a solid */
enum { MOST_DROPS = 200000 };

typedef struct Drop {
    Vec2 position, velocity;
    float mass;     /* kg; 0 once it has gone */
    float heat;     /* as in Body */
    float progress; /* as in Body; towards freezing, it is negative */
    float crowding; /* by its neighbours: 1 inside a liquid at rest, 0 for a drop alone */
    float slack;    /* crowding that it does not yet resist */
    int32_t name;   /* of what it came from; see world_name */
    int32_t serial; /* no other has it */
    int32_t material;
} Drop;

/* Their order changes with every step. */
typedef struct Drops {
    ARRAY(Drop);
    float spacing; /* m; settled by the first of them */
    int32_t next_serial;
    bool changed; /* some have come, gone or been pushed since the last step */
} Drops;

/* As it is, or as it will be once there are drops. */
float drops_spacing(const Drops *drops, const WorldDef *def);
/* A whole drop at rest, to adjust and then add. */
Drop drop_of(const Drops *drops, const WorldDef *def, const Materials *materials, int32_t material,
             Vec2 position);
/* False when there are MOST_DROPS. */
bool drops_add(Drops *drops, const WorldDef *def, const Drop *drop);

static inline void drops_remove(Drops *drops, Drop *drop)
{
    drop->mass = 0;
    drops->changed = true;
}

/* Closes the gaps that removing has left. */
void drops_tidy(Drops *drops);

typedef struct Pool {
    Drop like; /* at the pool's centre */
    Vec2 size;
    bool round;
} Pool;

/* How many drops it would take with nothing in its way. */
double pool_capacity(const Pool *pool, const WorldDef *def, float spacing);
/* Fills the part of it that is inside the bounds, and free of bodies and of other drops. */
void drops_fill(Drops *drops, const WorldDef *def, const Bodies *bodies, const Pool *pool);

#endif
