#include "editor/tools/tool.h"

static void build(Editor *editor)
{
    Item item = tool_item(editor);
    item.thing.body.position = editor->anchor;
    item.thing.body.end = editor->point;
    item.thing.width =
        item_gives(&item, "thickness") ? item.thing.width : 1.2F * editor_pixel(editor);
    if (!is_click(editor)) {
        tool_build(editor, &item, NULL);
    }
}

const Tool wall_tool = {"wall",        "drag from end to end", SECTION_WALL,
                        .snaps = true, .release = build,       .preview = preview_line};
