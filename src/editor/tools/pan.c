#include "editor/tools/tool.h"

/* The point that was pressed stays under the pointer. */
static void pan(Editor *editor)
{
    editor->viewpoint.centre = vec_sub(editor_middle(editor), drag_of(editor));
    editor->viewpoint.follows = NO_BODY;
    editor->point = editor->anchor;
}

static void let_go(Editor *editor)
{
    if (editor->viewpoint.zoom == 1) {
        editor_notify(editor, "all is in sight already; zoom in with * or the wheel");
    }
}

const Tool pan_tool = {.name = "pan",
                       .sign = "┼+",
                       .group = TOOLS_HAND,
                       .hint = "drag the view about, once it is zoomed in",
                       .move = pan,
                       .release = let_go};
