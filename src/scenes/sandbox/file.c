/* The world of a scene file, with the sandbox to play in it. */
#include "draw/figures.h"
#include "scenes/catalog.h"
#include "scenes/sandbox/sandbox.h"

static bool runs_a_motor(const World *world, Control control)
{
    for (int32_t i = 0; i < world->joints.count; i++) {
        if (world->joints.items[i].motor.control == (int32_t)control) {
            return true;
        }
    }
    return false;
}

/* The motors read their keys as held; a press only has to end the stage's rest. */
static void wake(Stage *stage, int32_t choice)
{
    stage->busy = true;
}

static void drive(Stage *stage, int32_t choice)
{
    (((const Sandbox *)stage->state)->has_cursor ? sandbox_arrow : wake)(stage, choice);
}

/* By whether the arrows run a motor, and whether Space does. */
static const KeyBinding keys[2][2][3] = {
    {{{KEYS_ARROWS, "tilt", sandbox_arrow}, {" ", "pour", sandbox_pour}},
     {{KEYS_ARROWS, "tilt", sandbox_arrow}, {" ", "go", wake}}},
    {{{KEYS_ARROWS, "drive", drive}, {" ", "pour", sandbox_pour}},
     {{KEYS_ARROWS, "drive", drive}, {" ", "go", wake}}},
};

static void configure(Stage *stage, WorldDef *def)
{
    *def = stage->template->def;
}

static void start(Stage *stage)
{
    World *world = &stage->world;
    world_copy_contents(world, stage->template);
    stage->keys = keys[runs_a_motor(world, CONTROL_LEFT_RIGHT) ||
                       runs_a_motor(world, CONTROL_UP_DOWN)][runs_a_motor(world, CONTROL_SPACE)];
    /* Pour balls like the file's own. */
    Body poured = body_ball(vec(0, 0), 0.025F * min_float(world->def.width, world->def.height));
    const Body *like = world->emitters.count > 0 ? &world->emitters.items[0].ball : &poured;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        like = body->shape == SHAPE_BALL && !body->fixed ? body : like;
    }
    poured.radius = min_float(like->radius, 0.1F * min_float(world->def.width, world->def.height));
    poured.bounce = like->bounce;
    poured.friction = like->friction;
    sandbox_start(stage, &poured);
}

/* Where the world does not fill the screen, its bounds would be invisible. */
static void draw_bounds(const Stage *stage, const View *view)
{
    const Vec2 low = vec_add(view_pixel(view, vec(0, 0)), vec(-0.25F, 0.25F));
    const Vec2 high = vec_add(view_pixel(view, world_size(view->world)), vec(0.25F, -0.25F));
    const Vec2 ends[BOUND_COUNT][2] = {{low, {high.x, low.y}},
                                       {low, {low.x, high.y}},
                                       {{high.x, low.y}, high},
                                       {{low.x, high.y}, high}};
    for (int32_t i = 0; i < BOUND_COUNT; i++) {
        if (def_has_bound(&view->world->def, -1 - i)) {
            figure_line(view->canvas, ends[i][0], ends[i][1], RGB_FAINT);
        }
    }
}

static void step(Stage *stage)
{
    const Steering *steering = &stage->steering;
    const float driving = ((const Sandbox *)stage->state)->has_cursor ? 0 : 1;
    sandbox_step(stage);
    world_set_control(&stage->world, CONTROL_LEFT_RIGHT, driving * steering_sideways(steering));
    world_set_control(&stage->world, CONTROL_UP_DOWN,
                      driving * (steering_strength(steering, INPUT_UP) -
                                 steering_strength(steering, INPUT_DOWN)));
    world_set_control(&stage->world, CONTROL_SPACE, steering_strength(steering, ' ') > 0);
}

const Scene file_scene = {
    .name = "file",
    .summary = "A scene file",
    .keys = keys[0][0],
    .more_keys = sandbox_keys,
    .mouse = SANDBOX_MOUSE,
    .state_size = sizeof(Sandbox),
    .keeps_shape = true,
    .has_own_air = true,
    .configure = configure,
    .start = start,
    .stop = sandbox_stop,
    .step = step,
    .on_mouse = sandbox_mouse,
    .draw_under = draw_bounds,
    .draw = sandbox_draw,
    .status = sandbox_status,
};
