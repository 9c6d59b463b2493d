#include "editor/document.h"

#include "editor/twins.h"
#include "format/world_check.h"
#include "kinds/links.h"

static int64_t new_number(Document *document)
{
    return ++document->numbers_used;
}

static void tag_new_things(Document *document, World *world)
{
    document->tags_used = twins_tag_new(world, document->tags_used);
}

void document_init(Document *document, World *shown, const BuildFile *file)
{
    *document = (Document){.file = *file};
    twins_forget(shown);
    tag_new_things(document, shown);
    world_copy(&document->build, shown);
}

void document_free(Document *document)
{
    world_free(&document->build);
    snapshots_free(&document->undo);
    snapshots_free(&document->redo);
}

static Revision *revision_of(const Snapshot *snapshot)
{
    return snapshot->extra;
}

static const Snapshot *newest_of(const Snapshots *list)
{
    return list->count > 0 ? &list->items[list->count - 1] : NULL;
}

/* Tells whether a snapshot is only a moment of a run, and carries no build. */
static bool is_moment(const Snapshot *snapshot)
{
    return snapshot != NULL && revision_of(snapshot)->run != 0 && snapshot->build == NULL;
}

static bool is_of_this_run(const Document *document, const Snapshot *snapshot)
{
    return snapshot != NULL && revision_of(snapshot)->run == document->now.run;
}

/* Pushes the present revision and this world onto a list, which then owns the world. `with_build`
 * moves the build into the snapshot too, and the caller must then give the document another. */
static void record(Document *document, Snapshots *list, World shown, bool with_build)
{
    Snapshot snapshot = {.world = shown, .extra = memory_zeroed(1, sizeof(Revision))};
    *revision_of(&snapshot) = document->now;
    if (with_build) {
        snapshot.build = memory_zeroed(1, sizeof(World));
        *snapshot.build = document->build;
        document->build = (World){0};
    }
    snapshots_push(list, snapshot);
}

static bool apply_and_check(const Edit *edit, World *world, Selection *targets, Message *error)
{
    if (!edit->apply(world, targets, edit->context, error)) {
        return false;
    }
    world_carry_devices(world);
    links_tidy(world);
    return world_check(world, error);
}

static bool edit_build(Document *document, World *shown, const Edit *edit, Selection *targets,
                       Message *error)
{
    if (!apply_and_check(edit, shown, targets, error)) {
        world_copy(shown, &document->build);
        return false;
    }
    if (!edit->continues) {
        record(document, &document->undo, copy_of_world(&document->build), false);
    }
    tag_new_things(document, shown);
    world_copy(&document->build, shown);
    document->now.build = new_number(document);
    snapshots_free(&document->redo);
    return true;
}

/* The old build goes into the newest undo snapshot. That may have one already, from an earlier edit
 * of the same drag. */
static void replace_build_during_run(Document *document, World edited)
{
    if (is_moment(newest_of(&document->undo))) {
        Snapshot before = snapshots_pop(&document->undo);
        before.build = memory_zeroed(1, sizeof(World));
        *before.build = document->build;
        snapshots_push(&document->undo, before);
    } else {
        world_free(&document->build);
    }
    document->build = edited;
    document->now.build = new_number(document);
}

/* Repeats an edit of the run in the build, as far as its scope allows. Returns whether the build
 * has got all of it. `before` is the run as it was before the edit. */
static bool carry_to_build(Document *document, const World *before, const Edit *edit)
{
    const Selection none = {0};
    const Selection *targets = edit->targets != NULL ? edit->targets : &none;
    Selection twins = {0};
    twins_find(before, targets, &document->build, &twins);
    bool is_complete = twins.count == targets->count || edit->scope == SCOPE_IF_PRESENT;
    if (edit->scope == SCOPE_IF_UNMOVED &&
        !twins_are_unmoved(before, targets, &document->build, &twins)) {
        is_complete = false;
    } else if (twins.count > 0 || targets->count == 0) {
        World edited = copy_of_world(&document->build);
        Message unused;
        if (apply_and_check(edit, &edited, &twins, &unused)) {
            replace_build_during_run(document, edited);
        } else {
            world_free(&edited);
            is_complete = false;
        }
    }
    ARRAY_FREE(twins);
    return is_complete;
}

static bool edit_run(Document *document, World *run, const Edit *edit, Selection *targets,
                     Message *error)
{
    tag_new_things(document, run); /* Afterwards, only what the edit adds has no tag. */
    World before = copy_of_world(run);
    const bool is_applied = apply_and_check(edit, run, targets, error);
    if (is_applied) {
        if (!edit->continues || !is_of_this_run(document, newest_of(&document->undo))) {
            record(document, &document->undo, copy_of_world(&before), false);
        }
        if (!carry_to_build(document, &before, edit)) {
            document->now.run_edits = new_number(document);
        }
        document->tags_used = max_int(twins_tag_new(run, document->tags_used),
                                      twins_tag_new(&document->build, document->tags_used));
        snapshots_free(&document->redo);
    } else {
        world_copy(run, &before);
    }
    world_free(&before);
    return is_applied;
}

/* This may run at every step, so it neither copies the world for rolling back, nor checks it. Such
 * an edit must stay within the limits that stepping keeps to. */
static bool play_in_run(Document *document, World *run, const Edit *edit, Selection *targets,
                        Message *error)
{
    if (!edit->continues) {
        document_mark_moment(document, run);
    }
    if (edit->scope == SCOPE_RUN) {
        document->now.run_edits = new_number(document);
    }
    return edit->apply(run, targets, edit->context, error);
}

bool document_edit(Document *document, World *shown, const Edit *edit, Message *error)
{
    Selection targets = {0};
    if (edit->targets != NULL) {
        ARRAY_COPY(targets, *edit->targets);
    }
    bool is_done = false;
    if (!document_is_running(document)) {
        is_done = edit_build(document, shown, edit, &targets, error);
    } else if (edit->scope == SCOPE_RUN || edit->scope == SCOPE_PLAY) {
        is_done = play_in_run(document, shown, edit, &targets, error);
    } else {
        is_done = edit_run(document, shown, edit, &targets, error);
    }
    if (is_done && edit->targets != NULL) {
        ARRAY_COPY(*edit->targets, targets);
    }
    ARRAY_FREE(targets);
    return is_done;
}

void document_begin_run(Document *document)
{
    if (!document_is_running(document)) {
        document->now.run = new_number(document);
    }
}

/* The build stays as it is, so the edits of it that were undone can still be redone. */
void document_mark_moment(Document *document, const World *shown)
{
    document_begin_run(document);
    record(document, &document->undo, copy_of_world(shown), false);
    while (is_moment(newest_of(&document->redo)) &&
           revision_of(newest_of(&document->redo))->run_edits == 0) {
        snapshots_forget_newest(&document->redo);
    }
}

static void show_build(Document *document, World *shown)
{
    world_copy(shown, &document->build);
    document->now = (Revision){.build = document->now.build};
}

/* Removes the run from the undo history. Those of its edits that also changed the build stay, as
 * plain edits of the build. */
static void forget_run(Document *document)
{
    ARRAY(Snapshot) edits = {0};
    while (is_of_this_run(document, newest_of(&document->undo))) {
        Snapshot snapshot = snapshots_pop(&document->undo);
        if (snapshot.build == NULL) {
            snapshot_free(&snapshot);
            continue;
        }
        *revision_of(&snapshot) = (Revision){.build = revision_of(&snapshot)->build};
        *ARRAY_ADD(edits) = (Snapshot){.world = *snapshot.build, .extra = snapshot.extra};
        world_free(&snapshot.world);
        free(snapshot.build);
    }
    while (edits.count > 0) {
        snapshots_push(&document->undo, edits.items[--edits.count]);
    }
    ARRAY_FREE(edits);
}

void document_end_run(Document *document, World *shown)
{
    if (document->now.run_edits != 0) {
        record(document, &document->undo, copy_of_world(shown), false);
    } else if (document_is_running(document)) {
        forget_run(document);
    }
    show_build(document, shown);
}

bool document_keep_moment(Document *document, World *shown, Message *error)
{
    if (!world_check(shown, error)) {
        return false;
    }
    record(document, &document->undo, copy_of_world(shown), true);
    snapshots_free(&document->redo);
    shown->steps = 0;
    twins_forget(shown);
    tag_new_things(document, shown);
    world_copy(&document->build, shown);
    document->now = (Revision){.build = new_number(document)};
    return true;
}

/* Restores the newest revision in `from`. The present one is pushed onto `to`, unless that is
 * NULL. */
static bool restore_newest(Document *document, World *shown, Snapshots *from, Snapshots *to)
{
    if (from->count == 0) {
        return false;
    }
    const bool changes_build = !is_moment(newest_of(from));
    Snapshot snapshot = snapshots_pop(from);
    if (to != NULL) {
        record(document, to, copy_of_world(shown), changes_build && document_is_running(document));
    }
    if (changes_build) {
        world_copy(&document->build, snapshot.build != NULL ? snapshot.build : &snapshot.world);
    }
    world_copy(shown, &snapshot.world);
    document->now = *revision_of(&snapshot);
    snapshot_free(&snapshot);
    return true;
}

bool document_undo(Document *document, World *shown)
{
    if (!document_is_running(document) || is_of_this_run(document, newest_of(&document->undo))) {
        return restore_newest(document, shown, &document->undo, &document->redo);
    }
    record(document, &document->redo, copy_of_world(shown), false);
    show_build(document, shown);
    return true;
}

/* Undoing from a run to the build needs no snapshot, so none is recorded when redo enters a run. */
bool document_redo(Document *document, World *shown)
{
    const bool reenters_run =
        !document_is_running(document) && is_moment(newest_of(&document->redo));
    return restore_newest(document, shown, &document->redo, reenters_run ? NULL : &document->undo);
}

UnsavedRun document_unsaved_run(const Document *document, const World *shown)
{
    UnsavedRun run = {shown, document->now};
    for (int32_t i = document->undo.count - 1;
         i >= 0 && run.revision.run_edits == 0 && is_moment(&document->undo.items[i]); i--) {
        run = (UnsavedRun){&document->undo.items[i].world, *revision_of(&document->undo.items[i])};
    }
    const int64_t edits = run.revision.run_edits;
    return edits != 0 && edits != document->saved.run_edits ? run : (UnsavedRun){0};
}

/* Saving the build after ending a run is a choice against that run, so its edits no longer count as
 * unsaved. */
void document_note_saved(Document *document, const BuildFile *file)
{
    if (file != NULL) {
        document->file = *file;
    }
    document->file.is_draft = false;
    document->saved.build = document->now.build;
    const UnsavedRun run = document_unsaved_run(document, &document->build);
    if (run.world != NULL && run.revision.run != document->now.run) {
        document->saved.run_edits = run.revision.run_edits;
    }
}

void document_note_moment_saved(Document *document)
{
    document->saved.run_edits = document->now.run_edits;
}
