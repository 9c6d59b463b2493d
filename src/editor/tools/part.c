/* Places the part that was taken from the shelf. The toolbar has no button for this tool. */
#include "editor/commands.h"
#include "editor/parts.h"
#include "editor/tools/toolbox.h"
#include "kinds/picture.h"

static void light_up(const Editor *editor, const View *view)
{
    const World *part = &editor->shelf.part;
    Camera camera = *view->camera;
    camera.origin =
        vec_sub(camera.origin, part_placing_at(part, editor->world, editor_aim(editor)).shift);
    picture_draw_still(&(View){view->canvas, &camera, part, 1, NULL});
}

static bool foretell(const Editor *editor, Message *words)
{
    message_set(words, "click where the %.30s is to go; Esc puts it away", editor->shelf.name.text);
    return true;
}

static void place(Editor *editor)
{
    const PartPlacing placing = part_placing_at(&editor->shelf.part, editor->world, editor->point);
    choose_tool(editor, TOOL_SELECT);
    editor_apply(editor, edit_placing(&placing, &editor->selection), NULL);
}

const Tool part_tool = {.name = "part",
                        .hint = "click where it is to go",
                        .group = TOOL_GROUPS,
                        .snaps = true,
                        .needs_no_drag = true,
                        .release = place,
                        .light_up = light_up,
                        .foretell = foretell};
