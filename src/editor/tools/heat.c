#include "core/structures/brush.h"
#include "editor/tools/tool.h"

#define HEATING 900.0F /* degrees a second */
#define COOLING (-300.0F)
#define TOUCH_TIME 0.5F /* s that a click counts for */

extern const Tool heat_tool;

/* A press counts for a while, and then each step for itself. */
static void change_heat(Editor *editor)
{
    const float rate = editor->tool == &heat_tool ? HEATING : COOLING;
    const float steps = editor->has_edited ? 1 : TOUCH_TIME / world_dt(editor->world);
    brush_heat(editor->world, (Brush){editor->point, editor->brush}, rate * steps);
}

static void touch(Editor *editor)
{
    editor_play(editor, change_heat);
}

const Tool heat_tool = {"heat", "click or hold to light, melt and boil what has a material",
                        .has_brush = true, .press = touch, .hold = touch};
const Tool cool_tool = {"cool", "click or hold to put out and to freeze", .has_brush = true,
                        .press = touch, .hold = touch};
