/* The commands for the build as a whole: running it, its history, and saving it. */
#include "base/path.h"
#include "editor/changes.h"
#include "editor/commands.h"
#include "editor/prompt.h"
#include "editor/twins.h"

static void set_paused(const Editor *editor, bool paused)
{
    editor->host->set_paused(editor->host->context, paused);
}

void toggle_pause(Editor *editor, int32_t choice)
{
    set_paused(editor, !editor_is_paused(editor));
}

/* With the toolbar open the user is building, so this also pauses. Otherwise it is a restart. */
void return_to_build(Editor *editor, int32_t choice)
{
    Document *document = &editor->document;
    const bool had_edits = document->now.run_edits != 0;
    Selection twins = {0};
    twins_find(editor->world, &editor->selection, &document->build, &twins);
    ARRAY_FREE(editor->selection);
    editor->selection = twins;
    editor_cancel(editor);
    document_end_run(document, editor->world);
    set_paused(editor, editor_is_paused(editor) || editor->is_open || had_edits);
    editor_note_change(editor, CHANGE_RETURNED);
    if (had_edits) {
        editor_notify(editor, "back at the build; u brings back what you changed in the run");
    } else if (editor->is_open) {
        editor_notify(editor, "back at the build");
    }
}

void keep_moment(Editor *editor, int32_t choice)
{
    Message error;
    editor_cancel(editor);
    if (!document_is_running(&editor->document)) {
        editor_notify(editor, "this is the build already");
    } else if (document_keep_moment(&editor->document, editor->world, &error)) {
        set_paused(editor, true);
        editor_note_change(editor, CHANGE_RETURNED);
        editor_notify(editor, "this moment is now the build; u takes that back");
    } else {
        editor_notify(editor, "%s", error.text);
    }
}

/* Arriving at the build pauses. Otherwise a new run would start, and the next undo would only end
 * that. */
void undo_or_redo(Editor *editor, int32_t choice)
{
    Document *document = &editor->document;
    const Revision before = document->now;
    editor_cancel(editor);
    if (!(choice == 0 ? document_undo : document_redo)(document, editor->world)) {
        if (!editor->host->open_other_build(editor->host->context, choice == 0 ? -1 : 1)) {
            editor_notify(editor, "nothing to %s", choice == 0 ? "undo" : "redo");
        }
        return;
    }
    const bool has_returned = before.run != 0 && !document_is_running(document);
    editor->selection.count = 0;
    set_paused(editor, editor_is_paused(editor) || !document_is_running(document) ||
                           document->now.run_edits != before.run_edits);
    editor_note_change(editor, has_returned ? CHANGE_RETURNED : CHANGE_JUMPED);
    if (has_returned && document->now.build == before.build) {
        editor_notify(editor, "back at the build");
    } else {
        editor_notify(editor, "%s", choice == 0 ? "undone" : "redone");
    }
}

void new_build(Editor *editor, int32_t choice)
{
    editor_cancel(editor);
    editor->host->open_empty_build(editor->host->context);
}

static Answer save_as;

static bool ask_for_name(Editor *editor, const char *wanted, Message *error)
{
    Message name;
    message_set(&name, "%s", wanted);
    if (wanted[0] != '\0') {
        editor->host->find_safe_name(editor->host->context, &name);
    }
    ask(editor, "save as:", name.text, save_as);
    return true;
}

static SaveOutcome save(Editor *editor, const char *name, bool has_consent, Message *report)
{
    const SaveOutcome outcome =
        editor->host->save_build(editor->host->context, name, has_consent, report);
    if (outcome == SAVE_DONE) {
        const char *remark = "";
        if (editor->document.now.run_edits != 0) {
            remark = ", but not this run's edits";
        } else if (document_is_running(&editor->document)) {
            remark = ", as built; o saves the moment";
        }
        editor_notify(editor, "%s%s", report->text, remark);
    }
    return outcome;
}

static bool replace_file(Editor *editor, const char *name, Message *error)
{
    return save(editor, name, true, error) == SAVE_DONE;
}

static bool save_as(Editor *editor, const char *typed, Message *error)
{
    const char *leaf = path_leaf(typed);
    if (leaf[0] == '\0') {
        return message_set(error, "type a name, or Esc");
    }
    const char *dot = strrchr(leaf, '.');
    const bool has_ending = dot != NULL && text_begins_with_letter(dot + 1); /* unlike "car v1.2" */
    const bool is_new = strcmp(typed, editor->document.file.name.text) != 0;
    Message name;
    message_set(&name, "%s%s", typed, is_new && !has_ending ? ".ini" : "");
    const SaveOutcome outcome = save(editor, name.text, false, error);
    if (outcome == SAVE_NEEDS_CONSENT) {
        ask_yes_or_no(editor, error->text, name.text, replace_file, ask_for_name);
    }
    return outcome != SAVE_FAILED;
}

void ask_where_to_save(Editor *editor, int32_t choice)
{
    editor_cancel(editor);
    ask_for_name(editor, editor->document.file.name.text, NULL);
}
