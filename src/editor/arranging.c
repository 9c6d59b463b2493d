#include "editor/arranging.h"

#define SMALLEST_SIZE 0.005F /* m */
#define LARGEST_SIZE 1e4F

/* Returns a table that is indexed by body number and filled with NO_BODY. The caller frees it. */
static BodyId *table_of_bodies(const World *world)
{
    BodyId *ids = memory_zeroed((size_t)world->bodies.count + 1, sizeof *ids);
    for (int32_t number = 0; number < world->bodies.count; number++) {
        ids[number] = NO_BODY;
    }
    return ids;
}

static BodyId look_up(const BodyId *table, BodyId id)
{
    return id != NO_BODY ? table[body_number(id)] : NO_BODY;
}

/* A joint as it stood before the move, and which of its ends are to move. */
typedef struct JointBefore {
    Joint *joint;
    Vec2 on_a, on_b, axis;
    float angle;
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
                          .moves_a = look_up(selected, joint->a) != NO_BODY,
                          .moves_b = look_up(selected, joint->b) != NO_BODY || is_picked};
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
    const Joint fresh =
        joint_between(&world->bodies, (JointKind)joint->kind, joint->a, on_a, joint->b, on_b);
    const float old_span = vec_distance(before->on_a, before->on_b);
    joint->anchor_a = fresh.anchor_a;
    joint->anchor_b = fresh.anchor_b;
    joint->reference = fresh.reference - before->angle;
    joint->length = old_span > 0 ? joint->length * fresh.length / old_span : fresh.length;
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

bool selection_move(World *world, const Selection *selection, Movement movement)
{
    if (!can_be_scaled(world, selection, movement.scale)) {
        return false;
    }
    movement.centre = selection_centre(world, selection);
    BodyId *selected = table_of_bodies(world);
    for (int32_t i = 0; i < selection->count; i++) {
        if (selection->items[i].store == &body_store) {
            selected[body_number(selection->items[i].id)] = selection->items[i].id;
        }
    }
    ARRAY(JointBefore) touched = {0};
    FOR_EACH_JOINT (joint, &world->joints) {
        const ThingId thing = {&joint_store, joint->id};
        const bool is_picked = selection->count == 1 && selection_has(selection, thing);
        if ((is_picked || look_up(selected, joint->a) != NO_BODY ||
             look_up(selected, joint->b) != NO_BODY) &&
            thing_exists(world, thing)) {
            *ARRAY_ADD(touched) = joint_before(world, joint, selected, is_picked);
        }
    }
    for (int32_t i = 0; i < selection->count; i++) {
        thing_move(world, selection->items[i], &movement);
    }
    for (int32_t i = 0; i < touched.count; i++) {
        reanchor(world, &touched.items[i], &movement);
    }
    ARRAY_FREE(touched);
    free(selected);
    return true;
}

static void paste_joints(World *world, const World *from, const BodyId *copies, Vec2 shift)
{
    FOR_EACH_JOINT (original, &from->joints) {
        Joint joint = *original;
        joint.a = look_up(copies, original->a);
        joint.b = look_up(copies, original->b);
        if (joint.a != NO_BODY && (joint.b != NO_BODY || original->b == NO_BODY) &&
            thing_exists(from, (ThingId){&joint_store, original->id})) {
            if (joint.b == NO_BODY) {
                joint.anchor_b = vec_add(joint.anchor_b, shift);
            }
            joint.name = joint.tag = 0;
            joint.material = material_like(world, from, joint.material);
            world_add_joint(world, &joint);
        }
    }
}

void selection_paste(World *world, Selection *selection, const World *from, const Selection *copied,
                     Vec2 centre)
{
    BodyId *copies = table_of_bodies(from);
    selection->count = 0;
    for (int32_t i = 0; i < copied->count; i++) {
        const ThingId thing = copied->items[i];
        const ThingId copy = thing.store != &joint_store ? thing_paste(world, from, thing)
                                                         : (ThingId){.id = NO_THING};
        if (copy.id != NO_THING) {
            *ARRAY_ADD(*selection) = copy;
            if (thing.store == &body_store) {
                copies[body_number(thing.id)] = copy.id;
            }
        }
    }
    const Vec2 shift = vec_sub(centre, selection_centre(from, copied));
    selection_move(world, selection, (Movement){.shift = shift, .scale = 1});
    paste_joints(world, from, copies, shift);
    free(copies);
}
