/* A lunar lander. */
#include "draw/figures.h"
#include "draw/solids.h"
#include "scenes/games/arcade.h"

#define MOON_GRAVITY 1.62F      /* m/s^2 */
#define MAIN_THRUST 4.6F        /* m/s^2 */
#define SIDE_THRUST 2.6F        /* m/s^2 */
#define SOFT_LANDING_SPEED 1.8F /* m/s, downwards */
#define SOFT_DRIFT_SPEED 1.0F   /* m/s, sideways */
#define FULL_TANK 13.0F         /* s of main engine, on the first level */
#define SIDE_CONSUMPTION 0.3F   /* of the main engine's */
#define SHIP_SIZE 2.2F          /* m */
#define PAUSE_TIME 2.2F         /* s after a landing or a crash */
#define HIGHEST_PEAK 0.45F      /* of the world's height */

enum { SEGMENTS = 32, PADS = 2, LEVELS = 3, TAG_GROUND = 1 };

typedef struct Pad {
    int32_t first, segments, points;
} Pad;

typedef struct Lander {
    float heights[SEGMENTS + 1];
    Pad pads[PADS];
    BodyId ship;
    Vec2 velocity; /* before the step, and so before any collision */
    float fuel, pause;
    bool landed;
} Lander;

static float ground_x(const Stage *stage, int32_t corner)
{
    return stage->world.def.width * (float)corner / SEGMENTS;
}

static Vec2 pad_middle(const Stage *stage, const Pad *pad)
{
    return vec((ground_x(stage, pad->first) + ground_x(stage, pad->first + pad->segments)) / 2,
               ((const Lander *)stage->state)->heights[pad->first]);
}

/* Midpoint displacement, and then a wide pad on one side and a narrow one on the other. */
static void shape_ground(Stage *stage)
{
    Lander *game = stage->state;
    const float peak = HIGHEST_PEAK * stage->world.def.height;
    for (int32_t span = 8; span >= 1; span /= 2) {
        for (int32_t i = span == 8 ? 0 : span; i <= SEGMENTS; i += span == 8 ? span : 2 * span) {
            const float middle =
                span == 8 ? peak / 2 : (game->heights[i - span] + game->heights[i + span]) / 2;
            game->heights[i] =
                clamp_float(middle + peak * 0.055F * (float)(span + 1) * stage_random(stage, -1, 1),
                            0.12F * peak, peak);
        }
    }
    const int32_t wide_side = random_int(&stage->world.random, 0, 1);
    for (int32_t i = 0; i < PADS; i++) {
        const float width = SHIP_SIZE * (i == 0 ? 2.6F - 0.3F * (float)stage->game.level : 1.5F);
        const int32_t segments = clamp_int(floor_int(width / ground_x(stage, 1)) + 1, 1, 12);
        const int32_t first = (i ^ wide_side) * SEGMENTS / 2 +
                              random_int(&stage->world.random, 2, SEGMENTS / 2 - segments - 1);
        game->pads[i] = (Pad){first, segments, i == 0 ? 100 : 300};
        for (int32_t k = 1; k <= segments; k++) {
            game->heights[first + k] = game->heights[first];
        }
    }
}

static void launch(Stage *stage)
{
    Lander *game = stage->state;
    World *world = &stage->world;
    world_clear(world);
    for (int32_t i = 0; i < SEGMENTS; i++) {
        Body slope = body_wall(vec(ground_x(stage, i), game->heights[i]),
                               vec(ground_x(stage, i + 1), game->heights[i + 1]));
        slope.glyph = GLYPH_HIDDEN;
        slope.tag = TAG_GROUND;
        world_add(world, &slope);
    }
    Body ship = body_upright_box(stage_point(stage, 0.5F, 0.84F), SHIP_SIZE, SHIP_SIZE);
    ship.glyph = GLYPH_HIDDEN;
    ship.fixed = true; /* until the first step of play */
    ship.velocity.x = stage_random(stage, -1.5F, 1.5F);
    game->ship = world_add(world, &ship);
    game->fuel = FULL_TANK * (1 - 0.12F * (float)stage->game.level);
    game->landed = false;
}

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = MOON_GRAVITY;
    def->width *= 1.4F;
    def->height *= 1.4F;
    def->friction = 0;
}

static void start(Stage *stage)
{
    stage->game.lives = 3;
    stage->game.level_count = LEVELS;
    /* There is no air to carry flame upwards. */
    stage->world.fire.def = (FireDef){.cooling = 2.5F, .fading = 3, .ceiling = 1, .bumps = {10, 4}};
    shape_ground(stage);
    launch(stage);
}

static void exhaust(World *world, const Body *ship, Vec2 direction, float power)
{
    const Particle flame = {vec_along(ship->position, direction, 0.62F * SHIP_SIZE),
                            vec_along(ship->velocity, direction, 15 * power),
                            0,
                            0.3F * sqrtf(power),
                            PARTICLE_GLOWS,
                            PARTICLE_FLAME};
    world_spray(world, &(Spray){flame, 2.2F * power, 0.3F * power, 900 * power * world_dt(world)});
}

static void burn(Stage *stage)
{
    Lander *game = stage->state;
    World *world = &stage->world;
    const bool fuelled = game->fuel > 0;
    const float side = fuelled ? steering_sideways(&stage->steering) : 0;
    const float up = fuelled ? max_float(steering_strength(&stage->steering, INPUT_UP),
                                         steering_strength(&stage->steering, ' '))
                             : 0;
    Body *ship = world_edit(world, game->ship);
    if (ship->fixed) {
        world_set_fixed(world, game->ship, false);
    }
    ship->heat = 0;
    ship->acceleration = vec(side * SIDE_THRUST, up * MAIN_THRUST);
    game->velocity = ship->velocity;
    game->fuel = max_float(game->fuel - (up + SIDE_CONSUMPTION * fabsf(side)) * world_dt(world), 0);
    exhaust(world, ship, vec(0, -1), up);
    exhaust(world, ship, vec(side > 0 ? -1 : 1, 0), 0.45F * fabsf(side));
}

static void step(Stage *stage)
{
    Lander *game = stage->state;
    if (game->pause <= 0) {
        burn(stage);
        return;
    }
    game->pause -= world_dt(&stage->world);
    if (game->pause <= 0 && (!game->landed || game_next_level(stage))) {
        if (game->landed) {
            shape_ground(stage);
        }
        launch(stage);
    }
}

static const Pad *pad_under(const Stage *stage, float x)
{
    const Lander *game = stage->state;
    for (const Pad *pad = game->pads; pad < game->pads + PADS; pad++) {
        if (fabsf(x - pad_middle(stage, pad).x) <=
            ground_x(stage, pad->segments) / 2 - 0.3F * SHIP_SIZE) {
            return pad;
        }
    }
    return NULL;
}

static void judge_landing(Stage *stage, const Collision *hit)
{
    Lander *game = stage->state;
    World *world = &stage->world;
    if (game->pause > 0 || arcade_tag(world, hit->b) != TAG_GROUND) {
        return;
    }
    Body *ship = world_edit(world, game->ship);
    const Pad *pad = pad_under(stage, ship->position.x);
    game->landed = pad != NULL && -game->velocity.y <= SOFT_LANDING_SPEED &&
                   fabsf(game->velocity.x) <= SOFT_DRIFT_SPEED;
    game->pause = PAUSE_TIME;
    if (game->landed) {
        const int32_t points = pad->points + round_int(10 * game->fuel);
        world_set_fixed(world, game->ship, true);
        game_add_score(stage, points);
        game_announce(stage, "Touchdown: %d points", points);
    } else {
        arcade_explode(world, ship->position, 1.2F * SHIP_SIZE);
        world_remove(world, game->ship);
        game_lose_life(stage, pad == NULL ? "You missed the pad" : "Too fast");
    }
}

/* Stay above the peaks until over the wide pad, then come down as fast as can still be braked. */
static void fly(Stage *stage)
{
    const Lander *game = stage->state;
    if (game->pause > 0) {
        return;
    }
    const Body *ship = world_body(&stage->world, game->ship);
    const Vec2 pad = pad_middle(stage, &game->pads[0]);
    const float off = pad.x - ship->position.x;
    const float drift = copysignf(min_float(sqrtf(1.4F * fabsf(off)), 1.3F * fabsf(off)), off);
    arcade_steer(stage, drift - ship->velocity.x, 0.15F);
    const bool above = fabsf(off) < 0.5F;
    const float floor =
        (above ? pad.y : HIGHEST_PEAK * stage->world.def.height + 0.5F) + SHIP_SIZE / 2;
    const float height = ship->position.y - floor;
    const float descent = copysignf(sqrtf(2.6F * fabsf(height)), height) + (above ? 0.5F : 0);
    const float eagerness = steering_is_down(&stage->steering, INPUT_UP) ? 0.3F : 0;
    stage_hold(stage, INPUT_UP, -ship->velocity.y > descent - eagerness);
}

static void draw_moon(const Stage *stage, const View *view)
{
    static const Rgb rock[] = {0xbcbcbc, 0x626262, 0x4e4e4e};
    const Lander *game = stage->state;
    const Area area = view->camera->area;
    for (int32_t x = 0; x < area.columns; x++) {
        const float corner = ((float)x + 0.5F) / (float)area.columns * SEGMENTS;
        const int32_t left = (int32_t)corner;
        arcade_draw_ground(
            view, area.column + x,
            mix_float(game->heights[left], game->heights[left + 1], corner - (float)left), rock);
    }
    for (const Pad *pad = game->pads; pad < game->pads + PADS; pad++) {
        const Vec2 middle = view_pixel(view, pad_middle(stage, pad));
        const float half = ground_x(stage, pad->segments) / 2 * view->camera->scale;
        figure_rectangle(view->canvas, vec(middle.x - half, middle.y),
                         vec(middle.x + half, middle.y + 0.5F * view->camera->scale), RGB_GOOD);
        pen_print(&(Pen){view->canvas, round_int(middle.x - 1.5F),
                         min_int(floor_int(middle.y / 2) + 2, area.row + area.rows - 1)},
                  RGB_GOOD, "%d", pad->points);
    }
}

static void draw_ship(const View *view, const Body *ship)
{
    const float half = SHIP_SIZE / 2 * view->camera->scale;
    const Vec2 centre = view_body_pixel(view, ship);
    const Vec2 at = {roundf(centre.x), roundf(centre.y)};
    for (int32_t side = 0; side < 2; side++) {
        solid_bar(view->canvas, vec_add(at, vec(either_way(side) * 0.6F * half, 0.3F * half)),
                  vec_add(at, vec(either_way(side) * half, half - 0.4F)), 0.55F, 0x9e9e9e);
    }
    solid_ball(view->canvas, vec_add(at, vec(0, -0.4F * half)), 0.62F * half, 0xafd7ff);
    figure_block(view->canvas, vec_add(at, vec(-0.8F * half, -0.1F * half)),
                 vec_add(at, vec(0.8F * half, 0.45F * half)), RGB_GOLD);
}

static void draw_instruments(const Stage *stage, const View *view)
{
    const Lander *game = stage->state;
    Random sky = {stage->options.seed};
    for (int32_t i = 0; i < view->camera->area.columns / 2; i++) {
        const Vec2 star =
            view_pixel(view, random_in_box(&sky, stage_point(stage, 0, HIGHEST_PEAK + 0.03F),
                                           stage_point(stage, 1, 1)));
        if (canvas_pixel_at(view->canvas, floor_int(star.x), floor_int(star.y)) == INK_DEFAULT) {
            figure_dot(view->canvas, star, canvas_ink(view->canvas, RGB_FAINT));
        }
    }
    draw_moon(stage, view);
    if (world_has(view->world, game->ship)) {
        draw_ship(view, world_body(view->world, game->ship));
    }
    const Vec2 velocity = game->velocity;
    const bool soft = -velocity.y <= SOFT_LANDING_SPEED;
    const bool straight = fabsf(velocity.x) <= SOFT_DRIFT_SPEED;
    Pen pen = {view->canvas, view->camera->area.column + 1, view->camera->area.row};
    pen_write(&pen, RGB_TEXT, "fuel ");
    pen_gauge(&pen, game->fuel > 2 ? RGB_GOLD : RGB_BAD, game->fuel / FULL_TANK, 12);
    pen_print(&pen, soft ? RGB_GOOD : RGB_BAD, "  %s %.1f %-4s", velocity.y > 0 ? "↑" : "↓",
              fabs((double)velocity.y), soft ? "ok" : "FAST");
    pen_print(&pen, straight ? RGB_GOOD : RGB_BAD, "  %s %.1f %s", velocity.x > 0 ? "→" : "←",
              fabs((double)velocity.x), straight ? "ok" : "FAST");
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT, "steer", NULL},
    {KEYS_UP " ", "engine", NULL},
    {0},
};

const Scene lander_scene = {
    .name = "lander",
    .summary = "Touch down softly before the fuel runs out",
    .goal =
        "Land on a green pad while both speeds say ok. The narrow pad and spare fuel score more.",
    .keys = keys,
    .state_size = sizeof(Lander),
    ARCADE_GAME,
    .configure = configure,
    .start = start,
    .autoplay = fly,
    .step = step,
    .on_collision = judge_landing,
    .draw = draw_instruments,
};
