/* How a level is seen. */
#include "draw/backdrop.h"
#include "kinds/picture.h"
#include "scenes/games/levels/level.h"

#define LONG_WORLD 3.0F   /* widths to a height, from which the camera follows */
#define SEEN_HEIGHT 20.0F /* m, when it does */
#define LOOK_AHEAD 0.2F   /* of the width that is seen */

Camera level_camera(const Stage *stage, Area area, float blend)
{
    const Play *level = stage->state;
    const Vec2 size = world_size(&stage->world);
    if (size.x < LONG_WORLD * size.y || level->sling.par > 0) {
        return camera_round(size, area, vec(0, 0), camera_fit(size, area).scale);
    }
    const float scale = 2 * (float)area.rows / min_float(size.y, SEEN_HEIGHT);
    Vec2 centre = level->focus;
    if (world_has(&stage->world, level->hero)) {
        centre.x = body_place_at(world_body(&stage->world, level->hero), blend).x;
    }
    centre = vec_add(centre, vec(LOOK_AHEAD * (float)area.columns / scale, 1));
    return camera_round(vec(level->is_endless ? INFINITY : size.x, size.y), area, centre, scale);
}

static void write_heading(const Stage *stage, const View *view)
{
    const Play *level = stage->state;
    const Referee *referee = &level->referee;
    const Watch *watch = referee->watches.items;
    const Area area = view->camera->area;
    Pen pen = {view->canvas, area.column + 1, area.row};
    pen_write(&pen, RGB_TEXT, watch_task(watch, view->world).text);
    if (level->sling.par > 0) {
        return;
    }
    pen = (Pen){view->canvas, area.column + 1, area.row + 1};
    if (level->is_endless) {
        pen_print(&pen, RGB_GOOD, "%.0f m", (double)level->focus.x);
    } else if (level->is_vehicle && watch->goal.must == MUST_REACH &&
               watch->goal.device.when == 0) {
        pen_gauge(&pen, RGB_GOOD, level->focus.x / max_float(watch->goal.device.position.x, 1), 20);
    } else if (watch_has_progress(watch)) {
        pen_print(&pen, RGB_GOOD, "%d of %d", watch_done(watch), watch->needed);
    }
    if (referee->time_allowed > 0) {
        const float left = max_float(referee->time_allowed - referee->time, 0);
        pen_print(&pen, left < 10 ? RGB_BAD : RGB_TEXT, "  %.0f s", (double)left);
    }
}

void level_draw_under(const Stage *stage, const View *view)
{
    if (view->world->def.backdrop == BACKDROP_AUTO) {
        view_draw_backdrop(view, BACKDROP_HILLS);
    }
    view_draw_bounds(view);
}

void level_draw(const Stage *stage, const View *view)
{
    const Play *level = stage->state;
    scenery_draw_turf(view);
    picture_draw_notes(view, level->build, &(History){0});
    if (level->sling.par > 0) {
        sling_draw(stage, view);
    }
    if (level->referee.watches.count > 0) {
        write_heading(stage, view);
    }
}
