/* Two tanks take turns to shell each other over a hill. */
#include "core/devices/burner.h"
#include "core/devices/drain.h"
#include "core/matter/table.h"
#include "core/queries.h"
#include "draw/figures.h"
#include "draw/solids.h"
#include "scenes/games/arcade.h"
#include "scenes/games/artillery/gunner.h"
#include "scenes/games/missiles.h"

/* Lengths in metres. */
#define TANK_WIDTH 2.0F
#define TANK_HEIGHT 0.9F
#define CRATER_RADIUS 1.7F
#define DAMAGE_RANGE 3.2F
#define BOMBLET_SIZE 0.55F  /* of a shell's crater and range of damage */
#define HARM_A_SECOND 10.0F /* by burning oil, or by water over the turret */
#define STRONGEST_WIND 3    /* N/kg */
#define PAUSE_TIME 1.3F     /* s after a shot */
#define SOAKING_TIME 4.0F   /* s after one that spills */
#define KEY_INTERVAL 0.03F  /* s between the computer's keys */

enum {
    OPPONENTS = 6,
    FULL_HEALTH = 100,
    DIRECT_HIT = 48,
    BOMBLET_HIT = 19,
    HEALTH_POINTS = 5,
    BOMBLETS = 5,
    STOCK = 2
};
_Static_assert(FULL_HEALTH > BOMBLETS * BOMBLET_HIT, "no one shot destroys a tank");

typedef enum Weapon { WEAPON_SHELL, WEAPON_FIRE, WEAPON_WATER, WEAPON_CLUSTER, WEAPONS } Weapon;
static const char *const weapon_names[WEAPONS] = {[WEAPON_SHELL] = "shell",
                                                  [WEAPON_FIRE] = "fire",
                                                  [WEAPON_WATER] = "water",
                                                  [WEAPON_CLUSTER] = "cluster"};

typedef struct Tank {
    BodyId body;
    Aim aim;
    Gunner gunner; /* for when it is not a person's */
    Weapon weapon;
    int32_t used[WEAPONS];
    float health;
} Tank;

typedef struct Artillery {
    Land land;
    Tank tanks[2];
    Weapon fired;
    BodyId shells[BOMBLETS];
    int32_t shell_count;
    bool has_split, planned;
    float pause, key_wait;
    Aim plan;
    Weapon planned_weapon;
} Artillery;

static const Rgb tank_colors[2] = {RGB_INFO, RGB_BAD};

static Tank *current_tank(const Stage *stage)
{
    return &((Artillery *)stage->state)->tanks[stage->game.turn];
}

static Vec2 turret_of(const Stage *stage, int32_t side)
{
    const BodyId body = ((const Artillery *)stage->state)->tanks[side].body;
    return vec_add(world_body(&stage->world, body)->position, vec(0, TANK_HEIGHT / 2));
}

static void change_wind(Stage *stage)
{
    const int32_t most = min_int(2 + stage->game.level, 2 * STRONGEST_WIND);
    stage->world.def.wind = (float)random_int(&stage->world.random, -most, most) / 2;
}

static void configure(Stage *stage, WorldDef *def)
{
    def->backdrop = BACKDROP_HILLS;
    def->gravity = 14;
    def->walls = WALLS_FLOOR;
    def->drop = 0.35F;
}

static void add_tank(Stage *stage, int32_t side, float x)
{
    Artillery *game = stage->state;
    World *world = &stage->world;
    Body body = body_upright_box(vec(x, land_height(&game->land, world, x) + TANK_HEIGHT / 2),
                                 TANK_WIDTH, TANK_HEIGHT);
    body.friction = 10;
    body.mass = 1e5F;
    body.color = tank_colors[side];
    const float skill = (float)stage->game.level / (OPPONENTS - 1);
    const float first_miss =
        stage_random(stage, 7, 10) * choice_sign(random_int(&world->random, 0, 1));
    const Gunner autoplay = {.misjudgement = 2.5F, .learning = 0.8F, .tremor = 0.3F};
    const Gunner opponent = {
        .misjudgement = first_miss,
        .learning = mix_float(0.3F, 0.7F, skill) * game_by_difficulty(stage, 0.6F, 1, 1.3F),
        .tremor = mix_float(3.5F, 1.5F, skill) * game_by_difficulty(stage, 1.5F, 1, 0.6F)};
    game->tanks[side] = (Tank){.body = world_add(world, &body),
                               .aim = {side == 0 ? 55 : 125, 33}, /* well short of the other */
                               .gunner = side == 0 ? autoplay : opponent,
                               .health = FULL_HEALTH};
}

static void start(Stage *stage)
{
    Artillery *game = stage->state;
    World *world = &stage->world;
    const float width = world->def.width;
    const float tanks[] = {stage_random(stage, 0.08F, 0.16F), stage_random(stage, 0.84F, 0.92F)};
    const float flats[] = {tanks[0] + 0.14F, tanks[1] - 0.14F, 0.5F, tanks[0], tanks[1]};
    land_build(&game->land, world,
               stage_random(stage, 0.08F, 0.16F) + 0.04F * (float)stage->game.level, flats,
               COUNT_OF(flats));
    for (int32_t i = 0; i < 3; i++) {
        land_add_hut(&game->land, world, flats[i] * width, i < 2 ? MATERIAL_WOOD : MATERIAL_STONE);
    }
    for (int32_t side = 0; side < 2; side++) {
        add_tank(stage, side, tanks[side] * width);
        drain_add(world, vec((2 * (float)side - 0.5F) * width, 0), vec(width, 4));
    }
    arcade_calm_fire(world);
    change_wind(stage);
}

static bool is_aiming(const Artillery *game)
{
    return game->shell_count == 0 && game->pause <= 0;
}

static void turn_barrel(Stage *stage, int32_t choice)
{
    Aim *aim = &current_tank(stage)->aim;
    aim->angle = clamp_int(aim->angle - (int32_t)choice_sign(choice), 0, 180);
}

static void change_power(Stage *stage, int32_t choice)
{
    Aim *aim = &current_tank(stage)->aim;
    aim->power = clamp_int(aim->power + (int32_t)choice_sign(choice), 10, FULL_POWER);
}

static bool has_stock(const Tank *tank, Weapon weapon)
{
    return weapon == WEAPON_SHELL || tank->used[weapon] < STOCK;
}

static void next_weapon(Stage *stage, int32_t choice)
{
    Tank *tank = current_tank(stage);
    do {
        tank->weapon = (Weapon)((tank->weapon + 1) % WEAPONS);
    } while (!has_stock(tank, tank->weapon));
}

static bool spills(Weapon weapon)
{
    return weapon == WEAPON_FIRE || weapon == WEAPON_WATER;
}

static void add_shell(Stage *stage, Vec2 position, Vec2 velocity)
{
    static const Missile missiles[WEAPONS] = {[WEAPON_SHELL] = MISSILE_BOMB,
                                              [WEAPON_FIRE] = MISSILE_FIRE,
                                              [WEAPON_WATER] = MISSILE_WATER,
                                              [WEAPON_CLUSTER] = MISSILE_BOMB};
    Artillery *game = stage->state;
    Body shell = missile_body(&stage->world, missiles[game->fired], position, velocity);
    shell.radius = game->has_split ? 0.2F : 0.3F;
    shell.glyph = U'●';
    if (!spills(game->fired)) {
        shell.color = RGB_TEXT;
    }
    shell.group = world_share_name(&stage->world, "shells");
    game->shells[game->shell_count++] = world_add(&stage->world, &shell);
}

static void fire(Stage *stage, int32_t choice)
{
    Artillery *game = stage->state;
    Tank *tank = current_tank(stage);
    if (is_aiming(game)) {
        const Vec2 muzzle = aim_muzzle(tank->aim, turret_of(stage, stage->game.turn));
        game->fired = tank->weapon;
        game->has_split = false;
        add_shell(stage, muzzle, aim_velocity(tank->aim, &stage->world));
        tank->used[tank->weapon]++;
        tank->weapon = WEAPON_SHELL;
        world_throw_sparks(&stage->world, muzzle, 5, 20);
    }
}

static void harm(Stage *stage, int32_t side, float damage)
{
    Tank *tank = &((Artillery *)stage->state)->tanks[side];
    const float before = tank->health;
    tank->health = max_float(tank->health - damage, 0);
    if (side == 1 && stage->game.turn == 0) {
        game_add_score(stage, HEALTH_POINTS * (round_int(before) - round_int(tank->health)));
    }
}

static void end_flight(Stage *stage, int32_t index, float x)
{
    Artillery *game = stage->state;
    if (!game->has_split) {
        gunner_learn(&current_tank(stage)->gunner, x - turret_of(stage, 1 - stage->game.turn).x);
    }
    game->shells[index] = game->shells[--game->shell_count];
    game->pause = spills(game->fired) ? SOAKING_TIME : PAUSE_TIME;
}

static void blow_up(Stage *stage, Vec2 point)
{
    Artillery *game = stage->state;
    const float size = game->has_split ? BOMBLET_SIZE : 1;
    const float most_harm = game->has_split ? BOMBLET_HIT : DIRECT_HIT;
    World *world = &stage->world;
    for (int32_t side = 0; side < 2; side++) {
        const float gap = vec_distance(point, world_body(world, game->tanks[side].body)->position) -
                          TANK_WIDTH / 2;
        harm(stage, side,
             most_harm * clamp_float(1 - gap / (size * (DAMAGE_RANGE - TANK_WIDTH / 2)), 0, 1));
    }
    land_dig(&game->land, world, point, size * CRATER_RADIUS);
    arcade_explode(world, point, size * CRATER_RADIUS);
    burner_add(world, vec(point.x, land_height(&game->land, world, point.x) + 0.3F),
               1.3F * size * CRATER_RADIUS, 1, 6 * size);
}

static void strike(Stage *stage, const Collision *hit)
{
    Artillery *game = stage->state;
    for (int32_t i = 0; i < game->shell_count; i++) {
        const BodyId shell = game->shells[i];
        if (arcade_other(hit, shell) != NO_BODY) {
            end_flight(stage, i, hit->point.x);
            missile_strike(&stage->world, shell, vec_scale(hit->normal, hit->a == shell ? -1 : 1));
            if (!spills(game->fired)) {
                blow_up(stage, hit->point);
            }
            return;
        }
    }
}

/* A cluster comes apart at the top of its flight. */
static void follow_shells(Stage *stage)
{
    Artillery *game = stage->state;
    World *world = &stage->world;
    for (int32_t i = game->shell_count - 1; i >= 0; i--) {
        const BodyId id = game->shells[i];
        const Body shell = *world_body(world, id);
        missile_trail(world, id);
        if (!world_has(world, id) || fabsf(shell.position.x / world->def.width - 0.5F) > 0.65F) {
            end_flight(stage, i, shell.position.x);
        } else if (game->fired == WEAPON_CLUSTER && !game->has_split && shell.velocity.y < 0) {
            world_remove(world, id);
            game->has_split = true;
            for (game->shell_count = 0; game->shell_count < BOMBLETS;) {
                add_shell(stage, shell.position,
                          vec_add(shell.velocity, vec((float)game->shell_count - 2, 0)));
            }
        }
    }
}

/* This runs only between turns, so that a player who takes long to aim is not harmed. */
static void burn_and_drown(Stage *stage)
{
    const World *world = &stage->world;
    for (int32_t side = 0; side < 2; side++) {
        const Disc splash_range = {turret_of(stage, side), TANK_WIDTH / 3};
        const Disc flame_range = {splash_range.centre, TANK_WIDTH};
        bool is_harmed = drops_count_in(&world->liquid.drops, splash_range) > 0;
        FOR_EACH_DROP_IN (drop, &world->liquid.drops, flame_range) {
            is_harmed |= material_is_alight(world_material(world, drop->material), drop->heat);
        }
        harm(stage, side, is_harmed ? HARM_A_SECOND * world_dt(world) : 0);
    }
}

static void next_turn(Stage *stage)
{
    Artillery *game = stage->state;
    if (game->tanks[0].health == 0 || game->tanks[1].health == 0) {
        const int32_t winner = game->tanks[0].health == 0;
        const Vec2 wreck = turret_of(stage, 1 - winner);
        arcade_explode(&stage->world, wreck, 2 * CRATER_RADIUS);
        burner_add(&stage->world, wreck, 1.5F * TANK_WIDTH, 1.2F, 20);
        game_add_score(stage, HEALTH_POINTS * round_int(game->tanks[0].health));
        game_end(stage, winner == 0,
                 winner == 0 ? "The red tank is destroyed" : "The blue tank is destroyed");
        return;
    }
    stage->game.turn = 1 - stage->game.turn;
    game->planned = false;
    change_wind(stage);
}

/* It saves the special weapons until it has found its range. */
static void play_as_computer(Stage *stage)
{
    Artillery *game = stage->state;
    World *world = &stage->world;
    const Tank *tank = current_tank(stage);
    game->key_wait -= world_dt(world);
    if (!is_aiming(game) || game->key_wait > 0) {
        return;
    }
    if (!game->planned) {
        const Weapon any = (Weapon)random_int(&world->random, 0, WEAPONS - 1);
        game->plan =
            gunner_plan(&tank->gunner, &game->land, world, turret_of(stage, stage->game.turn),
                        turret_of(stage, 1 - stage->game.turn));
        game->planned_weapon =
            fabsf(tank->gunner.misjudgement) < 2 && has_stock(tank, any) ? any : WEAPON_SHELL;
        game->planned = true;
    }
    game->key_wait = KEY_INTERVAL;
    const int32_t keys[] = {
        tank->weapon != game->planned_weapon ? 'x' : 0,
        arcade_key_towards((float)(tank->aim.angle - game->plan.angle), 1, KEYS_LEFT_RIGHT),
        arcade_key_towards((float)(game->plan.power - tank->aim.power), 1, KEYS_DOWN_UP), ' '};
    game_tap_for_side(stage, arcade_first_key(keys));
}

static void play(Stage *stage)
{
    if (!game_is_computers_turn(stage)) {
        play_as_computer(stage);
    }
}

static void step(Stage *stage)
{
    Artillery *game = stage->state;
    if (game->shell_count > 0) {
        follow_shells(stage);
    } else if (game->pause > 0) {
        burn_and_drown(stage);
        game->pause -= world_dt(&stage->world);
        if (game->pause <= 0) {
            next_turn(stage);
        }
    } else if (game_is_computers_turn(stage)) {
        play_as_computer(stage);
    }
}

static void use_mouse(Stage *stage, const Mouse *mouse)
{
    const Vec2 pull = vec_sub(mouse->point, turret_of(stage, stage->game.turn));
    current_tank(stage)->aim =
        (Aim){round_int(vec_angle(vec(pull.x, fabsf(pull.y))) / DEGREE),
              clamp_int(round_int(FULL_POWER * vec_length(pull) / (0.6F * stage->world.def.height)),
                        10, FULL_POWER)};
    if (mouse->kind == INPUT_MOUSE_UP) {
        fire(stage, 0);
    }
}

static void draw_land(const Stage *stage, const View *view)
{
    land_draw(&((const Artillery *)stage->state)->land, view);
}

static void draw_tank(const Stage *stage, const View *view, int32_t side)
{
    const Tank *tank = &((const Artillery *)stage->state)->tanks[side];
    const Area area = view->camera->area;
    const Vec2 turret = view_pixel(view, turret_of(stage, side));
    solid_bar(view->canvas, turret, view_pixel(view, aim_muzzle(tank->aim, turret_of(stage, side))),
              0.55F, 0x9e9e9e);
    solid_disc(view->canvas, turret, 0.25F * TANK_WIDTH * view->camera->scale, tank_colors[side]);
    const int32_t column = side == 0 ? area.column + 1 : area.column + area.columns - 19;
    Pen pen = {view->canvas, column, area.row};
    pen_print(&pen, tank_colors[side], "%-9s", game_player_name(stage, side));
    pen_gauge(&pen, tank_colors[side], tank->health / FULL_HEALTH, 9);
    pen_print(&(Pen){view->canvas, column, area.row + 1},
              side == stage->game.turn ? RGB_TEXT : RGB_FAINT, "%s%d° power %d",
              side == stage->game.turn ? "→ " : "  ",
              side == 0 ? tank->aim.angle : 180 - tank->aim.angle, tank->aim.power);
    if (side == stage->game.turn) {
        pen_print(&(Pen){view->canvas, column + 2, area.row + 2}, RGB_ACCENT,
                  tank->weapon == WEAPON_SHELL ? "%s" : "%s, %d left", weapon_names[tank->weapon],
                  STOCK - tank->used[tank->weapon]);
    }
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
    for (int32_t i = 0; i < game->shell_count; i++) {
        const Body *shell = world_body(view->world, game->shells[i]);
        if (shell->position.y > view->world->def.height) {
            figure_glyph(view->canvas, vec(view_body_pixel(view, shell).x, 2 * (float)area.row),
                         U'▲', RGB_TEXT);
        }
    }
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT, "angle", turn_barrel},
    {KEYS_DOWN_UP, "power", change_power},
    {" ", "fire", fire},
    {"x", "weapon", next_weapon},
    {"2", "one or two players", game_toggle_players},
    {0},
};

const Scene artillery_scene = {
    .name = "artillery",
    .summary = "Two tanks, a hill and a changing wind",
    .goal = "Destroy the other tank. The wind changes with every turn, and the other gunner learns "
            "from each miss.",
    .level_count = OPPONENTS,
    .keys = keys,
    .more_keys = game_keys,
    .mouse = "drag to aim, let go to fire",
    .state_size = sizeof(Artillery),
    ARCADE_GAME,
    .configure = configure,
    .start = start,
    .autoplay = play,
    .step = step,
    .on_collision = strike,
    .on_mouse = use_mouse,
    .draw_under = draw_land,
    .draw = draw,
};
