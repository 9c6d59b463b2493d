/* One world of bodies, particles and fire, in metres, seconds and kilograms. */
#ifndef KINETTY_CORE_WORLD_H
#define KINETTY_CORE_WORLD_H

#include "base/interrupt.h"
#include "base/memory.h"
#include "core/body.h"
#include "core/fire/fire.h"
#include "core/particles.h"
#include "core/random.h"
#include "core/sources.h"

enum { WORLD_MAX_BODIES = 1100000 };

typedef enum Walls { WALLS_BOX, WALLS_FLOOR, WALLS_NONE, WALLS_CUP } Walls;
typedef enum Rules { RULES_EXACT, RULES_SWAP, RULES_AXIS } Rules;

/* A world's settings. Any of them may change between steps. */
typedef struct WorldDef {
    float width, height;    /* m */
    float gravity, tilt;    /* m/s^2, downwards and to the right */
    float wind;             /* N/kg, to the right */
    float drag;             /* 1/s: the rate at which the air takes speed away */
    float bounce, friction; /* of the bounds */
    float rolling;          /* m/s^2 lost by a ball that rolls on something */
    float cloth;            /* m/s^2 lost by every body, as on a table seen from above */
    int32_t rate;           /* steps a second */
    int32_t walls;          /* Walls */
    int32_t rules;          /* Rules */
    int32_t palette;        /* for the layers above */
    bool sleep;
} WorldDef;

/* Two bodies hit, or press on, each other. `a` is movable; `b` may be one of the bounds. */
typedef struct Collision {
    BodyId a, b;
    Vec2 point;
    Vec2 normal;   /* from a towards b */
    float impulse; /* N s */
    float speed;   /* m/s at which they closed */
} Collision;

typedef ARRAY(Collision) CollisionList;

/* A rod that keeps a body at a fixed distance from a point. */
typedef struct Tether {
    BodyId body;
    Vec2 pivot;
    float length;
} Tether;

typedef struct Energy {
    double kinetic, potential; /* J */
} Energy;

/* An index into World.bodies. The solver moves bodies about in there, to keep neighbours close. */
typedef int32_t Place;

typedef struct World {
    WorldDef def;
    ARRAY(Body) bodies; /* use world_body, for ids below the count; skip those that are not alive */
    ARRAY(Tether) tethers;
    ARRAY(Emitter) emitters;
    ARRAY(Burner) burners;
    Particles particles;
    Fire fire;
    Random random;
    CollisionList collisions; /* the hits of the last step */

    int64_t steps;
    int32_t body_count, awake_count, contact_count;
    int32_t threads;               /* the most that a step may use */
    const Interrupt *interrupt;    /* or NULL */
    const struct Kernels *kernels; /* the vector code in use */

    /* Private. */
    ARRAY(Place) places; /* by id */
    ARRAY(BodyId) ids;   /* by place */
    WorldDef def_at_last_step;
    bool disturbed;
    int32_t mortal_count;
    ARRAY(BodyId) removed_ids; /* not reused before the next step, as events may name them */
    ARRAY(BodyId) free_ids;
    ARRAY(char) names;
    struct Solver *solver;
} World;

WorldDef world_defaults(void);
void world_init(World *world, const WorldDef *def, uint64_t seed);
void world_free(World *world);

/* Advances by 1 / rate seconds. Read `collisions` afterwards. False if it was interrupted:
 * the world can then still be saved, but some of it is a step behind. */
bool world_step(World *world);

/* Returns NO_BODY when the world is full. */
BodyId world_add(World *world, const Body *body);
void world_remove(World *world, BodyId id);

/* Removes all bodies, particles and sources; ids start from 0 again. Not during events. */
void world_clear(World *world);
/* Gives an empty world the bodies, sources, names and fire settings of another. */
void world_copy_contents(World *world, const World *from);

/* The body, woken so that a change to it takes effect. Ask again after each step. */
Body *world_edit(World *world, BodyId id);
/* Likewise, for the core's own changes, which wake nothing. */
Body *world_body_raw(World *world, BodyId id);
/* Fixes a body where it is, or sets it free. */
void world_set_fixed(World *world, BodyId id, bool fixed);
/* Moves a body without drawing it in between. */
void world_place(World *world, BodyId id, Vec2 position);

/* Gives the world another size; everything keeps its relative place. */
void world_stretch(World *world, float width, float height);

/* Stores a name, for the `name` of a body or source. 0 stands for the empty name. */
int32_t world_store_name(World *world, const char *name);
const char *world_name(const World *world, int32_t name);

Energy world_energy(const World *world);
/* True when further steps would change nothing that can be seen. */
bool world_is_still(const World *world);
/* Replaces `list` with the contacts that bore a load in the last step. */
void world_list_contacts(const World *world, CollisionList *list);

/* A pointer to a body does not outlive the next world_add, nor a step of a large world. */
static inline const Body *world_body(const World *world, BodyId id)
{
    return &world->bodies.items[world->places.items[id]];
}

/* False once a listener has removed the body. The bounds are always there. */
static inline bool world_has(const World *world, BodyId id)
{
    return id < 0 ? id != NO_BODY : id < world->bodies.count && world_body(world, id)->alive;
}

static inline float world_dt(const World *world)
{
    return 1 / (float)world->def.rate;
}

static inline double world_time(const World *world)
{
    return (double)world->steps / world->def.rate;
}

static inline Vec2 world_gravity(const World *world)
{
    return vec(world->def.tilt, -world->def.gravity);
}

static inline Vec2 world_size(const World *world)
{
    return vec(world->def.width, world->def.height);
}

static inline bool world_has_bound(const World *world, BodyId bound)
{
    const int32_t walls = world->def.walls;
    return walls == WALLS_BOX || (walls == WALLS_CUP && bound != BOUND_CEILING) ||
           (walls == WALLS_FLOOR && bound == BOUND_FLOOR);
}

/* The corners of the space inside the bounds; infinite where there is none. */
typedef struct Limits {
    Vec2 low, high;
} Limits;

static inline Limits world_limits(const World *world)
{
    const bool sides = world_has_bound(world, BOUND_LEFT);
    return (Limits){{sides ? 0 : -INFINITY, world_has_bound(world, BOUND_FLOOR) ? 0 : -INFINITY},
                    {sides ? world->def.width : INFINITY,
                     world_has_bound(world, BOUND_CEILING) ? world->def.height : INFINITY}};
}

#endif
