#include "core/structures/brush.h"
#include "editor/commands.h"
#include "editor/tools/tool.h"

#define POUR_SPEED 0.45F    /* world heights a second */
#define FASTEST_POUR 150.0F /* radii a second */
#define POUR_SPACING 2.4F   /* radii between poured balls */
#define SCOOP 0.012F        /* of the world's area */
#define HUE_PER_WORLD 3.5F  /* turns of colour in pouring the whole world full */
#define FULLEST 0.75F
enum { MOST_POURED = 1000000 };

static float share_of_world(const World *world, const Body *ball)
{
    return ball_area(ball) / (world->def.width * world->def.height);
}

int32_t pour_balls(Editor *editor, Vec2 spout, float width, int32_t most)
{
    Pouring *pouring = &editor->pouring;
    World *world = editor->world;
    const float spacing = POUR_SPACING * pouring->ball.radius;
    const float speed =
        min_float(POUR_SPEED * world->def.height, FASTEST_POUR * pouring->ball.radius);
    const Vec2 down = vec_unit(vec_add(world_gravity(world), vec(0, -1e-3F)));
    /* A row leaves whenever the last one has moved on by a spacing. */
    pouring->rows_due += min_float(speed * world_dt(world) / spacing, 100);
    const int32_t rows = floor_int(pouring->rows_due);
    pouring->rows_due -= (float)rows;
    const int32_t columns = clamp_int(floor_int(width / spacing), 1, 10000);
    const float room =
        FULLEST / share_of_world(world, &pouring->ball) - (float)world->bodies.alive_count;
    const int32_t count =
        min_int(min_int(rows * columns, most),
                min_int(floor_int(room), MOST_POURED - world->bodies.alive_count));
    for (int32_t i = 0; i < count; i++) {
        const int32_t row = i / columns;
        const float across = (float)(i % columns) - (float)(columns - 1) / 2 +
                             random_float(&world->random, -0.08F, 0.08F);
        Body ball = pouring->ball;
        ball.position = vec_along(vec_along(spout, vec_left(down), across * spacing), down,
                                  (float)row * spacing);
        ball.velocity = vec_along(vec_scale(down, speed), vec_left(down),
                                  random_float(&world->random, -0.03F, 0.03F) * speed);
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
        pouring->left,
        clamp_int(floor_int(SCOOP / share_of_world(editor->world, &pouring->ball)), 3, 10000));
    pouring->dry_steps = 0;
}

static void pour_at_pointer(Editor *editor)
{
    if (editor->material != NO_MATERIAL) {
        brush_pour(editor->world, (Brush){editor->point, editor->brush}, editor->material, false);
    } else {
        pour_balls(editor, editor->point, 1.6F * editor->brush, INT32_MAX);
    }
}

static void pour(Editor *editor)
{
    if (editor->material != NO_MATERIAL) {
        editor_act(editor, pour_at_pointer, REACH_RUN_ONLY);
    } else {
        editor_play(editor, pour_at_pointer);
    }
}

static void begin(Editor *editor)
{
    editor->pouring.rows_due = 1;
    pour(editor);
}

/* While time stands still, nothing makes room for more but the brush's own moving. */
static void paint(Editor *editor)
{
    if (editor_is_paused(editor)) {
        begin(editor);
    }
}

const Tool pour_tool = {"pour",
                        "hold to pour balls, or the chosen material",
                        .has_brush = true,
                        .press = begin,
                        .move = paint,
                        .hold = pour};
