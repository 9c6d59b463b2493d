#include "app/source.h"

#include "files/examples.h"
#include "files/scene_file.h"
#include "files/state.h"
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
        options->stage.tour) {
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
    if (!options->recover &&
        ((exists && !S_ISDIR(found.st_mode)) || !examples_find(name, source->path))) {
        if (!exists && strpbrk(name, "./") == NULL) {
            return refuse_name(name, status, error);
        }
        snprintf(source->path, sizeof source->path, "%s", name);
        source->is_users = true;
    }
    message_set(&source->title, "%s",
                options->recover ? "recovered"
                                 : (strrchr(name, '/') != NULL ? strrchr(name, '/') + 1 : name));
    source->is_recovered = options->recover;
    source_accept(source);
    if (!scene_file_load(source->path, &options->stage.overrides, options->stage.seed,
                         &source->world, error)) {
        *status = strncmp(error->text, "--set: ", 7) == 0 ? EXIT_USAGE : *status;
        return NULL;
    }
    return with_its_level(options->recover ? &file_scene : scene_for_file(&source->world), name,
                          options, status, error);
}

void source_present(const Source *source, Stage *stage)
{
    Editor *editor = stage_editor(stage);
    if (editor != NULL && stage->scene == &file_scene) {
        message_set(&editor->file_name, source->is_users ? "%s" : "%s.ini",
                    source->is_users ? source->path : source->title.text);
    }
    if (source->is_users && stage->options.rewinds) {
        recent_files_add(source->path);
    }
}

/* The editor gets the new world too, for when a level is opened in it. */
static void restart_with(const Source *source, Stage *stage, bool may_play)
{
    stage_restart(stage, &file_scene);
    source_present(source, stage);
    if (may_play && scene_for_file(&source->world) != &file_scene) {
        stage_open(stage, scene_for_file(&source->world));
    }
}

void source_switch(Source *source, Stage *stage, const MenuFile *file)
{
    Overrides overrides = stage->options.overrides;
    overrides.named_count = 0;
    World fresh;
    Message error;
    if (!scene_file_load(file->path, &overrides, stage->options.seed, &fresh, &error)) {
        stage_notify(stage, "%s", error.text);
        return;
    }
    world_free(&source->world);
    *source = (Source){
        .title = file->name, .is_users = !file->is_example, .is_switched = true, .world = fresh};
    memcpy(source->path, file->path, sizeof source->path);
    source_accept(source);
    stage->options.overrides = overrides;
    restart_with(source, stage, true);
}

void source_close(Source *source)
{
    world_free(&source->world);
}

void source_accept(Source *source)
{
    stat(source->path, &source->loaded);
    source->last_tried = source->loaded;
}

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->STAT_CHANGED.tv_sec == b->STAT_CHANGED.tv_sec &&
           a->STAT_CHANGED.tv_nsec == b->STAT_CHANGED.tv_nsec;
}

bool source_has_unread_changes(const Source *source)
{
    struct stat now;
    return stat(source->path, &now) == 0 && !is_same(&now, &source->loaded);
}

bool source_watch(Source *source, Stage *stage)
{
    struct stat now;
    if (catalog_index(stage->scene) >= 0 || stage->maker != NULL || source->is_recovered ||
        clock_now() - source->last_look < LOOK_INTERVAL) {
        return false;
    }
    source->last_look = clock_now();
    if (stat(source->path, &now) != 0 || !S_ISREG(now.st_mode) ||
        is_same(&now, &source->last_tried)) {
        return false;
    }
    const bool settled = is_same(&now, &source->last_seen); /* an editor may be halfway through */
    source->last_seen = now;
    if (!settled) {
        return false;
    }
    source->last_tried = now;
    World fresh;
    Message error;
    if (scene_file_load(source->path, &stage->options.overrides, stage->options.seed, &fresh,
                        &error)) {
        world_free(&source->world);
        source->world = fresh;
        restart_with(source, stage, !stage->scene->has_editor);
        source->loaded = now;
        source->opening = stage->opening;
        stage_notify(stage, "reloaded");
    } else {
        /* The status line begins with the file's name already. */
        const char *rest = error.text + strnlen(error.text, strlen(source->path) + 1);
        stage_notify(stage, "%s%s", rest[0] == ' ' ? "cannot reload:" : "line ", rest);
    }
    return true;
}
