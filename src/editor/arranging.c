#include "editor/arranging.h"

#include "core/joints/tackle.h"
#include "editor/body_table.h"

#define SMALLEST_SIZE 0.005F /* m */
#define LARGEST_SIZE 1e4F
#define SUNK 0.002F       /* world heights by which a body may overlap what it stands on */
#define HIGHEST_LIFT 0.1F /* likewise */
enum { LIFT_TRIES = 40, MOST_LIFTED = 200 };

/* The length of a line's way, were it taut. */
static float span_of(const World *world, const Joint *joint)
{
    Route route = {.length = vec_length(joint_pose(&world->bodies, joint).separation)};
    if (joint_is_threaded(joint)) {
        tackle_route(&world->joints, &world->bodies, joint, &route);
    }
    return route.length;
}

static bool holds_any(const World *world, const Joint *joint, const BodyId *selected)
{
    bool holds = false;
    for (int32_t place = 0; place < joint_body_count(joint); place++) {
        holds |= look_up(selected, joint_body_at(&world->joints, &world->bodies, joint, place)) !=
                 NO_BODY;
    }
    return holds;
}

/* A device that rides on a selected body is carried along, and must not move twice. */
static bool is_carried(const World *world, ThingId thing, const BodyId *selected)
{
    const Device *device =
        thing.store == &device_store ? devices_find(&world->devices, thing.id) : NULL;
    return device != NULL && device->mount.rides &&
           look_up(selected, device->mount.body) != NO_BODY;
}

/* A joint as it stood before the move, and which of its ends are to move. */
typedef struct JointBefore {
    Joint *joint;
    Vec2 on_a, on_b, axis;
    float angle, span;
    bool moves_a, moves_b;
} JointBefore;

static JointBefore joint_before(const World *world, Joint *joint, const BodyId *selected,
                                bool is_picked)
{
    const JointPose pose = joint_pose(&world->bodies, joint);
    JointBefore before = {.joint = joint,
                          .on_a = joint_point(&world->bodies, joint, &pose, 0),
                          .on_b = joint_point(&world->bodies, joint, &pose, 1),
                          .axis = pose.axis,
                          .angle = pose.angle,
                          .span = span_of(world, joint),
                          .moves_a = look_up(selected, joint->a) != NO_BODY,
                          .moves_b = look_up(selected, joint->b) != NO_BODY ||
                                     (is_picked && !joint_is_gearing(joint))};
    /* The two anchors of a hinge or the like must stay together. They follow body a, or body b if a
     * is fixed. */
    if (!joint_type(joint->kind)->has_length) {
        before.moves_a = before.moves_b =
            before.moves_a || is_picked || (before.moves_b && world_body(world, joint->a)->fixed);
    }
    return before;
}

/* Sets a joint's anchors again after its bodies have moved. It keeps its angle and its strain. */
static void reanchor(World *world, const JointBefore *before, const Movement *movement)
{
    Joint *joint = before->joint;
    const Vec2 on_a = before->moves_a ? moved_by(before->on_a, movement) : before->on_a;
    const Vec2 on_b = before->moves_b ? moved_by(before->on_b, movement) : before->on_b;
    joint_anchor(&world->bodies, joint, on_a, on_b, before->angle);
    const float span = max_float(span_of(world, joint), 0);
    /* A chain's hidden threads are slack, and only keep its links from colliding with its ends. */
    if (!joint->hidden || assembly_of(&world->assemblies, joint->a).form != FORM_CHAIN) {
        joint->length = before->span > 0 ? joint->length * span / before->span : span;
    }
    joint_aim(&world->bodies, joint,
              vec_rotate(before->axis, vec_polar(1, before->moves_b ? movement->turn : 0)));
    joint_wake(&world->joints, &world->bodies, joint);
}

static bool can_be_scaled(const World *world, const Selection *selection, float scale)
{
    for (int32_t i = 0; i < selection->count && scale != 1; i++) {
        const ThingId thing = selection->items[i];
        const float size = thing.store->extent != NULL ? thing.store->extent(world, thing.id) : 0;
        if (size > 0 && (scale < 1 ? size < SMALLEST_SIZE : size > LARGEST_SIZE)) {
            return false;
        }
    }
    return true;
}

bool selection_move(World *world, const Selection *selection, Movement movement, Mooring mooring)
{
    if (!can_be_scaled(world, selection, movement.scale)) {
        return false;
    }
    BodyId *selected = table_of_selected(world, selection);
    ARRAY(JointBefore) touched = {0};
    FOR_EACH_JOINT (joint, &world->joints) {
        const ThingId thing = {&joint_store, joint->id};
        const bool is_picked = (selection->count == 1 && selection_has(selection, thing)) ||
                               (mooring == MOORINGS_GO_ALONG && joint->b == NO_BODY &&
                                look_up(selected, joint->a) != NO_BODY);
        if ((is_picked || holds_any(world, joint, selected)) && thing_exists(world, thing)) {
            *ARRAY_ADD(touched) = joint_before(world, joint, selected, is_picked);
        }
    }
    for (int32_t i = 0; i < selection->count; i++) {
        if (!is_carried(world, selection->items[i], selected)) {
            thing_move(world, selection->items[i], &movement);
        }
    }
    for (int32_t i = 0; i < touched.count; i++) {
        reanchor(world, &touched.items[i], &movement);
    }
    world_carry_devices(world);
    ARRAY_FREE(touched);
    free(selected);
    return true;
}

/* Each pass goes one joint further, or many if they come in the order in which they were made. */
void selection_add_pinned(const World *world, Selection *selection, PinFilter *is_followed,
                          const void *context)
{
    BodyId *selected = table_of_selected(world, selection);
    for (int32_t before = -1; before != selection->count;) {
        before = selection->count;
        FOR_EACH_JOINT (joint, &world->joints) {
            const bool has_a = look_up(selected, joint->a) != NO_BODY;
            const BodyId other = has_a ? joint->b : joint->a;
            if (joint_kind_is_pin(joint->kind) &&
                has_a != (look_up(selected, joint->b) != NO_BODY) && other != NO_BODY &&
                joint_holds(&world->bodies, joint) && is_followed(world, joint, other, context)) {
                selected[body_number(other)] = other;
                *ARRAY_ADD(*selection) = body_thing(other);
            }
        }
    }
    free(selected);
}

void selection_add_riders(const World *world, Selection *selection)
{
    BodyId *selected = table_of_selected(world, selection);
    for (int32_t i = 0; i < world->devices.count; i++) {
        const ThingId thing = {&device_store, world->devices.items[i].device.id};
        if (thing_exists(world, thing) && is_carried(world, thing, selected) &&
            !selection_has(selection, thing)) {
            *ARRAY_ADD(*selection) = thing;
        }
    }
    free(selected);
}

/* Returns how far a span must move to lie within 0 and `size`. One that is too long begins at 0. */
static float way_into(float low, float high, float size)
{
    return low <= high ? max_float(-low, min_float(size - high, 0)) : 0;
}

static bool overlaps_others(const World *world, const Body *body, const BodyId *selected)
{
    const Bounds bounds = shape_bounds(body);
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *other = world_body(world, id);
        if (look_up(selected, id) == NO_BODY && (body->group == 0 || body->group != other->group) &&
            bounds_touch(bounds, shape_bounds(other)) &&
            shapes_manifold(&world->bodies.outlines, body, other).gap < -SUNK * world->def.height) {
            return true;
        }
    }
    return false;
}

static bool is_clear_at(const World *world, const Selection *selection, const BodyId *selected,
                        Vec2 shift)
{
    for (const ThingId *thing = selection->items; thing < selection->items + selection->count;
         thing++) {
        if (thing->store == &body_store && !world_body(world, thing->id)->fixed) {
            Body moved = *world_body(world, thing->id);
            moved.position = vec_add(moved.position, shift);
            if (overlaps_others(world, &moved, selected)) {
                return false;
            }
        }
    }
    return true;
}

Vec2 selection_way_clear(const World *world, const Selection *selection)
{
    const Bounds bounds = selection_bounds(world, selection, true);
    const Vec2 inside = {way_into(bounds.low.x, bounds.high.x, world->def.width),
                         way_into(bounds.low.y, bounds.high.y, world->def.height)};
    BodyId *selected = table_of_selected(world, selection);
    Vec2 way = inside;
    for (int32_t i = 0; i <= LIFT_TRIES && selection->count <= MOST_LIFTED; i++) {
        const Vec2 lifted =
            vec_along(inside, vec(0, HIGHEST_LIFT * world->def.height), (float)i / LIFT_TRIES);
        if (is_clear_at(world, selection, selected, lifted)) {
            way = lifted;
            break;
        }
    }
    free(selected);
    return way;
}
