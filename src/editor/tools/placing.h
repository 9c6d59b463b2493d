/* The tools that make things: a gesture with the mouse, which a kind turns into a section. */
#ifndef KINETTY_EDITOR_TOOLS_PLACING_H
#define KINETTY_EDITOR_TOOLS_PLACING_H

#include "editor/tools/tool.h"

Tool placing_tool(const Kind *kind, const Placement *placement);

#endif
