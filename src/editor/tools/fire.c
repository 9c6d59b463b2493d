#include "editor/tools/tool.h"

#define USUAL_WIDTH 0.22F /* world heights, for a click */

static void build(Editor *editor)
{
    Item item = tool_item(editor);
    const float drag = drag_of(editor).x;
    item.thing.body.position = vec(editor->anchor.x + drag / 2, editor->anchor.y);
    item.thing.width = drag != 0 ? fabsf(drag) : share_of_height(editor, USUAL_WIDTH);
    tool_build(editor, &item, NULL);
}

static void preview(const Editor *editor, const View *view)
{
    figure_line(view->canvas, view_pixel(view, editor->anchor),
                view_pixel(view, vec(editor->point.x, editor->anchor.y)), RGB_ACCENT);
}

const Tool fire_tool = {"fire",           "click, or drag along its bed",
                        SECTION_FIRE,     .snaps = true,
                        .release = build, .preview = preview};
