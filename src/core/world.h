/* A world of bodies, joints, devices, drops, gas, particles and air. Its units are metres, seconds
 * and kilograms. */
#ifndef KINETTY_CORE_WORLD_H
#define KINETTY_CORE_WORLD_H

#include "core/assemblies.h"
#include "core/collision.h"
#include "core/devices/device.h"
#include "core/execution.h"
#include "core/fire/fire.h"
#include "core/joints/joint.h"
#include "core/matter/matter.h"

typedef struct Energy {
    double kinetic, potential; /* J */
} Energy;

/* Each member that holds memory needs a row in the table in stores.c. */
struct World {
    WorldDef def;
    Bodies bodies;
    Joints joints; /* broken ones stay until the next step; see joint_holds */
    Devices devices;
    Assemblies assemblies;
    Liquid liquid;
    Gas gas;
    Matter matter;
    Particles particles;
    Fire fire;
    Haze haze;
    Random random;
    CollisionList collisions;      /* the events of the last step */
    float controls[CONTROL_COUNT]; /* see world_set_control */
    int64_t steps;
    Execution execution;

    /* Private. */
    WorldDef def_at_last_step;
    int32_t last_id;         /* the last id that a joint or a device was given */
    ARRAY(char) names;       /* a pool of strings; see world_store_name */
    Loads loads;             /* the external forces of this step */
    ARRAY(Vec2) step_starts; /* by body number: where each began a step that is divided */
    struct Solver *solver;
    Workers *workers; /* started once the world is large enough */
};

WorldDef world_defaults(void);
void world_init(World *world, const WorldDef *def, uint64_t seed);

/* These five are in stores.c. */
void world_free(World *world);
/* Removes all bodies, joints, devices, drops, gas and particles; the ids of bodies start from 0
 * again. Do not call it while going through the collisions. */
void world_clear(World *world);
/* Makes `world`, which may be zeroed, a deep copy. Stepping either gives the same results. */
void world_copy(World *world, const World *from);
/* Estimates the memory that a copy takes. */
size_t world_bytes(const World *world);
/* Resizes the world, and moves everything in it in proportion; see stretch_machines. */
void world_stretch(World *world, float width, float height);

/* In step.c. Advances by 1 / rate seconds, and lists the hits in `collisions`. Returns false if it
 * was interrupted: the world can then still be saved, but parts of it are a step behind. */
bool world_step(World *world);

/* Returns NO_BODY when the world is full. */
BodyId world_add(World *world, const Body *body);
/* Removes a body, and with it its joints. */
void world_remove(World *world, BodyId id);
/* Replaces a body. The id and the joints stay. */
void world_replace(World *world, BodyId id, const Body *body);

/* The pointer is valid until the next joint is added or a step is taken, so store the joint's
 * id. */
Joint *world_add_joint(World *world, const Joint *joint);
/* Returns NULL if the joint has broken or lost a body. */
Joint *world_joint(const World *world, JointId id);
/* Replaces a joint. The id stays. */
void world_replace_joint(World *world, JointId id, const Joint *joint);
void world_break_joint(World *world, Joint *joint);

/* `device` must be the first member of its type's struct. That whole struct is copied. */
DeviceId world_add_device(World *world, const Device *device);

/* Moves the devices that ride on bodies to where those now are, and removes those whose bodies have
 * gone. A step does so too, so this is for after an edit. */
void world_carry_devices(World *world);

/* Sets the throttle of all that this control runs. Returns whether it has changed. */
bool world_set_control(World *world, Control control, float throttle);

static inline float world_control(const World *world, Control control)
{
    return control == CONTROL_NONE ? 1 : world->controls[control];
}

/* Returns the parts of the world that the functions in matter/matter.h work on. */
MatterStep world_matter(World *world);

/* Calls body_make_of with this world's materials and air. */
void world_make_of(const World *world, Body *body, int32_t material);
/* Fills an axis-aligned box with a liquid at rest, wherever there is room. */
void world_pour(World *world, int32_t material, Vec2 centre, Vec2 size);

/* Returns the body for changing, and wakes it so that the change takes effect. Call it again after
 * each step. */
Body *world_edit(World *world, BodyId id);
/* Fixes a body where it is, or sets it free. */
void world_set_fixed(World *world, BodyId id, bool fixed);
/* Teleports a body, so that drawing does not interpolate from its old position. */
void world_place(World *world, BodyId id, Vec2 position);

/* Copies a string into the world, and returns the number that stands for it in the `name` of a
 * body, joint or device. The empty string is 0. */
int32_t world_store_name(World *world, const char *name);
/* The same, but equal strings get equal numbers. It searches them all, so it is slow. */
int32_t world_share_name(World *world, const char *name);
const char *world_name(const World *world, int32_t name);

/* These two are in energy.c. Potential energy is that of gravity, springs and attraction. */
Energy world_energy(const World *world);
double world_kinetic_energy_of(const World *world, const Body *body);

/* These count the impacts and contacts that carried a force in the last step, and list the
 * contacts. */
int32_t world_contact_count(const World *world);
void world_list_contacts(const World *world, CollisionList *list);

/* The stress in its beams. Report to this what pushes on a body at a point. */
Bending *world_bending(const World *world);

/* Whether a body has ever been too fast, or too small, for the solver to follow it truly. */
bool world_was_beyond_limits(const World *world);

/* Returns true if further steps would change nothing that can be seen. */
bool world_is_still(const World *world);

/* The pointer is valid until the next world_add or step. */
static inline const Body *world_body(const World *world, BodyId id)
{
    return bodies_at(&world->bodies, id);
}

/* Tells whether a body still exists; the handler of an earlier collision may have removed it. The
 * bounds always exist. */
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

static inline void world_fill(World *world, const Pool *pool)
{
    drops_fill(&world->liquid.drops, &world->def, &world->bodies, pool);
}

static inline float world_drop_spacing(const World *world)
{
    return drops_spacing(&world->liquid.drops, &world->def);
}

/* Sprays glowing sparks in all directions, at up to this speed. */
static inline void world_throw_sparks(World *world, Vec2 position, float speed, float count)
{
    const float seconds = 0.8F;
    const Particle spark = {.position = position, .lifetime = seconds, .color = PARTICLE_GLOWS};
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
