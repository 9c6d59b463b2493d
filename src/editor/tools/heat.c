#include "core/structures/brush.h"
#include "editor/tools/tool.h"

#define TOUCH_TIME 0.5F /* s that a click counts for */

/* The press heats as much as TOUCH_TIME of holding, so that a single click has an effect. */
static void change_heat(Editor *editor, float rate)
{
    const float steps = editor->has_edited ? 1 : TOUCH_TIME / world_dt(editor->world);
    brush_heat(editor->world, (Brush){editor->point, editor->brush}, rate * steps);
}

static void add_heat(Editor *editor)
{
    change_heat(editor, BRUSH_HEATING);
}

static void take_heat(Editor *editor)
{
    change_heat(editor, BRUSH_COOLING);
}

static void heat(Editor *editor)
{
    editor_play(editor, add_heat);
}

static void cool(Editor *editor)
{
    editor_play(editor, take_heat);
}

const Tool heat_tool = {.name = "heat",
                        .sign = "↑+",
                        .group = TOOLS_MATTER,
                        .hint = "click or hold to make things glow, burn, melt and boil",
                        .has_brush = true,
                        .press = heat,
                        .hold = heat};
const Tool cool_tool = {.name = "cool",
                        .sign = "↓-",
                        .group = TOOLS_MATTER,
                        .hint = "click or hold to put out and to freeze",
                        .has_brush = true,
                        .press = cool,
                        .hold = cool};
