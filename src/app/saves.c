#include "app/saves.h"

#include "app/complaints.h"
#include "app/library.h"
#include "files/atomic_file.h"
#include "files/known_builds.h"
#include "files/scene_file.h"
#include "scenes/catalog.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool saves_prepare(Saves *saves, const Options *options, const Source *source)
{
    Destination destination;
    *saves = (Saves){.path = options->save, .is_scripted = options->headless};
    if (saves->path == NULL || !destination_find(&destination, saves->path)) {
        return saves->path == NULL;
    }
    saves->known = file_stamp(saves->path);
    saves->replaces_source =
        saves->known.size > 0 && stamp_is_same(saves->known, file_stamp(source->path));
    return atomic_file_check(&destination);
}

/* A headless run has begun none until its first step. */
static bool shows_build(const Stage *stage)
{
    return stage->workspace != NULL && !document_is_running(&stage_editor(stage)->document);
}

static void note_saved(const Stage *stage, const char *path)
{
    if (file_stamp(path).size == 0) { /* what went to a pipe or a screen may be gone */
        return;
    }
    if (shows_build(stage)) {
        document_note_saved(&stage_editor(stage)->document, NULL);
    } else if (stage->workspace != NULL) {
        document_note_moment_saved(&stage_editor(stage)->document);
    }
    if (stage->options.is_interactive) {
        library_note_use(path);
    }
}

/* Creating it is the test, so that no link and no other kinetty can come in between. */
static bool claim_new_file(Message *name)
{
    for (int32_t number = 1;; number++) {
        message_set(name, "kinetty-%d.ini", number);
        const int descriptor = open(name->text, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (descriptor >= 0 || errno != EEXIST) {
            return descriptor >= 0 && close(descriptor) == 0;
        }
    }
}

static void write_new_file(Stage *stage)
{
    Message name;
    Message error;
    if (!claim_new_file(&name)) {
        stage_notify(stage, "cannot save to %s: %s", name.text, strerror(errno));
    } else if (scene_file_save(name.text, stage_whole_world(stage), &error)) {
        stage_notify(stage, "saved to %s", name.text);
        note_saved(stage, name.text);
    } else {
        unlink(name.text);
        stage_notify(stage, "%s", error.text);
    }
}

static bool is_file_of_build(const Stage *stage, FileStamp file)
{
    return stage->workspace != NULL && file.size > 0 &&
           stamp_is_same(file, stage_editor(stage)->document.file.stamp);
}

/* Whether the file holds what `o` wrote of the world that is still on the stage. */
static bool holds_this_world(const Saves *saves, const Stage *stage, FileStamp file)
{
    const bool is_same_build = stage->workspace != NULL && saves->workspace == stage->workspace->id;
    return stamp_is_same(file, saves->known) &&
           (is_same_build || saves->world_number == stage->world_number);
}

/* Pressing `o` replaces an earlier state of the same world with no backup. But a saved build always
 * gets a backup before a moment of its run replaces it. */
static Keeping keeping_for_key(const Saves *saves, const Stage *stage)
{
    const FileStamp file = file_stamp(saves->path);
    const bool is_later_state =
        shows_build(stage) ? is_file_of_build(stage, file) || holds_this_world(saves, stage, file)
                           : saves->workspace == 0 && holds_this_world(saves, stage, file);
    return is_later_state ? KEEP_OWN_TEXT : KEEP_ANYTHING;
}

/* A script expects to replace its own output again and again, and gets no backups of that. */
static Keeping keeping_at_exit(const Saves *saves)
{
    return saves->is_scripted && !known_builds_have(saves->path) ? KEEP_OWN_TEXT : KEEP_ANYTHING;
}

static bool runs_first_file(const Stage *stage, const Source *source)
{
    return catalog_index(stage->scene) < 0 && stage->level_source == NULL && !source->is_switched;
}

/* Why the file is no longer for this world to replace; or NULL. */
static const char *reason_to_spare(const Saves *saves, const Stage *stage, const Source *source)
{
    const FileStamp file = file_stamp(saves->path);
    if (saves->replaces_source && !runs_first_file(stage, source)) {
        return "it is the scene file, and another scene was running";
    }
    if (file.size == 0 || stamp_is_same(file, saves->known) || saves->is_scripted ||
        (saves->replaces_source && stamp_is_same(file, source->last_reloaded))) {
        return NULL;
    }
    return "it was saved or changed during the run";
}

static bool write_file(Saves *saves, Stage *stage, Source *source, Keeping keeping, Backup *backup,
                       Message *error)
{
    const FileStamp before = file_stamp(saves->path);
    if (!scene_file_replace(saves->path, stage_whole_world(stage), keeping, backup, error)) {
        return false;
    }
    saves->known = file_stamp(saves->path);
    saves->workspace = shows_build(stage) ? stage->workspace->id : 0;
    saves->world_number = shows_build(stage) ? 0 : stage->world_number;
    if (shows_build(stage) && is_file_of_build(stage, before)) {
        stage_editor(stage)->document.file.stamp = saves->known;
    }
    note_saved(stage, saves->path);
    if (saves->replaces_source) {
        source_accept(source);
    }
    return true;
}

void saves_write_now(Saves *saves, Stage *stage, Source *source)
{
    Message error;
    Backup backup;
    const bool is_own_file = saves->path != NULL && shows_build(stage) &&
                             is_file_of_build(stage, file_stamp(saves->path));
    if (saves->path == NULL || (!is_own_file && reason_to_spare(saves, stage, source) != NULL)) {
        write_new_file(stage);
    } else if (write_file(saves, stage, source, keeping_for_key(saves, stage), &backup, &error)) {
        stage_notify(stage, "saved to %s%s%s", saves->path,
                     backup.path[0] != '\0' ? "; what it held is in " : "", backup.path);
        stage->wants_redraw = true; /* in case that was the terminal */
    } else {
        stage_notify(stage, "%s", error.text);
    }
}

/* Nobody has asked for this save in particular, so it gives way more readily than `o` does. */
static const char *reason_to_spare_at_exit(const Saves *saves, const Stage *stage,
                                           const Source *source)
{
    const FileStamp file = file_stamp(saves->path);
    const bool holds_a_save =
        saves->workspace + saves->world_number != 0 && stamp_is_same(file, saves->known);
    if (holds_a_save && !holds_this_world(saves, stage, file)) {
        return "it holds the world that was saved with o, and another was running";
    }
    if (stage->scene == &workshop_scene && world_is_empty(&stage->world) && file.size > 0 &&
        keeping_at_exit(saves) == KEEP_ANYTHING) {
        return "it holds a world, and the workshop was empty";
    }
    return reason_to_spare(saves, stage, source);
}

bool saves_write_at_exit(Saves *saves, Stage *stage, Source *source)
{
    if (saves->path == NULL) {
        return true;
    }
    const char *reason = reason_to_spare_at_exit(saves, stage, source);
    if (reason != NULL) {
        complain("%.600s is left as it is: %s", saves->path, reason);
        return true;
    }
    Message error;
    Backup backup;
    if (!write_file(saves, stage, source, keeping_at_exit(saves), &backup, &error)) {
        return false;
    }
    if (backup.path[0] != '\0' && !saves->is_scripted) {
        complain("what %.400s held before is kept in %.400s", saves->path, backup.path);
    }
    return true;
}
