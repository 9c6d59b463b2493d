#include "editor/tools/tool.h"

#define PICK_RANGE 1.2F /* pixels, for a joint or a device */

/* A joint or a device wins over a body, unless several things are selected. */
static void pick(Editor *editor)
{
    ThingId thing = body_thing(NO_BODY);
    if (!pick_joint_or_device(editor->world, editor->point, PICK_RANGE * editor_pixel(editor),
                              &thing) ||
        editor->selection.count > 1) {
        const BodyId id = pick_body(editor->world, editor->point, editor_pixel(editor), NO_BODY);
        if (id != NO_BODY) {
            thing = body_thing(id);
        }
    }
    editor->is_moving = thing.id != NO_BODY;
    if (!editor->is_moving) {
        editor->selection.count = 0;
    } else if (!selection_has(&editor->selection, thing)) {
        selection_set(&editor->selection, thing);
    }
}

static void move(Editor *editor)
{
    const Vec2 way = vec_sub(editor->point, editor->last);
    if (editor->is_moving && vec_length(way) > 0) {
        const Movement movement = {.shift = way, .scale = 1};
        editor_apply(editor, edit_moving(&movement, &editor->selection), NULL);
    }
}

static void finish(Editor *editor)
{
    if (!editor->is_moving && !is_click(editor)) {
        selection_of_area(
            editor->world,
            bounds_union(bounds_of_point(editor->anchor), bounds_of_point(editor->point)),
            &editor->selection);
    }
    editor->is_moving = false;
}

static void preview(const Editor *editor, const View *view)
{
    if (!editor->is_moving) {
        preview_frame(editor, view);
    }
}

const Tool select_tool = {.name = "select",
                          .is_on_every_page = true,
                          .hint = "click a thing or drag round several; then drag to move them",
                          .group = TOOLS_SELECTING,
                          .snaps = true,
                          .press = pick,
                          .move = move,
                          .release = finish,
                          .preview = preview};
