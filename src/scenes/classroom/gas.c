/* A gas. All its balls start at one speed, and collisions spread that into Maxwell's curve. */
#include "core/structures/crowd.h"
#include "draw/figures.h"
#include "scenes/stage/stage.h"

#define FILL 0.12F
#define START_SPEED 0.3F /* world heights a second */
#define HEATING 1.15F
#define SPEED_RANGE 3.0F /* of the histogram, in root-mean-square speeds */
#define SMOOTHING 3.0F   /* 1/s */
enum { BINS = 13, PLOT_SHARE = 38 /* percent of the width */ };

typedef struct GasLesson {
    float typical_speed; /* root mean square */
    float density[BINS]; /* of balls, for each typical speed */
} GasLesson;

/* In two dimensions: f(v) = 2 v exp(-v^2), with v in typical speeds. */
static float maxwell(float speed)
{
    return 2 * speed * expf(-square(speed));
}

static Rgb speed_color(float speed)
{
    return speed < 1 ? rgb_mix(0x005fff, 0x00d7af, speed) : rgb_mix(0xffd700, 0xff0000, speed - 1);
}

static Area box_area(Area screen)
{
    screen.columns -= screen.columns * PLOT_SHARE / 100;
    return screen;
}

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = def->friction = 0;
    def->sleep = false;
}

static void measure(Stage *stage)
{
    GasLesson *gas = stage->state;
    World *world = &stage->world;
    const float count = (float)max_int(world->bodies.alive_count, 1);
    const float mass = world->bodies.alive_count > 0 ? world_body(world, 0)->mass : 1;
    gas->typical_speed =
        max_float(sqrtf(2 * (float)world_energy(world).kinetic / mass / count), 1e-6F);
    const float share = world->steps == 0 ? 1 : min_float(SMOOTHING * world_dt(world), 1);
    for (int32_t bin = 0; bin < BINS; bin++) {
        gas->density[bin] *= 1 - share;
    }
    FOR_EACH_BODY (id, &world->bodies) {
        Body *ball = world_edit(world, id);
        const float speed = vec_length(ball->velocity) / gas->typical_speed;
        ball->color = speed_color(speed);
        gas->density[min_int(floor_int(speed / SPEED_RANGE * BINS + 0.01F), BINS - 1)] +=
            share * BINS / SPEED_RANGE / count;
    }
}

static void start(Stage *stage)
{
    const WorldDef *def = &stage->world.def;
    const Area area = stage->camera.area;
    const int32_t count = stage_count(stage, clamp_int(area.columns * area.rows / 7, 40, 3000));
    const float radius = sqrtf(FILL * def->width * def->height / PI / (float)max_int(count, 10));
    Body ball = body_ball(stage_point(stage, 0.5F, 0.5F),
                          min_float(radius, 0.1F * min_float(def->width, def->height)));
    ball.bounce = 1;
    ball.friction = 0;
    /* A great many are so small that they would cross each other in a step. */
    const float speed = min_float(START_SPEED * def->height, 30 * ball.radius);
    crowd_add(&stage->world, &(Crowd){.ball = ball,
                                      .count = count,
                                      .width = def->width,
                                      .height = def->height,
                                      .speed = speed});
    measure(stage);
}

static void heat(Stage *stage, int32_t choice)
{
    World *world = &stage->world;
    const float speed = ((const GasLesson *)stage->state)->typical_speed / world->def.height;
    const bool allowed = choice == 0 ? speed > 0.005F : speed < 5;
    if (!allowed) {
        return;
    }
    FOR_EACH_BODY (id, &world->bodies) {
        Body *ball = world_edit(world, id);
        ball->velocity = vec_scale(ball->velocity, powf(HEATING, choice_sign(choice)));
    }
}

static void level_speeds(Stage *stage, int32_t choice)
{
    FOR_EACH_BODY (id, &stage->world.bodies) {
        Body *ball = world_edit(&stage->world, id);
        ball->velocity =
            vec_scale(vec_unit(ball->velocity), ((const GasLesson *)stage->state)->typical_speed);
    }
}

static void draw_histogram(const Stage *stage, const View *view)
{
    const GasLesson *gas = stage->state;
    const Area box = view->camera->area;
    Canvas *canvas = view->canvas;
    const int32_t left = box.column + box.columns + 2;
    const int32_t bar = max_int((canvas->display.columns - left - 1) / BINS, 1);
    const Vec2 origin = {(float)left, 2 * (float)(box.row + box.rows - 2)};
    const float height = 2 * (float)(box.rows - 6);
    figure_line(canvas, vec((float)left - 1.75F, 0), vec((float)left - 1.75F, origin.y + 3.9F),
                RGB_FAINT);
    for (int32_t bin = 0; bin < BINS; bin++) {
        const float top = min_float(gas->density[bin], 1) * height;
        if (top > 0.5F) {
            figure_rectangle(
                canvas, vec_add(origin, vec((float)(bin * bar), 0)),
                vec_add(origin, vec((float)((bin + 1) * bar), -top)),
                rgb_mix(speed_color(((float)bin + 0.5F) * SPEED_RANGE / BINS), RGB_BLACK, 0.35F));
        }
    }
    Vec2 last = origin;
    for (int32_t i = 1; i <= 4 * BINS; i++) {
        const Vec2 at = vec_add(origin, vec((float)(i * bar) / 4,
                                            -height * maxwell((float)i / 4 * SPEED_RANGE / BINS)));
        figure_line(canvas, last, at, RGB_TEXT);
        last = at;
    }
    pen_write(&(Pen){canvas, left, box.row}, RGB_TEXT, "bars: the balls' speeds");
    pen_write(&(Pen){canvas, left, box.row + 1}, RGB_TEXT, "line: Maxwell's curve");
    pen_print(&(Pen){canvas, left, box.row + box.rows - 1}, RGB_FAINT, "0 %*.1f m/s",
              bar * BINS - 6, (double)(SPEED_RANGE * gas->typical_speed));
}

static const KeyBinding keys[] = {
    {KEYS_DOWN_UP, "cool, heat", heat},
    {" ", "give all one speed", level_speeds},
    {0},
};

const Scene gas_scene = {
    .name = "gas",
    .summary = "A histogram of speeds finds Maxwell's curve",
    .keys = keys,
    .state_size = sizeof(GasLesson),
    .area = box_area,
    .configure = configure,
    .start = start,
    .step = measure,
    .draw = draw_histogram,
};
