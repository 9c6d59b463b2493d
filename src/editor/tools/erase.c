#include "core/structures/brush.h"
#include "editor/tools/tool.h"

static bool rubs_out_anything(const World *world, Brush brush)
{
    return hand_find(world, brush.centre, brush.radius, true) != NO_BODY ||
           world->liquid.drops.count > 0;
}

/* A joint or a source goes first, and alone: it usually lies on a body that is to stay. */
static void erase(Editor *editor)
{
    World *world = editor->world;
    const Brush brush = {editor->point, max_float(editor->brush, editor_pixel(editor))};
    Ref fitting;
    if (pick_fitting(world, brush.centre, max_float(brush.radius, 1.5F * editor_pixel(editor)),
                     &fitting)) {
        tool_note_once(editor, CHANGE_WORK);
        thing_remove(world, fitting);
        editor->selection.count = 0;
    } else if (rubs_out_anything(world, brush)) {
        tool_note_once(editor, CHANGE_WORK);
        brush_erase(world, brush);
    }
}

const Tool erase_tool = {"erase", "rub things out; so does the right button, with any tool",
                         .has_brush = true, .press = erase, .move = erase};
