#include "editor/tools/tool.h"

static void pick(Editor *editor)
{
    Ref ref = {FAMILY_BODY, NO_BODY};
    if (!pick_fitting(editor->world, editor->point, 1.2F * editor_pixel(editor), &ref) ||
        editor->selection.count > 1) {
        const BodyId id = pick_body(editor->world, editor->point, editor_pixel(editor), NO_BODY);
        ref = id != NO_BODY ? (Ref){FAMILY_BODY, id} : ref;
    }
    editor->is_moving = ref.index != NO_BODY;
    if (!editor->is_moving) {
        editor->selection.count = 0;
    } else if (!selection_has(&editor->selection, ref)) {
        selection_set(&editor->selection, ref);
    }
}

static void move(Editor *editor)
{
    const Vec2 way = vec_sub(editor->point, editor->last);
    if (editor->is_moving && vec_length(way) > 0) {
        const Movement movement = {.way = way, .scale = 1};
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

const Tool select_tool = {
    "select",          "click a thing or drag round several; then drag to move them",
    .snaps = true,     .press = pick,
    .move = move,      .release = finish,
    .preview = preview};
