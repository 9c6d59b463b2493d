#include "core/shapes.h"
#include "core/structures/brush.h"
#include "editor/commands.h"
#include "editor/tools/tool.h"

#define POUR_SPEED 0.45F        /* world heights a second */
#define FASTEST_POUR 150.0F     /* radii a second */
#define POUR_SPACING 2.4F       /* radii between poured balls */
#define SCOOP 0.012F            /* the share of the world's area that one press of Space pours */
#define HUE_PER_WORLD 3.5F      /* turns of colour in pouring the whole world full */
#define FULLEST 0.75F           /* the share of the world's area at which pouring stops */
#define PLACE_JITTER 0.08F      /* spacings sideways, so that the balls do not stack in columns */
#define SPEED_JITTER 0.03F      /* sideways, as a share of their speed */
#define FAINT_GRAVITY 1e-3F     /* m/s^2, which makes them pour downwards where there is none */
#define STREAM_WIDTH 1.6F       /* radii of the brush */
enum { MOST_POURED = 1000000 }; /* pouring stops in a world of so many bodies */
enum { MOST_ROWS_A_STEP = 100, MOST_COLUMNS = 10000, SMALLEST_SCOOP = 3, LARGEST_SCOOP = 10000 };

static float share_of_world(const World *world, const Body *ball)
{
    return ball_area(ball) / (world->def.width * world->def.height);
}

/* How many more such balls the world takes. A larger body counts as one, since it may be hollow. */
static float room_for(const World *world, const Body *ball)
{
    const Bodies *bodies = &world->bodies;
    double taken = 0;
    for (const Body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        if (body->alive) {
            taken += (double)min_float(
                shape_measures(&bodies->outlines, body).area / ball_area(ball), 1);
        }
    }
    return FULLEST / share_of_world(world, ball) - (float)taken;
}

int32_t pour_balls(Editor *editor, Vec2 spout, float width, int32_t most)
{
    Pouring *pouring = &editor->pouring;
    World *world = editor->world;
    const float spacing = POUR_SPACING * pouring->ball.radius;
    const float speed =
        min_float(POUR_SPEED * world->def.height, FASTEST_POUR * pouring->ball.radius);
    const Vec2 down = vec_unit(vec_add(world_gravity(world), vec(0, -FAINT_GRAVITY)));
    /* A row leaves whenever the last one has moved on by a spacing. */
    pouring->rows_due += min_float(speed * world_dt(world) / spacing, MOST_ROWS_A_STEP);
    const int32_t rows = floor_int(pouring->rows_due);
    pouring->rows_due -= (float)rows;
    const int32_t columns = clamp_int(floor_int(width / spacing), 1, MOST_COLUMNS);
    const float room = room_for(world, &pouring->ball);
    const int32_t count =
        min_int(min_int(rows * columns, most),
                min_int(floor_int(room), MOST_POURED - world->bodies.alive_count));
    for (int32_t i = 0; i < count; i++) {
        const int32_t row = i / columns;
        const float across = (float)(i % columns) - (float)(columns - 1) / 2 +
                             random_float(&world->random, -PLACE_JITTER, PLACE_JITTER);
        Body ball = pouring->ball;
        ball.position = vec_along(vec_along(spout, vec_left(down), across * spacing), down,
                                  (float)row * spacing);
        ball.velocity =
            vec_along(vec_scale(down, speed), vec_left(down),
                      random_float(&world->random, -SPEED_JITTER, SPEED_JITTER) * speed);
        ball.color = rgb_rainbow(pouring->hue);
        pouring->hue = fmodf(pouring->hue + HUE_PER_WORLD * share_of_world(world, &ball), 1);
        world_add(world, &ball);
    }
    return max_int(count, 0);
}

void scoop_balls(Editor *editor, int32_t choice)
{
    Pouring *pouring = &editor->pouring;
    if (pouring->left == 0) {
        pouring->rows_due = 1;
        if (document_is_running(&editor->document)) {
            document_mark_moment(&editor->document, editor->world);
        }
    }
    if (editor_is_paused(editor)) {
        editor_notify(editor, "the balls will come when it runs: press p");
    }
    pouring->left = max_int(
        pouring->left, clamp_int(floor_int(SCOOP / share_of_world(editor->world, &pouring->ball)),
                                 SMALLEST_SCOOP, LARGEST_SCOOP));
    pouring->blocked_steps = 0;
}

static void pour_at_pointer(Editor *editor)
{
    if (editor->material != NO_MATERIAL) {
        brush_pour(editor->world, (Brush){editor->point, editor->brush}, editor->material, false);
    } else {
        pour_balls(editor, editor->point, STREAM_WIDTH * editor->brush, INT32_MAX);
    }
}

static void pour(Editor *editor)
{
    if (editor->material != NO_MATERIAL) {
        editor_act(editor, pour_at_pointer, SCOPE_RUN);
    } else {
        editor_play(editor, pour_at_pointer);
    }
}

static void begin(Editor *editor)
{
    editor->pouring.rows_due = 1;
    pour(editor);
}

/* No steps call `hold` during a pause, so then each move of the brush pours. */
static void paint(Editor *editor)
{
    if (editor_is_paused(editor)) {
        begin(editor);
    }
}

const Tool pour_tool = {.name = "pour",
                        .sign = "∵:",
                        .group = TOOLS_MATTER,
                        .takes_material = true,
                        .hint = "hold to pour balls, or the chosen material",
                        .digit = 2,
                        .has_brush = true,
                        .press = begin,
                        .move = paint,
                        .hold = pour};
