#include "core/world.h"

#include "core/devices/signal.h"
#include "core/forces.h"
#include "core/joints/coupling.h"
#include "core/liquid/swimming.h"
#include "core/rolling.h"
#include "core/solver/solver.h"
#include "core/trails.h"

WorldDef world_defaults(void)
{
    return (WorldDef){.width = 40,
                      .height = 20,
                      .gravity = EARTH_GRAVITY,
                      .friction = 0.5F,
                      .air = ROOM_TEMPERATURE,
                      .playback = 1,
                      .rate = 60,
                      .sleep = true};
}

void world_init(World *world, const WorldDef *def, uint64_t seed)
{
    *world = (World){.def = *def,
                     .random = {seed},
                     .execution = {.threads = 1, .width = width_fastest()},
                     .solver = solver_create()};
    fire_init(&world->fire, seed);
    matter_init(&world->matter);
    *ARRAY_ADD(world->names) = '\0';
}

BodyId world_add(World *world, const Body *body)
{
    world->matter.is_active |= body->material != NO_MATERIAL || body->heat != 0;
    if (body->material == NO_MATERIAL && body->heat > background_heat(world->def.air)) {
        fire_kindle(&world->fire);
    }
    return bodies_add(&world->bodies, body);
}

void world_remove(World *world, BodyId id)
{
    bodies_remove(&world->bodies, id);
}

static Joint *put_joint(World *world, Joint *place, JointId id, const Joint *joint)
{
    world->matter.is_active |= joint->material != NO_MATERIAL;
    joint_wake(&world->joints, &world->bodies, joint);
    *place = *joint;
    place->id = id;
    place->motor.throttle = joint->motor.control == CONTROL_NONE;
    return place;
}

Joint *world_add_joint(World *world, const Joint *joint)
{
    return put_joint(world, ARRAY_ADD(world->joints), ++world->last_id, joint);
}

Joint *world_joint(const World *world, JointId id)
{
    Joint *joint = ARRAY_FIND_BY_ID(world->joints, id);
    return joint != NULL && joint_holds(&world->bodies, joint) ? joint : NULL;
}

void world_replace_joint(World *world, JointId id, const Joint *joint)
{
    joint_wake(&world->joints, &world->bodies, world_joint(world, id));
    put_joint(world, world_joint(world, id), id, joint);
}

void world_break_joint(World *world, Joint *joint)
{
    joint->broken = true;
    joint_wake(&world->joints, &world->bodies, joint);
}

DeviceId world_add_device(World *world, const Device *device)
{
    DeviceSlot *slot = ARRAY_ADD(world->devices);
    memcpy(slot, device, device->type->size);
    return slot->device.id = ++world->last_id;
}

bool world_set_control(World *world, Control control, float throttle)
{
    bool has_changed = world->controls[control] != throttle;
    world->controls[control] = throttle;
    FOR_EACH_JOINT (joint, &world->joints) {
        if (joint->motor.control == (int32_t)control && joint->motor.throttle != throttle) {
            joint->motor.throttle = throttle;
            joint_wake(&world->joints, &world->bodies, joint);
            has_changed = true;
        }
    }
    return has_changed;
}

void world_make_of(const World *world, Body *body, int32_t material)
{
    body_make_of(body, &world->bodies.outlines, &world->matter.materials, material, world->def.air);
}

void world_pour(World *world, int32_t material, Vec2 centre, Vec2 size)
{
    world_fill(world, &(Pool){.like = world_drop(world, material, centre), .size = size});
}

void world_replace(World *world, BodyId id, const Body *body)
{
    world->matter.is_active = true;
    bodies_replace(&world->bodies, id, body);
}

Body *world_edit(World *world, BodyId id)
{
    return bodies_edit(&world->bodies, id);
}

void world_set_fixed(World *world, BodyId id, bool fixed)
{
    bodies_set_fixed(&world->bodies, id, fixed);
}

void world_place(World *world, BodyId id, Vec2 position)
{
    Body *body = world_edit(world, id);
    if (body->shape == SHAPE_WALL) {
        body->end = vec_add(body->end, vec_sub(position, body->position));
    }
    body->position = body->previous = position;
    body->remainder = vec(0, 0);
}

int32_t world_store_name(World *world, const char *name)
{
    if (name[0] == '\0') {
        return 0;
    }
    /* A string that lies in the pool is not copied, since growing the pool would move it. */
    if ((uintptr_t)name - (uintptr_t)world->names.items < (uintptr_t)world->names.count) {
        return (int32_t)(name - world->names.items);
    }
    const int32_t start = world->names.count;
    const size_t size = strlen(name) + 1;
    ARRAY_RESIZE(world->names, start + (int32_t)size);
    memcpy(world->names.items + start, name, size);
    return start;
}

int32_t world_share_name(World *world, const char *name)
{
    for (int32_t start = 0; start < world->names.count;
         start += (int32_t)strlen(world_name(world, start)) + 1) {
        if (strcmp(world_name(world, start), name) == 0) {
            return start;
        }
    }
    return world_store_name(world, name);
}

const char *world_name(const World *world, int32_t name)
{
    return world->names.items + name;
}

int32_t world_contact_count(const World *world)
{
    return solver_counts(world->solver).contacts;
}

bool world_was_beyond_limits(const World *world)
{
    return solver_counts(world->solver).was_beyond_limits;
}

void world_list_contacts(const World *world, CollisionList *list)
{
    solver_list_contacts(world->solver, &world->bodies, list);
}

static bool settings_wake_sleepers(const World *world)
{
    const WorldDef *now = &world->def;
    const WorldDef *then = &world->def_at_last_step;
    return now->width != then->width || now->height != then->height ||
           now->gravity != then->gravity || now->tilt != then->tilt || now->wind != then->wind ||
           now->turbulence != 0 || now->friction != then->friction || now->walls != then->walls ||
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
           liquid_is_still(&world->liquid) && !world->matter.is_active && !world->fire.burning &&
           world->fire.def.fuel == 0;
}

MatterStep world_matter(World *world)
{
    return (MatterStep){.matter = &world->matter,
                        .def = &world->def,
                        .bodies = &world->bodies,
                        .joints = &world->joints,
                        .liquid = &world->liquid,
                        .fire = &world->fire,
                        .haze = &world->haze,
                        .particles = &world->particles,
                        .random = &world->random,
                        .execution = world->execution};
}

typedef enum Moment { BEFORE_MOTION, AFTER_MOTION, ONLY_TO_CARRY } Moment;

/* Runs each device's rule. Those that are spent are removed afterwards, since a rule looks signals
 * up. */
static void run_devices(World *world, Moment moment)
{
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

static void move_bodies(World *world, int32_t turn, int32_t turns)
{
    WorldDef def = world->def;
    def.rate *= turns; /* the classic rules take the length of a step from this */
    const int32_t other_loads = world->loads.count;
    solids_list_loads(&world->liquid.boundary.solids, &world->bodies, &world->loads);
    solver_step(world->solver, &(Step){.def = &def,
                                       .time = world_time(world) + turn / (double)def.rate,
                                       .dt = def_dt(&def),
                                       .turns = turns,
                                       .bodies = &world->bodies,
                                       .joints = &world->joints,
                                       .loads = &world->loads,
                                       .collisions = &world->collisions,
                                       .execution = world->execution});
    world->loads.count = other_loads;
}

static void note_step_starts(World *world)
{
    ARRAY_RESIZE(world->step_starts, world->bodies.count);
    FOR_EACH_BODY (id, &world->bodies) {
        world->step_starts.items[body_number(id)] = world_body(world, id)->position;
    }
}

/* Each turn overwrites a body's `previous`, which outside the step means a whole step ago. */
static void restore_step_starts(World *world)
{
    FOR_EACH_BODY (id, &world->bodies) {
        Body *body = bodies_at(&world->bodies, id);
        if (!body->fixed && !body->asleep) {
            body->previous = world->step_starts.items[body_number(id)];
        }
    }
    world->step_starts.count = 0;
}

/* Bodies and drops move in turns, as many as the liquid needs. Returns false if interrupted. */
static bool move_bodies_and_drops(World *world)
{
    const Interrupt *interrupt = world->execution.interrupt;
    LiquidStep step = {.def = &world->def,
                       .materials = &world->matter.materials,
                       .bodies = &world->bodies,
                       .will_conduct = world->matter.is_active,
                       .execution = world->execution};
    int32_t turns = liquid_count_turns(&world->liquid, &step);
    world->loads.count = world->collisions.count = 0;
    bodies_flush_forces(&world->bodies, &world->def, &world->loads);
    matter_list_loads(&world->matter, &world->bodies, &world->def, &world->loads);
    if (turns > 1) {
        note_step_starts(world);
    }
    for (int32_t turn = 0; turn < turns; turn++) {
        /* In a small world a step is long, and what the liquid needs may grow on the way. */
        while (turn > 0 && liquid_count_turns(&world->liquid, &step) > turns + turns / 2) {
            turn *= 2;
            turns *= 2;
        }
        step.dt = world_dt(world) / (float)turns;
        move_bodies(world, turn, turns);
        if (interrupt_is_asked(interrupt)) {
            return false;
        }
        liquid_take_turn(&world->liquid, &step);
    }
    if (turns > 1) {
        restore_step_starts(world);
    }
    return true;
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

bool world_step(World *world)
{
    const WorldDef *def = &world->def;
    Bodies *bodies = &world->bodies;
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
    run_devices(world, BEFORE_MOTION);
    swimming_make_strokes(bodies, def_dt(def));
    const MatterStep matter = world_matter(world);
    matter_couple_to_fire(&matter);
    if (!move_bodies_and_drops(world)) {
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
    fire_step(&world->fire, world->execution.width, def->wind, def_dt(def));
    haze_step(&world->haze, &world->fire, def_dt(def));
    world->steps++;
    if (has_signals) {
        signals_step(world, &world->devices);
    }
    return true;
}
