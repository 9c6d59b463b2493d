/* Stops one scene and starts the next. */
#include "editor/changes.h"
#include "format/shared_line.h"
#include "kinds/settings.h"
#include "scenes/catalog.h"
#include "scenes/stage/stage.h"

/* Each new world's seed is this much above the last one's. The value is arbitrary. */
#define SEED_STRIDE 0x51ed270b1U

void stage_init_without_menu(Stage *stage, const StageOptions *options, Display display,
                             EditorHost host)
{
    *stage = (Stage){.options = *options,
                     .display = display,
                     .editor_host = host,
                     .steering = steering_defaults()};
    stage->editor_host.context = stage;
}

static void suspend_workspace(Stage *stage)
{
    Workspace *workspace = stage->workspace;
    editor_cancel(&workspace->editor);
    workspace->world = stage->world;
    workspace->editor.world = &workspace->world;
    workspace->world_number = stage->world_number;
    workspace->paused = stage->paused;
    workspace->follows_screen = stage->follows_screen;
    stage->world = (World){0};
    stage->workspace = NULL;
    /* A pause for building must not carry over to the next scene. */
    stage->paused &= stage->options.plays_playlist || !workspace->editor.is_open;
}

static void resume_workspace(Stage *stage, Workspace *workspace)
{
    stage->workspace = workspace;
    stage->state = &workspace->editor;
    stage->world = workspace->world;
    stage->world_number = workspace->world_number;
    stage->paused |= workspace->paused;
    stage->follows_screen = workspace->follows_screen;
    workspace->world = (World){0};
    workspace->editor.world = &stage->world;
    stage->earlier_time -= world_time(&stage->world);
    stage_resize(stage, stage->display);
}

static void leave_scene(Stage *stage)
{
    stage->earlier_time = stage->scene != NULL ? stage_time(stage) : 0;
    if (stage->workspace != NULL) {
        suspend_workspace(stage);
    } else {
        if (stage->scene != NULL && stage->scene->stop != NULL) {
            stage->scene->stop(stage);
        }
        free(stage->state);
        world_free(&stage->world);
    }
    stage->state = NULL;
    snapshots_free(&stage->past);
}

void stage_free_without_menu(Stage *stage)
{
    leave_scene(stage);
    workspaces_free(&stage->workspaces);
    world_free(&stage->clipboard.world);
    ARRAY_FREE(stage->clipboard.things);
    inspector_free(&stage->inspector);
}

static void enter_scene(Stage *stage, const Scene *scene)
{
    const bool same_scene = scene == stage->scene;
    const bool was_paused = stage->paused;
    leave_scene(stage);
    stage->scene = scene;
    stage->paused |= same_scene && was_paused;
    if (!scene->plays_file) {
        stage->level_source = NULL;
    }
    stage->keys = scene->keys;
    stage->lists_controls = false;
    stage->overlay = OVERLAY_NONE;
    stage->busy = stage->takes_escape = false;
    steering_release_all(&stage->steering);
    inspector_forget(&stage->inspector);
    stage->inspector.has_chosen_view &= same_scene || stage->inspector.view != VIEW_PLAIN;
    game_reset(stage, same_scene);
}

static void start_world(Stage *stage)
{
    const Scene *scene = stage->scene;
    const Display display = stage_starting_display(stage);
    WorldDef def = world_defaults();
    def.width = def.height * stage_aspect(stage, display);
    if (scene->configure != NULL) {
        scene->configure(stage, &def);
    }
    const WorldDef own = def;
    WorldSection settings = {.def = def};
    overrides_apply(&stage->options.overrides, &world_kind, &settings);
    def = settings.def;
    stage->follows_screen =
        !scene->keeps_shape && def.width == own.width && def.height == own.height;

    world_init(&stage->world, &def, stage->options.seed + stage->worlds_started++ * SEED_STRIDE);
    stage->world_number = stage->worlds_started;
    stage->world.execution.interrupt = stage->options.interrupt;
    stage->world.execution.threads = stage->options.threads;
    stage_aim_camera(stage, display);
    scene->start(stage);
    overrides_apply(&stage->options.overrides, &flame_kind, &stage->world.fire.def);
    stage_aim_camera(stage, stage->display);
}

/* Opens a new build: a copy of `world` or, if that is NULL, what the scene's start makes. */
static void start_workspace(Stage *stage, const World *world)
{
    const Workspace *replaced = workspaces_current(&stage->workspaces, stage->scene);
    Workspace *workspace =
        workspaces_add(&stage->workspaces, stage->scene, stage->worlds_started + 1);
    Editor *editor = &workspace->editor;
    const bool is_file = stage->scene == &file_scene;
    message_set(&workspace->title, "%s",
                is_file ? stage->loaded_file->title.text : stage->scene->name);
    editor->host = &stage->editor_host;
    editor->clipboard = &stage->clipboard;
    stage->workspace = workspace;
    stage->state = editor;
    start_world(stage);
    if (world != NULL) {
        stage_replace_world(stage, world);
        stage_aim_camera(stage, stage->display);
    }
    if (replaced != NULL) {
        editor_inherit(editor, &replaced->editor);
    }
    document_init(&editor->document, &stage->world,
                  is_file ? &stage->loaded_file->file : &(BuildFile){.is_draft = false});
    stage_lay_out(stage);
    if (replaced != NULL && document_is_unsaved(&replaced->editor.document)) {
        stage->paused = true;
        stage_notify(stage, "u brings back your last build, which is not saved");
    }
}

void stage_restart(Stage *stage, const Scene *scene)
{
    enter_scene(stage, scene);
    if (scene->has_editor) {
        start_workspace(stage, NULL);
    } else {
        stage->state = memory_zeroed(1, scene->state_size);
        start_world(stage);
    }
}

void stage_open(Stage *stage, const Scene *scene)
{
    Workspace *workspace = workspaces_current(&stage->workspaces, scene);
    if (workspace != NULL) {
        enter_scene(stage, scene);
        resume_workspace(stage, workspace);
    } else {
        stage_restart(stage, scene);
    }
}

const Scene *stage_file_scene(const Stage *stage)
{
    const LoadedFile *loaded_file = stage->loaded_file;
    if (loaded_file == NULL || loaded_file->world.solver == NULL) {
        return NULL;
    }
    const bool is_being_built =
        loaded_file->file.is_draft || workspaces_current(&stage->workspaces, &file_scene) != NULL;
    return is_being_built ? &file_scene : scene_for_file(&loaded_file->world);
}

void stage_open_loaded_file(Stage *stage)
{
    Workspaces *all = &stage->workspaces;
    const Workspace *left = workspaces_current(all, &file_scene);
    if (left != NULL && document_is_unsaved(&left->editor.document) &&
        !stamp_is_same(left->editor.document.file.stamp, stage->loaded_file->file.stamp)) {
        stage_notify(stage, "your changes to %.24s are kept, but not saved", left->title.text);
    }
    workspaces_choose(all, &file_scene,
                      workspaces_unsaved_of(all, &file_scene, stage->loaded_file->file.stamp));
    stage->level_source = NULL;
    stage_open(stage, stage_file_scene(stage));
}

void stage_replace_world(Stage *stage, const World *world)
{
    const Execution execution = stage->world.execution;
    const Random random = stage->world.random;
    const int64_t steps = stage->world.steps;
    world_copy(&stage->world, world);
    stage->world.execution = execution;
    stage->world.execution.workers = NULL; /* they have gone with the old world */
    stage->world.random = random;
    stage->world.steps = steps;
}

void stage_note_return(Stage *stage)
{
    stage->earlier_time = stage->time_at_last_step - world_time(&stage->world);
    stage->world_number = ++stage->worlds_started;
}

void stage_begin_editing(Stage *stage)
{
    stage_editor(stage)->is_open = true;
    stage->paused = stage->options.is_interactive;
    stage_lay_out(stage);
}

/* It frees the world. */
static void open_in_workshop(Stage *stage, World *world)
{
    enter_scene(stage, &workshop_scene);
    start_workspace(stage, world);
    world_free(world);
    stage_begin_editing(stage);
}

void stage_edit_world(Stage *stage)
{
    World world = copy_of_world(stage_whole_world(stage));
    open_in_workshop(stage, &world);
}

void stage_edit(Stage *stage, int32_t choice)
{
    if (stage->scene->plays_file) {
        stage_open(stage, stage->level_source != NULL ? stage->level_source->scene : &file_scene);
        stage_begin_editing(stage);
        return;
    }
    if (stage->scene->goal != NULL) {
        stage_restart(stage, stage->scene);
    }
    stage_edit_world(stage);
}

const World *stage_played_build(const Stage *stage)
{
    return stage->level_source != NULL ? &stage->level_source->editor.document.build
                                       : &stage->loaded_file->world;
}

void stage_play_build(Stage *stage, int32_t choice)
{
    const Scene *game = scene_for_file(&stage_editor(stage)->document.build);
    if (!game->plays_file) {
        stage_notify(stage, "a level needs a goal: draw one with that tool");
        return;
    }
    stage->level_source = stage->workspace;
    stage_open(stage, game);
    stage_notify(stage, "e goes back to the workshop");
    stage->paused &= game->try_again != NULL; /* A puzzle waits for its parts. */
}

void stage_open_pasted(Stage *stage, const char *text)
{
    const SceneText pasted = {text, text != NULL ? strlen(text) : 0};
    World world;
    Message error;
    if (text == NULL) {
        stage_notify(stage, "the paste stalled, or had over %d MiB; pipe it to kinetty -",
                     LONGEST_PASTE >> 20);
    } else if (!shared_line_is_in(pasted) && strchr(text, '[') == NULL) {
        stage_notify(stage, "that is no build; a shared one begins with " SHARED_LINE_MARK);
    } else if (!scene_read_any(pasted, "pasted", &(Overrides){0}, stage->options.seed, &world,
                               &error)) {
        stage_notify(stage, "%s", error.text);
    } else {
        open_in_workshop(stage, &world);
        if (scene_for_file(&stage->world)->plays_file) {
            stage_play_build(stage, 0);
            stage_notify(stage, "a pasted level; e opens it in the workshop");
        } else {
            stage_notify(stage, "the pasted build is open; u goes back to the one before");
        }
    }
}
