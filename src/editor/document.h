/* The build, with its history, its file and its unsaved state.
 *
 * A build is what the user has made, at time 0. The stage shows a copy of it, which becomes a run
 * once time passes. Editing changes the build; running never does. The functions here take that
 * copy as `shown`, and keep it in step. */
#ifndef KINETTY_EDITOR_DOCUMENT_H
#define KINETTY_EDITOR_DOCUMENT_H

#include "base/file_stamp.h"
#include "editor/selection.h"
#include "editor/snapshots.h"

typedef struct BuildFile {
    Message name;    /* the name to offer when saving; empty if there is none */
    FileStamp stamp; /* of the file that it was last read from or written to */
    bool is_draft;   /* it was recovered, and so is unsaved from the start */
} BuildFile;

/* Identifies a state of the document. Each number is given out once, so equal numbers mean equal
 * states, even after undo and redo. */
typedef struct Revision {
    int64_t build;
    int64_t run;       /* 0 while the build itself is shown */
    int64_t run_edits; /* 0 unless the run has edits that the build could not take */
} Revision;

static inline bool revision_is_same(Revision a, Revision b)
{
    return a.build == b.build && a.run == b.run && a.run_edits == b.run_edits;
}

typedef struct Document {
    World build;
    BuildFile file;
    Revision now, saved;
    Snapshots undo, redo; /* the `extra` of each is a Revision */

    /* Private. */
    int64_t numbers_used;
    int32_t tags_used; /* see twins.h */
} Document;

/* Says whether an edit that is made during a run is made in the build too. */
typedef enum Scope {
    SCOPE_BUILD,      /* It is, wherever its targets now are: setting a value. */
    SCOPE_IF_PRESENT, /* The same, and it is no loss if the build lacks a target: deleting. */
    SCOPE_IF_UNMOVED, /* It is, if its targets are where they were built: moving or joining. */
    SCOPE_RUN,        /* It is not, so the run then has unsaved work: pouring a material. */
    SCOPE_PLAY,       /* It is not, and it does not count as work: a blast. */
} Scope;

typedef struct Edit {
    /* This is called for each world that is to change. If it fails, it may leave that world half
     * changed. It may set `targets` to what should be selected afterwards. */
    bool (*apply)(World *world, Selection *targets, const void *context, Message *error);
    const void *context;
    Selection *targets; /* in the world that is shown; or NULL */
    Scope scope;
    bool continues; /* it extends the last edit, as in a drag, and is undone with that */
} Edit;

/* Makes the world that is shown the build. */
void document_init(Document *document, World *shown, const BuildFile *file);
void document_free(Document *document);

/* If the edit fails, or would leave a world whose save does not load, nothing changes. */
bool document_edit(Document *document, World *shown, const Edit *edit, Message *error);

/* Call this before the world that is shown changes other than by an edit, as in a step. */
void document_begin_run(Document *document);
/* The same, and it also records this moment for undo to return to. */
void document_mark_moment(Document *document, const World *shown);
/* Shows the build again. Undo brings back a run that had edits of its own. */
void document_end_run(Document *document, World *shown);
/* Makes the moment that is shown the build. Fails as an edit does. */
bool document_keep_moment(Document *document, World *shown, Message *error);

/* These return whether there was anything to undo or redo. Once a run's own changes are undone, the
 * next undo ends it. */
bool document_undo(Document *document, World *shown);
bool document_redo(Document *document, World *shown);

/* Notes that the build has been saved to this file. With NULL, its own file stays as it was. */
void document_note_saved(Document *document, const BuildFile *file);
/* Notes that the moment that is shown has been saved. */
void document_note_moment_saved(Document *document);

typedef struct UnsavedRun {
    const World *world; /* NULL if there is none */
    Revision revision;
} UnsavedRun;

/* Returns a run with unsaved edits that the build lacks: the one that is shown, or else the last
 * one that was ended since the build changed. */
UnsavedRun document_unsaved_run(const Document *document, const World *shown);

static inline bool document_is_running(const Document *document)
{
    return document->now.run != 0;
}

static inline bool document_has_unsaved_build(const Document *document)
{
    return document->file.is_draft || document->now.build != document->saved.build;
}

static inline bool document_is_unsaved(const Document *document)
{
    return document_has_unsaved_build(document) ||
           document_unsaved_run(document, &document->build).world != NULL;
}

#endif
