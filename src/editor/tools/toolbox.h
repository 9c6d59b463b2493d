/* All the tools, in the toolbar's order. */
#ifndef KINETTY_EDITOR_TOOLS_TOOLBOX_H
#define KINETTY_EDITOR_TOOLS_TOOLBOX_H

#include "editor/tools/tool.h"

/* The first nine are on the digits. */
extern const Tool *const tools[];
extern const int32_t tool_count;
enum { TOOL_GRAB, TOOL_BOX = 4, TOOL_ERASE = 8, TOOL_SELECT };

#endif
