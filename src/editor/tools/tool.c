#include "editor/tools/tool.h"

extern const Tool grab_tool, pour_tool, blast_tool, wall_tool, box_tool, peg_tool, emitter_tool,
    fire_tool, erase_tool, select_tool, ball_tool, polygon_tool, freehand_tool, heat_tool,
    cool_tool, cut_tool, hinge_tool, slider_tool, weld_tool, wheel_tool, spring_tool, rod_tool,
    rope_tool, stack_tool, net_tool, jelly_tool, crowd_tool, pool_tool, drain_tool, goal_tool,
    label_tool, ruler_tool, pan_tool;

const Tool *const tools[] = {&grab_tool,   &pour_tool,    &blast_tool,    &wall_tool,  &box_tool,
                             &peg_tool,    &emitter_tool, &fire_tool,     &erase_tool, &select_tool,
                             &ball_tool,   &polygon_tool, &freehand_tool, &heat_tool,  &cool_tool,
                             &cut_tool,    &hinge_tool,   &slider_tool,   &weld_tool,  &wheel_tool,
                             &spring_tool, &rod_tool,     &rope_tool,     &stack_tool, &net_tool,
                             &jelly_tool,  &crowd_tool,   &pool_tool,     &drain_tool, &goal_tool,
                             &label_tool,  &ruler_tool,   &pan_tool};
const int32_t tool_count = COUNT_OF(tools);

const Tool *tool_in_use(const Editor *editor)
{
    return tools[editor->erasing ? TOOL_ERASE : editor->tool];
}

Item tool_item(const Editor *editor)
{
    Item item = editor->models[tool_in_use(editor)->kind];
    const Material *material = world_material(editor->world, editor->material);
    const bool suits =
        item.kind == SECTION_LIQUID
            ? material->state == STATE_LIQUID
            : material->state <= (item.kind == SECTION_EMITTER ? STATE_LIQUID : STATE_GRAINS);
    const Field *key = field_find(section_keys[item.kind], "material");
    Message unused;
    if (editor->material != NO_MATERIAL && suits && key != NULL && !item_gives(&item, "material") &&
        !item_gives(&item, "emits") && (!item_is_joint(&item) || item.kind == SECTION_ROPE)) {
        item_set(&item, key, material->name, &unused);
    }
    return item;
}

static bool add(World *world, Item item, BodyId a, BodyId b, Message *error)
{
    const Census more = item_census(&item);
    if (world->bodies.alive_count + more.bodies > MOST_BODIES ||
        world->joints.count + more.joints > MOST_JOINTS) {
        return message_set(error, "there is no room for so much");
    }
    if (item_is_joint(&item)) {
        return item_add_joint(world, &item, a, b, error);
    }
    if (item.kind >= SECTION_LIQUID) {
        return (item_is_note(&item) ? item_add_note : item_add_liquid)(world, &item, error);
    }
    item.thing.body.group =
        world_share_name(world, item.thing.group != NULL ? item.thing.group : "");
    item.line = world->bodies.count; /* which names a net's group */
    return item_add(world, &item, &a, error);
}

bool tool_build(Editor *editor, const Item *item, BodyId a, BodyId b)
{
    Message error;
    editor_note(editor, CHANGE_WORK);
    if (add(editor->world, *item, a, b, &error)) {
        return true;
    }
    snapshots_forget_newest(&editor->undo);
    editor_notify(editor, "%s", error.text);
    return false;
}

void tool_note_once(Editor *editor, Change change)
{
    if (!editor->has_noted) {
        editor_note(editor, change);
    }
    editor->has_noted = editor->wishes.has_touched = true;
}

void preview_line(const Editor *editor, const View *view)
{
    figure_line(view->canvas, view_pixel(view, editor->anchor), view_pixel(view, editor->point),
                RGB_ACCENT);
}

void preview_arrow(const Editor *editor, const View *view)
{
    figure_arrow(view->canvas, view_pixel(view, editor->anchor), view_pixel(view, editor->point),
                 RGB_ACCENT);
}

void preview_frame(const Editor *editor, const View *view)
{
    figure_frame(view->canvas, view_pixel(view, editor->anchor), view_pixel(view, editor->point),
                 RGB_ACCENT);
}
