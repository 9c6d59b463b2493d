#include "app/recovery.h"

#include "app/complaints.h"
#include "files/drafts.h"
#include "files/scene_file.h"

#include <errno.h>
#include <unistd.h>

#define INTERVAL (2 * SECOND)
enum { COST_FACTOR = 20 }; /* a large world is kept more seldom, to take a twentieth of the time */
enum { FIRST_WORKSPACE = 1 };

/* The draft gets this process's name, so that another --recover finds the one before. */
static bool take_over(Recovery *recovery, uint64_t workspace, const char *path, bool is_in_use,
                      Message *error)
{
    Draft draft = {.workspace = workspace};
    if (!drafts_name(recovery->files_made++, drafts_build_name(path), draft.path) ||
        (is_in_use ? link : rename)(path, draft.path) != 0) {
        return message_set(error, "cannot recover %.600s: %s", path, strerror(errno));
    }
    *ARRAY_ADD(recovery->drafts) = draft;
    return true;
}

/* A script leaves the draft where it is, and forgets it only if it saves the build. */
static bool claim(Recovery *recovery, const DraftFile *file, const Options *options, Message *error)
{
    if (options->stage.is_interactive) {
        return take_over(recovery, FIRST_WORKSPACE, file->path, file->is_in_use, error);
    }
    if (!file->is_in_use) {
        Draft *draft = ARRAY_ADD(recovery->drafts);
        *draft = (Draft){.workspace = FIRST_WORKSPACE};
        memcpy(draft->path, file->path, sizeof draft->path);
    }
    return true;
}

const Scene *recovery_open(Recovery *recovery, Source *source, const Options *options, int *status,
                           Message *error)
{
    DraftFiles files = {0};
    drafts_list(&files);
    const Scene *scene = NULL;
    int32_t tried = 0;
    while (scene == NULL && *status != EXIT_USAGE && tried < files.count) {
        scene = source_open_draft(source, files.items[tried++].path, options, status, error);
        if (scene == NULL && *status != EXIT_USAGE) {
            complain("passed over a draft that does not load: %s", error->text);
        }
    }
    if (scene != NULL && !claim(recovery, &files.items[tried - 1], options, error)) {
        scene = NULL;
    } else if (scene == NULL && *status != EXIT_USAGE) {
        message_set(error, "there is no %sunsaved build to recover", tried > 0 ? "other " : "");
    }
    ARRAY_FREE(files);
    return scene;
}

void recovery_take_over(Recovery *recovery, Stage *stage, const char *path)
{
    Message error;
    if (!take_over(recovery, stage->workspace->id, path, false, &error)) {
        stage_notify(stage, "%s", error.text);
    }
}

static Draft *draft_of(Recovery *recovery, const Workspace *workspace, bool is_of_run)
{
    for (Draft *draft = recovery->drafts.items;
         draft < recovery->drafts.items + recovery->drafts.count; draft++) {
        if (draft->workspace == workspace->id && draft->is_of_run == is_of_run) {
            return draft;
        }
    }
    Draft *draft = ARRAY_ADD(recovery->drafts);
    *draft = (Draft){.workspace = workspace->id, .is_of_run = is_of_run, .revision = -1};
    return draft;
}

static bool update(Recovery *recovery, Draft *draft, const Document *document, const World *world,
                   int64_t revision, Message *error)
{
    draft->is_wanted = true;
    if (draft->revision == revision) {
        return true;
    }
    if (draft->path[0] == '\0' &&
        !drafts_name(recovery->files_made++, document->file.name.text, draft->path)) {
        draft->path[0] = '\0';
        return message_set(error, "there is no folder for it: set HOME");
    }
    if (!scene_file_save(draft->path, world, error)) {
        return false;
    }
    draft->revision = revision;
    return true;
}

/* The build is written last, and so is recovered first. */
static bool keep(Recovery *recovery, const Workspace *workspace, Message *error)
{
    const Document *document = &workspace->editor.document;
    const UnsavedRun run = document_unsaved_run(document, workspace->editor.world);
    bool is_kept = true;
    bool run_is_newer = false;
    if (run.world != NULL) {
        Draft *draft = draft_of(recovery, workspace, true);
        const int64_t revision = run.revision.run_edits > run.revision.build
                                     ? run.revision.run_edits
                                     : run.revision.build;
        run_is_newer = draft->revision != revision;
        is_kept = update(recovery, draft, document, run.world, revision, error);
    }
    if (document_has_unsaved_build(document)) {
        Draft *draft = draft_of(recovery, workspace, false);
        if (run_is_newer) {
            draft->revision = -1;
        }
        is_kept &= update(recovery, draft, document, &document->build, document->now.build, error);
    }
    return is_kept;
}

static void delete_unwanted(Recovery *recovery)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < recovery->drafts.count; i++) {
        Draft *draft = &recovery->drafts.items[i];
        if (draft->is_wanted) {
            draft->is_wanted = false;
            recovery->drafts.items[kept++] = *draft;
        } else {
            unlink(draft->path);
        }
    }
    recovery->drafts.count = kept;
}

static bool keep_all(Recovery *recovery, const Stage *stage, Message *error)
{
    bool are_kept = true;
    for (int32_t i = 0; i < stage->workspaces.count; i++) {
        are_kept &= keep(recovery, stage->workspaces.items[i], error);
    }
    delete_unwanted(recovery);
    return are_kept;
}

void recovery_tend(Recovery *recovery, Stage *stage)
{
    const Nanoseconds start = clock_now();
    Message error;
    if (start < recovery->next_time) {
        return;
    }
    if (!keep_all(recovery, stage, &error)) {
        stage_notify(stage, "no draft can be kept, so save with f: %s", error.text);
        recovery->next_time = clock_now() + COST_FACTOR * INTERVAL;
        return;
    }
    recovery->next_time = clock_now() + INTERVAL + COST_FACTOR * (clock_now() - start);
}

void recovery_end(Recovery *recovery, const Stage *stage)
{
    Message error;
    /* Where nobody can edit, only a recovered draft is unsaved, and that is on disk already. */
    if (!stage->options.is_interactive && recovery->drafts.count == 0) {
        return;
    }
    if (!keep_all(recovery, stage, &error)) {
        complain("your unsaved work could not be kept: %s", error.text);
    } else if (recovery->drafts.count > 0 && stage->options.is_interactive) {
        complain("your unsaved work is kept; kinetty --recover reopens it");
    }
}

void recovery_free(Recovery *recovery)
{
    ARRAY_FREE(recovery->drafts);
}
