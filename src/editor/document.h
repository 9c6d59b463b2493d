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
    Message name;    /* to offer for saving; empty if there is none */
    FileStamp stamp; /* of the file that it was last read from or written to */
    bool is_draft;   /* it was recovered, and so is unsaved from the start */
} BuildFile;

/* Each number is used once, so equal numbers mean equal states, also after undo and redo. */
typedef struct Revision {
    int64_t build;
    int64_t run;       /* 0 while the build itself is shown */
    int64_t run_edits; /* 0 unless the run has edits that the build could not take */
} Revision;

typedef struct Document {
    World build;
    BuildFile file;
    Revision now, saved;
    Snapshots undo, redo; /* each has a Revision as its extra */

    /* Private. */
    int64_t numbers_used;
    int32_t tags_used;
} Document;

/* How an edit that is made during a run reaches the build. */
typedef enum Reach {
    REACH_ANYWHERE, /* whatever has become of its targets: setting a value, adding */
    REACH_EXISTING, /* the same, and targets that only the run has do not matter: deleting */
    REACH_UNMOVED,  /* only if its targets stand as they were built: moving, joining, cutting */
    REACH_RUN_ONLY, /* not at all, though it is work: pouring a material */
    REACH_PLAY,     /* not at all, and it is no loss when the run ends: a blast */
} Reach;

typedef struct Edit {
    /* It is called for each world that is to change, and may leave that half done if it fails. It
     * may change `targets` to what should be selected afterwards. */
    bool (*apply)(World *world, Selection *targets, const void *how, Message *error);
    const void *how;
    Selection *targets; /* in the world that is shown; or NULL */
    Reach reach;
    bool continues; /* the last edit, as a drag does, so that one undo takes both back */
} Edit;

/* What is shown becomes the build. */
void document_init(Document *document, World *shown, const BuildFile *file);
void document_free(Document *document);

/* If the edit fails, or would leave a world whose save does not load, nothing changes. */
bool document_edit(Document *document, World *shown, const Edit *edit, Message *error);

/* Call this before what is shown changes in any other way. */
void document_begin_run(Document *document);
/* The same, and undo will return to this moment. */
void document_mark_moment(Document *document, const World *shown);
/* Shows the build again. Undo brings back a run that had edits of its own. */
void document_end_run(Document *document, World *shown);
/* Makes the moment that is shown the build. Fails as an edit does. */
bool document_keep_moment(Document *document, World *shown, Message *error);

/* These return whether there was anything to undo or redo. Once a run's own changes are undone, the
 * next undo ends it. */
bool document_undo(Document *document, World *shown);
bool document_redo(Document *document, World *shown);

/* The build is now in this file; with NULL, in one that is not to be offered again. */
void document_note_saved(Document *document, const BuildFile *file);
/* The moment that is shown is now in some file. */
void document_note_moment_saved(Document *document);

typedef struct UnsavedRun {
    const World *world; /* NULL if there is none */
    Revision revision;
} UnsavedRun;

/* A run with edits of its own: the one that is shown, or the last that was ended since the build
 * changed. */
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
