#include "editor/tools/tool.h"

static void measure(Editor *editor)
{
    editor->meters.ruler = (Capsule){editor->anchor, editor->point, 0};
}

const Tool ruler_tool = {.name = "ruler",
                         .hint = "drag to measure; a click puts it away",
                         .group = TOOLS_LOOKING,
                         .snaps = true,
                         .press = measure,
                         .move = measure,
                         .release = measure};
