/* A steam engine. The machine itself is a scene file, in data/levels/steam/; this adds the stoking,
 * the gauge, and a new boiler after it has burst. */
#include "core/devices/burner.h"
#include "core/devices/measurand.h"
#include "draw/figures.h"
#include "kinds/support/quantities.h"
#include "scenes/games/levels/level.h"

#define SHOVELFUL 0.1F /* of the fire's heat */
#define HOTTEST_FIRE 1.0F
#define WRECK_TIME 7.0F /* s for which the wreck is shown */

#define DIAL_RADIUS 2.7F   /* m */
#define DIAL_SWEEP 4.2F    /* rad */
#define FULL_SCALE 130.0F  /* N/m */
#define DANGER_SHARE 0.65F /* of that, from which the scale is red */
static const Vec2 dial_centre = {16.3F, 4};

typedef struct Engine {
    BodyId boiler, flywheel;
    int32_t joints;   /* of the whole engine */
    float wreck_time; /* s since it burst */
} Engine;

static Burner *grate_of(const World *world)
{
    return devices_next(&world->devices, &burner_type, NULL);
}

static float pressure_of(const Stage *stage)
{
    const Engine *engine = stage->state;
    const Measurand pressure = {.aspect = OF_PRESSURE, .body = engine->boiler};
    return world_has(&stage->world, engine->boiler) ? measurand_value(&stage->world, pressure) : 0;
}

static void start(Stage *stage)
{
    const World *world = &stage->world;
    level_load(stage);
    stage->lists_controls = true;
    *(Engine *)stage->state = (Engine){.boiler = body_with_name(world, "top"),
                                       .flywheel = body_with_name(world, "flywheel"),
                                       .joints = joints_count(&world->joints, &world->bodies)};
}

static void step(Stage *stage)
{
    Engine *engine = stage->state;
    const World *world = &stage->world;
    if (joints_count(&world->joints, &world->bodies) == engine->joints) {
        return;
    }
    if (engine->wreck_time == 0) {
        stage_notify(stage, "The boiler has burst. That is what the safety valve is for.");
    }
    engine->wreck_time += world_dt(world);
    if (engine->wreck_time > WRECK_TIME) {
        start(stage);
    }
}

static void stoke(Stage *stage, int32_t choice)
{
    Burner *grate = grate_of(&stage->world);
    const Vec2 way = choice_direction(choice);
    if (grate != NULL) {
        grate->heat = clamp_float(grate->heat + SHOVELFUL * (way.x + way.y), 0, HOTTEST_FIRE);
    }
}

static Vec2 on_dial(float share, float reach)
{
    return vec_add(dial_centre,
                   vec_polar(reach * DIAL_RADIUS, PI / 2 + (0.5F - share) * DIAL_SWEEP));
}

static void draw_gauge(const Stage *stage, const View *view)
{
    enum { PIECES = 20 };
    for (int32_t i = 0; i < PIECES; i++) {
        const float share = (float)i / PIECES;
        view_figure(view, figure_line, on_dial(share, 1), on_dial(share + 1.0F / PIECES, 1),
                    share < DANGER_SHARE ? RGB_GOOD : RGB_BAD);
    }
    const float pressure = pressure_of(stage);
    const float share = min_float(pressure / FULL_SCALE, 1);
    view_figure(view, figure_line, dial_centre, on_dial(share, 0.8F), RGB_TEXT);
    const Vec2 under = view_pixel(view, vec(dial_centre.x, dial_centre.y - DIAL_RADIUS));
    Pen pen = {view->canvas, floor_int(under.x) - 3, floor_int(under.y / 2)};
    pen_print(&pen, RGB_TEXT, "%3.0f N/m", (double)pressure);
}

static void write_status(const Stage *stage, Pen *pen)
{
    const Engine *engine = stage->state;
    const World *world = &stage->world;
    const float spin =
        world_has(world, engine->flywheel) ? world_body(world, engine->flywheel)->spin : 0;
    pen_write(pen, RGB_TEXT, "  fire ");
    pen_gauge(pen, RGB_ACCENT, grate_of(world) != NULL ? grate_of(world)->heat / HOTTEST_FIRE : 0,
              5);
    pen_print(pen, RGB_TEXT, " %2.0f rpm", (double)(fabsf(spin) * 60 / (2 * PI)));
}

static const KeyBinding keys[] = {
    {KEYS_ARROWS, "stoke", stoke},
    {"e", "edit", stage_edit},
    {0},
};

const Scene steam_scene = {
    .name = "steam",
    .summary = "A steam engine that runs on its own fire",
    .keys = keys,
    .state_size = sizeof(Engine),
    .keeps_shape = true,
    .has_fixed_fire_grid = true,
    .start = start,
    .step = step,
    .draw_under = draw_gauge,
    .status = write_status,
};
