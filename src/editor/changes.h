/* How tools and commands change the world: through the document, and with a word to the host. */
#ifndef KINETTY_EDITOR_CHANGES_H
#define KINETTY_EDITOR_CHANGES_H

#include "editor/editor.h"

typedef void EditorAction(Editor *editor);

/* Returns whether the edit was made. If not, the cause goes in `error`; or, if that is NULL, to the
 * user. All the edits of one press are undone as one. */
bool editor_apply(Editor *editor, Edit edit, Message *error);
/* For an action that only the world that is shown can take: the build, or else a run. */
void editor_act(Editor *editor, EditorAction *action, Reach reach);
/* A blast or the like is play while time passes, and work on the run while it stands still. */
Reach editor_reach_of_play(const Editor *editor);
/* Calls editor_act with that reach. */
void editor_play(Editor *editor, EditorAction *action);
/* Tells the host, and brings the editor's own state up to date. */
void editor_announce(Editor *editor, Change change);

/* Drops what is half done. */
void editor_cancel(Editor *editor);
void editor_notify(Editor *editor, const char *format, ...) PRINTF_LIKE(2);

#endif
