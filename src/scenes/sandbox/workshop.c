/* An empty world, with the toolbar open and time stopped. */
#include "editor/commands.h"
#include "editor/tools/toolbox.h"
#include "scenes/catalog.h"
#include "scenes/sandbox/sandbox.h"

/* On an 80x24 screen, a cell is then half a metre wide and a metre high. */
static void configure(Stage *stage, WorldDef *def)
{
    def->width = 40;
    def->height = 19;
}

static void start(Stage *stage)
{
    const Body ball = body_ball(
        vec(0, 0), POURED_RADIUS * min_float(stage->world.def.width, stage->world.def.height));
    editor_begin(stage->state, &stage->world, &ball);
    choose_tool(stage->state, TOOL_BOX);
    stage->paused |= stage->options.is_interactive; /* A script's run must not wait. */
}

static const KeyBinding keys[] = {
    {KEYS_ARROWS, "move, drive", sandbox_arrow},
    {" ", "pour", sandbox_pour},
    {0},
};

const Scene workshop_scene = {
    .name = "workshop",
    .summary = "An empty world: build anything, and measure it",
    .keys = keys,
    .more_keys = sandbox_keys,
    .mouse = SANDBOX_MOUSE,
    .keeps_shape = true,
    .has_fixed_fire_grid = true,
    .has_editor = true,
    .configure = configure,
    .start = start,
    .step = sandbox_step,
    .draw_under = sandbox_draw_bounds,
    .status = sandbox_write_hints,
};
