/* Draws a frame: the scene, and over it the status line, the help and the menu. */
#include "scenes/stage/stage.h"
#include "scenes/stage/world_keys.h"

enum { SCENE_HELP_WIDTH = 43, COMMON_KEY_COLUMN = 14, COMMON_HELP_WIDTH = 29 };

static const char *title_of(const Stage *stage)
{
    if (stage->workspace != NULL) {
        return stage->workspace->title.text;
    }
    return stage->scene->plays_file && stage->level_source == NULL ? stage->loaded_file->title.text
                                                                   : stage->scene->name;
}

static int32_t hint_width(const char *keys, const char *label)
{
    return text_width(keys) + text_width(label) + 3; /* with the spaces that pen_hint adds */
}

static void write_hints(Pen *pen, const KeyBinding *table, int32_t end)
{
    for (const KeyBinding *binding = table; binding != NULL && binding->keys != NULL; binding++) {
        Message keys;
        keys_name(binding->keys, &keys);
        if (pen->column + hint_width(keys.text, binding->label) > end) {
            return;
        }
        pen_hint(pen, keys.text, binding->label);
    }
}

static void draw_status(const Stage *stage, Canvas *canvas)
{
    const int32_t row = canvas->display.rows - 1;
    lettering_clear(canvas, (Area){0, row, canvas->display.columns, 1});
    Pen pen = {canvas, 0, row};
    pen_write(&pen, RGB_INFO, title_of(stage));
    if (stage->paused) {
        pen_write(&pen, RGB_BAD, " paused");
    }
    const double playback = stage_playback(stage);
    if (playback != 1) {
        pen_print(&pen, RGB_BAD, " ×%s%.4g", playback < 1 ? "1/" : "",
                  fmax(playback, 1 / playback));
    }
    const Editor *editor = stage_editor(stage);
    if (stage->notice_time > 0 && (editor == NULL || editor->prompt.answer == NULL)) {
        pen_print(&pen, RGB_TEXT, "  %s", stage->notice.text);
        return;
    }
    if (editor != NULL && editor_write_status(editor, &pen)) {
        return;
    }
    game_write_status(stage, &pen);
    if (stage->scene->status != NULL && stage->overlay != OVERLAY_MENU) {
        stage->scene->status(stage, &pen);
    }
    const int32_t end =
        canvas->display.columns - hint_width("?", "help") - hint_width("q", "quit") - 1;
    static const KeyBinding extras[] = {{"\t", "next scene", NULL}, {"m", "menu", NULL}, {0}};
    KeyList list;
    key_list_of_stage(stage, &list);
    if (stage->overlay != OVERLAY_MENU) { /* where letters only filter */
        write_hints(&pen, list.bindings, end);
        write_hints(&pen, extras, end);
    }
    pen.column = max_int(pen.column, end);
    pen_hint(&pen, "?", "help");
    pen_hint(&pen, "q", "quit");
}

/* The keys that concern a build go under the common ones, so that all fits in 24 rows. */
static void draw_help(const Stage *stage, Canvas *canvas)
{
    const int32_t scene_rows = keys_list_of_scene(stage, (Pen){0});
    const KeyBinding *more_keys = stage->scene->has_editor ? build_keys : NULL;
    const int32_t common_rows =
        keys_list(common_keys, (Pen){0}, 0) + keys_list(more_keys, (Pen){0}, 0);
    const int32_t width = SCENE_HELP_WIDTH + COMMON_HELP_WIDTH;
    const bool side_by_side = canvas->display.columns >= width;
    const int32_t rows = side_by_side ? max_int(scene_rows, common_rows) : scene_rows + common_rows;
    const Area area = lettering_centred_panel(canvas, side_by_side ? width : SCENE_HELP_WIDTH,
                                              rows + 1, title_of(stage));
    keys_list_of_scene(stage, (Pen){canvas, area.column, area.row});
    Pen common = side_by_side ? (Pen){canvas, area.column + SCENE_HELP_WIDTH, area.row}
                              : (Pen){canvas, area.column, area.row + scene_rows};
    common.row += keys_list(common_keys, common, COMMON_KEY_COLUMN);
    common.row += keys_list(more_keys, common, COMMON_KEY_COLUMN);
    if (stage->scene->has_editor && side_by_side) {
        lettering_paragraph(
            canvas, (Area){common.column, common.row + 1, COMMON_HELP_WIDTH, 0}, RGB_INFO,
            "p runs your build, and r gets it back. f saves the build, and o this moment.");
    }
    pen_write(&(Pen){canvas, area.column, area.row + rows}, RGB_FAINT,
              "hjkl and wasd work as arrows");
}

void stage_draw(const Stage *stage, Canvas *canvas, float blend)
{
    canvas_begin(canvas, stage->display);
    stage_draw_scene(stage, canvas, blend);
    if (!stage->options.hides_status && canvas->display.rows > 1) {
        draw_status(stage, canvas);
    }
    if (stage->overlay == OVERLAY_HELP) {
        draw_help(stage, canvas);
    } else if (stage->overlay == OVERLAY_MENU) {
        menu_draw(stage, canvas);
    }
    canvas_finish(canvas);
}
