#include "scenes/sandbox/sandbox.h"

#include "draw/figures.h"
#include "scenes/sandbox/tools.h"

#define TILT_STEP (15 * DEGREE)
#define POUR_SPEED 0.45F    /* world heights a second */
#define FASTEST_POUR 150.0F /* radii a second */
#define POUR_SPACING 2.4F   /* radii between poured balls */
#define POUR_SHARE 0.012F   /* of the world's area, for one press of Space */
#define HUE_PER_WORLD 3.5F  /* turns of colour in pouring the whole world full */
#define FULLEST 0.75F

void sandbox_start(Stage *stage, const Body *ball)
{
    Sandbox *sandbox = stage->state;
    sandbox->ball = *ball;
    sandbox->point = stage_point(stage, 0.5F, 0.7F);
    sandbox->hue = stage_random(stage, 0, 1);
}

void sandbox_stop(Stage *stage)
{
    history_free(&((Sandbox *)stage->state)->history);
}

static float share_of_world(const Stage *stage, const Body *ball)
{
    return ball_area(ball) / (stage->world.def.width * stage->world.def.height);
}

int32_t sandbox_pour_at(Stage *stage, Vec2 spout, float width, int32_t most)
{
    Sandbox *sandbox = stage->state;
    World *world = &stage->world;
    const float spacing = POUR_SPACING * sandbox->ball.radius;
    const float speed =
        min_float(POUR_SPEED * world->def.height, FASTEST_POUR * sandbox->ball.radius);
    const Vec2 down = vec_unit(vec_add(world_gravity(world), vec(0, -1e-3F)));
    /* A row leaves whenever the last one has moved on by a spacing. */
    sandbox->rows_due += min_float(speed * world_dt(world) / spacing, 100);
    const int32_t rows = floor_int(sandbox->rows_due);
    sandbox->rows_due -= (float)rows;
    const int32_t columns = clamp_int(floor_int(width / spacing), 1, 10000);
    const float room =
        FULLEST / share_of_world(stage, &sandbox->ball) - (float)world->bodies.alive_count;
    const int32_t count = min_int(min_int(rows * columns, most),
                                  min_int(floor_int(room), MAX_COUNT - world->bodies.alive_count));
    for (int32_t i = 0; i < count; i++) {
        const int32_t row = i / columns;
        const float across =
            (float)(i % columns) - (float)(columns - 1) / 2 + stage_random(stage, -0.08F, 0.08F);
        Body ball = sandbox->ball;
        ball.position = vec_along(vec_along(spout, vec_left(down), across * spacing), down,
                                  (float)row * spacing);
        ball.velocity = vec_along(vec_scale(down, speed), vec_left(down),
                                  stage_random(stage, -0.03F, 0.03F) * speed);
        ball.color = rgb_rainbow(sandbox->hue);
        sandbox->hue = fmodf(sandbox->hue + HUE_PER_WORLD * share_of_world(stage, &ball), 1);
        history_add(&sandbox->history, world, (Change){.kind = THING_BODY, .body = ball});
    }
    return max_int(count, 0);
}

static void run(Stage *stage, ToolAction *action)
{
    if (action != NULL) {
        action(stage, stage->state);
    }
}

static const Tool *tool_in_use(const Sandbox *sandbox)
{
    return &tools[sandbox->erasing ? TOOL_ERASE : sandbox->tool];
}

static void press_tool(Stage *stage, bool erasing)
{
    Sandbox *sandbox = stage->state;
    sandbox->pressed = true;
    sandbox->erasing = erasing;
    sandbox->anchor = sandbox->point;
    sandbox->rows_due = 1;
    sandbox->hand.holding = false;
    history_begin_edit(&sandbox->history);
    run(stage, tool_in_use(sandbox)->press);
}

static void release_tool(Stage *stage)
{
    Sandbox *sandbox = stage->state;
    if (sandbox->pressed) {
        sandbox->pressed = false;
        run(stage, tool_in_use(sandbox)->release);
    }
}

static void move_tool(Stage *stage, Vec2 point)
{
    Sandbox *sandbox = stage->state;
    sandbox->point = vec_clamp(point, vec(0, 0), world_size(&stage->world));
    if (sandbox->pressed) {
        run(stage, tool_in_use(sandbox)->move);
    }
}

void sandbox_mouse(Stage *stage, const Mouse *mouse)
{
    Sandbox *sandbox = stage->state;
    sandbox->pressed &= mouse->kind != INPUT_MOUSE_DOWN;
    move_tool(stage, mouse->point);
    if (mouse->kind == INPUT_MOUSE_DOWN) {
        press_tool(stage, mouse->other_button);
    } else if (mouse->kind == INPUT_MOUSE_UP) {
        release_tool(stage);
    }
}

void sandbox_step(Stage *stage)
{
    Sandbox *sandbox = stage->state;
    World *world = &stage->world;
    if (sandbox->pressed) {
        run(stage, tool_in_use(sandbox)->hold);
    }
    if (sandbox->pour_left > 0) {
        const float sway = 0.5F + 0.3F * sinf(0.7F * (float)fmod(world_time(world), 1e4));
        const Vec2 top = {sway * world->def.width, world->def.height - 2 * sandbox->ball.radius};
        const float width = max_float(0.12F * world->def.height,
                                      (float)sandbox->pour_left * sandbox->ball.radius / 200);
        const int32_t poured =
            sandbox_pour_at(stage, sandbox->has_cursor ? sandbox->point : top,
                            min_float(width, 0.38F * world->def.width), sandbox->pour_left);
        sandbox->pour_left -= poured;
        sandbox->dry_steps = poured > 0 ? 0 : sandbox->dry_steps + 1;
        sandbox->pour_left = sandbox->dry_steps > world->def.rate ? 0 : sandbox->pour_left;
    }
    hand_step(&sandbox->hand, world);
    stage->busy =
        sandbox->pour_left > 0 || (sandbox->pressed && tool_in_use(sandbox)->hold != NULL);
}

void sandbox_pour(Stage *stage, int32_t choice)
{
    Sandbox *sandbox = stage->state;
    if (sandbox->pour_left == 0) {
        sandbox->rows_due = 1;
        history_begin_edit(&sandbox->history);
    }
    const int32_t scoop =
        clamp_int(floor_int(POUR_SHARE / share_of_world(stage, &sandbox->ball)), 3, 10000);
    sandbox->pour_left = max_int(sandbox->pour_left, scoop);
    sandbox->dry_steps = 0;
    stage->busy = true;
}

/* Left and Right lean gravity a step that way; Down and Up point it straight there. */
static void tilt(Stage *stage, int32_t choice)
{
    WorldDef *def = &stage->world.def;
    const float strength = vec_length(world_gravity(&stage->world));
    const float lean = atan2f(def->tilt, fabsf(def->gravity));
    const float angle =
        choice < 2 ? clamp_float(lean + either_way(choice) * TILT_STEP, -PI / 2, PI / 2) : 0;
    const float down = choice < 2 ? copysignf(1, def->gravity) : -either_way(choice);
    def->tilt = fabsf(angle) < 1e-3F ? 0 : strength * sinf(angle);
    def->gravity = down * strength * fabsf(cosf(angle));
    stage_notify(stage, "gravity %s, tilted %.0f°", down > 0 ? "↓" : "↑",
                 fabs((double)(angle / DEGREE)));
}

void sandbox_arrow(Stage *stage, int32_t choice)
{
    const Sandbox *sandbox = stage->state;
    if (!sandbox->has_cursor) {
        tilt(stage, choice);
        return;
    }
    const int32_t rows = stage->camera.area.rows / 40 + 1;
    const float step = either_way(choice) * 2 * (float)rows * stage_pixel(stage);
    move_tool(stage, vec_add(sandbox->point, choice < 2 ? vec(step, 0) : vec(0, step)));
}

static void choose_tool(Stage *stage, int32_t choice)
{
    Sandbox *sandbox = stage->state;
    sandbox->pressed = sandbox->hand.holding = false;
    sandbox->tool = choice;
    sandbox->has_cursor = true;
}

static void put_tools_away(Stage *stage, int32_t choice)
{
    choose_tool(stage, TOOL_GRAB);
    ((Sandbox *)stage->state)->has_cursor = false;
}

/* Enter is the mouse button: once to press it and, if the tool drags, again to let go. */
static void click(Stage *stage, int32_t choice)
{
    Sandbox *sandbox = stage->state;
    const Tool *tool = &tools[sandbox->tool];
    sandbox->has_cursor = true;
    if (sandbox->pressed) {
        release_tool(stage);
    } else {
        press_tool(stage, false);
        sandbox->pressed = tool->release != NULL || tool->hold != NULL;
    }
    stage->busy = true;
}

static void undo(Stage *stage, int32_t choice)
{
    Sandbox *sandbox = stage->state;
    sandbox->pour_left = 0;
    sandbox->pressed = sandbox->hand.holding = false;
    stage_notify(stage, "%s",
                 history_undo(&sandbox->history, &stage->world) ? "undone" : "nothing to undo");
}

static void next_dial(Stage *stage, int32_t choice)
{
    Sandbox *sandbox = stage->state;
    sandbox->dial = sandbox->shows_dials ? (sandbox->dial + 1) % DIAL_COUNT : sandbox->dial;
    sandbox->shows_dials = true;
}

static void turn_dial(Stage *stage, int32_t choice)
{
    Sandbox *sandbox = stage->state;
    sandbox->shows_dials = true;
    dial_turn(stage, sandbox->dial, either_way(choice));
}

static void save(Stage *stage, int32_t choice)
{
    stage->wants_save = !stage->key_may_be_held;
}

const KeyBinding sandbox_keys[] = {
    {"123456789", "tools", choose_tool},
    {"\n", "use the tool at the cursor", click},
    {"0", "put the tools away", put_tools_away},
    {"u", "undo", undo},
    {"v", "choose a value", next_dial},
    {"<>", "turn the value", turn_dial},
    {"o", "save the world", save},
    {0},
};

static void draw_bars(const Stage *stage, Canvas *canvas)
{
    const Sandbox *sandbox = stage->state;
    Pen pen = {canvas, 0, 0};
    for (int32_t i = 0; i < TOOL_COUNT && sandbox->has_cursor; i++) {
        const bool chosen = i == sandbox->tool;
        pen_print(&pen, chosen ? RGB_ACCENT : RGB_FAINT, chosen ? "[%d %s] " : "%d %s ", i + 1,
                  tools[i].name);
    }
    pen = (Pen){canvas, 0, sandbox->has_cursor};
    for (int32_t i = 0; i < DIAL_COUNT && (sandbox->has_cursor || sandbox->shows_dials); i++) {
        pen_write(&pen, RGB_ACCENT, i == sandbox->dial ? "<>" : "");
        dial_write(stage, i, i == sandbox->dial ? RGB_ACCENT : RGB_FAINT, &pen);
    }
}

void sandbox_draw(const Stage *stage, const View *view)
{
    const Sandbox *sandbox = stage->state;
    const World *world = view->world;
    for (int32_t i = 0; i < world->emitters.count; i++) {
        if (world->emitters.items[i].emits == EMIT_BALLS) {
            figure_glyph(view->canvas, view_pixel(view, world->emitters.items[i].ball.position),
                         U'○', RGB_FAINT);
        }
    }
    const Vec2 at = view_pixel(view, sandbox->point);
    if (sandbox->pressed && tool_in_use(sandbox)->preview != NULL) {
        tool_in_use(sandbox)->preview(view->canvas, view_pixel(view, sandbox->anchor), at,
                                      RGB_ACCENT);
    }
    draw_bars(stage, view->canvas);
    if (sandbox->has_cursor) {
        const Area area = view->camera->area;
        Pen pen = {view->canvas, min_int(floor_int(at.x), area.column + area.columns - 1),
                   min_int(floor_int(at.y / 2), area.row + area.rows - 1)};
        pen_write(&pen, RGB_TEXT, sandbox->pressed ? "×" : "+");
    }
}

void sandbox_status(const Stage *stage, Pen *pen)
{
    pen_print(pen, RGB_TEXT, " %d", stage->world.bodies.alive_count);
}
