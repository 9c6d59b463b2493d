/* The world of a scene file, with the sandbox to play in it. */
#include "draw/figures.h"
#include "scenes/catalog.h"
#include "scenes/sandbox/sandbox.h"

static void configure(Stage *stage, WorldDef *def)
{
    *def = stage->template->def;
}

static void start(Stage *stage)
{
    World *world = &stage->world;
    world_copy_contents(world, stage->template);
    /* Pour balls like the file's own. */
    Body poured = body_ball(vec(0, 0), 0.025F * min_float(world->def.width, world->def.height));
    const Body *like = world->emitters.count > 0 ? &world->emitters.items[0].ball : &poured;
    for (BodyId id = 0; id < world->bodies.count; id++) {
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
        if (world_has_bound(view->world, -1 - i)) {
            figure_line(view->canvas, ends[i][0], ends[i][1], RGB_FAINT);
        }
    }
}

static const KeyBinding keys[] = {
    {KEYS_ARROWS, "tilt", sandbox_arrow},
    {" ", "pour", sandbox_pour},
    {0},
};

const Scene file_scene = {
    .name = "file",
    .summary = "A scene file",
    .keys = keys,
    .more_keys = sandbox_keys,
    .mouse = SANDBOX_MOUSE,
    .state_size = sizeof(Sandbox),
    .keeps_shape = true,
    .configure = configure,
    .start = start,
    .stop = sandbox_stop,
    .step = sandbox_step,
    .on_mouse = sandbox_mouse,
    .draw_under = draw_bounds,
    .draw = sandbox_draw,
    .status = sandbox_status,
};
