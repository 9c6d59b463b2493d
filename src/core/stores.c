/* The one list of everything in a world that holds memory. Copying, clearing, freeing, stretching
 * and measuring a world all loop over it. */
#include "core/gas/gas.h"
#include "core/solver/solver.h"
#include "core/stretch.h"
#include "core/world.h"

enum { BYTES_OF_ANY_WORLD = 16384 }; /* what even an empty world takes, roughly */
enum { SOLVER_BYTES_A_BODY = 112 };  /* what the solver remembers from step to step, roughly */

/* A store has an ARRAY, which those loops handle, or functions of its own, or both. */
typedef struct Store {
    size_t offset, item_size; /* of its array in a World; the size is 0 if it has none */
    bool outlives_clear;      /* world_clear leaves its array as it is */

    void (*copy)(World *world, const World *from); /* it may leave working memory out */
    void (*free)(World *world);
    void (*clear)(World *world);
    void (*stretch)(World *world, Vec2 size);
    size_t (*bytes)(const World *world);
} Store;

static Vec2 stretch_factor(const World *world, Vec2 size)
{
    return vec(size.x / world->def.width, size.y / world->def.height);
}

static void copy_bodies(World *world, const World *from)
{
    bodies_copy(&world->bodies, &from->bodies);
}

static void clear_bodies(World *world)
{
    bodies_clear(&world->bodies);
}

static void stretch_bodies(World *world, Vec2 size)
{
    stretch_machines(&world->bodies, &world->joints, world_size(world), size);
}

static size_t bytes_of_bodies(const World *world)
{
    return (size_t)world->bodies.count * (sizeof(Body) + SOLVER_BYTES_A_BODY) +
           (size_t)world->bodies.outlines.parts.count * sizeof(Hull) +
           (size_t)world->bodies.profiles.count * sizeof(Slices);
}

static void stretch_devices(World *world, Vec2 size)
{
    for (int32_t i = 0; i < world->devices.count; i++) {
        Device *device = &world->devices.items[i].device;
        device->position = stretched(device->position, stretch_factor(world, size));
        device->size = stretched(device->size, stretch_factor(world, size));
        device_follow(device, &world->bodies);
    }
}

static void stretch_particles(World *world, Vec2 size)
{
    for (int32_t i = 0; i < world->particles.count; i++) {
        Particle *particle = &world->particles.items[i];
        particle->position = stretched(particle->position, stretch_factor(world, size));
    }
}

static void copy_liquid(World *world, const World *from)
{
    Liquid *liquid = &world->liquid;
    liquid->drops.spacing = from->liquid.drops.spacing;
    liquid->drops.next_serial = from->liquid.drops.next_serial;
    liquid->drops.asleep_count = from->liquid.drops.asleep_count;
    liquid->drops.last_island = from->liquid.drops.last_island;
    liquid->drops.changed = from->liquid.drops.changed;
    ARRAY_COPY(liquid->boundary.solids, from->liquid.boundary.solids);
    liquid->random = from->liquid.random;
    liquid->pace = from->liquid.pace;
}

static void clear_liquid(World *world)
{
    liquid_free(&world->liquid);
}

static void stretch_liquid(World *world, Vec2 size)
{
    for (int32_t i = 0; i < world->liquid.drops.count; i++) {
        Drop *drop = &world->liquid.drops.items[i];
        drop->position = stretched(drop->position, stretch_factor(world, size));
    }
}

static void copy_gas(World *world, const World *from)
{
    world->gas.random = from->gas.random;
    world->gas.dew = from->gas.dew;
}

static void clear_gas(World *world)
{
    gas_free(&world->gas);
}

static void stretch_gas(World *world, Vec2 size)
{
    for (int32_t i = 0; i < world->gas.molecules.count; i++) {
        Molecule *molecule = &world->gas.molecules.items[i];
        molecule->position = stretched(molecule->position, stretch_factor(world, size));
    }
}

static void copy_matter(World *world, const World *from)
{
    world->matter.is_active = from->matter.is_active;
    memcpy(world->matter.airborne, from->matter.airborne, sizeof world->matter.airborne);
}

static void free_matter(World *world)
{
    matter_free(&world->matter);
}

static void clear_matter(World *world)
{
    memset(world->matter.airborne, 0, sizeof world->matter.airborne);
}

static void copy_fire(World *world, const World *from)
{
    fire_copy(&world->fire, &from->fire);
}

static void free_fire(World *world)
{
    fire_free(&world->fire);
}

/* The fire has two grids of heat and two of resampled flow, and its air has five fields. */
static size_t bytes_of_fire(const World *world)
{
    const Fire *fire = &world->fire;
    return sizeof(float) * (2 * (size_t)fire->stride * (size_t)(fire->rows + AIR_ROWS) +
                            5 * (size_t)fire->air.columns * AIR_ROWS);
}

static void copy_haze(World *world, const World *from)
{
    world->haze.columns = from->haze.columns;
    world->haze.cell = from->haze.cell;
}

static void free_haze(World *world)
{
    haze_free(&world->haze);
}

static void copy_solver(World *world, const World *from)
{
    world->solver = solver_clone(from->solver);
}

static void free_solver(World *world)
{
    solver_destroy(world->solver);
}

static void clear_solver(World *world)
{
    free_solver(world);
    world->solver = solver_create();
}

/* A copy starts threads of its own, if it is ever stepped. */
static void copy_workers(World *world, const World *from)
{
    world->execution.workers = NULL;
}

static void free_workers(World *world)
{
    workers_stop(world->workers);
}

#define ARRAY_IN_WORLD(array)                                                                      \
    .offset = offsetof(World, array), .item_size = sizeof *((World *)NULL)->array.items

static const Store stores[] = {
    {.copy = copy_bodies,
     .free = clear_bodies,
     .clear = clear_bodies,
     .stretch = stretch_bodies,
     .bytes = bytes_of_bodies},
    {ARRAY_IN_WORLD(joints)}, /* they stretch with their bodies */
    {ARRAY_IN_WORLD(joints.stops)},
    {ARRAY_IN_WORLD(joints.splits)},
    {ARRAY_IN_WORLD(devices), .stretch = stretch_devices},
    {ARRAY_IN_WORLD(assemblies)},
    {ARRAY_IN_WORLD(particles), .stretch = stretch_particles},
    {ARRAY_IN_WORLD(liquid.drops), .copy = copy_liquid, .free = clear_liquid, .clear = clear_liquid,
     .stretch = stretch_liquid},
    {ARRAY_IN_WORLD(gas.surfaces)},
    {ARRAY_IN_WORLD(gas.molecules), .copy = copy_gas, .free = clear_gas, .clear = clear_gas,
     .stretch = stretch_gas},
    {ARRAY_IN_WORLD(matter.materials), .outlives_clear = true, .copy = copy_matter,
     .free = free_matter, .clear = clear_matter},
    {.copy = copy_fire, .free = free_fire, .bytes = bytes_of_fire},
    {ARRAY_IN_WORLD(haze.cells), .outlives_clear = true, .copy = copy_haze, .free = free_haze},
    {ARRAY_IN_WORLD(names), .outlives_clear = true},
    {ARRAY_IN_WORLD(collisions)},
    {ARRAY_IN_WORLD(loads)},
    {ARRAY_IN_WORLD(step_starts)},
    {.copy = copy_solver, .free = free_solver, .clear = clear_solver},
    {.copy = copy_workers, .free = free_workers},
};

#define FOR_EACH_STORE(store)                                                                      \
    for (const Store *store = stores; /* NOLINT(bugprone-macro-parentheses): a name */             \
         (store) < stores + COUNT_OF(stores); (store)++)

/* Arrays of all types are laid out alike. */
typedef ARRAY(void) AnyArray;

static AnyArray array_of(const World *world, const Store *store)
{
    AnyArray array = {0};
    memcpy(&array, (const char *)world + store->offset, store->item_size > 0 ? sizeof array : 0);
    return array;
}

static void set_array(World *world, const Store *store, AnyArray array)
{
    memcpy((char *)world + store->offset, &array, store->item_size > 0 ? sizeof array : 0);
}

static void free_array(World *world, const Store *store)
{
    free(array_of(world, store).items);
    set_array(world, store, (AnyArray){0});
}

void world_free(World *world)
{
    FOR_EACH_STORE (store) {
        free_array(world, store);
        if (store->free != NULL) {
            store->free(world);
        }
    }
    *world = (World){0};
}

void world_clear(World *world)
{
    FOR_EACH_STORE (store) {
        if (!store->outlives_clear) {
            free_array(world, store);
        }
        if (store->clear != NULL) {
            store->clear(world);
        }
    }
}

void world_copy(World *world, const World *from)
{
    world_free(world);
    *world = (World){.def = from->def,
                     .random = from->random,
                     .steps = from->steps,
                     .execution = from->execution,
                     .def_at_last_step = from->def_at_last_step,
                     .last_id = from->last_id};
    memcpy(world->controls, from->controls, sizeof world->controls);
    FOR_EACH_STORE (store) {
        const AnyArray original = array_of(from, store);
        if (original.count > 0) {
            AnyArray copy = {0};
            copy.items = memory_grow(NULL, &copy.capacity, original.count, store->item_size);
            memory_append(copy.items, &copy.count, original.items, original.count,
                          store->item_size);
            set_array(world, store, copy);
        }
        if (store->copy != NULL) {
            store->copy(world, from);
        }
    }
}

void world_stretch(World *world, float width, float height)
{
    FOR_EACH_STORE (store) {
        if (store->stretch != NULL) {
            store->stretch(world, vec(width, height));
        }
    }
    world->def.width = width;
    world->def.height = height;
}

size_t world_bytes(const World *world)
{
    size_t bytes = BYTES_OF_ANY_WORLD;
    FOR_EACH_STORE (store) {
        bytes += (size_t)array_of(world, store).count * store->item_size;
        bytes += store->bytes != NULL ? store->bytes(world) : 0;
    }
    return bytes;
}
