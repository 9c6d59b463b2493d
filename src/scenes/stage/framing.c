/* Fits the world to the screen: the part that it may use, its shape, and the camera. */
#include "draw/flames.h"
#include "editor/viewpoint.h"
#include "scenes/stage/stage.h"

/* A world takes the shape of a screen only if that is a sensible one. */
#define NARROWEST 0.6F
#define WIDEST 12.0F
enum { SMALLEST_COLUMNS = 10, SMALLEST_ROWS = 3 };

static bool fits(const Scene *scene, Display display)
{
    return display.columns >= scene->min_columns && display.rows >= scene->min_rows;
}

bool stage_is_cramped(const Stage *stage)
{
    return !fits(stage->scene, stage->display);
}

/* The screen without its status line. */
static Area world_area(const Stage *stage, Display display)
{
    const bool has_status = !stage->options.hides_status && display.rows > 1;
    const Area screen = {0, 0, display.columns, display.rows - has_status};

    return stage->scene->area != NULL && fits(stage->scene, display) ? stage->scene->area(screen)
                                                                     : screen;
}

static bool has_sensible_size(const Stage *stage)
{
    return stage->display.columns >= SMALLEST_COLUMNS && stage->display.rows >= SMALLEST_ROWS &&
           !stage_is_cramped(stage);
}

Display stage_first_display(const Stage *stage)
{
    return has_sensible_size(stage) ? stage->display : display_resized(stage->display, 80, 24);
}

float stage_aspect(const Stage *stage, Display display)
{
    const Area area = world_area(stage, display);
    return clamp_float((float)area.columns / (2 * (float)area.rows), NARROWEST, WIDEST);
}

void stage_aim_camera(Stage *stage, Display display)
{
    stage->camera = camera_fit(world_size(&stage->world), world_area(stage, display));
    if (stage->scene->has_own_air) {
        fire_cover(&stage->world.fire, world_size(&stage->world));
        return;
    }
    const Area area = stage->camera.area;
    const int32_t detail = flames_detail(&stage->camera);
    const Vec2 covered =
        vec_scale(vec((float)area.columns, 2 * (float)area.rows), stage_pixel(stage));
    fire_resize(&stage->world.fire, detail * area.columns, 2 * detail * area.rows, covered);
}

Area stage_area(const Stage *stage)
{
    Area area = world_area(stage, stage->display);
    area.columns -= inspector_columns(&stage->inspector, area.columns);
    return area;
}

Camera stage_camera(const Stage *stage, float blend)
{
    if (stage->scene->has_editor) {
        return editor_camera(stage->state, blend);
    }
    return stage->scene->camera != NULL ? stage->scene->camera(stage, stage_area(stage), blend)
                                        : camera_fit(world_size(&stage->world), stage_area(stage));
}

void stage_lay_out(Stage *stage)
{
    if (stage->scene->has_editor) {
        editor_lay_out(stage->state, stage_area(stage), stage->inspector.shown);
    }
}

static void stretch_to_screen(const Stage *stage, World *world)
{
    const float height = world->def.height;
    world_stretch(world, height * stage_aspect(stage, stage->display), height);
}

void stage_resize(Stage *stage, Display display)
{
    stage->display = display;
    if (stage->follows_screen && has_sensible_size(stage)) {
        stretch_to_screen(stage, &stage->world);
        if (stage->scene->has_editor) {
            stretch_to_screen(stage, &stage_editor(stage)->document.build);
        }
    }
    stage_aim_camera(stage, display);
    stage_lay_out(stage);
    stage->is_touched = true;
    if (stage->scene->on_resize != NULL && has_sensible_size(stage)) {
        stage->scene->on_resize(stage);
    }
}
