/* One world of bodies, joints, drops, particles and air, in metres, seconds and kilograms. */
#ifndef KINETTY_CORE_WORLD_H
#define KINETTY_CORE_WORLD_H

#include "core/collision.h"
#include "core/effort.h"
#include "core/fire/fire.h"
#include "core/joints/joint.h"
#include "core/matter/matter.h"
#include "core/notes.h"
#include "core/sources.h"

typedef struct Energy {
    double kinetic, potential; /* J */
} Energy;

typedef struct World {
    WorldDef def;
    Bodies bodies;
    Joints joints; /* skip those that do not hold */
    Emitters emitters;
    Burners burners;
    Drains drains;
    Notes notes;
    Liquid liquid;
    Matter matter;
    Particles particles;
    Fire fire;
    Haze haze;
    Random random;
    CollisionList collisions; /* the hits of the last step */
    int64_t steps;
    Effort effort;

    /* Private. */
    WorldDef def_at_last_step;
    ARRAY(char) names;
    Loads loads;
    struct Solver *solver;
} World;

WorldDef world_defaults(void);
void world_init(World *world, const WorldDef *def, uint64_t seed);
void world_free(World *world);

/* Advances by 1 / rate seconds. Read `collisions` afterwards. False if it was interrupted: the
 * world can then still be saved, but some of it is a step behind. */
bool world_step(World *world);

/* Returns NO_BODY when the world is full. */
BodyId world_add(World *world, const Body *body);
/* Its joints go with it. */
void world_remove(World *world, BodyId id);
/* The result is good until the next joint is added, or a step is taken. */
Joint *world_add_joint(World *world, const Joint *joint);
/* Puts another body in its place, under the same id and joints. */
void world_replace(World *world, BodyId id, const Body *body);
/* Sets the throttle of every motor that this control runs. Returns whether any has changed. */
bool world_set_control(World *world, Control control, float throttle);
bool world_has_control(const World *world, Control control);

/* Gives a body that has its shape the mass, surface, colour and temperature of a material. */
void world_make_of(const World *world, Body *body, int32_t material);
/* Fills the free part of an upright area with a liquid at rest. */
void world_pour(World *world, int32_t material, Vec2 centre, Vec2 size);

/* Removes all bodies, joints, drops, particles and sources; ids start from 0 again. Not during
 * events. */
void world_clear(World *world);
/* In snapshot.c. Makes `world`, which may be zeroed, an exact copy: it goes on just as the other
 * would. */
void world_copy(World *world, const World *from);
/* Roughly what a copy takes. */
size_t world_bytes(const World *world);

/* The body, woken so that a change to it takes effect. Ask again after each step. */
Body *world_edit(World *world, BodyId id);
/* Fixes a body where it is, or sets it free. */
void world_set_fixed(World *world, BodyId id, bool fixed);
/* Moves a body without drawing it in between. */
void world_place(World *world, BodyId id, Vec2 position);

/* In stretch.c. Gives the world another size. Everything keeps its relative place, but what joints
 * connect also keeps its shape. */
void world_stretch(World *world, float width, float height);

/* Stores a name, for the `name` of a thing. 0 stands for the empty name. */
int32_t world_store_name(World *world, const char *name);
/* The same, but a text that is stored already keeps its number; slow. */
int32_t world_share_name(World *world, const char *name);
const char *world_name(const World *world, int32_t name);

/* In energy.c. Potential energy is that of gravity, springs and attraction. */
Energy world_energy(const World *world);
double world_kinetic_energy_of(const World *world, const Body *body);

/* Of the last step: how many impacts and contacts bore a load, and a list of those contacts. */
int32_t world_contact_count(const World *world);
void world_list_contacts(const World *world, CollisionList *list);

/* True when further steps would change nothing that can be seen. */
bool world_is_still(const World *world);

/* A pointer to a body does not outlive the next world_add, nor a step. */
static inline const Body *world_body(const World *world, BodyId id)
{
    return bodies_at(&world->bodies, id);
}

/* False once a listener has removed the body. The bounds are always there. */
static inline bool world_has(const World *world, BodyId id)
{
    return id < 0 ? id != NO_BODY : bodies_has(&world->bodies, id);
}

static inline void world_spray(World *world, const Spray *spray)
{
    particles_spray(&world->particles, &world->random, spray);
}

static inline const Material *world_material(const World *world, int32_t row)
{
    return &world->matter.materials.items[row];
}

static inline Drop world_drop(const World *world, int32_t material, Vec2 position)
{
    return drop_of(&world->liquid.drops, &world->def, &world->matter.materials, material, position);
}

static inline float world_drop_spacing(const World *world)
{
    return drops_spacing(&world->liquid.drops, &world->def);
}

/* The commonest spray: glowing sparks. */
static inline void world_throw_sparks(World *world, Vec2 position, float speed, float count)
{
    const Particle spark = {.position = position, .lifetime = 0.8F, .color = PARTICLE_GLOWS};
    world_spray(world, &(Spray){.like = spark, .scatter = speed, .count = count});
}

static inline float world_dt(const World *world)
{
    return def_dt(&world->def);
}

static inline double world_time(const World *world)
{
    return (double)world->steps / world->def.rate;
}

static inline Vec2 world_gravity(const World *world)
{
    return def_gravity(&world->def);
}

static inline Vec2 world_size(const World *world)
{
    return vec(world->def.width, world->def.height);
}

#endif
