/* Where several things lie under a click, the likeliest is taken. A click at the same place then
 * takes that back, and takes the next. */
#ifndef KINETTY_EDITOR_AGAIN_H
#define KINETTY_EDITOR_AGAIN_H

#include "editor/editor.h"

/* Runs the action for turn 0 of `count`. All its edits are undone together. */
void again_begin(Editor *editor, Vec2 place, int32_t count, EditorAction *action);
/* Tells whether this action's edits are still the last. */
bool again_is_last(const Editor *editor, EditorAction *action);
bool again_is_offered(const Editor *editor, Vec2 place);
/* Takes back the action's edits, and runs it for this turn. */
void again_repeat(Editor *editor, int32_t turn);

#endif
