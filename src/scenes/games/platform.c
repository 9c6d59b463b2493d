/* A box that runs and jumps. */
#include "core/shapes.h"
#include "draw/figures.h"
#include "draw/solids.h"
#include "scenes/games/arcade.h"
#include "scenes/games/platform_levels.h"

#define GRAVITY 55.0F    /* m/s^2 */
#define JUMP_HEIGHT 3.6F /* m */
#define RUN_SPEED 10.0F  /* m/s */
#define GRIP 110.0F      /* m/s^2 at which it starts and stops */
#define FORGIVENESS 0.1F /* s that a jump may be pressed early, or late off an edge */
#define PAUSE_TIME 1.0F  /* s after burning */
#define PAR_TIME 40.0F   /* s: each one left at the goal is a point */
enum { MOST_COINS = 16, COIN_POINTS = 25, GOAL_POINTS = 100 };

typedef struct Platform {
    BodyId player;
    Vec2 coins[MOST_COINS];
    int32_t coin_count, waypoint;
    float airborne, jump_wish, pause, time; /* s */
    float facing;
    bool arrived;
    CollisionList contacts;
} Platform;

static Body fixed_box(Vec2 corner, Vec2 size, Rgb color, int32_t tag)
{
    Body box = body_upright_box(vec_along(corner, size, 0.5F), size.x, size.y);
    box.fixed = true;
    box.color = color;
    box.tag = tag;
    return box;
}

static Body thing_for(char tile, Vec2 corner, float length)
{
    Body body = fixed_box(corner, vec(length, 1), 0x5f8787, tile);
    if (tile == TILE_FIRE) {
        body = fixed_box(corner, vec(length, 0.4F), 0x870000, tile);
    } else if (tile == TILE_GOAL) {
        body = fixed_box(corner, vec(1, 2.5F), RGB_GOOD, tile);
        body.glyph = GLYPH_HIDDEN;
    } else if (tile == TILE_CRATE) {
        body = body_upright_box(vec_add(corner, vec(1, 1)), 2, 2);
        body.mass = 1.6F;
        body.color = 0xaf875f;
    } else if (tile == TILE_BALL) {
        body = body_ball(vec_add(corner, vec(0.5F, 0.75F)), 0.75F);
        body.mass = 0.15F;
        body.color = 0xff5fd7;
    } else if (tile == TILE_START) {
        body = body_upright_box(vec_add(corner, vec(0.5F, 0.75F)), 1, 1.5F);
        body.friction = 0; /* or it would cling to walls */
        body.color = 0xffd700;
    }
    return body;
}

static void build_level(Stage *stage, bool with_coins)
{
    Platform *game = stage->state;
    World *world = &stage->world;
    world_clear(world);
    fire_put_out(&world->fire);
    game->coin_count = with_coins ? 0 : game->coin_count;
    game->waypoint = 0;
    game->arrived = false;
    game->jump_wish = 0;
    for (int32_t row = 0; row < PLATFORM_ROWS; row++) {
        const char *tiles = platform_levels[stage->game.level].tiles[row];
        for (int32_t column = 0, length = 1; column < PLATFORM_COLUMNS; column += length) {
            const char tile[] = {tiles[column], '\0'};
            const Vec2 corner = {(float)column, (float)(PLATFORM_ROWS - 1 - row)};
            length = (int32_t)strspn(tiles + column, tile);
            if (tile[0] == TILE_COIN && with_coins) {
                game->coins[game->coin_count++] = vec_add(corner, vec(0.5F, 0.5F));
            } else if (tile[0] != ' ' && tile[0] != TILE_COIN) {
                const Body thing = thing_for(tile[0], corner, (float)length);
                const BodyId id = world_add(world, &thing);
                game->player = tile[0] == TILE_START ? id : game->player;
            }
            if (tile[0] == TILE_FIRE) {
                *ARRAY_ADD(world->burners) =
                    (Burner){.position = vec_add(corner, vec((float)length / 2, 0.6F)),
                             .width = (float)length,
                             .heat = 1};
            }
        }
    }
}

static void configure(Stage *stage, WorldDef *def)
{
    def->width = PLATFORM_COLUMNS;
    def->height = PLATFORM_ROWS + 2;
    def->gravity = GRAVITY;
    def->rolling = 3;
    def->sleep = false;
}

static void start(Stage *stage)
{
    stage->game.lives = 3;
    stage->game.level_count = PLATFORM_LEVELS;
    arcade_calm_fire(&stage->world);
    stage->world.fire.def.cooling = 0.8F;
    stage->world.fire.def.patchiness = 9;
    stage->world.fire.def.rise = 0.6F;
    build_level(stage, true);
}

static void stop(Stage *stage)
{
    ARRAY_FREE(((Platform *)stage->state)->contacts);
}

static bool is_standing(Stage *stage)
{
    Platform *game = stage->state;
    world_list_contacts(&stage->world, &game->contacts);
    for (int32_t i = 0; i < game->contacts.count; i++) {
        const Collision *contact = &game->contacts.items[i];
        const float down = contact->a == game->player ? -contact->normal.y : contact->normal.y;
        if (arcade_other(contact, game->player) != NO_BODY && down > 0.5F) {
            return true;
        }
    }
    return false;
}

static void run_and_jump(Stage *stage)
{
    Platform *game = stage->state;
    const float dt = world_dt(&stage->world);
    const float steering = steering_sideways(&stage->steering);
    game->airborne = is_standing(stage) ? 0 : game->airborne + dt;
    Body *player = world_edit(&stage->world, game->player);
    player->velocity.x = move_towards(player->velocity.x, steering * RUN_SPEED, GRIP * dt);
    player->heat = 0;
    game->facing = steering != 0 ? steering : game->facing;
    if (game->jump_wish > 0 && game->airborne < FORGIVENESS) {
        player->velocity.y = sqrtf(2 * GRAVITY * JUMP_HEIGHT);
        game->airborne = FORGIVENESS;
        game->jump_wish = 0;
    }
    game->jump_wish -= dt;
}

static void collect_coins(Stage *stage)
{
    Platform *game = stage->state;
    for (int32_t i = game->coin_count - 1; i >= 0; i--) {
        const Body coin = body_ball(game->coins[i], 0.6F);
        if (shapes_boxes_touch(&coin, world_body(&stage->world, game->player))) {
            world_throw_sparks(&stage->world, coin.position, 12, 25);
            game->coins[i] = game->coins[--game->coin_count];
            game_add_score(stage, COIN_POINTS);
        }
    }
}

static void step(Stage *stage)
{
    Platform *game = stage->state;
    game->time += world_dt(&stage->world);
    if (game->arrived) {
        game_add_score(stage, GOAL_POINTS + max_int(round_int(PAR_TIME - game->time), 0));
        game->time = 0;
        world_edit(&stage->world, game->player)->velocity.x = 0;
        if (game_next_level(stage)) {
            build_level(stage, true);
        }
    } else if (game->pause > 0) {
        game->pause -= world_dt(&stage->world);
        if (game->pause <= 0) {
            build_level(stage, false);
        }
    } else {
        run_and_jump(stage);
        collect_coins(stage);
    }
}

static void judge(Stage *stage, const Collision *hit)
{
    Platform *game = stage->state;
    const int32_t touched = arcade_tag(&stage->world, arcade_other(hit, game->player));
    game->arrived |= touched == TILE_GOAL;
    if (touched == TILE_FIRE) {
        arcade_explode(&stage->world, hit->point, 1.3F);
        arcade_shatter(&stage->world, game->player);
        game->pause = PAUSE_TIME;
        game_lose_life(stage, "Burnt");
    }
}

static void jump(Stage *stage, int32_t choice)
{
    ((Platform *)stage->state)->jump_wish = FORGIVENESS;
}

static void follow_route(Stage *stage)
{
    Platform *game = stage->state;
    const float *place = &platform_levels[stage->game.level].route[game->waypoint];
    if (game->pause > 0) {
        return;
    }
    const Body *player = world_body(&stage->world, game->player);
    const float off = *place - player->position.x;
    const float braking = player->velocity.x * fabsf(player->velocity.x) / (2 * GRIP);
    arcade_steer(stage, off - braking, 0.15F);
    if (fabsf(off) < 0.35F && game->airborne == 0 && game->jump_wish <= 0 && place[1] != 0) {
        stage_tap(stage, INPUT_UP);
        game->waypoint++;
    }
}

static void draw_flag(const View *view, const Body *goal)
{
    const Vec2 top = view_pixel(view, vec_add(goal->position, vec(0.25F, goal->half.y)));
    const float scale = view->camera->scale;
    figure_rectangle(view->canvas, vec_add(top, vec(-0.25F * scale, 0)),
                     vec_add(top, vec(0, 2 * goal->half.y * scale)), 0x9e9e9e);
    figure_block(view->canvas, vec_add(top, vec((goal->position.x > 2 ? -1.6F : 1.4F) * scale, 0)),
                 vec_add(top, vec(0, scale)), RGB_GOOD);
}

static void draw(const Stage *stage, const View *view)
{
    const Platform *game = stage->state;
    const World *world = view->world;
    for (int32_t i = 0; i < game->coin_count; i++) {
        const Vec2 at = view_pixel(view, game->coins[i]);
        if (view->camera->scale > 3) {
            solid_ball(view->canvas, at, 0.45F * view->camera->scale, RGB_GOLD);
        } else {
            figure_glyph(view->canvas, at, '$', RGB_GOLD);
        }
    }
    FOR_EACH_BODY (id, &world->bodies) {
        if (world_has(world, id) && arcade_tag(world, id) == TILE_GOAL) {
            draw_flag(view, world_body(world, id));
        }
    }
    if (world_has(world, game->player)) {
        const Vec2 eye =
            vec_along(view_body_pixel(view, world_body(world, game->player)),
                      vec(game->facing < 0 ? -0.22F : 0.22F, -0.3F), view->camera->scale);
        figure_glyph(view->canvas, eye, ':', RGB_BLACK);
    }
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT, "run", NULL},
    {KEYS_UP " ", "jump", jump},
    {KEYS_DOWN, "stop", NULL},
    {0},
};

const Scene platform_scene = {
    .name = "platform",
    .summary = "Run, jump and push crates to reach the flag",
    .goal = "Reach the flag, and keep out of the fire. Push a crate to climb a high wall.",
    .keys = keys,
    .state_size = sizeof(Platform),
    ARCADE_GAME,
    .configure = configure,
    .start = start,
    .stop = stop,
    .autoplay = follow_route,
    .step = step,
    .on_collision = judge,
    .draw = draw,
};
