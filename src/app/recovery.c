#include "app/recovery.h"

#include "files/scene_file.h"
#include "files/state.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define INTERVAL (2 * SECOND)
enum { COST_FACTOR = 20 }; /* a large world is kept more seldom, to take a twentieth of the time */

static bool name_new_file(Recovery *recovery, char path[PATH_MAX])
{
    Message name;
    message_set(&name, "unsaved/%ld-%lld-%d.ini", (long)getpid(), (long long)time(NULL),
                recovery->files_made++);
    if (!state_path(name.text, path)) {
        path[0] = '\0';
        errno = ENOENT;
        return false;
    }
    state_make_folders(path);
    return true;
}

static bool is_newer(const struct stat *a, const struct stat *b)
{
    return a->STAT_CHANGED.tv_sec != b->STAT_CHANGED.tv_sec
               ? a->STAT_CHANGED.tv_sec > b->STAT_CHANGED.tv_sec
               : a->STAT_CHANGED.tv_nsec > b->STAT_CHANGED.tv_nsec;
}

/* After a restart of the machine its owner's number may be another's; so a file that is in use is
 * taken if there is no other, but only as a copy. */
static bool find_latest(char path[PATH_MAX], bool *is_in_use)
{
    char folder[PATH_MAX];
    DIR *listing = state_path("unsaved", folder) ? opendir(folder) : NULL;
    struct stat latest = {0};
    bool is_found = false;
    for (const struct dirent *entry = NULL;
         listing != NULL && (entry = readdir(listing)) != NULL;) {
        const long owner = strtol(entry->d_name, NULL, 10);
        const bool runs =
            owner > 0 && owner <= INT_MAX && owner != getpid() && kill((pid_t)owner, 0) == 0;
        char candidate[PATH_MAX];
        struct stat status;
        if (owner > 0 && snprintf(candidate, PATH_MAX, "%s/%s", folder, entry->d_name) < PATH_MAX &&
            stat(candidate, &status) == 0 && S_ISREG(status.st_mode) &&
            (!is_found || (runs != *is_in_use ? !runs : is_newer(&status, &latest)))) {
            memcpy(path, candidate, PATH_MAX);
            latest = status;
            *is_in_use = runs;
            is_found = true;
        }
    }
    if (listing != NULL) {
        closedir(listing);
    }
    return is_found;
}

bool recovery_claim(Recovery *recovery, char path[PATH_MAX], Message *error)
{
    char old[PATH_MAX];
    bool is_in_use = false;
    if (!find_latest(old, &is_in_use)) {
        return message_set(error, "there is no unsaved build to recover");
    }
    if (!name_new_file(recovery, path) || (is_in_use ? link(old, path) : rename(old, path)) != 0) {
        return message_set(error, "cannot recover %.600s: %s", old, strerror(errno));
    }
    return true;
}

static Draft *draft_of(Recovery *recovery, const Editor *editor)
{
    for (Draft *draft = recovery->drafts.items;
         draft < recovery->drafts.items + recovery->drafts.count; draft++) {
        if (draft->editor == editor) {
            return draft;
        }
    }
    Draft *draft = ARRAY_ADD(recovery->drafts);
    *draft = (Draft){.editor = editor};
    return draft;
}

void recovery_resume(Recovery *recovery, const char *path, Editor *editor)
{
    Draft *draft = draft_of(recovery, editor);
    snprintf(draft->path, sizeof draft->path, "%s", path);
    draft->work = ++editor->work;
}

static bool keep(Recovery *recovery, const Editor *editor, const World *world, bool is_ending,
                 Message *error)
{
    Draft *draft = draft_of(recovery, editor);
    if (editor->work == editor->saved_work) {
        unlink(draft->path);
        draft->path[0] = '\0';
        return true;
    }
    if (draft->path[0] != '\0' && draft->work == editor->work && !editor->pressed && !is_ending) {
        return true;
    }
    if (draft->path[0] == '\0' && !name_new_file(recovery, draft->path)) {
        return message_set(error, "there is no folder for it: set HOME");
    }
    draft->work = editor->pressed ? -1 : editor->work; /* more is to come of this change */
    return scene_file_save(draft->path, world, error);
}

static bool keep_all(Recovery *recovery, Stage *stage, bool is_ending, Message *error)
{
    bool are_kept = true;
    if (stage->abandoned.solver != NULL) {
        char path[PATH_MAX];
        are_kept = name_new_file(recovery, path)
                       ? scene_file_save(path, &stage->abandoned, error)
                       : message_set(error, "there is no folder for it: set HOME");
        recovery->has_kept_abandoned |= are_kept;
        world_free(&stage->abandoned);
    }
    for (const Build *build = stage->builds.items;
         build < stage->builds.items + stage->builds.count; build++) {
        are_kept &= keep(recovery, build->editor, &build->world, is_ending, error);
    }
    return (!stage->scene->has_editor ||
            keep(recovery, stage->state, &stage->world, is_ending, error)) &&
           are_kept;
}

void recovery_tend(Recovery *recovery, Stage *stage)
{
    const Nanoseconds start = clock_now();
    Message error;
    if (start < recovery->next_time && stage->abandoned.solver == NULL) {
        return;
    }
    if (!keep_all(recovery, stage, false, &error)) {
        stage_notify(stage, "unsaved work cannot be kept: %s", error.text);
        recovery->next_time = clock_now() + COST_FACTOR * INTERVAL;
        return;
    }
    recovery->next_time = clock_now() + INTERVAL + COST_FACTOR * (clock_now() - start);
}

void recovery_end(Recovery *recovery, Stage *stage)
{
    Message error;
    const bool are_kept = keep_all(recovery, stage, true, &error);
    bool has_any = recovery->has_kept_abandoned;
    for (int32_t i = 0; i < recovery->drafts.count; i++) {
        has_any |= recovery->drafts.items[i].path[0] != '\0';
    }
    if (!are_kept) {
        text_make_printable(error.text);
        fprintf(stderr, "kinetty: your unsaved work could not be kept: %s\n", error.text);
    } else if (has_any) {
        fputs("kinetty: your unsaved work is kept; kinetty --recover reopens it\n", stderr);
    }
    ARRAY_FREE(recovery->drafts);
}
