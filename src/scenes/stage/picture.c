/* Draws the scene itself, for the screen and for the menu's preview. */
#include "kinds/picture.h"
#include "draw/backdrop.h"
#include "scenes/stage/stage.h"

void stage_draw_scene(const Stage *stage, Canvas *canvas, float blend)
{
    if (stage_screen_is_too_small(stage)) {
        Message needs;
        message_set(&needs, "%s needs a window of %dx%d", stage->scene->name,
                    stage->scene->min_columns, stage->scene->min_rows);
        lettering_paragraph(canvas, (Area){0, 0, canvas->display.columns, 0}, RGB_TEXT, needs.text);
        return;
    }
    canvas->own_colors = stage->options.own_colors;
    const Camera camera = stage_camera(stage, blend);
    const FalseColors colors =
        false_colors_for(&stage->world, inspector_view(&stage->inspector, &stage->world));
    const View view = {canvas, &camera, &stage->world, blend,
                       colors.shows != VIEW_PLAIN ? &colors : NULL};
    view_draw_backdrop(&view, (Backdrop)stage->world.def.backdrop);
    if (stage->scene->draw_under != NULL) {
        stage->scene->draw_under(stage, &view);
    }
    picture_draw_world(&view);
    inspector_mark(&stage->inspector, &view);
    if (stage->scene->draw != NULL) {
        stage->scene->draw(stage, &view);
    }
    if (stage->scene->has_editor) {
        editor_draw(stage->state, &view);
    }
    if (view.false_colors != NULL) {
        false_colors_draw_legend(&colors, canvas, camera.area);
    }
    inspector_draw_panel(&stage->inspector, canvas, &stage->world);
    game_draw(stage, canvas);
}
