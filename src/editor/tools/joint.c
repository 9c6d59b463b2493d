/* The tools that join bodies, to each other or to the world. */
#include "editor/tools/tool.h"

#define MAGNETISM 1.6F /* pixels from a body's centre, at which a pin jumps to it */

/* A pin can be placed only to a cell, but a wheel needs it in the very middle. */
static Vec2 place_on(const Editor *editor, BodyId id, Vec2 point)
{
    const Vec2 centre = id != NO_BODY ? body_centre(world_body(editor->world, id)) : point;
    return vec_distance(centre, point) <= MAGNETISM * editor_pixel(editor) ? centre : point;
}

static BodyId body_at(const Editor *editor, Vec2 point, BodyId other_than)
{
    return pick_body(editor->world, point, editor_pixel(editor), other_than);
}

static bool join(Editor *editor, const Item *item, BodyId a, BodyId b)
{
    Selection ends = {0};
    selection_set(&ends, (Ref){FAMILY_BODY, a});
    if (b != NO_BODY) {
        *ARRAY_ADD(ends) = (Ref){FAMILY_BODY, b};
    }
    const bool is_joined = editor_apply(editor, edit_adding(item, &ends), NULL);
    if (is_joined && item->link.links == 0) {
        selection_set(&editor->selection, (Ref){FAMILY_JOINT, editor->world->joints.count - 1});
    }
    ARRAY_FREE(ends);
    return is_joined;
}

static void build_pin(Editor *editor)
{
    const World *world = editor->world;
    BodyId a = body_at(editor, editor->anchor, NO_BODY);
    BodyId b = body_at(editor, editor->anchor, a);
    Item item = tool_item(editor);
    if (a == NO_BODY) {
        editor_notify(editor, "click on a body, or where two overlap");
        return;
    }
    if (b != NO_BODY && !world_body(world, b)->fixed && world_body(world, b)->shape == SHAPE_BALL &&
        world_body(world, a)->shape != SHAPE_BALL) {
        const BodyId ball = b;
        b = a;
        a = ball;
    }
    if (item.kind == SECTION_WHEEL && !is_click(editor)) {
        b = body_at(editor, editor->point, a);
    }
    item.link.on_a = item.kind == SECTION_WHEEL ? body_centre(world_body(world, a))
                                                : place_on(editor, a, editor->anchor);
    if (item.kind == SECTION_SLIDER && !is_click(editor)) {
        item.link.heading = degrees_of((double)vec_angle(drag_of(editor)));
    }
    /* That the build lacks it is the more pressing news. */
    if (join(editor, &item, a, b) && editor->document.now.run_edits == 0) {
        editor_notify(editor, "joined to %s; e gives it limits or a motor",
                      b != NO_BODY ? "the body behind" : "the world");
    }
}

static void build_line(Editor *editor)
{
    Vec2 ends[] = {editor->anchor, editor->point};
    BodyId ids[] = {body_at(editor, ends[0], NO_BODY), NO_BODY};
    ids[1] = body_at(editor, ends[1], ids[0]);
    const int32_t first =
        ids[0] == NO_BODY || (ids[1] != NO_BODY && world_body(editor->world, ids[0])->fixed);
    if (ids[first] == NO_BODY || is_click(editor)) {
        editor_notify(editor, "drag from a body to another, or to a place");
        return;
    }
    Item item = tool_item(editor);
    item.link.on_a = place_on(editor, ids[first], ends[first]);
    item.link.on_b = place_on(editor, ids[1 - first], ends[1 - first]);
    join(editor, &item, ids[first], ids[1 - first]);
}

#define JOINT_TOOL(name, hint, kind, action)                                                       \
    {                                                                                              \
        name, hint, kind, .snaps = true, .release = (action), .preview = preview_line              \
    }

const Tool hinge_tool = JOINT_TOOL(
    "hinge", "click to pin a body to the one behind it, or to the world", SECTION_HINGE, build_pin);
const Tool slider_tool = JOINT_TOOL("slider", "drag from a body, along the way that it is to slide",
                                    SECTION_SLIDER, build_pin);
const Tool weld_tool = JOINT_TOOL("weld", "click where two bodies meet", SECTION_WELD, build_pin);
const Tool wheel_tool =
    JOINT_TOOL("wheel", "click a ball on a chassis, or drag to that; Left and Right drive it",
               SECTION_WHEEL, build_pin);
const Tool spring_tool =
    JOINT_TOOL("spring", "drag from a body to another, or to a place", SECTION_SPRING, build_line);
const Tool rod_tool =
    JOINT_TOOL("rod", "drag from a body to another, or to a place", SECTION_ROD, build_line);
const Tool rope_tool =
    JOINT_TOOL("rope", "drag from a body to another, or to a place", SECTION_ROPE, build_line);
