/* The tools that fill a rectangle. */
#include "editor/prompt.h"
#include "editor/tools/tool.h"

#define USUAL_SIZE 0.1F /* world heights, for a click */
#define THINNEST 1.5F   /* pixels */
#define BRICK_SIZE 4.0F /* pixels */
#define BOX_COLOR 0xaf875fU

static Vec2 centre_of(const Editor *editor)
{
    return vec_along(editor->anchor, drag_of(editor), 0.5F);
}

static Vec2 size_of(const Editor *editor)
{
    const float usual =
        share_of_height(editor, editor->tool->kind == SECTION_BOX ? USUAL_SIZE : 2.5F * USUAL_SIZE);
    const float least = is_click(editor) ? usual : THINNEST * editor_pixel(editor);
    return vec(max_float(fabsf(drag_of(editor).x), least),
               max_float(fabsf(drag_of(editor).y), least));
}

static Item item_of_area(const Editor *editor)
{
    Item item = tool_item(editor);
    item.thing.body.position = centre_of(editor);
    item.thing.width = size_of(editor).x;
    item.thing.height = size_of(editor).y;
    const bool is_brick = item.kind == SECTION_BOX || item.kind == SECTION_STACK;
    item.thing.body.color =
        is_brick && !item_gives(&item, "color") ? BOX_COLOR : item.thing.body.color;
    return item;
}

static void build(Editor *editor)
{
    const Item item = item_of_area(editor);
    tool_build(editor, &item, NULL);
}

static void build_stack(Editor *editor)
{
    Item item = item_of_area(editor);
    Thing *stack = &item.thing;
    const float brick = BRICK_SIZE * editor_pixel(editor);
    stack->columns =
        stack->columns > 0 ? stack->columns : max_int(round_int(stack->width / brick), 1);
    stack->rows = stack->rows > 0 ? stack->rows : max_int(round_int(stack->height / brick), 1);
    stack->body.position.y -= stack->height / 2;
    stack->width /= (float)stack->columns;
    stack->height /= (float)stack->rows;
    tool_build(editor, &item, NULL);
}

static void build_crowd(Editor *editor)
{
    Item item = item_of_area(editor);
    Thing *crowd = &item.thing;
    crowd->count =
        item_gives(&item, "count")
            ? crowd->count
            : max_int(floor_int(0.12F * crowd->width * crowd->height / square(crowd->body.radius)),
                      1);
    tool_build(editor, &item, NULL);
}

static bool build_goal(Editor *editor, const char *what, Message *error)
{
    Item item = tool_item(editor);
    item.remark.subject = what;
    item.remark.note.position = centre_of(editor);
    item.remark.note.size = size_of(editor);
    return tool_build(editor, &item, error);
}

static void ask_for_goal(Editor *editor)
{
    ask(editor, "which body, group or material must get there?", "", build_goal);
}

#define AREA_TOOL(name, hint, kind, action)                                                        \
    {                                                                                              \
        name, hint, kind, .snaps = true, .release = (action), .preview = preview_frame             \
    }

const Tool box_tool = AREA_TOOL("box", "drag from corner to corner", SECTION_BOX, build);
const Tool stack_tool = AREA_TOOL("stack", "drag out a wall of bricks", SECTION_STACK, build_stack);
const Tool net_tool = AREA_TOOL("net", "drag out a net that hangs by its top", SECTION_NET, build);
const Tool jelly_tool = AREA_TOOL("jelly", "drag out a soft blob", SECTION_JELLY, build);
const Tool crowd_tool =
    AREA_TOOL("crowd", "drag out an area to strew with balls", SECTION_CROWD, build_crowd);
const Tool pool_tool = AREA_TOOL(
    "pool", "drag out an area to fill with water, or the chosen liquid", SECTION_LIQUID, build);
const Tool drain_tool =
    AREA_TOOL("drain", "drag out an area that takes drops away", SECTION_DRAIN, build);
const Tool goal_tool =
    AREA_TOOL("goal", "drag out an area to reach; saved, the world plays as a level", SECTION_GOAL,
              ask_for_goal);
