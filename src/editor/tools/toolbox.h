/* All the tools: the editor's own, and one for each way to place a kind of thing. */
#ifndef KINETTY_EDITOR_TOOLS_TOOLBOX_H
#define KINETTY_EDITOR_TOOLS_TOOLBOX_H

#include "editor/tools/tool.h"

/* Indices in Editor.tools. The tools with digits come first, in the order of those, so such a
 * tool's index is its digit minus 1. The select tool follows them, and the last of all places a
 * part. */
enum { TOOL_GRAB = 0, TOOL_BOX = 4, TOOL_ERASE = 8, TOOL_SELECT = 9 };

static inline int32_t toolbox_part_tool(const Editor *editor)
{
    return editor->tools.count - 1;
}

void toolbox_fill(Editor *editor);
/* Returns the index of the tool that a group shows after this one, or first after -1; or else -1.
 */
int32_t toolbox_next(const Editor *editor, ToolGroup group, int32_t after);

#endif
