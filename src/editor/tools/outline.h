/* The gestures that draw an outline: corner by corner, or in one stroke. Its corners gather in the
 * editor. */
#ifndef KINETTY_EDITOR_TOOLS_OUTLINE_H
#define KINETTY_EDITOR_TOOLS_OUTLINE_H

#include "editor/tools/tool.h"

/* Adds a corner at the pointer. If the click closes the outline, it adds none and returns true. */
bool outline_add_corner(Editor *editor);
void outline_extend(Editor *editor);
/* Reduces a freehand stroke to the corners that give it its shape. */
void outline_simplify(Editor *editor);
void preview_outline(const Editor *editor, const View *view);

#endif
