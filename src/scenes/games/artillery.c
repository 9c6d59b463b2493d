/* Two tanks take turns to shell each other over a hill. */
#include "draw/figures.h"
#include "draw/solids.h"
#include "scenes/games/arcade.h"

/* Lengths in metres. */
#define TANK_WIDTH 2.0F
#define TANK_HEIGHT 0.9F
#define BARREL_LENGTH 1.7F
#define CRATER_RADIUS 1.7F
#define DAMAGE_RANGE 3.2F
#define BEDROCK 0.5F
#define STRONGEST_WIND 3   /* N/kg */
#define PAUSE_TIME 1.3F    /* s after a shot */
#define KEY_INTERVAL 0.03F /* s between the computer's keys */

enum { COLUMNS = 120, FULL_HEALTH = 100, DIRECT_HIT = 48, FULL_POWER = 100 };

typedef struct Aim {
    int32_t angle; /* degrees, anticlockwise from the right */
    int32_t power; /* percent */
} Aim;

typedef struct Tank {
    BodyId body;
    Aim aim;
    int32_t health, shots;
} Tank;

typedef struct Artillery {
    BodyId columns[COLUMNS];
    Tank tanks[2];
    BodyId shell;
    float pause, key_wait;
    bool planned;
    Aim plan;
} Artillery;

static const Rgb tank_colors[2] = {RGB_INFO, RGB_BAD};

static int32_t column_at(const Stage *stage, float x)
{
    return clamp_int(floor_int(x / stage->world.def.width * COLUMNS), 0, COLUMNS - 1);
}

static float ground_height(const Stage *stage, float x)
{
    const Artillery *game = stage->state;
    return 2 * world_body(&stage->world, game->columns[column_at(stage, x)])->half.y;
}

static void set_height(Body *column, float height)
{
    column->position.y = column->previous.y = column->half.y = max_float(height, BEDROCK) / 2;
}

static void change_wind(Stage *stage)
{
    stage->world.def.wind =
        (float)random_int(&stage->world.random, -2 * STRONGEST_WIND, 2 * STRONGEST_WIND) / 2;
}

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = 14;
    def->walls = WALLS_FLOOR;
}

static void start(Stage *stage)
{
    Artillery *game = stage->state;
    World *world = &stage->world;
    const Vec2 phases = random_in_box(&world->random, vec(0, 0), vec(2 * PI, 2 * PI));
    const float hill = stage_random(stage, 0.1F, 0.3F);
    const float places[2] = {stage_random(stage, 0.08F, 0.2F), stage_random(stage, 0.8F, 0.92F)};
    for (int32_t i = 0; i < COLUMNS; i++) {
        const float across = ((float)i + 0.5F) / COLUMNS;
        const float nearest = places[across > 0.5F];
        const float x =
            fabsf(across - nearest) * world->def.width < 0.7F * TANK_WIDTH ? nearest : across;
        const float height = 0.24F + hill * expf(-square(6 * x - 3)) +
                             0.06F * sinf(9 * x + phases.x) + 0.025F * sinf(23 * x + phases.y);
        Body column =
            body_upright_box(stage_point(stage, across, 0), world->def.width / COLUMNS, 1);
        set_height(&column, height * world->def.height);
        column.fixed = true;
        column.glyph = GLYPH_HIDDEN;
        game->columns[i] = world_add(world, &column);
    }
    for (int32_t side = 0; side < 2; side++) {
        const float x = places[side] * world->def.width;
        Body tank = body_upright_box(vec(x, ground_height(stage, x) + TANK_HEIGHT / 2), TANK_WIDTH,
                                     TANK_HEIGHT);
        tank.friction = 10;
        tank.mass = 1000;
        tank.color = tank_colors[side];
        game->tanks[side] =
            (Tank){world_add(world, &tank), {side == 0 ? 55 : 125, 60}, FULL_HEALTH, 0};
    }
    game->shell = NO_BODY;
    arcade_calm_fire(world);
    change_wind(stage);
}

static Vec2 tank_place(const Stage *stage, int32_t side)
{
    return world_body(&stage->world, ((const Artillery *)stage->state)->tanks[side].body)->position;
}

static Vec2 muzzle(const Stage *stage, int32_t side, Aim aim)
{
    return vec_add(vec_add(tank_place(stage, side), vec(0, TANK_HEIGHT / 2)),
                   vec_polar(BARREL_LENGTH, (float)aim.angle * DEGREE));
}

/* Full power at 45 degrees carries 1.7 times across the world. */
static Vec2 shot_velocity(const Stage *stage, Aim aim)
{
    const float fastest = sqrtf(1.7F * stage->world.def.width * fabsf(stage->world.def.gravity));
    return vec_polar(fastest * (float)aim.power / FULL_POWER, (float)aim.angle * DEGREE);
}

static bool is_aiming(const Artillery *game)
{
    return game->shell == NO_BODY && game->pause <= 0;
}

static Aim *current_aim(Stage *stage)
{
    return &((Artillery *)stage->state)->tanks[stage->game.turn].aim;
}

static void turn_barrel(Stage *stage, int32_t choice)
{
    current_aim(stage)->angle =
        clamp_int(current_aim(stage)->angle - (int32_t)either_way(choice), 0, 180);
}

static void change_power(Stage *stage, int32_t choice)
{
    current_aim(stage)->power =
        clamp_int(current_aim(stage)->power + (int32_t)either_way(choice), 10, FULL_POWER);
}

static void fire(Stage *stage, int32_t choice)
{
    Artillery *game = stage->state;
    if (is_aiming(game)) {
        Body shell = body_ball(muzzle(stage, stage->game.turn, *current_aim(stage)), 0.2F);
        shell.velocity = shot_velocity(stage, *current_aim(stage));
        shell.bounce = 0;
        shell.glyph = U'●';
        shell.color = RGB_TEXT;
        shell.life = 20;
        game->shell = world_add(&stage->world, &shell);
        game->tanks[stage->game.turn].shots++;
        world_throw_sparks(&stage->world, shell.position, 5, 20);
    }
}

static void end_shot(Stage *stage)
{
    Artillery *game = stage->state;
    world_remove(&stage->world, game->shell);
    game->shell = NO_BODY;
    game->pause = PAUSE_TIME;
}

static void damage_tanks(Stage *stage, Vec2 point)
{
    Artillery *game = stage->state;
    for (int32_t side = 0; side < 2; side++) {
        const float nearness =
            1 - max_float(vec_distance(point, tank_place(stage, side)) - TANK_WIDTH / 2, 0) /
                    (DAMAGE_RANGE - TANK_WIDTH / 2);
        const int32_t damage =
            clamp_int(round_int(DIRECT_HIT * nearness), 0, game->tanks[side].health);
        game->tanks[side].health -= damage;
        game_add_score(stage, side == 1 && stage->game.turn == 0 ? 5 * damage : 0);
    }
}

static void explode(Stage *stage, const Collision *hit)
{
    Artillery *game = stage->state;
    World *world = &stage->world;
    if (game->shell == NO_BODY || arcade_other(hit, game->shell) == NO_BODY) {
        return;
    }
    const Vec2 point = hit->point;
    end_shot(stage);
    damage_tanks(stage, point);
    /* The earth above the hole drops into it. */
    for (int32_t i = 0; i < COLUMNS; i++) {
        Body *column = world_edit(world, game->columns[i]);
        const float half =
            sqrtf(max_float(square(CRATER_RADIUS) - square(column->position.x - point.x), 0));
        const float height = 2 * column->half.y;
        set_height(column, height - clamp_float(height - (point.y - half), 0, 2 * half));
    }
    arcade_explode(world, point, CRATER_RADIUS);
    *ARRAY_ADD(world->burners) =
        (Burner){.position = {point.x, ground_height(stage, point.x) + 0.3F},
                 .width = 1.3F * CRATER_RADIUS,
                 .heat = 1,
                 .life = 6};
}

static void next_turn(Stage *stage)
{
    Artillery *game = stage->state;
    if (game->tanks[0].health == 0 || game->tanks[1].health == 0) {
        const int32_t winner = game->tanks[0].health == 0;
        const Vec2 wreck = tank_place(stage, 1 - winner);
        arcade_explode(&stage->world, wreck, 2 * CRATER_RADIUS);
        *ARRAY_ADD(stage->world.burners) =
            (Burner){.position = wreck, .width = 1.5F * TANK_WIDTH, .heat = 1.2F, .life = 20};
        game_add_score(stage, 5 * game->tanks[0].health);
        game_end_match(stage, winner,
                       winner == 0 ? "The red tank is destroyed" : "The blue tank is destroyed");
        return;
    }
    stage->game.turn = 1 - stage->game.turn;
    game->planned = false;
    change_wind(stage);
}

/* Follows x = x0 + v t + a t^2 / 2 until it meets the ground. */
static Vec2 landing_point(const Stage *stage, Aim aim)
{
    const Vec2 from = muzzle(stage, stage->game.turn, aim);
    const Vec2 velocity = shot_velocity(stage, aim);
    const Vec2 pull = vec_add(world_gravity(&stage->world), vec(stage->world.def.wind, 0));
    Vec2 at = from;
    for (int32_t i = 1; i < 600 && at.y > ground_height(stage, at.x); i++) {
        const float time = 0.015F * (float)i;
        at = vec_along(vec_along(from, velocity, time), pull, square(time) / 2);
    }
    return at;
}

/* `error` is how far off it may judge the enemy to be. */
static Aim plan_shot(Stage *stage, float error)
{
    const int32_t side = stage->game.turn;
    const Vec2 target =
        vec_add(tank_place(stage, 1 - side), vec(error * stage_random(stage, -1, 1), 0));
    Aim best = *current_aim(stage);
    float nearest = INFINITY;
    for (int32_t elevation = 45; elevation <= 75; elevation += 6) {
        for (int32_t power = 30; power <= FULL_POWER; power++) {
            const Aim aim = {side == 0 ? elevation : 180 - elevation, power};
            const float miss = fabsf(landing_point(stage, aim).x - target.x);
            best = miss < nearest ? aim : best;
            nearest = min_float(nearest, miss);
        }
    }
    return best;
}

static void work_the_gun(Stage *stage, float error)
{
    Artillery *game = stage->state;
    game->key_wait -= world_dt(&stage->world);
    if (!is_aiming(game) || game->key_wait > 0) {
        return;
    }
    game->plan = game->planned ? game->plan : plan_shot(stage, error);
    game->planned = true;
    game->key_wait = KEY_INTERVAL;
    const Aim aim = *current_aim(stage);
    const int32_t turn =
        arcade_key_towards((float)(aim.angle - game->plan.angle), 1, KEYS_LEFT_RIGHT);
    const int32_t power =
        arcade_key_towards((float)(game->plan.power - aim.power), 1, KEYS_DOWN_UP);
    game_tap_for_side(stage, turn != 0 ? turn : (power != 0 ? power : ' '));
}

static void play(Stage *stage)
{
    if (!game_is_computers_turn(stage)) {
        work_the_gun(stage, 2);
    }
}

static void step(Stage *stage)
{
    Artillery *game = stage->state;
    World *world = &stage->world;
    if (game->shell != NO_BODY) {
        const Body *shell = world_body(world, game->shell);
        const Particle trail = {
            .position = shell->position, .lifetime = 5, .color = 0xa8a8a8, .kind = PARTICLE_SMOKE};
        world_spray(world, &(Spray){.like = trail, .count = 60 * world_dt(world)});
        if (!world_has(world, game->shell) ||
            fabsf(shell->position.x / world->def.width - 0.5F) > 0.65F) {
            end_shot(stage);
        }
    } else if (game->pause > 0) {
        game->pause -= world_dt(world);
        if (game->pause <= 0) {
            next_turn(stage);
        }
    } else if (game_is_computers_turn(stage)) {
        work_the_gun(stage, 1.5F + 11 / (float)(1 + game->tanks[1].shots)); /* it finds its range */
    }
}

static void use_mouse(Stage *stage, const Mouse *mouse)
{
    const Vec2 pull = vec_sub(mouse->point, tank_place(stage, stage->game.turn));
    *current_aim(stage) =
        (Aim){round_int(vec_angle(vec(pull.x, fabsf(pull.y))) / DEGREE),
              clamp_int(round_int(FULL_POWER * vec_length(pull) / (0.6F * stage->world.def.height)),
                        10, FULL_POWER)};
    if (mouse->kind == INPUT_MOUSE_UP) {
        fire(stage, 0);
    }
}

static void draw_land(const Stage *stage, const View *view)
{
    static const Rgb earth[] = {0x5faf00, 0x875f00, 0x5f5f00};
    const Area area = view->camera->area;
    for (int32_t x = 0; x < area.columns; x++) {
        arcade_draw_ground(view, area.column + x,
                           ground_height(stage, ((float)x + 0.5F) / view->camera->scale), earth);
    }
}

static void draw_tank(const Stage *stage, const View *view, int32_t side)
{
    const Tank *tank = &((const Artillery *)stage->state)->tanks[side];
    const Area area = view->camera->area;
    const Vec2 turret = view_pixel(view, vec_add(tank_place(stage, side), vec(0, TANK_HEIGHT / 2)));
    solid_bar(view->canvas, turret, view_pixel(view, muzzle(stage, side, tank->aim)), 0.55F,
              0x9e9e9e);
    solid_disc(view->canvas, turret, 0.25F * TANK_WIDTH * view->camera->scale, tank_colors[side]);
    const int32_t column = side == 0 ? area.column + 1 : area.column + area.columns - 19;
    Pen pen = {view->canvas, column, area.row};
    pen_print(&pen, tank_colors[side], "%-9s", game_player_name(stage, side));
    pen_gauge(&pen, tank_colors[side], (float)tank->health / FULL_HEALTH, 9);
    pen_print(&(Pen){view->canvas, column, area.row + 1},
              side == stage->game.turn ? RGB_TEXT : RGB_FAINT, "%s%d° power %d",
              side == stage->game.turn ? "→ " : "  ",
              side == 0 ? tank->aim.angle : 180 - tank->aim.angle, tank->aim.power);
}

static void draw(const Stage *stage, const View *view)
{
    const Artillery *game = stage->state;
    const Area area = view->camera->area;
    draw_tank(stage, view, 0);
    draw_tank(stage, view, 1);
    const float wind = view->world->def.wind;
    Message text = {""};
    for (int32_t i = 0; i < min_int(round_int(2 * fabsf(wind)), 2 * STRONGEST_WIND); i++) {
        message_add(&text, "%s", wind < 0 ? "←" : "→");
    }
    lettering_centred(view->canvas, area.row + 1, RGB_ACCENT, text.text);
    message_set(&text, "wind %.1f", fabs((double)wind));
    lettering_centred(view->canvas, area.row, RGB_TEXT, text.text);
    if (world_has(view->world, game->shell) &&
        world_body(view->world, game->shell)->position.y > view->world->def.height) {
        figure_glyph(
            view->canvas,
            vec(view_body_pixel(view, world_body(view->world, game->shell)).x, 2 * (float)area.row),
            U'▲', RGB_TEXT);
    }
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT, "angle", turn_barrel},
    {KEYS_DOWN_UP, "power", change_power},
    {" ", "fire", fire},
    {"2", "one or two players", game_toggle_players},
    {0},
};

const Scene artillery_scene = {
    .name = "artillery",
    .summary = "Two tanks, a hill and a changing wind",
    .goal = "Destroy the other tank. The wind changes with every turn.",
    .keys = keys,
    .mouse = "drag to aim, let go to fire",
    .state_size = sizeof(Artillery),
    ARCADE_GAME,
    .configure = configure,
    .start = start,
    .autoplay = play,
    .step = step,
    .on_collision = explode,
    .on_mouse = use_mouse,
    .draw_under = draw_land,
    .draw = draw,
};
