#include "editor/tools/tool.h"

#define LAUNCH_RATE 2.5F /* m/s for each metre of the drag */

static void build(Editor *editor)
{
    Item item = tool_item(editor);
    Body *ball = &item.thing.body;
    const Body *poured = &editor->pouring.ball;
    ball->position = editor->anchor;
    if (!is_click(editor)) {
        ball->velocity = vec_limit(vec_scale(drag_of(editor), LAUNCH_RATE), BODY_MAX_SPEED);
    }
    if (item.given == 0) {
        ball->radius = poured->radius;
        ball->bounce = poured->bounce;
        ball->friction = poured->friction;
        item.thing.rate = clamp_float(share_of_height(editor, 0.06F) / ball->radius, 1, 30);
    }
    tool_build(editor, &item, NULL);
}

const Tool emitter_tool = {
    "emit",           "a source of balls or of the chosen material: drag for its speed",
    SECTION_EMITTER,  .snaps = true,
    .release = build, .preview = preview_arrow};
