/* Tools and commands change the world with these, which go through the document and tell the
 * host. */
#ifndef KINETTY_EDITOR_CHANGES_H
#define KINETTY_EDITOR_CHANGES_H

#include "editor/editor.h"

/* Returns whether the edit was made. If not, the cause goes in `error`, or is shown to the user if
 * that is NULL. All the edits of one press of the mouse button are undone together. */
bool editor_apply(Editor *editor, Edit edit, Message *error);
/* Makes an edit of an action. That works on the editor's own world, so during a run it cannot be
 * repeated in the build. */
void editor_act(Editor *editor, EditorAction *action, Scope scope);
/* Returns the scope of a blast or the like: play while time passes, and an edit of the run during a
 * pause. */
Scope editor_scope_of_play(const Editor *editor);
/* Calls editor_act with that scope. */
void editor_play(Editor *editor, EditorAction *action);
/* Call this after any change to the world. It tells the host, and updates the editor's own
 * state. */
void editor_note_change(Editor *editor, Change change);

/* Abandons any drag, outline, question or open panel. */
void editor_cancel(Editor *editor);
void editor_notify(Editor *editor, const char *format, ...) PRINTF_LIKE(2);

#endif
