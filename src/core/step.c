/* The phases of a step, in their order. */
#include "core/aero/flow.h"
#include "core/devices/signal.h"
#include "core/gas/gas.h"
#include "core/joints/coupling.h"
#include "core/liquid/swimming.h"
#include "core/rolling.h"
#include "core/trails.h"
#include "core/turns.h"

enum { THINGS_PER_THREAD = 900 }; /* with fewer, a thread would mostly wait for the others */

static bool settings_wake_sleepers(const World *world)
{
    const WorldDef *now = &world->def;
    const WorldDef *then = &world->def_at_last_step;
    return now->width != then->width || now->height != then->height ||
           now->gravity != then->gravity || now->tilt != then->tilt || now->wind != then->wind ||
           now->turbulence != 0 || now->friction != then->friction || now->walls != then->walls ||
           now->atmosphere != then->atmosphere || now->breeze != then->breeze ||
           now->air != then->air || now->rules != then->rules || now->sleep != then->sleep;
}

static bool has_restless_device(const World *world)
{
    for (int32_t i = 0; i < world->devices.count; i++) {
        const Device *device = &world->devices.items[i].device;
        if (device->type->is_restless != NULL && device->type->is_restless(world, device)) {
            return true;
        }
    }
    return false;
}

bool world_is_still(const World *world)
{
    const Bodies *bodies = &world->bodies;
    return bodies->awake_count == 0 && !bodies_are_disturbed(bodies) &&
           !settings_wake_sleepers(world) && bodies->expiring_count == 0 &&
           world->particles.count == 0 && !has_restless_device(world) &&
           liquid_is_still(&world->liquid) && !gas_is_there(&world->gas) &&
           !world->matter.is_active && !world->fire.burning && world->fire.def.fuel == 0 &&
           flow_breeze(&world->def) == 0;
}

typedef enum Moment { BEFORE_MOTION, AFTER_MOTION, ONLY_TO_CARRY } Moment;

/* Runs each device's rule. Those that are spent are removed afterwards, since a rule looks signals
 * up. */
static void run_devices(World *world, Moment moment)
{
    for (int32_t i = 0; i < world->joints.splits.count; i++) {
        devices_follow_split(&world->devices, &world->bodies, &world->joints.splits.items[i]);
    }
    ARRAY_FREE(world->joints.splits);
    ARRAY(DeviceId) spent = {0};
    for (int32_t i = 0; i < world->devices.count; i++) {
        Device *device = &world->devices.items[i].device;
        const DeviceType *type = device->type;
        DeviceRule *const rules[] = {[BEFORE_MOTION] = type->before_motion,
                                     [AFTER_MOTION] = type->after_motion,
                                     [ONLY_TO_CARRY] = NULL};
        const bool lasts =
            (!device->mount.rides || device_follow(device, &world->bodies)) &&
            (rules[moment] == NULL || interrupt_is_asked(world->execution.interrupt) ||
             rules[moment](world, device));
        if (!lasts) {
            *ARRAY_ADD(spent) = device->id;
        }
    }
    while (spent.count > 0) {
        devices_remove(&world->devices, spent.items[--spent.count]);
    }
    ARRAY_FREE(spent);
}

void world_carry_devices(World *world)
{
    run_devices(world, ONLY_TO_CARRY);
}

static void change_matter(World *world)
{
    matter_step(world_matter(world), &world->collisions, world->steps);
    run_devices(world, AFTER_MOTION);
    DeviceTypes types = devices_list_types(&world->devices);
    for (int32_t i = 0; i < types.count && !interrupt_is_asked(world->execution.interrupt); i++) {
        if (types.items[i]->after_motion_of_all != NULL) {
            types.items[i]->after_motion_of_all(world);
        }
    }
    ARRAY_FREE(types);
    if (world->liquid.drops.changed) {
        drops_tidy(&world->liquid.drops);
    }
}

static void choose_workers(World *world)
{
    const Drops *drops = &world->liquid.drops;
    const int32_t things = world->bodies.awake_count + drops->count - drops->asleep_count;
    const int32_t wanted = min_int(things / THINGS_PER_THREAD, world->execution.threads);
    const int32_t count = workers_count(world->workers);
    if (wanted > count || (wanted > 1 && 2 * wanted <= count)) {
        workers_stop(world->workers);
        world->workers = workers_start(wanted);
    }
    world->execution.workers = wanted > 1 ? world->workers : NULL;
}

bool world_step(World *world)
{
    const WorldDef *def = &world->def;
    Bodies *bodies = &world->bodies;
    choose_workers(world);
    bodies->disturbances.everywhere |= settings_wake_sleepers(world);
    world->matter.is_active |= def->air != world->def_at_last_step.air;
    world->def_at_last_step = *def;

    bodies_age(bodies, def_dt(def));
    const bool has_signals = signals_exist(&world->devices);
    if (has_signals) {
        signals_prime(world, &world->devices);
        signals_drive_joints(&world->devices, &world->joints, bodies);
    }
    joints_prune(&world->joints, bodies);
    bending_begin_step(world_bending(world), bodies, &world->matter.materials);
    run_devices(world, BEFORE_MOTION);
    swimming_make_strokes(bodies, def_dt(def));
    const MatterStep matter = world_matter(world);
    matter_couple_to_fire(&matter);
    if (!world_move_in_turns(world)) {
        return false;
    }
    if (has_signals) {
        world_carry_devices(world);
        signals_evaluate(world, &world->devices, FROM_MOTION);
    }
    rolling_step(bodies, def);
    swimming_find_swimmers(bodies, &world->liquid.drops, &world->liquid.cells,
                           world->execution.interrupt);
    change_matter(world);
    gears_let_go_of_loose_wheels(&world->joints, bodies);
    trails_step(bodies, &world->particles, def);
    particles_step(&world->particles, &world->fire, &world->random, def);
    fire_step(&world->fire, world->execution, def->wind, flow_breeze(def), def_dt(def));
    haze_step(&world->haze, &world->fire, def_dt(def));
    world->steps++;
    if (has_signals) {
        signals_step(world, &world->devices);
    }
    return true;
}
