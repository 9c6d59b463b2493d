/* Places the part that was taken from the shelf. The toolbar has no button for this tool. */
#include "editor/commands.h"
#include "editor/parts.h"
#include "editor/tools/toolbox.h"
#include "kinds/picture.h"

static void light_up(const Editor *editor, const View *view)
{
    const World *part = &editor->shelf.part;
    Camera camera = *view->camera;
    camera.origin = vec_sub(camera.origin, part_shift_to(part, editor->world, editor_aim(editor)));
    picture_draw_still(&(View){view->canvas, &camera, part, 1, NULL});
}

static bool foretell(const Editor *editor, Message *words)
{
    message_set(words, "click where the %.30s is to go; Esc puts it away", editor->shelf.name.text);
    return true;
}

static void place(Editor *editor)
{
    const World *world = editor->world;
    const PartPlacing placing = {&editor->shelf.part, editor->point};
    const Vec2 size = world_size(world);
    choose_tool(editor, TOOL_SELECT);
    if (!editor_apply(editor, edit_placing(&placing, &editor->selection), NULL)) {
        return;
    }
    if (vec_distance(size, world_size(world)) > 0) {
        editor_notify(editor, "the world is now %g by %g m, to suit it", (double)world->def.width,
                      (double)world->def.height);
    } else if (part_is_a_speck(placing.part, world)) {
        editor_notify(editor, "it is tiny here; an empty world would shrink to fit it");
    }
}

const Tool part_tool = {.name = "part",
                        .hint = "click where it is to go",
                        .group = TOOL_GROUPS,
                        .snaps = true,
                        .needs_no_drag = true,
                        .release = place,
                        .light_up = light_up,
                        .foretell = foretell};
