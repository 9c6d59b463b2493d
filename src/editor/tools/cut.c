#include "core/splitting.h"
#include "editor/tools/tool.h"
#include "kinds/links.h"

#define KERF 0.05F            /* pixels on each side of the stroke */
#define SHORTEST_OUTLINE 6.0F /* pixels: a smaller body is not cut */

/* Tells whether the segments ab and cd cross. */
static bool crosses(Vec2 a, Vec2 b, Vec2 c, Vec2 d)
{
    return vec_cross(vec_sub(b, a), vec_sub(c, a)) * vec_cross(vec_sub(b, a), vec_sub(d, a)) < 0 &&
           vec_cross(vec_sub(d, c), vec_sub(a, c)) * vec_cross(vec_sub(d, c), vec_sub(b, c)) < 0;
}

static bool is_line_cut(const World *world, const Cut *stroke, const Joint *joint)
{
    bool is_cut = false;
    for (int32_t i = 0; i < line_piece_count(joint); i++) {
        const Capsule piece = line_piece(world, joint, i);
        is_cut |= crosses(stroke->from, stroke->to, piece.from, piece.to);
    }
    return is_cut;
}

/* The stroke must start and end outside the body. It must cross a wall's centre line. */
static bool is_cut_through(const Editor *editor, const Body *body)
{
    const Outlines *outlines = &editor->world->bodies.outlines;
    const Ray stroke = {.origin = editor->anchor,
                        .direction = vec_unit(drag_of(editor)),
                        .length = vec_length(drag_of(editor))};
    Vec2 normal;
    const bool meets = body->shape == SHAPE_WALL
                           ? crosses(editor->anchor, editor->point, body->position, body->end)
                           : shape_cast_ray(outlines, body, stroke, &normal) < stroke.length;
    if (!meets) {
        return false;
    }
    Rim rim;
    shape_rim(outlines, body, &rim);
    return rim.length > SHORTEST_OUTLINE * editor_pixel(editor) &&
           shape_distance(outlines, body, editor->anchor) > 0 &&
           shape_distance(outlines, body, editor->point) > 0;
}

static BodyId heaviest_of(const World *world, const Pieces *pieces)
{
    BodyId heaviest = pieces->ids[0];
    for (int32_t i = 1; i < pieces->count; i++) {
        if (world_body(world, pieces->ids[i])->mass > world_body(world, heaviest)->mass) {
            heaviest = pieces->ids[i];
        }
    }
    return heaviest;
}

/* The heaviest piece gets the body's name, and is watched in its place. */
static void cut_body(World *world, BodyId id, const Cut *stroke)
{
    const Body whole = *world_body(world, id);
    Pieces pieces;
    if (!bodies_cut(&world->bodies, &world->joints, id, stroke, &pieces)) {
        return;
    }
    const BodyId heir = world_has(world, id) ? id : heaviest_of(world, &pieces);
    bodies_at(&world->bodies, heir)->name = whole.name;
    world_carry_devices(world);
    for (int32_t i = 0; i < world->devices.count; i++) {
        const Device *device = &world->devices.items[i].device;
        const Links links = thing_links(world, (ThingId){&device_store, device->id});
        for (int32_t k = 0; k < links.body_count; k++) {
            *links.bodies[k] = *links.bodies[k] == id ? heir : *links.bodies[k];
        }
    }
}

static bool cut_targets(World *world, Selection *targets, const void *stroke, Message *error)
{
    for (const ThingId *thing = targets->items; thing < targets->items + targets->count; thing++) {
        if (thing->store == &body_store) {
            cut_body(world, thing->id, stroke);
        } else if (thing_exists(world, *thing)) {
            thing->store->remove(world, thing->id);
        }
    }
    return true;
}

static void cut(Editor *editor)
{
    const World *world = editor->world;
    const Cut stroke = {editor->anchor, editor->point, KERF * editor_pixel(editor)};
    Selection targets = {0};
    FOR_EACH_JOINT (joint, &world->joints) {
        const ThingId thing = {&joint_store, joint->id};
        if (thing_exists(world, thing) && is_line_cut(world, &stroke, joint)) {
            *ARRAY_ADD(targets) = thing;
        }
    }
    FOR_EACH_BODY (id, &world->bodies) {
        if (is_cut_through(editor, world_body(world, id))) {
            *ARRAY_ADD(targets) = body_thing(id);
        }
    }
    const Edit edit = {
        .apply = cut_targets, .context = &stroke, .targets = &targets, .scope = SCOPE_IF_UNMOVED};
    if (targets.count > 0) {
        editor_apply(editor, edit, NULL);
    }
    ARRAY_FREE(targets);
}

const Tool cut_tool = {.name = "cut",
                       .sign = "╱/",
                       .group = TOOLS_HAND,
                       .hint = "drag right across bodies, ropes and rods",
                       .snaps = true,
                       .release = cut,
                       .preview = preview_line};
