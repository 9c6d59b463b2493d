#include "core/geometry/shards.h"
#include "editor/tools/tool.h"

#define KERF 0.05F /* pixels between the halves */

typedef struct Stroke {
    Vec2 from, to;
    float kerf; /* m */
} Stroke;

static bool crosses(Vec2 a, Vec2 b, Vec2 c, Vec2 d)
{
    return vec_cross(vec_sub(b, a), vec_sub(c, a)) * vec_cross(vec_sub(b, a), vec_sub(d, a)) < 0 &&
           vec_cross(vec_sub(d, c), vec_sub(a, c)) * vec_cross(vec_sub(d, c), vec_sub(b, c)) < 0;
}

static bool is_line_cut(const World *world, const Stroke *stroke, const Joint *joint)
{
    const JointPose pose = joint_pose(&world->bodies, joint);
    return crosses(stroke->from, stroke->to, joint_point(&world->bodies, joint, &pose, 0),
                   joint_point(&world->bodies, joint, &pose, 1));
}

/* Each joint goes to the piece that is nearest to its anchor. */
static void hand_joints_on(World *world, BodyId whole, const BodyId *pieces, int32_t count)
{
    for (Joint *joint = world->joints.items; joint < world->joints.items + world->joints.count;
         joint++) {
        if (joint->a != whole && joint->b != whole) {
            continue;
        }
        const bool is_a = joint->a == whole;
        const Body *old = world_body(world, whole);
        Vec2 *anchor = is_a ? &joint->anchor_a : &joint->anchor_b;
        const Vec2 at = vec_add(old->position, vec_rotate(*anchor, body_rotation(old)));
        BodyId heir = pieces[0];
        for (int32_t i = 1; i < count; i++) {
            const Outlines *outlines = &world->bodies.outlines;
            heir = shape_distance(outlines, world_body(world, pieces[i]), at) <
                           shape_distance(outlines, world_body(world, heir), at)
                       ? pieces[i]
                       : heir;
        }
        *anchor = vec_sub(at, world_body(world, heir)->position);
        joint->axis = is_a ? joint->axis : vec_rotate(joint->axis, body_rotation(old));
        joint->reference += is_a ? -old->angle : old->angle;
        *(is_a ? &joint->a : &joint->b) = heir;
    }
}

static BodyId add_piece(World *world, const Body *whole, const Shard *shard, float share)
{
    Outlines *outlines = &world->bodies.outlines;
    if (outlines_add(outlines, shard->corners, shard->count) != OUTLINE_SOUND) {
        return NO_BODY;
    }
    const Body shape = body_polygon(outlines, outlines->count - 1, body_centre(whole), 0);
    Body piece = *whole;
    piece.shape = shape.shape;
    piece.position = shape.position;
    piece.outline = shape.outline;
    piece.outline_radius = shape.outline_radius;
    piece.radius = piece.angle = piece.angle_remainder = 0;
    piece.mass = max_float(share * whole->mass, BODY_LEAST_MASS);
    piece.pull = share * whole->pull;
    piece.name = piece.tag = 0;
    piece.velocity =
        vec_along(whole->velocity, vec_left(vec_sub(piece.position, whole->position)), whole->spin);
    return world_add(world, &piece);
}

static bool is_cut_through(const Editor *editor, const Body *body)
{
    const Outlines *outlines = &editor->world->bodies.outlines;
    const Vec2 nearest = nearest_on_line(body_centre(body), editor->anchor, editor->point);
    Rim rim;
    shape_rim(outlines, body, &rim);
    bool meets = rim.count == 0 && vec_distance(nearest, rim.centre) < 0.9F * rim.radius;
    for (int32_t i = 0; i < rim.count; i++) {
        meets |= crosses(editor->anchor, editor->point, vec_add(rim.centre, rim.corners[i]),
                         vec_add(rim.centre, rim.corners[(i + 1) % rim.count]));
    }
    if (body->shape == SHAPE_WALL) { /* across its length, and not just through its thickness */
        meets = crosses(editor->anchor, editor->point, body->position, body->end);
    }
    return meets && rim.length > 6 * editor_pixel(editor) &&
           shape_distance(outlines, body, editor->anchor) > 0 &&
           shape_distance(outlines, body, editor->point) > 0;
}

static void cut_wall(World *world, const Stroke *stroke, BodyId id)
{
    Body *wall = world_edit(world, id);
    Body rest = *wall;
    const Vec2 way = vec_sub(stroke->to, stroke->from);
    const float before = vec_cross(way, vec_sub(wall->position, stroke->from));
    const float share = before / (before - vec_cross(way, vec_sub(wall->end, stroke->from)));
    wall->end = rest.position = vec_mix(wall->position, wall->end, share);
    wall->mass *= share;
    rest.mass *= 1 - share;
    rest.name = rest.tag = 0;
    world_add(world, &rest);
}

static void cut_body(World *world, const Stroke *stroke, BodyId id)
{
    const Body whole = *world_body(world, id);
    Shards parts = {.count = 0};
    float area = 0;
    for (int32_t part = 0; part < shape_part_count(&world->bodies.outlines, &whole); part++) {
        Hull hull;
        shape_part(&world->bodies.outlines, &whole, part, body_rotation(&whole), &hull);
        shards_add_hull(&parts, &hull);
        area += parts.items[part].area;
    }
    BodyId pieces[2 * OUTLINE_MOST_POINTS];
    int32_t count = 0;
    for (int32_t i = 0; i < 2 * parts.count; i++) {
        const Vec2 side =
            vec_scale(vec_left(vec_unit(vec_sub(stroke->to, stroke->from))), i % 2 == 0 ? 1 : -1);
        Shard half;
        if (shard_clip(&parts.items[i / 2],
                       vec_along(vec_sub(stroke->from, whole.position), side, stroke->kerf), side,
                       &half)) {
            pieces[count] = add_piece(world, &whole, &half, half.area / area);
            count += pieces[count] != NO_BODY;
        }
    }
    if (count > 0) {
        hand_joints_on(world, id, pieces, count);
        world_remove(world, id);
    }
}

static bool cut_targets(World *world, Selection *targets, const void *stroke, Message *error)
{
    for (const Ref *ref = targets->items; ref < targets->items + targets->count; ref++) {
        if (ref->family == FAMILY_JOINT) {
            thing_remove(world, *ref);
        } else if (world_body(world, ref->index)->shape == SHAPE_WALL) {
            cut_wall(world, stroke, ref->index);
        } else {
            cut_body(world, stroke, ref->index);
        }
    }
    return true;
}

static void cut(Editor *editor)
{
    const World *world = editor->world;
    const Stroke stroke = {editor->anchor, editor->point, KERF * editor_pixel(editor)};
    Selection victims = {0};
    for (Ref ref = {FAMILY_JOINT, 0}; ref.index < world->joints.count; ref.index++) {
        if (thing_exists(world, ref) &&
            is_line_cut(world, &stroke, &world->joints.items[ref.index])) {
            *ARRAY_ADD(victims) = ref;
        }
    }
    FOR_EACH_BODY (id, &world->bodies) {
        if (is_cut_through(editor, world_body(world, id))) {
            *ARRAY_ADD(victims) = (Ref){FAMILY_BODY, id};
        }
    }
    const Edit edit = {
        .apply = cut_targets, .how = &stroke, .targets = &victims, .reach = REACH_UNMOVED};
    if (victims.count > 0) {
        editor_apply(editor, edit, NULL);
    }
    ARRAY_FREE(victims);
}

const Tool cut_tool = {"cut", "drag right across bodies, ropes and rods", .snaps = true,
                       .release = cut, .preview = preview_line};
