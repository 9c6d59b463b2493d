#include "app/saves.h"

#include "files/atomic_file.h"
#include "files/scene_file.h"
#include "files/state.h"
#include "scenes/catalog.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool saves_prepare(Saves *saves, const char *path, const Source *source)
{
    Destination destination;
    *saves = (Saves){.path = path};
    if (path == NULL || !destination_find(&destination, path)) {
        return path == NULL;
    }
    saves->replaces_source =
        source->path[0] != '\0' && destination_is_file(&destination, &source->loaded);
    return atomic_file_check(&destination);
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

static void note_saved(const Stage *stage, const char *path)
{
    Editor *editor = stage_editor(stage);
    if (editor != NULL) {
        editor->saved_work = editor->work;
    }
    if (stage->options.rewinds) {
        recent_files_add(path);
    }
}

static bool runs_first_file(const Stage *stage, const Source *source)
{
    return catalog_index(stage->scene) < 0 && stage->maker == NULL && !source->is_switched;
}

void saves_write_as(Stage *stage, Source *source, const char *name)
{
    Message error;
    Message path;
    const char *home = strncmp(name, "~/", 2) == 0 ? getenv("HOME") : NULL;
    message_set(&path, "%s%s", home != NULL ? home : "", name + (home != NULL));
    Destination destination;
    const bool is_found = destination_find(&destination, path.text);
    struct stat open_file;
    const bool is_source = is_found && stat(source->path, &open_file) == 0 &&
                           destination_is_file(&destination, &open_file);
    if (is_found && destination_is_stream(&destination)) {
        stage_notify(stage, "cannot save to %s: it is no plain file", name);
    } else if (scene_file_save(path.text, &stage->world, &error)) {
        stage_notify(stage, "saved to %s", name);
        note_saved(stage, path.text);
        if (is_source) {
            source_accept(source);
            world_copy(&source->world, &stage->world); /* a restart gives what the file now says */
        }
    } else {
        stage_notify(stage, "%s", error.text);
    }
}

static void write_new_file(Stage *stage)
{
    Message name;
    Message error;
    if (!claim_new_file(&name)) {
        stage_notify(stage, "cannot save to %s: %s", name.text, strerror(errno));
    } else if (scene_file_save(name.text, &stage->world, &error)) {
        stage_notify(stage, "saved to %s", name.text);
        note_saved(stage, name.text);
    } else {
        unlink(name.text);
        stage_notify(stage, "%s", error.text);
    }
}

void saves_write_now(Saves *saves, Stage *stage, Source *source)
{
    Message error;
    if (saves->path == NULL || (saves->replaces_source && !runs_first_file(stage, source))) {
        write_new_file(stage);
    } else if (scene_file_save(saves->path, &stage->world, &error)) {
        stage_notify(stage, "saved to %s", saves->path);
        note_saved(stage, saves->path);
        stage->wants_redraw = true; /* in case that was the terminal */
        saves->opening = stage->opening;
        if (saves->replaces_source) {
            source_accept(source);
        }
    } else {
        stage_notify(stage, "%s", error.text);
    }
}

static const char *reason_to_keep_file(const Saves *saves, const Stage *stage, const Source *source)
{
    const bool reloaded = saves->replaces_source && source->opening > saves->opening;
    if (saves->opening != 0 && saves->opening != stage->opening && !reloaded) {
        return "it holds the world that was saved with o, and another was running";
    }
    if (saves->replaces_source && !runs_first_file(stage, source)) {
        return "it is the scene file, and another scene was running";
    }
    return saves->replaces_source && source_has_unread_changes(source)
               ? "it was changed after it was loaded"
               : NULL;
}

bool saves_write_at_exit(const Saves *saves, const Stage *stage, const Source *source)
{
    if (saves->path == NULL) {
        return true;
    }
    Message text;
    const char *reason = reason_to_keep_file(saves, stage, source);
    if (reason == NULL) {
        const bool is_saved = scene_file_save(saves->path, &stage->world, &text);
        if (is_saved) {
            note_saved(stage, saves->path);
        }
        return is_saved;
    }
    message_set(&text, "%.600s is left as it is: %s", saves->path, reason);
    text_make_printable(text.text);
    fprintf(stderr, "kinetty: %s\n", text.text);
    return true;
}
