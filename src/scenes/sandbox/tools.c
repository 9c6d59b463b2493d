#include "scenes/sandbox/tools.h"

#include "core/shapes.h"
#include "draw/figures.h"

/* Lengths are shares of the world's height. */
#define BLAST_RANGE 0.45F
#define BLAST_SPEED 1.6F /* heights a second, at the centre */
#define BOX_SIZE 0.1F
#define PEG_RADIUS 0.022F
#define FIRE_WIDTH 0.22F
#define ERASER_RADIUS 0.05F
#define SPOUT_WIDTH 0.08F
#define EMITTER_SPEED 2.5F /* 1/s: the speed for each metre of the drag */

static float length_of(const Stage *stage, float share)
{
    return share * stage->world.def.height;
}

static Vec2 drag_of(const Sandbox *sandbox)
{
    return vec_sub(sandbox->point, sandbox->anchor);
}

static void build(Stage *stage, Sandbox *sandbox, Body body)
{
    history_add(&sandbox->history, &stage->world, (Change){.kind = THING_BODY, .body = body});
}

static void grab(Stage *stage, Sandbox *sandbox)
{
    if (!hand_grab(&sandbox->hand, stage, sandbox->point)) {
        Body ball = sandbox->ball;
        ball.position = sandbox->point;
        build(stage, sandbox, ball);
        hand_grab(&sandbox->hand, stage, sandbox->point);
    }
}

static void carry(Stage *stage, Sandbox *sandbox)
{
    sandbox->hand.point = sandbox->point;
}

static void let_go(Stage *stage, Sandbox *sandbox)
{
    sandbox->hand.holding = false;
}

static void pour(Stage *stage, Sandbox *sandbox)
{
    sandbox_pour_at(stage, sandbox->point, length_of(stage, SPOUT_WIDTH), INT32_MAX);
}

static void blast(Stage *stage, Sandbox *sandbox)
{
    World *world = &stage->world;
    FOR_EACH_BODY (id, &world->bodies) {
        const Vec2 away = vec_sub(world_body(world, id)->position, sandbox->point);
        const float strength = 1 - vec_length(away) / length_of(stage, BLAST_RANGE);
        if (body_is_movable(world_body(world, id)) && strength > 0) {
            Body *body = world_edit(world, id);
            body->velocity =
                vec_along(body->velocity, vec_unit(away), strength * length_of(stage, BLAST_SPEED));
        }
    }
    world_throw_sparks(world, sandbox->point, length_of(stage, BLAST_SPEED), 120);
}

static void build_wall(Stage *stage, Sandbox *sandbox)
{
    if (vec_length(drag_of(sandbox)) > 0) {
        Body wall = body_wall(sandbox->anchor, sandbox->point);
        wall.radius = 0.6F * stage_pixel(stage);
        build(stage, sandbox, wall);
    }
}

static void build_box(Stage *stage, Sandbox *sandbox)
{
    const Vec2 drag = drag_of(sandbox);
    const float least = vec_length(drag) > 0 ? 2 * stage_pixel(stage) : length_of(stage, BOX_SIZE);
    Body box = body_box(vec_along(sandbox->anchor, drag, 0.5F), max_float(fabsf(drag.x), least),
                        max_float(fabsf(drag.y), least));
    box.color = 0xaf875f;
    build(stage, sandbox, box);
}

static void build_peg(Stage *stage, Sandbox *sandbox)
{
    Body peg = body_ball(sandbox->anchor,
                         max_float(vec_length(drag_of(sandbox)), length_of(stage, PEG_RADIUS)));
    peg.fixed = true;
    build(stage, sandbox, peg);
}

static void build_emitter(Stage *stage, Sandbox *sandbox)
{
    Emitter emitter = emitter_at(sandbox->anchor);
    emitter.ball.radius = sandbox->ball.radius;
    emitter.ball.bounce = sandbox->ball.bounce;
    emitter.ball.friction = sandbox->ball.friction;
    emitter.ball.velocity = vec_scale(drag_of(sandbox), EMITTER_SPEED);
    emitter.rate = clamp_float(length_of(stage, 0.06F) / emitter.ball.radius, 1, 30);
    history_add(&sandbox->history, &stage->world,
                (Change){.kind = THING_EMITTER, .emitter = emitter});
}

static void build_fire(Stage *stage, Sandbox *sandbox)
{
    const float drag = drag_of(sandbox).x;
    const Burner burner = {.position = {sandbox->anchor.x + drag / 2, sandbox->anchor.y},
                           .width = drag != 0 ? fabsf(drag) : length_of(stage, FIRE_WIDTH),
                           .heat = 1};
    history_add(&sandbox->history, &stage->world, (Change){.kind = THING_BURNER, .burner = burner});
}

static void erase(Stage *stage, Sandbox *sandbox)
{
    World *world = &stage->world;
    const Body eraser =
        body_ball(sandbox->point, max_float(length_of(stage, ERASER_RADIUS), stage_pixel(stage)));
    FOR_EACH_BODY (id, &world->bodies) {
        if (shape_distance(&world->bodies.outlines, world_body(world, id), eraser.position) <
            eraser.radius) {
            history_remove(&sandbox->history, world, THING_BODY, id);
        }
    }
    for (int32_t i = world->emitters.count - 1; i >= 0; i--) {
        if (vec_distance(world->emitters.items[i].ball.position, eraser.position) <
            1.5F * eraser.radius) {
            history_remove(&sandbox->history, world, THING_EMITTER, i);
        }
    }
    for (int32_t i = world->burners.count - 1; i >= 0; i--) {
        const Burner *burner = &world->burners.items[i];
        const Body strip = body_box(burner->position, burner->width, eraser.radius);
        if (shapes_boxes_touch(&eraser, &strip)) {
            history_remove(&sandbox->history, world, THING_BURNER, i);
        }
    }
}

static void preview_peg(Canvas *canvas, Vec2 from, Vec2 to, Rgb color)
{
    figure_circle(canvas, from, vec_distance(from, to), color);
}

static void preview_fire(Canvas *canvas, Vec2 from, Vec2 to, Rgb color)
{
    figure_line(canvas, from, vec(to.x, from.y), color);
}

const Tool tools[TOOL_COUNT] = {
    [TOOL_GRAB] = {"grab", .press = grab, .move = carry, .release = let_go},
    [TOOL_POUR] = {"pour", .press = pour, .hold = pour},
    [TOOL_BLAST] = {"blast", .press = blast},
    [TOOL_WALL] = {"wall", .release = build_wall, .preview = figure_line},
    [TOOL_BOX] = {"box", .release = build_box, .preview = figure_frame},
    [TOOL_PEG] = {"peg", .release = build_peg, .preview = preview_peg},
    [TOOL_EMITTER] = {"emitter", .release = build_emitter, .preview = figure_arrow},
    [TOOL_FIRE] = {"fire", .release = build_fire, .preview = preview_fire},
    [TOOL_ERASE] = {"erase", .press = erase, .move = erase},
};
