/* Wherever the name of a thing is asked for, a click on that thing answers. If it has no name, it
 * gets one. */
#ifndef KINETTY_EDITOR_NAMING_H
#define KINETTY_EDITOR_NAMING_H

#include "editor/editor.h"

/* Lists the things at this point that would do. */
Pile naming_pile(const Editor *editor, Pickable picks, Vec2 point);
void naming_light_up(const Editor *editor, const View *view, Pickable picks);
/* Answers the open prompt with a thing at this point, or returns false if there is none. */
bool naming_answer(Editor *editor, Vec2 point);

/* Marks the thing that a click has just taken, while the pointer is still there. */
bool naming_mark_taken(const Editor *editor, const View *view);

/* After a body was clicked for a quantity, the toolbar offers what else can be measured of it. The
 * count is 0 at any other time. */
int32_t naming_aspect_count(const Editor *editor);
const char *naming_aspect(int32_t index);
void choose_aspect(Editor *editor, int32_t choice);

#endif
