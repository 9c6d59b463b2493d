#include "editor/again.h"

#include "editor/changes.h"
#include "editor/viewpoint.h"

#define SAME_PLACE 0.6F /* pixels */

static void run(Editor *editor, Again again)
{
    editor->again = again;
    editor->joins_edits = true;
    editor->has_edited = false;
    again.action(editor);
    editor->joins_edits = false;
    again.has_edited = editor->has_edited;
    again.revision = editor->document.now;
    editor->again = again;
}

void again_begin(Editor *editor, Vec2 place, int32_t count, EditorAction *action)
{
    run(editor, (Again){.action = action, .place = place, .count = count});
}

bool again_is_last(const Editor *editor, EditorAction *action)
{
    return action != NULL && editor->again.action == action &&
           revision_is_same(editor->again.revision, editor->document.now);
}

bool again_is_offered(const Editor *editor, Vec2 place)
{
    const Again *again = &editor->again;
    return again_is_last(editor, again->action) && again->count > 1 &&
           vec_distance(place, again->place) < SAME_PLACE * editor_pixel(editor);
}

void again_repeat(Editor *editor, int32_t turn)
{
    Again again = editor->again;
    if (again.has_edited) {
        document_undo(&editor->document, editor->world);
        editor_note_change(editor, CHANGE_JUMPED);
    }
    again.turn = turn % again.count;
    run(editor, again);
}
