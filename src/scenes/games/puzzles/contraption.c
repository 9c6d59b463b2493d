#include "scenes/games/puzzles/contraption.h"

#include "editor/arranging.h"
#include "kinds/support/axles.h"

/* World heights by which two gears may be further apart than in the solution, and still mesh. */
#define MESHING_PLAY 0.085F

void contraption_init(Contraption *contraption, const World *solution)
{
    world_copy(&contraption->solution, solution);
    contraption->tray = tray_of(solution);
    for (int32_t i = 0; i < contraption->tray.count; i++) {
        contraption->contents[i] = contents_of(solution, &contraption->tray.items[i].things);
    }
}

void contraption_free(Contraption *contraption)
{
    for (int32_t i = 0; i < contraption->tray.count; i++) {
        contents_free(&contraption->contents[i]);
    }
    tray_free(&contraption->tray);
    world_free(&contraption->solution);
}

static const Selection *things_of(const Contraption *contraption, int32_t part)
{
    return &contraption->tray.items[part].things;
}

const Joint *part_joint(const Contraption *contraption, int32_t part)
{
    const ThingId thing = things_of(contraption, part)->items[0];
    return thing.store == &joint_store ? world_joint(&contraption->solution, thing.id) : NULL;
}

/* A joint is placed as the workshop's tool for it does. A slider keeps its direction, and so needs
 * only a click. */
static Gesture gesture_of(const Joint *joint)
{
    return kind_in(&joint_store, joint)->placements[0].gesture;
}

bool part_has_two_ends(const Contraption *contraption, int32_t part)
{
    const Joint *joint = part_joint(contraption, part);
    return joint != NULL && !gesture_pins(gesture_of(joint));
}

Joining part_joining(const Contraption *contraption, int32_t part, const Spot *spot,
                     const World *world)
{
    return joining_find(
        world, (JoiningGesture){.gesture = gesture_of(part_joint(contraption, part)),
                                .from = spot->at,
                                .to = part_has_two_ends(contraption, part) ? spot->to : spot->at,
                                .pixel = spot->pixel});
}

Spot part_solution(const Contraption *contraption, int32_t part)
{
    const Bodies *bodies = &contraption->solution.bodies;
    const Joint *joint = part_joint(contraption, part);
    Spot spot = {.is_placed = true,
                 .at = selection_centre(&contraption->solution, things_of(contraption, part))};
    spot.to = spot.at;
    if (joint != NULL && joint_is_gearing(joint)) {
        spot.at = body_centre(joint_body(bodies, joint->a));
        spot.to = body_centre(joint_body(bodies, joint->b));
    } else if (part_has_two_ends(contraption, part)) {
        const JointPose pose = joint_pose(bodies, joint);
        spot.at = joint_point(bodies, joint, &pose, 0);
        spot.to = joint_point(bodies, joint, &pose, 1);
    }
    return spot;
}

/* The wires from a signal that is removed stay, and are never on. */
static void remove_part(const Contraption *contraption, int32_t part, World *world)
{
    const Selection *things = things_of(contraption, part);
    for (const ThingId *thing = things->items; thing < things->items + things->count; thing++) {
        if (thing_exists(world, *thing)) {
            thing->store->remove(world, thing->id);
        }
    }
    contents_remove(world, &contraption->contents[part]);
}

static void shift_part(const Contraption *contraption, int32_t part, Movement movement,
                       World *world)
{
    selection_move(world, things_of(contraption, part), movement, MOORINGS_GO_ALONG);
    contents_move(world, &contraption->contents[part], &movement);
}

static void move_part(const Contraption *contraption, int32_t part, const Spot *spot, World *world)
{
    const Vec2 centre = part_solution(contraption, part).at;
    shift_part(contraption, part, (Movement){centre, vec_sub(spot->at, centre), spot->turn, 1},
               world);
}

/* A device that rides in the solution takes whichever body it is put on. */
static bool place_device(const Contraption *contraption, int32_t part, const Spot *spot,
                         World *world)
{
    const DeviceId id = things_of(contraption, part)->items[0].id;
    move_part(contraption, part, spot, world);
    if (!((const Device *)devices_find(&contraption->solution.devices, id))->mount.rides) {
        return true;
    }
    const Joining seat =
        joining_find(world, (JoiningGesture){DRAG_FROM_A_BODY, spot->at, spot->at, spot->pixel, 0});
    Device *device = devices_find(&world->devices, id);
    device->position = seat.on_a;
    device_mount(device, &world->bodies, seat.a);
    return seat.lack == NULL;
}

/* It keeps all its values, and as much slack for its length as it has in the solution. */
static bool place_joint(const Contraption *contraption, int32_t part, const Spot *spot,
                        World *world)
{
    const Joint *model = part_joint(contraption, part);
    const Joining ends = part_joining(contraption, part, spot, world);
    if (ends.lack != NULL) {
        return false;
    }
    const JointPose pose = joint_pose(&contraption->solution.bodies, model);
    const float span = vec_length(pose.separation);
    Joint joint = *model;
    joint.a = ends.a;
    joint.b = ends.b;
    joint_anchor(&world->bodies, &joint, ends.on_a, ends.on_b, pose.angle);
    joint.length = vec_distance(ends.on_a, ends.on_b);
    if (joint.kind == JOINT_ROPE && joint_is_threaded(model)) {
        joint.stop_count = 0;
    } else if (span > 0) {
        joint.length *= model->length / span;
    }
    joint_aim(&world->bodies, &joint, pose.axis);
    /* This revives it, if it has gone with a body that is still in the tray. */
    *(Joint *)ARRAY_FIND_BY_ID(world->joints, model->id) = joint;
    world_replace_joint(world, model->id, &joint);
    return true;
}

static float distance_between(const World *world, const Joint *joint)
{
    return vec_distance(body_centre(joint_body(&world->bodies, joint->a)),
                        body_centre(joint_body(&world->bodies, joint->b)));
}

/* A gear joint works at any distance. So one that is no part itself lets go here, if a part has
 * been put out of its reach. */
static void fit_gears(const Contraption *contraption, World *world)
{
    FOR_EACH_JOINT (joint, &world->joints) {
        if (!joint_is_gearing(joint) || !joint_holds(&world->bodies, joint)) {
            continue;
        }
        const float usual = distance_between(&contraption->solution,
                                             world_joint(&contraption->solution, joint->id));
        if (tray_find(&contraption->tray, (ThingId){&joint_store, joint->id}) < 0 &&
            fabsf(distance_between(world, joint) - usual) > MESHING_PLAY * world->def.height) {
            world_break_joint(world, joint);
        } else {
            gear_fit(world, joint);
        }
    }
}

static bool is_of_bodies(const Contraption *contraption, int32_t part)
{
    return things_of(contraption, part)->items[0].store == &body_store;
}

/* No part may be lifted by another that is about to move or to go. */
static void place_bodies(const Contraption *contraption, const Setup *setup, World *world)
{
    for (int32_t part = 0; part < contraption->tray.count; part++) {
        if (!is_of_bodies(contraption, part)) {
            continue;
        }
        if (setup->spots[part].is_placed) {
            move_part(contraption, part, &setup->spots[part], world);
        } else {
            remove_part(contraption, part, world);
        }
    }
    for (int32_t part = 0; part < contraption->tray.count; part++) {
        if (is_of_bodies(contraption, part) && setup->spots[part].is_placed) {
            const Vec2 way = selection_way_clear(world, things_of(contraption, part));
            shift_part(contraption, part, (Movement){.shift = way, .scale = 1}, world);
        }
    }
}

/* A rider must outlive the body that it has in the solution, to be put on another. */
static void detach(const Contraption *contraption, int32_t part, World *world)
{
    const ThingId thing = things_of(contraption, part)->items[0];
    if (thing.store == &device_store) {
        ((Device *)devices_find(&world->devices, thing.id))->mount.rides = false;
    }
}

void contraption_assemble(const Contraption *contraption, const Setup *setup, World *world)
{
    world_copy(world, &contraption->solution);
    if (setup->is_solution) {
        return;
    }
    for (int32_t part = 0; part < contraption->tray.count; part++) {
        detach(contraption, part, world);
    }
    place_bodies(contraption, setup, world);
    for (int32_t part = 0; part < contraption->tray.count; part++) {
        const Spot *spot = &setup->spots[part];
        const bool is_joint = part_joint(contraption, part) != NULL;
        if (!is_of_bodies(contraption, part) &&
            !(spot->is_placed &&
              (is_joint ? place_joint : place_device)(contraption, part, spot, world))) {
            remove_part(contraption, part, world);
        }
    }
    contents_tidy(world);
    world_carry_devices(world);
    fit_gears(contraption, world);
}
