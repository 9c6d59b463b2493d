#include "scenes/stage/stage.h"

#include "draw/flames.h"
#include "scenes/catalog.h"

#include <stdarg.h>
#include <stdio.h>

#define NOTICE_TIME 1.5F    /* s, and more for a long notice */
#define READING_SPEED 15.0F /* characters a second */
#define TOUR_TIME 25.0      /* s for each scene */
/* A world takes the shape of a screen only if that is a sensible one. */
#define NARROWEST 0.6F
#define WIDEST 12.0F
enum { SMALLEST_COLUMNS = 10, SMALLEST_ROWS = 3 };

void stage_init(Stage *stage, const StageOptions *options, Display display)
{
    *stage = (Stage){.options = *options, .display = display, .steering = steering_defaults()};
}

static void close_scene(Stage *stage)
{
    if (stage->scene != NULL && stage->scene->stop != NULL) {
        stage->scene->stop(stage);
    }
    free(stage->state);
    world_free(&stage->world);
}

void stage_free(Stage *stage)
{
    close_scene(stage);
    inspector_free(&stage->inspector);
}

static bool fits(const Scene *scene, Display display)
{
    return display.columns >= scene->min_columns && display.rows >= scene->min_rows;
}

/* The screen without its status line. */
static Area world_area(const Stage *stage, Display display)
{
    const bool has_status = !stage->options.screensaver && display.rows > 1;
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

void stage_open(Stage *stage, const Scene *scene)
{
    stage->earlier_time = stage->scene != NULL ? stage_time(stage) : 0;
    close_scene(stage);
    const bool same_scene = scene == stage->scene;
    stage->scene = scene;
    stage->keys = scene->keys;
    stage->state = memory_zeroed(1, scene->state_size);
    stage->overlay = OVERLAY_NONE;
    stage->busy = false;
    steering_let_go(&stage->steering);
    inspector_forget(&stage->inspector);
    game_reset(stage, same_scene);

    /* A scene that starts on a tiny screen is laid out for a usual one. */
    const Display usual = {80, 24, stage->display.depth, stage->display.ascii,
                           stage->display.coarse};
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
    stage->world.effort.interrupt = stage->options.interrupt;
    stage->world.effort.threads = stage->options.threads;
    aim_camera(stage, display);
    scene->start(stage);
    aim_camera(stage, stage->display);
}

void stage_resize(Stage *stage, Display display)
{
    stage->display = display;
    if (stage->follows_screen && has_sensible_size(stage)) {
        const float height = stage->world.def.height;
        world_stretch(&stage->world, height * aspect_of(world_area(stage, display)), height);
    }
    aim_camera(stage, display);
    if (stage->scene->on_resize != NULL && has_sensible_size(stage)) {
        stage->scene->on_resize(stage);
    }
}

static void continue_tour(Stage *stage)
{
    int32_t index = catalog_index(stage->scene);
    do {
        index = wrap_int(index + 1, catalog_count);
    } while (catalog[index]->off_tour || !fits(catalog[index], stage->display));
    stage_open(stage, catalog[index]);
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

bool stage_step(Stage *stage)
{
    if (stage->options.tour && world_time(&stage->world) >= TOUR_TIME) {
        continue_tour(stage);
    }
    game_step(stage);
    const Scene *scene = stage->scene;
    if (scene->autoplay != NULL && stage->options.autoplay && game_is_on(stage)) {
        scene->autoplay(stage);
    }
    if (scene->step != NULL && game_is_on(stage)) {
        scene->step(stage);
    }
    if (!world_step(&stage->world)) {
        return false;
    }
    if (scene->on_collision != NULL) {
        tell_collisions(stage);
    }
    inspector_observe(&stage->inspector, &stage->world);
    stage->steps++;
    return true;
}

void stage_pass_time(Stage *stage, float seconds)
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
    return stage->paused || (interrupted && stage->scene->goal != NULL && !stage->options.autoplay);
}

bool stage_is_idle(const Stage *stage)
{
    const bool plays_itself = stage->options.autoplay && stage->scene->autoplay != NULL;
    const bool busy = !world_is_still(&stage->world) || stage->busy || plays_itself ||
                      stage->options.tour || stage->inspector.shown || game_is_busy(stage);
    return stage->notice_time == 0 && stage->steps_asked == 0 && (stage_is_halted(stage) || !busy);
}

void stage_notify(Stage *stage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(stage->notice.text, sizeof stage->notice.text, format, arguments);
    va_end(arguments);
    stage->notice_time = NOTICE_TIME + (float)text_width(stage->notice.text) / READING_SPEED;
}
