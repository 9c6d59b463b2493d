/* What passes between the stage and a scene's editor. */
#include "scenes/catalog.h"
#include "scenes/stage/stage.h"

Editor *stage_brief_editor(Stage *stage)
{
    Editor *editor = stage_editor(stage);
    if (editor != NULL) {
        editor->area = stage_area(stage);
        editor->is_paused = stage->paused;
        editor->lacks_panel = stage->inspector.shown;
    }
    return editor;
}

void stage_heed_editor(Stage *stage)
{
    Editor *editor = stage_editor(stage);
    if (editor == NULL) {
        return;
    }
    Wishes *wishes = &editor->wishes;
    if (wishes->notice.text[0] != '\0') {
        stage_notify(stage, "%s", wishes->notice.text);
    }
    if (wishes->has_jumped) {
        snapshots_free(&stage->past);
        inspector_forget(&stage->inspector);
    }
    if (wishes->has_jumped || wishes->has_touched) {
        stage->is_touched = true;
        stage_resize(stage, stage->display); /* the world may have another size */
        selection_tidy(&stage->world, &editor->selection);
        meters_observe(&editor->meters, &stage->world);
    }
    stage->paused ^= wishes->toggles_pause;
    stage->busy = editor_is_busy(editor);
    wishes->notice.text[0] = '\0';
    wishes->toggles_pause = wishes->has_jumped = wishes->has_touched = false;
    stage_brief_editor(stage);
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

void stage_edit(Stage *stage, int32_t choice)
{
    if (stage->scene == &level_scene) {
        stage_open(stage, stage->maker != NULL ? stage->maker : &file_scene);
    } else {
        if (stage->scene->goal != NULL) {
            stage_restart(stage, stage->scene);
        }
        world_copy(&stage->trial, &stage->world);
        stage_restart(stage, catalog_find("workshop"));
        stage_adopt(stage, &stage->trial);
    }
    stage_editor(stage)->is_open = true;
    stage->paused = stage->options.rewinds;
    stage_resize(stage, stage->display);
}

void stage_play_build(Stage *stage, int32_t choice)
{
    if (scene_for_file(&stage->world) != &level_scene) {
        stage_notify(stage, "a level needs a goal: draw one with that tool");
        return;
    }
    editor_cancel(stage->state);
    world_copy(&stage->trial, &stage->world);
    stage->maker = stage->scene;
    stage_open(stage, &level_scene);
    stage->paused = false;
}
