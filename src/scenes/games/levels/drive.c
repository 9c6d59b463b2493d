/* The game of bringing a load home with a vehicle. Its last level is an endless road. */
#include "scenes/games/levels/level.h"

/* The endless road; lengths in metres. */
#define ROAD_START 30.0F
#define PIECE_LENGTH 2.0F
#define ROAD_HEIGHT 8.0F
#define ROUGHEST_FROM 900.0F
#define LONGEST_ROAD 1e6F
enum { DRIVE_LEVELS = 11, PIECES_BEHIND = 24 };

/* The road is a sum of three sine waves, set by the seed, which grow with the distance. */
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
    return ROAD_HEIGHT + game_by_difficulty(stage, 0.7F, 1, 1.2F) * roughness *
                             smooth_step(ROAD_START, ROAD_START + 10, x) * height;
}

/* The new piece replaces the one that is furthest behind, and reuses its outline. */
static void lay_piece(Stage *stage)
{
    Play *level = stage->state;
    World *world = &stage->world;
    BodyId *place = &level->road[level->road_pieces % ROAD_PIECES];
    int32_t spare = -1;
    if (level->road_pieces >= ROAD_PIECES && world_has(world, *place)) {
        spare = world_body(world, *place)->outline;
        world_remove(world, *place);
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
    *place = world_add(world, &piece);
}

static void lay_road(Stage *stage)
{
    const Play *level = stage->state;
    const int32_t reached =
        floor_int((min_float(level->focus.x, LONGEST_ROAD) - ROAD_START) / PIECE_LENGTH);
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
        load->needed =
            round_int(game_by_difficulty(stage, 1, (float)load->needed, (float)load->first.all));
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
