/* What passes between the stage and a scene's editor. */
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
