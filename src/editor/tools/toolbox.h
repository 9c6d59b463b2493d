/* All the tools: the editor's own, and one for each way to place a kind of thing. */
#ifndef KINETTY_EDITOR_TOOLS_TOOLBOX_H
#define KINETTY_EDITOR_TOOLS_TOOLBOX_H

#include "editor/tools/tool.h"

/* Indices in Editor.tools. The tools with digits come first, in the order of those, so such a
 * tool's index is its digit minus 1. The select tool follows them. */
enum { TOOL_GRAB = 0, TOOL_BOX = 4, TOOL_ERASE = 8, TOOL_SELECT = 9 };

void toolbox_fill(Editor *editor);

#endif
