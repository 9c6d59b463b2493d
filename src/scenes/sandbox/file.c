/* The world of a scene file, with the editor to play in it. */
#include "scenes/catalog.h"
#include "scenes/sandbox/sandbox.h"

/* By whether the arrows run a motor, and whether Space does. */
static const KeyBinding keys[2][2][3] = {
    {{{KEYS_ARROWS, "tilt", sandbox_arrow}, {" ", "pour", sandbox_pour}},
     {{KEYS_ARROWS, "tilt", sandbox_arrow}, {" ", "go", sandbox_pour}}},
    {{{KEYS_ARROWS, "drive", sandbox_arrow}, {" ", "pour", sandbox_pour}},
     {{KEYS_ARROWS, "drive", sandbox_arrow}, {" ", "go", sandbox_pour}}},
};

static void configure(Stage *stage, WorldDef *def)
{
    *def = stage->template->world.def;
}

static void step(Stage *stage)
{
    const World *world = &stage->world;
    stage->keys =
        keys[world_has_control(world, CONTROL_LEFT_RIGHT) ||
             world_has_control(world, CONTROL_UP_DOWN)][world_has_control(world, CONTROL_SPACE)];
    sandbox_step(stage);
}

static void start(Stage *stage)
{
    World *world = &stage->world;
    stage_adopt(stage, &stage->template->world);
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
    editor_begin(stage->state, world, &poured);
    step(stage);
}

const Scene file_scene = {
    .name = "file",
    .summary = "A scene file",
    .keys = keys[0][0],
    .more_keys = sandbox_keys,
    .mouse = SANDBOX_MOUSE,
    .keeps_shape = true,
    .has_own_air = true,
    .has_editor = true,
    .configure = configure,
    .start = start,
    .step = step,
    .draw_under = sandbox_draw_bounds,
    .status = sandbox_write_hints,
};
