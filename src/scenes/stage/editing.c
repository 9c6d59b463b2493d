/* The stage's callbacks for the editor: its EditorHost. */
#include "base/path.h"
#include "scenes/catalog.h"
#include "scenes/stage/stage.h"

static void notify(void *stage, const char *text)
{
    stage_notify(stage, "%s", text);
}

static bool is_paused(const void *context)
{
    const Stage *stage = context;
    return stage->paused;
}

void stage_set_paused(Stage *stage, bool paused)
{
    stage->paused = paused;
    if (!paused && stage->scene->has_editor && steering_has_arrow_motors(&stage->world)) {
        stage_editor(stage)->has_cursor = false; /* so that the arrows drive */
    }
}

static void set_paused(void *stage, bool paused)
{
    stage_set_paused(stage, paused);
}

static void on_change(void *context, Change change)
{
    Stage *stage = context;
    if (change != CHANGE_TOUCHED) {
        snapshots_free(&stage->past);
        inspector_forget(&stage->inspector);
        stage->steps_asked = 0;
    }
    if (change == CHANGE_RETURNED) {
        stage_note_return(stage);
    }
    stage_resize(stage, stage->display); /* The edit may have changed the world's size. */
}

static void open_empty_build(void *context)
{
    Stage *stage = context;
    const Workspace *left = stage->workspace;
    stage_restart(stage, &workshop_scene);
    if (left->scene != &workshop_scene) {
        editor_inherit(stage->state, &left->editor);
        stage_notify(stage, "a new world; %.24s stays open, a few Tabs on", left->title.text);
    } else {
        stage_notify(stage, "a new world; u brings back the last");
    }
}

static bool open_other_build(void *context, int32_t direction)
{
    Stage *stage = context;
    Workspace *other = workspaces_neighbour(&stage->workspaces, stage->workspace, direction);
    if (other != NULL) {
        workspaces_choose(&stage->workspaces, other->scene, other);
        stage_open(stage, other->scene);
        stage_notify(stage, "%s", direction < 0 ? "undone: back at your earlier build" : "redone");
    }
    return other != NULL;
}

static void find_safe_name(void *context, Message *name)
{
    const Stage *stage = context;
    stage->host->find_safe_name(stage->host->context, name);
}

static SaveOutcome save_build(void *context, const char *name, bool has_consent, Message *report)
{
    Stage *stage = context;
    const SaveOutcome outcome =
        stage->host->save_build(stage->host->context, name, has_consent, report);
    if (outcome == SAVE_DONE && stage->scene == &file_scene) {
        message_set(&stage->workspace->title, "%s", path_leaf(name));
    }
    return outcome;
}

static const PartStore *part_store(const void *context)
{
    const Stage *stage = context;
    return &stage->host->parts;
}

static void hand_over(void *context, const char *line, Message *report)
{
    const Stage *stage = context;
    stage->host->hand_over(stage->host->context, line, report);
}

static void play_build(void *stage)
{
    stage_play_build(stage, 0);
}

const EditorHost stage_editor_host = {
    .notify = notify,
    .is_paused = is_paused,
    .set_paused = set_paused,
    .on_change = on_change,
    .open_empty_build = open_empty_build,
    .open_other_build = open_other_build,
    .find_safe_name = find_safe_name,
    .save_build = save_build,
    .part_store = part_store,
    .hand_over = hand_over,
    .play_build = play_build,
};

void stage_sync_with_editor(Stage *stage)
{
    Editor *editor = stage_editor(stage);
    if (editor == NULL) {
        return;
    }
    if (!stage->paused) {
        document_begin_run(&editor->document);
    }
    stage->busy = editor_is_busy(editor);
    stage_lay_out(stage);
}
