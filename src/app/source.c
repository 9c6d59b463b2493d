#include "app/source.h"

#include "app/library.h"
#include "base/path.h"
#include "files/drafts.h"
#include "files/examples.h"
#include "files/scene_file.h"
#include "format/shared_line.h"
#include "scenes/catalog.h"

#include <unistd.h>

#define LOOK_INTERVAL (120 * MILLISECOND)

static void add_name(void *message, const char *name)
{
    message_add(message, " %s", name);
}

static const Scene *refuse_name(const char *name, int *status, Message *error)
{
    *status = EXIT_USAGE;
    message_set(error, "unknown scene '%.60s'; give a file, or one of:", name);
    for (int32_t i = 0; i < catalog_count; i++) {
        add_name(error, catalog[i]->name);
    }
    Message cause;
    if (!examples_list(add_name, error, &cause)) {
        message_add(error, "; there are %s", cause.text);
    }
    return NULL;
}

static const Scene *with_its_level(const Scene *scene, const char *name, const Options *options,
                                   int *status, Message *error)
{
    if (options->stage.level <= max_int(scene->level_count, scene->goal != NULL) ||
        options->stage.plays_playlist) {
        return scene;
    }
    *status = EXIT_USAGE;
    if (scene->goal == NULL) {
        message_set(error, "--level is for games, and '%.60s' is none", name);
    } else {
        message_set(error, "--level must be from 1 to %d for '%.60s'",
                    max_int(scene->level_count, 1), name);
    }
    return NULL;
}

/* The stamp is taken first, so that a change during the reading counts as one after it. */
static bool load(Source *source, const Overrides *overrides, uint64_t seed, Message *error)
{
    const FileStamp stamp = source->last_tried = file_stamp(source->path);
    World world;
    if (!scene_file_load(source->path, overrides, seed, &world, error)) {
        return false;
    }
    world_free(&source->loaded_file.world);
    source->loaded_file.world = world;
    source->loaded_file.file.stamp = stamp;
    return true;
}

static void blame_usage_for_set(bool is_loaded, const Message *error, int *status)
{
    if (!is_loaded && strncmp(error->text, "--set: ", strlen("--set: ")) == 0) {
        *status = EXIT_USAGE;
    }
}

static bool load_first(Source *source, const Options *options, int *status, Message *error)
{
    const bool is_loaded = load(source, &options->stage.overrides, options->stage.seed, error);
    blame_usage_for_set(is_loaded, error, status);
    return is_loaded;
}

/* A build from anything but the user's own file is offered a name in the working folder. */
static void name_loaded_file(Source *source, const char *title)
{
    LoadedFile *loaded_file = &source->loaded_file;
    message_set(&loaded_file->title, "%s", title);
    message_set(&loaded_file->file.name, source->is_users ? "%s" : "%s.ini",
                source->is_users ? source->path : title);
}

static void name_draft(Source *source)
{
    name_loaded_file(source, "recovered");
    source->loaded_file.file.is_draft = true;
    if (drafts_build_name(source->path)[0] != '\0') {
        message_set(&source->loaded_file.file.name, "%s", drafts_build_name(source->path));
    }
}

const Scene *source_open(Source *source, const char *name, const Options *options, int *status,
                         Message *error)
{
    const Scene *scene = catalog_find(name);
    if (scene != NULL && options->stage.overrides.named_count > 0) {
        *status = EXIT_USAGE;
        message_set(error, "--set: %s has no named sections; only a scene file or an example has",
                    scene->name);
        return NULL;
    }
    if (scene != NULL) {
        return with_its_level(scene, name, options, status, error);
    }
    struct stat found;
    const bool exists = stat(name, &found) == 0;
    if ((exists && !S_ISDIR(found.st_mode)) || !examples_find(name, source->path)) {
        /* f adds the ending to a name, so it may be left out here too. */
        const bool is_bare = !exists && strpbrk(name, "./") == NULL;
        snprintf(source->path, sizeof source->path, "%s%s", name, is_bare ? ".ini" : "");
        if (is_bare && access(source->path, F_OK) != 0) {
            return refuse_name(name, status, error);
        }
        source->is_users = true;
    }
    name_loaded_file(source, path_leaf(name));
    return load_first(source, options, status, error)
               ? with_its_level(scene_for_file(&source->loaded_file.world), name, options, status,
                                error)
               : NULL;
}

const Scene *source_open_draft(Source *source, const char *path, const Options *options,
                               int *status, Message *error)
{
    snprintf(source->path, sizeof source->path, "%s", path);
    name_draft(source);
    return load_first(source, options, status, error)
               ? with_its_level(&file_scene, "recovered", options, status, error)
               : NULL;
}

bool source_is_shared(const char *name)
{
    return name != NULL && (strcmp(name, "-") == 0 ||
                            (strncmp(name, SHARED_LINE_MARK, strlen(SHARED_LINE_MARK)) == 0 &&
                             access(name, F_OK) != 0));
}

const Scene *source_open_shared(Source *source, const Options *options, int *status, Message *error)
{
    const bool is_piped = strcmp(options->scene, "-") == 0;
    const char *title = is_piped ? "standard input" : "the shared line";
    const StageOptions *stage = &options->stage;
    World *world = &source->loaded_file.world;
    if (is_piped && isatty(STDIN_FILENO)) {
        *status = EXIT_USAGE;
        message_set(
            error,
            "- reads a scene file or a shared line from a pipe; or start kinetty, and paste it");
        return NULL;
    }
    const bool is_read =
        is_piped ? scene_stream_load(stdin, title, &stage->overrides, stage->seed, world, error)
                 : scene_read_any((SceneText){options->scene, strlen(options->scene)}, title,
                                  &stage->overrides, stage->seed, world, error);
    name_loaded_file(source, "shared");
    blame_usage_for_set(is_read, error, status);
    return is_read ? with_its_level(scene_for_file(world), title, options, status, error) : NULL;
}

void source_note_use(const Source *source, const Stage *stage)
{
    if (source->is_users && stage->options.is_interactive) {
        library_note_use(source->path);
    }
}

bool source_switch(Source *source, Stage *stage, const MenuFile *file)
{
    Overrides overrides = stage->options.overrides;
    overrides.named_count = 0;
    Source other = {.is_users = file->kind == MENU_RECENT, .is_switched = true};
    Message error;
    memcpy(other.path, file->path, sizeof other.path);
    if (file->kind == MENU_DRAFT) {
        name_draft(&other);
    } else {
        name_loaded_file(&other, file->name.text);
    }
    if (!load(&other, &overrides, stage->options.seed, &error)) {
        stage_notify(stage, "%s", error.text);
        return false;
    }
    source_close(source);
    *source = other;
    stage->options.overrides = overrides;
    stage_open_loaded_file(stage);
    source_note_use(source, stage);
    return true;
}

void source_move_to(Source *source, const char *path, const BuildFile *file)
{
    source->is_switched |= !stamp_is_same(file_stamp(source->path), file->stamp);
    source->is_users = true;
    source->loaded_file.file.is_draft = false;
    snprintf(source->path, sizeof source->path, "%s", path);
    name_loaded_file(source, path_leaf(path));
    source_accept(source);
}

void source_close(Source *source)
{
    world_free(&source->loaded_file.world);
}

void source_accept(Source *source)
{
    source->last_tried = file_stamp(source->path);
}

static void reload(Source *source, Stage *stage)
{
    Message error;
    if (!load(source, &stage->options.overrides, stage->options.seed, &error)) {
        /* The status line begins with the file's name already. */
        const char *rest = error.text + strnlen(error.text, strlen(source->path) + 1);
        stage_notify(stage, "%s%s", rest[0] == ' ' ? "cannot reload:" : "line ", rest);
        return;
    }
    const Editor *editor = stage_editor(stage);
    const bool has_work = editor != NULL && document_is_unsaved(&editor->document);
    source->last_reloaded = source->loaded_file.file.stamp;
    stage_restart(stage, stage_file_scene(stage));
    stage_notify(stage, "reloaded%s", has_work ? "; u brings back your unsaved build" : "");
}

/* A reload waits while a question is open, or the answer would be about another build. */
bool source_watch(Source *source, Stage *stage)
{
    const Editor *editor = stage_editor(stage);
    if (catalog_index(stage->scene) >= 0 || stage->level_source != NULL ||
        source->loaded_file.file.is_draft || (editor != NULL && editor->prompt.answer != NULL) ||
        clock_now() - source->last_look < LOOK_INTERVAL) {
        return false;
    }
    source->last_look = clock_now();
    const FileStamp now = file_stamp(source->path);
    /* An editor may be halfway through. */
    const bool has_settled = stamp_is_same(now, source->last_seen);
    source->last_seen = now;
    if (now.inode == 0 || !has_settled || stamp_is_same(now, source->last_tried)) {
        return false;
    }
    reload(source, stage);
    return true;
}
