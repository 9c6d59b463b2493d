#include "scenes/stage/stage.h"

#include "draw/flames.h"
#include "scenes/catalog.h"

#include <stdarg.h>
#include <stdio.h>

#define NOTICE_TIME 1.5F    /* s, and more for a long notice */
#define READING_SPEED 15.0F /* characters a second */
/* A world takes the shape of a screen only if that is a sensible one. */
#define NARROWEST 0.6F
#define WIDEST 12.0F
enum { SMALLEST_COLUMNS = 10, SMALLEST_ROWS = 3 };

void stage_init(Stage *stage, const StageOptions *options, Display display)
{
    *stage = (Stage){.options = *options, .display = display, .steering = steering_defaults()};
}

static void free_editor(Editor *editor)
{
    editor_free(editor);
    free(editor);
}

static void leave_scene(Stage *stage)
{
    Editor *editor = stage->scene != NULL ? stage_editor(stage) : NULL;
    stage->earlier_time = stage->scene != NULL ? stage_time(stage) : 0;
    if (editor != NULL) {
        editor_cancel(editor);
        *ARRAY_ADD(stage->builds) = (Build){stage->scene,   editor,        stage->world,
                                            stage->opening, stage->paused, stage->follows_screen};
        stage->world = (World){0};
        stage->paused &= stage->options.tour || !editor->is_open; /* that pause was the builder's */
    } else {
        if (stage->scene != NULL && stage->scene->stop != NULL) {
            stage->scene->stop(stage);
        }
        free(stage->state);
        world_free(&stage->world);
    }
    stage->state = NULL;
    snapshots_free(&stage->past);
    menu_close(stage);
}

void stage_free(Stage *stage)
{
    leave_scene(stage);
    for (Build *build = stage->builds.items; build < stage->builds.items + stage->builds.count;
         build++) {
        free_editor(build->editor);
        world_free(&build->world);
    }
    ARRAY_FREE(stage->builds);
    ARRAY_FREE(stage->menu.files);
    world_free(&stage->abandoned);
    world_free(&stage->trial);
    inspector_free(&stage->inspector);
}

static bool fits(const Scene *scene, Display display)
{
    return display.columns >= scene->min_columns && display.rows >= scene->min_rows;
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

static float aspect_of(Area area)
{
    return clamp_float((float)area.columns / (2 * (float)area.rows), NARROWEST, WIDEST);
}

static void aim_camera(Stage *stage, Display display)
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
        return editor_camera(stage->state, stage_area(stage), blend);
    }
    return stage->scene->camera != NULL ? stage->scene->camera(stage, stage_area(stage), blend)
                                        : camera_fit(world_size(&stage->world), stage_area(stage));
}

/* Returns whether it has a build to go on with. */
static bool enter_scene(Stage *stage, const Scene *scene)
{
    const bool same_scene = scene == stage->scene;
    const bool was_paused = stage->paused;
    leave_scene(stage);
    stage->scene = scene;
    stage->maker = scene == &level_scene ? stage->maker : NULL;
    stage->keys = scene->keys;
    stage->overlay = OVERLAY_NONE;
    stage->busy = false;
    steering_let_go(&stage->steering);
    inspector_forget(&stage->inspector);
    game_reset(stage, same_scene);
    for (Build *build = stage->builds.items; build < stage->builds.items + stage->builds.count;
         build++) {
        if (build->scene == scene) {
            stage->state = build->editor;
            stage->world = build->world;
            stage->opening = build->opening;
            stage->follows_screen = build->follows_screen;
            stage->paused = same_scene ? was_paused : stage->paused || build->paused;
            *build = stage->builds.items[--stage->builds.count];
            return true;
        }
    }
    stage->state = memory_zeroed(1, scene->has_editor ? sizeof(Editor) : scene->state_size);
    return false;
}

static void start_scene(Stage *stage)
{
    const Scene *scene = stage->scene;
    /* A scene that starts on a tiny screen is laid out for a usual one. */
    const Display usual = display_resized(stage->display, 80, 24);
    const Display display = has_sensible_size(stage) ? stage->display : usual;
    WorldDef def = world_defaults();
    def.width = def.height * aspect_of(world_area(stage, display));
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
    aim_camera(stage, display);
    scene->start(stage);
    overrides_apply_to_flame(&stage->options.overrides, &stage->world.fire.def);
    aim_camera(stage, stage->display);
    stage_brief_editor(stage);
}

void stage_open(Stage *stage, const Scene *scene)
{
    if (enter_scene(stage, scene)) {
        stage->earlier_time -= world_time(&stage->world);
        stage_resize(stage, stage->display);
    } else {
        start_scene(stage);
    }
}

void stage_restart(Stage *stage, const Scene *scene)
{
    if (enter_scene(stage, scene)) {
        Editor *editor = stage->state;
        if (!stage->options.screensaver) {
            editor_note(editor, CHANGE_PLAY);
        }
        if (editor->work != editor->saved_work) {
            world_copy(&stage->abandoned, &stage->world);
            editor->saved_work = editor->work;
            stage_notify(stage, "u brings your build back");
        }
        world_free(&stage->world);
    }
    start_scene(stage);
}

void stage_resize(Stage *stage, Display display)
{
    stage->display = display;
    if (stage->follows_screen && has_sensible_size(stage)) {
        const float height = stage->world.def.height;
        world_stretch(&stage->world, height * aspect_of(world_area(stage, display)), height);
    }
    aim_camera(stage, display);
    stage_brief_editor(stage);
    stage->is_touched = true;
    if (stage->scene->on_resize != NULL && has_sensible_size(stage)) {
        stage->scene->on_resize(stage);
    }
}

static void tell_collisions(Stage *stage)
{
    const World *world = &stage->world;
    for (int32_t i = 0; i < world->collisions.count && game_is_on(stage); i++) {
        const Collision *collision = &world->collisions.items[i];
        if (world_has(world, collision->a) && world_has(world, collision->b)) {
            stage->scene->on_collision(stage, collision);
        }
    }
}

bool stage_advance(Stage *stage)
{
    const Scene *scene = stage->scene;
    if (scene->step != NULL && game_is_on(stage) && !scene->has_editor) {
        scene->step(stage);
    }
    if (!world_step(&stage->world)) {
        return false;
    }
    if (scene->on_collision != NULL) {
        tell_collisions(stage);
    }
    return true;
}

bool stage_step(Stage *stage)
{
    game_step(stage);
    if (stage->scene->autoplay != NULL && stage->options.autoplay && game_is_on(stage)) {
        stage->scene->autoplay(stage);
    }
    Editor *editor = stage_brief_editor(stage);
    if (editor != NULL) {
        editor_before_step(editor);
        stage->scene->step(stage);
        stage_heed_editor(stage);
    }
    stage_remember(stage);
    if (!stage_advance(stage)) {
        return false;
    }
    if (editor != NULL) {
        selection_tidy(&stage->world, &editor->selection);
        meters_observe(&editor->meters, &stage->world);
    }
    inspector_observe(&stage->inspector, &stage->world);
    stage->steps++;
    return true;
}

void stage_pass_time(Stage *stage, float seconds)
{
    stage_pass_clock(stage, seconds);
    menu_pass_time(stage, seconds);
}

void stage_pass_clock(Stage *stage, float seconds)
{
    stage->notice_time = max_float(stage->notice_time - seconds, 0);
    stage->last_key_age += seconds;
    steering_pass_time(&stage->steering, seconds);
}

bool stage_is_cramped(const Stage *stage)
{
    return !fits(stage->scene, stage->display);
}

bool stage_is_halted(const Stage *stage)
{
    const bool interrupted = stage->overlay != OVERLAY_NONE || stage_is_cramped(stage);
    const Editor *editor = stage_editor(stage);
    return stage->paused || (editor != NULL && editor_halts_time(editor)) ||
           (interrupted && stage->scene->goal != NULL && !stage->options.autoplay);
}

bool stage_is_idle(const Stage *stage)
{
    const bool plays_itself = stage->options.autoplay && stage->scene->autoplay != NULL;
    const bool busy = !world_is_still(&stage->world) || stage->busy || plays_itself ||
                      stage->options.tour || stage->inspector.shown || game_is_busy(stage);
    return stage->overlay != OVERLAY_MENU && stage->notice_time == 0 && stage->steps_asked == 0 &&
           (stage_is_halted(stage) || !busy);
}

void stage_notify(Stage *stage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(stage->notice.text, sizeof stage->notice.text, format, arguments);
    va_end(arguments);
    stage->notice_time = NOTICE_TIME + (float)text_width(stage->notice.text) / READING_SPEED;
}
