/* The world of a scene file, with the editor to play in it. */
#include "core/devices/emitter.h"
#include "scenes/catalog.h"
#include "scenes/sandbox/sandbox.h"

#define LARGEST_POURED 0.1F /* radius, as a share of the world's shorter side */

/* Indexed by whether the arrows run a motor, and by whether Space does. Only the labels differ. */
static const KeyBinding keys[2][2][3] = {
    {{{KEYS_ARROWS, "tilt", sandbox_arrow}, {" ", "pour", sandbox_pour}},
     {{KEYS_ARROWS, "tilt", sandbox_arrow}, {" ", "go", sandbox_pour}}},
    {{{KEYS_ARROWS, "drive", sandbox_arrow}, {" ", "pour", sandbox_pour}},
     {{KEYS_ARROWS, "drive", sandbox_arrow}, {" ", "go", sandbox_pour}}},
};

static void configure(Stage *stage, WorldDef *def)
{
    *def = stage->loaded_file->world.def;
}

static void step(Stage *stage)
{
    const World *world = &stage->world;
    stage->keys = keys[steering_has_arrow_motors(world)][world_has_control(world, CONTROL_SPACE)];
    sandbox_step(stage);
}

static void start(Stage *stage)
{
    World *world = &stage->world;
    stage_replace_world(stage, &stage->loaded_file->world);
    /* Poured balls are like the file's last movable ball, or else like its first emitter's. */
    Body poured =
        body_ball(vec(0, 0), POURED_RADIUS * min_float(world->def.width, world->def.height));
    const Emitter *emitter = devices_next(&world->devices, &emitter_type, NULL);
    const Body *like = emitter != NULL ? &emitter->ball : &poured;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        if (body->shape == SHAPE_BALL && !body->fixed) {
            like = body;
        }
    }
    poured.radius =
        min_float(like->radius, LARGEST_POURED * min_float(world->def.width, world->def.height));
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
    .has_fixed_fire_grid = true,
    .has_editor = true,
    .configure = configure,
    .start = start,
    .step = step,
    .draw_under = sandbox_draw_bounds,
    .status = sandbox_write_hints,
};
