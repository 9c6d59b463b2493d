/* Breakout. */
#include "draw/figures.h"
#include "scenes/games/arcade.h"
#include "scenes/games/breakout/bricks.h"

/* Lengths are shares of the world's width, heights and ball speeds of its height. */
#define PADDLE_WIDTH 0.17F
#define PADDLE_HEIGHT 0.07F
#define PADDLE_SPEED 1.15F /* a second */
#define PADDLE_RAMP 0.09F  /* s to full speed */
#define FIRST_SPEED 0.8F
#define SPEED_PER_LEVEL 0.028F
#define WIDEST_BOUNCE (62 * DEGREE) /* from the paddle's ends */
#define FLATTEST 0.3F               /* the least share of the speed that is up or down */
#define BURN_TIME 7.0F              /* s */
#define SMALLEST_DISC 1.45F         /* pixels: a ball of less radius is one character */

enum { MOST_BALLS = 9 };

typedef struct Ball {
    BodyId id;
    Vec2 heading; /* its velocity before the step */
} Ball;

typedef struct Breakout {
    BodyId paddle;
    int32_t group; /* of the balls and the debris, which pass through each other */
    float paddle_speed;
    bool follows_mouse;
    float mouse_x;
    Ball balls[MOST_BALLS];
    int32_t ball_count, bricks, streak;
    bool serving;
    float burn_time;
} Breakout;

static float ball_speed(const Stage *stage)
{
    return (FIRST_SPEED + SPEED_PER_LEVEL * (float)stage->game.level) *
           game_by_difficulty(stage, 0.8F, 1, 1.15F) * stage->world.def.height;
}

static void add_ball(Stage *stage, Vec2 position, Vec2 velocity)
{
    Breakout *game = stage->state;
    Body ball =
        body_ball(position, max_float(0.017F * stage->world.def.height, 0.7F * stage_pixel(stage)));
    ball.velocity = velocity;
    ball.acceleration = vec_scale(world_gravity(&stage->world), -1); /* only the crumbs fall */
    ball.mass = 30;                                                  /* enough to break glass */
    ball.group = game->group;
    ball.bounce = 1;
    ball.friction = 0;
    ball.color = RGB_TEXT;
    arcade_make_fireproof(&stage->world, &ball);
    if (ball.radius < SMALLEST_DISC * stage_pixel(stage)) {
        ball.glyph = U'●'; /* Or it would be drawn as a grain of its material. */
    }
    if (game->ball_count < MOST_BALLS) {
        game->balls[game->ball_count++] = (Ball){world_add(&stage->world, &ball), velocity};
    }
}

static void hold_new_ball(Stage *stage)
{
    Breakout *game = stage->state;
    game->serving = true;
    game->burn_time = 0;
    add_ball(
        stage,
        vec_add(world_body(&stage->world, game->paddle)->position, stage_point(stage, 0, 0.06F)),
        vec(0, 0));
}

static void build_level(Stage *stage)
{
    Breakout *game = stage->state;
    World *world = &stage->world;
    world_clear(world);
    Body paddle = body_upright_box(stage_point(stage, 0.5F, PADDLE_HEIGHT),
                                   PADDLE_WIDTH * game_by_difficulty(stage, 1.3F, 1, 0.85F) *
                                       world->def.width,
                                   0.035F * world->def.height);
    paddle.fixed = true;
    paddle.color = RGB_INFO;
    *game =
        (Breakout){.paddle = world_add(world, &paddle), .group = world_share_name(world, "loose")};
    bricks_build(world, stage->game.level, stage_pixel(stage));
    game->bricks = bricks_tend(world, game->group);
    hold_new_ball(stage);
}

static void configure(Stage *stage, WorldDef *def)
{
    def->width = min_float(def->width, 1.7F * def->height);
    def->gravity = 16;
    def->friction = 0;
    def->sleep = false;
    def->drop = 0.4F;
}

static void start(Stage *stage)
{
    game_give_lives(stage);
    arcade_calm_fire(&stage->world);
    build_level(stage);
}

static void serve(Stage *stage, int32_t choice)
{
    Breakout *game = stage->state;
    if (game->serving) {
        game->serving = false;
        world_edit(&stage->world, game->balls[0].id)->velocity =
            vec_polar(ball_speed(stage), stage_random(stage, 60, 120) * DEGREE);
    }
}

static void move_paddle(Stage *stage)
{
    Breakout *game = stage->state;
    World *world = &stage->world;
    const float top_speed = PADDLE_SPEED * world->def.width;
    const float steering = steering_sideways(&stage->steering);
    const float goal = steering * top_speed;
    game->follows_mouse &= steering == 0;
    /* It speeds up gradually, but slows down and reverses at once. */
    if (goal * game->paddle_speed <= 0) {
        game->paddle_speed = 0;
    }
    game->paddle_speed =
        fabsf(goal) <= fabsf(game->paddle_speed)
            ? goal
            : move_towards(game->paddle_speed, goal, top_speed * world_dt(world) / PADDLE_RAMP);
    const Body *paddle = world_body(world, game->paddle);
    const float x = game->follows_mouse ? move_towards(paddle->position.x, game->mouse_x,
                                                       2 * top_speed * world_dt(world))
                                        : paddle->position.x + game->paddle_speed * world_dt(world);
    world_place(
        world, game->paddle,
        vec(clamp_float(x, paddle->half.x, world->def.width - paddle->half.x), paddle->position.y));
}

/* Keeps the speed steady, and the path steep enough for the ball to come back soon. */
static void keep_flying(Stage *stage, Ball *entry)
{
    const Breakout *game = stage->state;
    Body *ball = world_edit(&stage->world, entry->id);
    Vec2 direction = vec_unit(ball->velocity);
    direction.y = copysignf(max_float(fabsf(direction.y), FLATTEST), direction.y);
    entry->heading = ball->velocity =
        vec_scale(vec_unit(direction), game->serving ? 0 : ball_speed(stage));
    const float flame = min_float(game->burn_time, 1);
    ball->color = view_glowing(RGB_TEXT, flame);
    if (game->burn_time > 0) {
        fire_heat_disc(&stage->world.fire, ball->position, 1.8F * ball->radius, flame);
    }
    if (game->serving) {
        ball->position.x = world_body(&stage->world, game->paddle)->position.x;
    }
}

static void step(Stage *stage)
{
    Breakout *game = stage->state;
    move_paddle(stage);
    game->burn_time = max_float(game->burn_time - world_dt(&stage->world), 0);
    for (const int32_t standing = bricks_tend(&stage->world, game->group); game->bricks > standing;
         game->bricks--) {
        game_add_score(stage, 10 * min_int(++game->streak, 5));
    }
    if (game->bricks == 0 && game_next_level(stage)) {
        build_level(stage);
    } else if (game->ball_count == 0 && game_lose_life(stage, "Ball lost")) {
        hold_new_ball(stage);
    }
    for (int32_t i = 0; i < game->ball_count; i++) {
        keep_flying(stage, &game->balls[i]);
    }
}

static void hit_brick(Stage *stage, Ball ball, BodyId brick)
{
    Breakout *game = stage->state;
    World *world = &stage->world;
    const int32_t kind = arcade_tag(world, brick);
    const Vec2 place = world_body(world, brick)->position;
    brick_hit(world, brick, ball.heading, game->burn_time > 0);
    if (game->burn_time > 0 && !world_has(world, brick)) {
        world_edit(world, ball.id)->velocity = ball.heading;
    }
    for (int32_t side = 0; side < 2 && kind == BRICK_MULTIBALL; side++) {
        const Vec2 away = {choice_sign(side), 1};
        add_ball(stage, vec_add(place, stage_point(stage, 0.022F * away.x, 0)), away);
    }
    if (kind == BRICK_FIRE) {
        game->burn_time = BURN_TIME;
    }
}

static void hit_paddle(Stage *stage, BodyId id)
{
    Breakout *game = stage->state;
    const Body *paddle = world_body(&stage->world, game->paddle);
    Body *ball = world_edit(&stage->world, id);
    const float off = clamp_float((ball->position.x - paddle->position.x) / paddle->half.x, -1, 1);
    /* The slight scatter keeps a resting paddle from holding the ball in a loop. */
    ball->velocity = vec_polar(ball_speed(stage),
                               PI / 2 - off * WIDEST_BOUNCE + stage_random(stage, -2, 2) * DEGREE);
    ball->position.y =
        max_float(ball->position.y, paddle->position.y + paddle->half.y + ball->radius);
    game->streak = 0;
}

static void judge(Stage *stage, const Collision *hit)
{
    Breakout *game = stage->state;
    if (hit->b == BOUND_FLOOR && world_body(&stage->world, hit->a)->life > 0) { /* debris */
        world_remove(&stage->world, hit->a);
    }
    for (int32_t i = 0; i < game->ball_count; i++) {
        const Ball ball = game->balls[i];
        if (hit->a != ball.id) {
            continue;
        }
        if (hit->b == BOUND_FLOOR) {
            world_throw_sparks(&stage->world, hit->point, 8, 30);
            world_remove(&stage->world, ball.id);
            game->balls[i] = game->balls[--game->ball_count];
        } else if (hit->b == game->paddle) {
            hit_paddle(stage, ball.id);
        } else if (arcade_tag(&stage->world, hit->b) != 0) {
            hit_brick(stage, ball, hit->b);
        }
        return;
    }
}

/* These two predict when and where a ball comes down to a height, if it meets only the bounds. */
static float time_to_fall(const World *world, const Body *ball, float height)
{
    const float way = ball->velocity.y < 0 ? ball->position.y - height
                                           : 2 * world->def.height - ball->position.y - height;
    return way < -ball->radius ? INFINITY : way / max_float(fabsf(ball->velocity.y), 1e-3F);
}

static float landing_place(const World *world, const Body *ball, float time)
{
    const float room = max_float(world->def.width - 2 * ball->radius, 1e-3F);
    const float unfolded =
        fmodf(fabsf(ball->position.x - ball->radius + ball->velocity.x * time), 2 * room);
    return ball->radius + room - fabsf(room - unfolded);
}

static void play(Stage *stage)
{
    const Breakout *game = stage->state;
    const World *world = &stage->world;
    const Body *paddle = world_body(world, game->paddle);
    if (game->serving && stage->game.banner_time < 1) {
        stage_tap(stage, ' ');
    }
    Vec2 landing = paddle->position;
    float soonest = 1e6F;
    for (int32_t i = 0; i < game->ball_count && !game->serving; i++) {
        const Body *ball = world_body(world, game->balls[i].id);
        const float time =
            time_to_fall(world, ball, paddle->position.y + paddle->half.y + ball->radius);
        if (time < soonest) {
            landing.x = landing_place(world, ball, time);
            soonest = time;
        }
    }
    float slant = 0; /* towards a special brick, or else the lowest */
    bool found_special = false;
    FOR_EACH_BODY (id, &world->bodies) {
        const int32_t kind = arcade_tag(world, id);
        const bool special = kind == BRICK_MULTIBALL || kind == BRICK_FIRE;
        if (kind != 0 && (special || !found_special)) {
            found_special = special;
            slant = PI / 2 - vec_angle(vec_sub(world_body(world, id)->position, landing));
        }
    }
    const float offset = clamp_float(slant / WIDEST_BOUNCE, -0.8F, 0.8F) * paddle->half.x;
    arcade_steer(stage, landing.x - offset - paddle->position.x,
                 0.008F * world->def.width + fabsf(game->paddle_speed) * world_dt(world) / 2);
}

static void use_mouse(Stage *stage, const Mouse *mouse)
{
    Breakout *game = stage->state;
    game->follows_mouse = true;
    game->mouse_x = mouse->point.x;
    serve(stage, 0);
}

static void draw_sides(const Stage *stage, const View *view)
{
    figure_frame(view->canvas,
                 vec_add(view_pixel(view, stage_point(stage, 0, 1)), vec(-0.25F, -0.25F)),
                 vec_add(view_pixel(view, stage_point(stage, 1, 0)), vec(0.25F, 0.25F)), RGB_FAINT);
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT, "move", NULL},
    {" ", "serve", serve},
    {0},
};

const Scene breakout_scene = {
    .name = "breakout",
    .summary = "Clear the bricks with a paddle and a ball",
    .goal = "Clear the bricks. The paddle's ends send the ball sideways. ● gives more balls, ▲ "
            "fire; * burns, and ! blows up.",
    .level_count = WALLS,
    .keys = keys,
    .more_keys = game_keys,
    .mouse = "drag the paddle",
    .state_size = sizeof(Breakout),
    ARCADE_GAME,
    .configure = configure,
    .start = start,
    .autoplay = play,
    .step = step,
    .on_collision = judge,
    .on_mouse = use_mouse,
    .draw_under = draw_sides,
};
