/* Run, jump, swim and swing to the flag. */
#include "draw/figures.h"
#include "draw/solids.h"
#include "scenes/games/arcade.h"
#include "scenes/games/platform/courses.h"
#include "scenes/games/platform/hero.h"

#define SEEN_HEIGHT 14.0F /* m */
#define CAMERA_RATE 2.0F  /* 1/s at which it catches up with a change of height */
#define PAUSE_TIME 1.0F   /* s after burning */
#define PAR_TIME 40.0F    /* s: each one left at the goal is a point */
#define HARD_TIME 30.0F   /* s that a course may take, on hard */
enum { COIN_POINTS = 25, GOAL_POINTS = 100 };

typedef struct Platform {
    Hero hero;
    Coins coins;
    Vec2 focus;
    int32_t waypoint;
    float pause, time; /* s */
    bool arrived;
} Platform;

/* Coins that were taken in an earlier life stay taken. */
static void build_course(Stage *stage, bool is_new)
{
    Platform *game = stage->state;
    Coins again;
    hero_begin(&game->hero, course_build(&courses[stage->game.level], &stage->world,
                                         is_new ? &game->coins : &again));
    game->focus = world_body(&stage->world, game->hero.body)->position;
    game->waypoint = 0;
    game->time = 0;
    game->arrived = false;
    fire_cover(&stage->world.fire, world_size(&stage->world));
}

static void configure(Stage *stage, WorldDef *def)
{
    def->backdrop = BACKDROP_HILLS;
    def->gravity = HERO_GRAVITY;
    def->rolling = 3;
    def->drop = 0.5F;
}

static void start(Stage *stage)
{
    game_give_lives(stage);
    arcade_calm_fire(&stage->world);
    stage->world.fire.def.cooling = 1.5F;
    stage->world.fire.def.patchiness = 9;
    stage->world.fire.def.rise = 0.6F;
    build_course(stage, true);
}

static void stop(Stage *stage)
{
    ARRAY_FREE(((Platform *)stage->state)->hero.contacts);
}

static void collect_coins(Stage *stage)
{
    Platform *game = stage->state;
    Coins *coins = &game->coins;
    for (int32_t i = coins->count - 1; i >= 0; i--) {
        const Body coin = body_ball(coins->places[i], 0.6F);
        if (shapes_boxes_touch(&coin, world_body(&stage->world, game->hero.body))) {
            world_throw_sparks(&stage->world, coin.position, 12, 25);
            coins->places[i] = coins->places[--coins->count];
            game_add_score(stage, COIN_POINTS);
        }
    }
}

static void perish(Stage *stage, const char *reason)
{
    Platform *game = stage->state;
    arcade_explode(&stage->world, world_body(&stage->world, game->hero.body)->position, 1.3F);
    arcade_shatter(&stage->world, game->hero.body);
    game->pause = PAUSE_TIME;
    game_lose_life(stage, reason);
}

static void step(Stage *stage)
{
    Platform *game = stage->state;
    World *world = &stage->world;
    game->time += world_dt(world);
    if (game->arrived) {
        game_add_score(stage, GOAL_POINTS + max_int(round_int(PAR_TIME - game->time), 0));
        world_edit(world, game->hero.body)->velocity.x = 0;
        if (game_next_level(stage)) {
            build_course(stage, true);
        }
    } else if (game->pause > 0) {
        game->pause -= world_dt(world);
        if (game->pause <= 0) {
            build_course(stage, false);
        }
    } else if (stage->game.difficulty == DIFFICULTY_HARD && game->time > HARD_TIME) {
        perish(stage, "Time is up");
    } else {
        hero_step(&game->hero, world, steering_sideways(&stage->steering),
                  steering_strength(&stage->steering, INPUT_DOWN) > 0);
        collect_coins(stage);
        const Vec2 place = world_body(world, game->hero.body)->position;
        game->focus = vec(place.x, mix_float(game->focus.y, place.y,
                                             min_float(CAMERA_RATE * world_dt(world), 1)));
    }
}

static void judge(Stage *stage, const Collision *hit)
{
    Platform *game = stage->state;
    const int32_t touched = arcade_tag(&stage->world, arcade_other(hit, game->hero.body));
    game->arrived |= touched == TILE_GOAL;
    if (touched == TILE_FIRE && !game->arrived) {
        perish(stage, "Burnt");
    }
}

static void jump(Stage *stage, int32_t choice)
{
    hero_wish_to_jump(&((Platform *)stage->state)->hero);
}

/* In water it dives under what is far from its next place, and jumps out beside that. */
static void follow_route(Stage *stage)
{
    Platform *game = stage->state;
    const Hero *hero = &game->hero;
    const float *place = &courses[stage->game.level].route[game->waypoint];
    if (game->pause > 0) {
        return;
    }
    const Body *body = world_body(&stage->world, hero->body);
    const float off = *place - body->position.x;
    const bool swings = hero->knot != NO_BODY;
    const bool is_afloat = body->is_swimming && hero->airborne == 0;
    const float braking = body->velocity.x * fabsf(body->velocity.x) / (2 * HERO_GRIP);
    arcade_steer(stage, swings ? body->velocity.x + 0.3F : off - braking, 0.15F);
    stage_hold(stage, INPUT_DOWN, is_afloat && fabsf(off) > 5 && place[1] != 0);
    const bool is_there = swings ? off < 0.35F : fabsf(off) < 0.35F;
    if (is_there && hero->airborne == 0 && hero->jump_wish <= 0 && place[1] != 0) {
        stage_tap(stage, INPUT_UP);
        game->waypoint++;
    } else if (is_afloat && fabsf(body->velocity.x) < 0.5F &&
               !steering_is_down(&stage->steering, INPUT_DOWN)) {
        stage_tap(stage, INPUT_UP);
    }
}

static Camera follow_hero(const Stage *stage, Area area, float blend)
{
    const Platform *game = stage->state;
    Vec2 centre = game->focus;
    if (world_has(&stage->world, game->hero.body)) {
        centre.x = body_place_at(world_body(&stage->world, game->hero.body), blend).x;
    }
    return camera_round(world_size(&stage->world), area, centre,
                        2 * (float)area.rows / SEEN_HEIGHT);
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
    for (int32_t i = 0; i < game->coins.count; i++) {
        solid_ball(view->canvas, view_pixel(view, game->coins.places[i]),
                   0.42F * view->camera->scale, RGB_GOLD);
    }
    FOR_EACH_BODY (id, &world->bodies) {
        if (arcade_tag(world, id) == TILE_GOAL) {
            draw_flag(view, world_body(world, id));
        }
    }
    if (world_has(world, game->hero.body)) {
        hero_draw(&game->hero, view);
    }
    Pen pen = {view->canvas, 1, 0};
    pen_write(&pen, RGB_TEXT, courses[stage->game.level].hint);
    if (stage->game.difficulty == DIFFICULTY_HARD) {
        pen_print(&pen, RGB_BAD, "  %.0f s", (double)max_float(HARD_TIME - game->time, 0));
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
    .summary = "Run, jump, swim and swing to the flag",
    .goal = "Reach the flag, and keep out of the fire. Down also dives, and lets go of a rope.",
    .level_count = COURSES,
    .keys = keys,
    .more_keys = game_keys,
    .state_size = sizeof(Platform),
    ARCADE_GAME,
    .has_fixed_fire_grid = true,
    .camera = follow_hero,
    .configure = configure,
    .start = start,
    .stop = stop,
    .autoplay = follow_route,
    .step = step,
    .on_collision = judge,
    .draw = draw,
};
