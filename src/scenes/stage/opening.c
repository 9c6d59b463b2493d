/* Takes one scene off the stage and puts the next on it. */
#include "editor/changes.h"
#include "scenes/catalog.h"
#include "scenes/stage/stage.h"

void stage_set_up(Stage *stage, const StageOptions *options, Display display, EditorHost host)
{
    *stage = (Stage){.options = *options,
                     .display = display,
                     .editor_host = host,
                     .steering = steering_defaults()};
    stage->editor_host.context = stage;
}

static void put_workspace_aside(Stage *stage)
{
    Workspace *workspace = stage->workspace;
    editor_cancel(&workspace->editor);
    workspace->world = stage->world;
    workspace->editor.world = &workspace->world;
    workspace->opening = stage->opening;
    workspace->paused = stage->paused;
    workspace->follows_screen = stage->follows_screen;
    stage->world = (World){0};
    stage->workspace = NULL;
    /* That pause was the builder's. */
    stage->paused &= stage->options.tour || !workspace->editor.is_open;
}

static void take_workspace_up(Stage *stage, Workspace *workspace)
{
    stage->workspace = workspace;
    stage->state = &workspace->editor;
    stage->world = workspace->world;
    stage->opening = workspace->opening;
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
        put_workspace_aside(stage);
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

void stage_take_down(Stage *stage)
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
    stage->maker = scene == &level_scene ? stage->maker : NULL;
    stage->keys = scene->keys;
    stage->overlay = OVERLAY_NONE;
    stage->busy = false;
    steering_let_go(&stage->steering);
    inspector_forget(&stage->inspector);
    game_reset(stage, same_scene);
}

static void start_world(Stage *stage)
{
    const Scene *scene = stage->scene;
    const Display display = stage_first_display(stage);
    WorldDef def = world_defaults();
    def.width = def.height * stage_aspect(stage, display);
    if (scene->configure != NULL) {
        scene->configure(stage, &def);
    }
    const WorldDef own = def;
    overrides_apply(&stage->options.overrides, &def);
    stage->follows_screen =
        !scene->keeps_shape && def.width == own.width && def.height == own.height;

    world_init(&stage->world, &def, stage->options.seed + stage->openings++ * 0x51ed270b1U);
    stage->opening = stage->openings;
    stage->world.effort.interrupt = stage->options.interrupt;
    stage->world.effort.threads = stage->options.threads;
    stage_aim_camera(stage, display);
    scene->start(stage);
    overrides_apply_to_flame(&stage->options.overrides, &stage->world.fire.def);
    stage_aim_camera(stage, stage->display);
}

/* With NULL for a world, the scene's own becomes the build. */
static void start_workspace(Stage *stage, const World *world)
{
    const Workspace *replaced = workspaces_current(&stage->workspaces, stage->scene);
    Workspace *workspace = workspaces_add(&stage->workspaces, stage->scene, stage->openings + 1);
    Editor *editor = &workspace->editor;
    const bool is_file = stage->scene == &file_scene;
    message_set(&workspace->title, "%s",
                is_file ? stage->template->title.text : stage->scene->name);
    editor->host = &stage->editor_host;
    editor->clipboard = &stage->clipboard;
    stage->workspace = workspace;
    stage->state = editor;
    start_world(stage);
    if (world != NULL) {
        stage_adopt(stage, world);
        stage_aim_camera(stage, stage->display);
    }
    if (replaced != NULL) {
        editor_inherit(editor, &replaced->editor);
    }
    document_init(&editor->document, &stage->world,
                  is_file ? &stage->template->file : &(BuildFile){.is_draft = false});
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
        take_workspace_up(stage, workspace);
    } else {
        stage_restart(stage, scene);
    }
}

const Scene *stage_file_scene(const Stage *stage)
{
    const Template *template = stage->template;
    if (template == NULL || template->world.solver == NULL) {
        return NULL;
    }
    const bool is_being_built =
        template->file.is_draft || workspaces_current(&stage->workspaces, &file_scene) != NULL;
    return is_being_built ? &file_scene : scene_for_file(&template->world);
}

void stage_open_template(Stage *stage)
{
    Workspaces *all = &stage->workspaces;
    const Workspace *left = workspaces_current(all, &file_scene);
    if (left != NULL && document_is_unsaved(&left->editor.document) &&
        !stamp_is_same(left->editor.document.file.stamp, stage->template->file.stamp)) {
        stage_notify(stage, "your changes to %.24s are kept, but not saved", left->title.text);
    }
    workspaces_choose(all, &file_scene,
                      workspaces_unsaved_of(all, &file_scene, stage->template->file.stamp));
    stage->maker = NULL;
    stage_open(stage, stage_file_scene(stage));
}

void stage_adopt(Stage *stage, const World *world)
{
    const Effort effort = stage->world.effort;
    const Random random = stage->world.random;
    const int64_t steps = stage->world.steps;
    world_copy(&stage->world, world);
    stage->world.effort = effort;
    stage->world.random = random;
    stage->world.steps = steps;
}

void stage_hold_for_editing(Stage *stage)
{
    stage_editor(stage)->is_open = true;
    stage->paused = stage->options.rewinds;
    stage_lay_out(stage);
}

void stage_edit(Stage *stage, int32_t choice)
{
    if (stage->scene == &level_scene) {
        stage_open(stage, stage->maker != NULL ? stage->maker->scene : &file_scene);
    } else {
        if (stage->scene->goal != NULL) {
            stage_restart(stage, stage->scene);
        }
        World world = copy_of_world(&stage->world);
        enter_scene(stage, &workshop_scene);
        start_workspace(stage, &world);
        world_free(&world);
    }
    stage_hold_for_editing(stage);
}

void stage_play_build(Stage *stage, int32_t choice)
{
    if (scene_for_file(&stage_editor(stage)->document.build) != &level_scene) {
        stage_notify(stage, "a level needs a goal: draw one with that tool");
        return;
    }
    stage->maker = stage->workspace;
    stage_open(stage, &level_scene);
    stage->paused = false;
}
