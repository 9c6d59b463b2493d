#include "editor/changes.h"

typedef struct Play {
    Editor *editor;
    EditorAction *action;
} Play;

bool editor_apply(Editor *editor, Edit edit, Message *error)
{
    Document *document = &editor->document;
    const Revision before = document->now;
    Message cause;
    edit.continues = (editor->pressed || editor->joins_edits) && editor->has_edited;
    const bool is_done = document_edit(document, editor->world, &edit, &cause);
    editor->has_edited |= is_done;
    /* An edit of the build clears the rewind history, which would show what the build no longer
     * has. */
    editor_note_change(editor,
                       document->now.build != before.build ? CHANGE_JUMPED : CHANGE_TOUCHED);
    if (document->now.run_edits != before.run_edits) {
        editor_notify(editor, "that changes only this run; z keeps it as the build");
    } else if (before.run != 0 && document->now.build != before.build && !edit.continues) {
        editor_notify(editor, "that changes the build too; u takes it back");
    } else if (!is_done && error != NULL) {
        *error = cause;
    } else if (!is_done) {
        editor_notify(editor, "%s", cause.text);
    }
    return is_done;
}

static bool play(World *world, Selection *targets, const void *context, Message *error)
{
    const Play *request = context;
    request->action(request->editor);
    return true;
}

void editor_act(Editor *editor, EditorAction *action, Scope scope)
{
    const Play context = {editor, action};
    editor_apply(editor, (Edit){.apply = play, .context = &context, .scope = scope}, NULL);
}

Scope editor_scope_of_play(const Editor *editor)
{
    return editor_is_paused(editor) ? SCOPE_RUN : SCOPE_PLAY;
}

void editor_play(Editor *editor, EditorAction *action)
{
    editor_act(editor, action, editor_scope_of_play(editor));
}

void editor_note_change(Editor *editor, Change change)
{
    const World *world = editor->world;
    if (editor->material >= world->matter.materials.count) {
        editor->material = NO_MATERIAL;
    }
    if (editor->meters.stopwatch_start > world_time(world)) {
        editor->meters.stopwatch_start = 0;
    }
    selection_prune(world, &editor->selection);
    editor->host->on_change(editor->host->context, change);
    meters_observe(&editor->meters, world);
}

void editor_cancel(Editor *editor)
{
    editor->pressed = editor->is_moving = editor->hand.holding = false;
    editor->tool = editor->chosen_tool;
    editor->corners.count = editor->pouring.left = 0;
    editor->prompt.answer = NULL;
    editor->again.action = NULL;
    editor->joins_edits = editor->sheet.is_dragging = false;
    editor->focus = FOCUS_WORLD;
}

void editor_notify(Editor *editor, const char *format, ...)
{
    Message notice;
    va_list arguments;
    va_start(arguments, format);
    message_vset(&notice, format, arguments);
    va_end(arguments);
    editor->host->notify(editor->host->context, notice.text);
}
