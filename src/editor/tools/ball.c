#include "editor/tools/tool.h"

#define PEG_RADIUS 0.022F /* world heights, for a click */
#define BALL_RADIUS 0.05F

static void build(Editor *editor, float usual_radius, bool fixed)
{
    Item item = tool_item(editor);
    Body *ball = &item.thing.body;
    ball->position = editor->anchor;
    ball->fixed |= fixed;
    if (!is_click(editor) || !item_gives(&item, "radius")) {
        ball->radius =
            is_click(editor) ? share_of_height(editor, usual_radius) : vec_length(drag_of(editor));
    }
    tool_build(editor, &item, NULL);
}

static void build_ball(Editor *editor)
{
    build(editor, BALL_RADIUS, false);
}

static void build_peg(Editor *editor)
{
    build(editor, PEG_RADIUS, true);
}

static void preview(const Editor *editor, const View *view)
{
    figure_circle(view->canvas, view_pixel(view, editor->anchor),
                  vec_length(drag_of(editor)) * view->camera->scale, RGB_ACCENT);
}

const Tool ball_tool = {"ball",
                        "click, or drag from the centre",
                        SECTION_BALL,
                        .snaps = true,
                        .release = build_ball,
                        .preview = preview};
const Tool peg_tool = {"peg",
                       "a fixed ball: click, or drag from the centre",
                       SECTION_BALL,
                       .snaps = true,
                       .release = build_peg,
                       .preview = preview};
