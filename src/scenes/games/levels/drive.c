/* Vehicles, and the game of bringing a load home with one. Its last level is a road without end. */
#include "scenes/games/levels/level.h"

#define TROUBLE_TIME 2.0F /* s that a vehicle may lie on its back, or be without its load */
#define LOAD_RANGE 7.0F   /* m from the vehicle, within which a load is still with it */
#define USUAL_SPEED 7.0F  /* m/s, of autoplay */

/* The endless road; lengths in metres. */
#define ROAD_START 30.0F
#define PIECE_LENGTH 2.0F
#define ROAD_HEIGHT 8.0F
#define ROUGHEST_FROM 900.0F
enum { DRIVE_LEVELS = 11, ROAD_PIECES = 96, PIECES_BEHIND = 24, TAG_ROAD = 2000 };

/* Only a load that began on the vehicle can be lost. */
static int32_t load_with(const Play *level, const World *world)
{
    const Vec2 place = world_body(world, level->hero)->position;
    int32_t count = 0;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        count += vec_distance(body->position, place) < LOAD_RANGE &&
                 watch_concerns(level->referee.watches.items, world, body);
    }
    return count;
}

void vehicle_watch(Stage *stage)
{
    Play *level = stage->state;
    const World *world = &stage->world;
    if (!world_has(world, level->hero) || world_body(world, level->hero)->position.y < -2) {
        game_end(stage, false, "The car is gone");
        return;
    }
    const Watch *watch = level->referee.watches.items;
    const bool is_laden = load_with(level, world) >= watch->needed;
    level->was_laden |= is_laden && level->referee.time < 1 && watch->goal.must == MUST_REACH;
    const bool is_overturned = body_rotation(world_body(world, level->hero)).x < -0.3F;
    const bool is_in_trouble = is_overturned || (level->was_laden && !is_laden);
    level->trouble_time = is_in_trouble ? level->trouble_time + world_dt(world) : 0;
    if (level->trouble_time > TROUBLE_TIME) {
        game_end(stage, false, is_overturned ? "You turned over" : "You lost the load");
    }
}

void vehicle_play(Stage *stage)
{
    const Play *level = stage->state;
    if (!world_has(&stage->world, level->hero)) {
        return;
    }
    const Body *hero = world_body(&stage->world, level->hero);
    float speed = copysignf(
        USUAL_SPEED,
        level->is_endless ? 1 : level->referee.watches.items->goal.position.x - hero->position.x);
    for (int32_t i = 0; i < level->solution.count; i++) {
        speed = hero->position.x >= level->solution.pairs[i].x ? level->solution.pairs[i].y : speed;
    }
    arcade_steer(stage, speed - hero->velocity.x, 0.2F);
}

/* Three waves, set by the seed, that grow with the distance. */
static float road_height(const Stage *stage, float x)
{
    static const float wavelengths[] = {71, 33, 13};
    static const float heights[] = {3.6F, 1.9F, 0.45F};
    Random random = {stage->options.seed};
    float height = 0;
    for (int32_t i = 0; i < COUNT_OF(heights); i++) {
        const float wavelength = wavelengths[i] * random_float(&random, 0.85F, 1.15F);
        height += heights[i] * sinf(2 * PI * x / wavelength + random_float(&random, 0, 2 * PI));
    }
    const float roughness =
        0.4F * smooth_step(ROAD_START, 3 * ROAD_START, x) + 0.6F * smooth_step(0, ROUGHEST_FROM, x);
    return ROAD_HEIGHT + game_dial(stage, 0.7F, 1, 1.2F) * roughness *
                             smooth_step(ROAD_START, ROAD_START + 10, x) * height;
}

/* The piece that is furthest behind is used again, outline and all. */
static void lay_piece(Stage *stage)
{
    Play *level = stage->state;
    World *world = &stage->world;
    const int32_t tag = TAG_ROAD + level->road_pieces % ROAD_PIECES;
    int32_t spare = -1;
    FOR_EACH_BODY (id, &world->bodies) {
        if (arcade_tag(world, id) == tag) {
            spare = world_body(world, id)->outline;
            world_remove(world, id);
        }
    }
    const float x = ROAD_START + PIECE_LENGTH * (float)level->road_pieces++;
    const Vec2 corners[] = {{0, -1},
                            {PIECE_LENGTH, -1},
                            {PIECE_LENGTH, road_height(stage, x + PIECE_LENGTH)},
                            {0, road_height(stage, x)}};
    const int32_t outline =
        outlines_add_shard(&world->bodies.outlines, corners, COUNT_OF(corners), spare);
    Body piece = body_polygon(&world->bodies.outlines, outline, vec(x, 0), 0);
    piece.fixed = true;
    piece.friction = 1;
    piece.color = 0x875f00;
    piece.group = world_share_name(world, "ground");
    piece.tag = tag;
    world_add(world, &piece);
}

static void lay_road(Stage *stage)
{
    const Play *level = stage->state;
    const int32_t reached =
        floor_int((min_float(level->focus.x, 1e6F) - ROAD_START) / PIECE_LENGTH);
    while (level->is_endless && level->road_pieces < reached + ROAD_PIECES - PIECES_BEHIND) {
        lay_piece(stage);
    }
}

static void start(Stage *stage)
{
    Play *level = stage->state;
    level_start(stage);
    level->is_endless = stage->game.level == DRIVE_LEVELS - 1;
    if (level->referee.watches.count > 0) {
        Watch *load = level->referee.watches.items;
        load->needed = round_int(game_dial(stage, 1, (float)load->needed, (float)load->first.all));
    }
    lay_road(stage);
}

static void step(Stage *stage)
{
    Play *level = stage->state;
    level_step(stage);
    lay_road(stage);
    if (level->is_endless && level->focus.x - ROAD_START > (float)level->most_done + 1) {
        level->most_done++;
        game_add_score(stage, 1);
    }
}

const KeyBinding vehicle_keys[] = {
    {KEYS_LEFT_RIGHT, "drive", NULL},
    {"e", "edit", stage_edit},
    {0},
};

const Scene drive_scene = {
    .name = "drive",
    .summary = "Bring a load over hills, bridges and fords",
    .goal = "Bring the crates to the flag in time; each earns a star. In the air, the throttle "
            "tips the car back.",
    .level_count = DRIVE_LEVELS,
    .keys = vehicle_keys,
    .more_keys = game_keys,
    LEVEL_GAME,
    .start = start,
    .step = step,
};
