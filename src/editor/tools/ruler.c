#include "editor/tools/tool.h"

static void measure(Editor *editor)
{
    editor->meters.ruler = (Capsule){editor->anchor, editor->point, 0};
}

const Tool ruler_tool = {.name = "ruler",
                         .sign = "┴_",
                         .group = TOOLS_MEASURE,
                         .hint = "drag to measure; a click puts it away",
                         .snaps = true,
                         .press = measure,
                         .move = measure,
                         .release = measure};
