#include "core/structures/brush.h"
#include "editor/tools/tool.h"

#define HEATING 900.0F /* degrees a second */
#define COOLING (-300.0F)
#define TOUCH_TIME 0.5F /* s that a click counts for */

extern const Tool heat_tool;

static void apply(Editor *editor, float seconds)
{
    tool_note_once(editor, CHANGE_PLAY);
    const float rate = tool_in_use(editor) == &heat_tool ? HEATING : COOLING;
    brush_heat(editor->world, (Brush){editor->point, editor->brush},
               rate * seconds / world_dt(editor->world));
}

static void touch(Editor *editor)
{
    apply(editor, TOUCH_TIME);
}

static void hold(Editor *editor)
{
    apply(editor, world_dt(editor->world));
}

const Tool heat_tool = {"heat", "click or hold to light, melt and boil what has a material",
                        .has_brush = true, .press = touch, .hold = hold};
const Tool cool_tool = {"cool", "click or hold to put out and to freeze", .has_brush = true,
                        .press = touch, .hold = hold};
