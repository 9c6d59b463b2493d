/* Fits the world to the screen: the part that it may use, its shape, and the camera. */
#include "draw/flames.h"
#include "editor/viewpoint.h"
#include "scenes/stage/stage.h"

/* A world takes the screen's shape only within these ratios of width to height. */
#define NARROWEST 0.6F
#define WIDEST 12.0F
enum { SMALLEST_COLUMNS = 10, SMALLEST_ROWS = 3 }; /* a smaller screen reshapes nothing */
enum { STANDARD_COLUMNS = 80, STANDARD_ROWS = 24 };

static bool fits(const Scene *scene, Display display)
{
    return display.columns >= scene->min_columns && display.rows >= scene->min_rows;
}

bool stage_screen_is_too_small(const Stage *stage)
{
    return !fits(stage->scene, stage->display);
}

/* Returns the screen without its status line, or the part of that which the scene chooses. */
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
           !stage_screen_is_too_small(stage);
}

Display stage_starting_display(const Stage *stage)
{
    return has_sensible_size(stage)
               ? stage->display
               : display_resized(stage->display, STANDARD_COLUMNS, STANDARD_ROWS);
}

/* A cell is twice as high as it is wide. */
float stage_aspect(const Stage *stage, Display display)
{
    const Area area = world_area(stage, display);
    return clamp_float((float)area.columns / (2 * (float)area.rows), NARROWEST, WIDEST);
}

void stage_aim_camera(Stage *stage, Display display)
{
    stage->camera = camera_fit(world_size(&stage->world), world_area(stage, display));
    if (stage->scene->has_fixed_fire_grid) {
        fire_cover(&stage->world.fire, world_size(&stage->world));
        return;
    }
    const Area area = stage->camera.area;
    const int32_t detail = flames_detail(&stage->camera);
    const Vec2 covered =
        vec_scale(vec((float)area.columns, 2 * (float)area.rows), stage_pixel(stage));
    fire_resize(&stage->world.fire, detail * area.columns, 2 * detail * area.rows, covered);
}

static Area area_beside_inspector(const Stage *stage)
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
    return stage->scene->camera != NULL
               ? stage->scene->camera(stage, area_beside_inspector(stage), blend)
               : camera_fit(world_size(&stage->world), area_beside_inspector(stage));
}

void stage_lay_out(Stage *stage)
{
    if (stage->scene->has_editor) {
        Editor *editor = stage->state;
        editor->layout.all = area_beside_inspector(stage);
        editor->layout.has_plain_font = stage->display.ascii || stage->display.coarse;
        editor->layout.hides_plots = stage->inspector.shown;
        editor_lay_out(editor);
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
    stage->needs_snapshot = true;
    if (stage->scene->on_resize != NULL && has_sensible_size(stage)) {
        stage->scene->on_resize(stage);
    }
}
