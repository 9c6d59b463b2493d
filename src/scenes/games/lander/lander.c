/* A lunar lander. */
#include "core/forces.h"
#include "draw/figures.h"
#include "draw/solids.h"
#include "scenes/games/arcade.h"
#include "scenes/games/lander/sites.h"

#define MOON_GRAVITY 1.62F    /* m/s^2 */
#define SHIP_MASS 4.0F        /* kg */
#define MAIN_THRUST 18.4F     /* N */
#define SIDE_THRUST 10.4F     /* N */
#define SIDE_CONSUMPTION 0.3F /* of the main engine's */
#define LEAN 0.16F            /* rad, towards where it is steered */
#define GYRO_RATE 4.0F        /* 1/s */
#define SAFE_DRIFT 1.0F       /* m/s; more may tip it over */
#define TIPPED_OVER 1.0F      /* rad */
#define LEG_HEIGHT 1.7F       /* m */
#define ROPE_LENGTH 3.6F      /* m */
#define CRATE_RADIUS 1.25F    /* m */
#define DUST_RANGE 9.0F       /* m */
#define REST_TIME 0.7F        /* s that make a landing */
#define PAUSE_TIME 2.2F       /* s after a landing or a crash */
#define SEGMENT ((float)SITE_WIDTH / SITE_SEGMENTS)
#define ROCK_COLOR 0x626262U

typedef struct Lander {
    const Site *site;
    bool is_mirrored, landed;
    BodyId ship, cargo; /* the second is what must come to rest on a pad */
    int32_t waypoint;
    float fuel, full_tank, pause, rest_time;
} Lander;

/* From the site's places to the world's, or back. */
static Vec2 placed(const Lander *game, Vec2 point)
{
    return vec(game->is_mirrored ? SITE_WIDTH - point.x : point.x, point.y);
}

static float corner_height(const Site *site, int32_t corner)
{
    return (float)strtol((const char[]){site->floor[corner], '\0'}, NULL, 36);
}

static float ground_height(const Lander *game, float x)
{
    const float corner = clamp_float(placed(game, vec(x, 0)).x / SEGMENT, 0, SITE_SEGMENTS - 1e-3F);
    const int32_t left = (int32_t)corner;
    return mix_float(corner_height(game->site, left), corner_height(game->site, left + 1),
                     corner - (float)left);
}

static Vec2 pad_middle(const Lander *game, const Pad *pad)
{
    return placed(game, vec(SEGMENT * ((float)pad->first + (float)pad->segments / 2),
                            corner_height(game->site, pad->first)));
}

static float safe_speed(const Stage *stage)
{
    return game_by_difficulty(stage, 2.6F, 1.8F, 1.5F);
}

static Body polygon_of(World *world, const Vec2 *points, int32_t count, Vec2 origin, Rgb color)
{
    Body body = body_of_points(&world->bodies.outlines, points, count, origin);
    body.color = color;
    body.friction = 0.9F;
    body.bounce = 0.1F;
    return body;
}

static void build_rock(const Lander *game, World *world)
{
    Vec2 points[SITE_SEGMENTS + 3] = {placed(game, vec(SITE_WIDTH, -1)), placed(game, vec(0, -1))};
    for (int32_t i = 0; i <= SITE_SEGMENTS; i++) {
        points[i + 2] = placed(game, vec(SEGMENT * (float)i, corner_height(game->site, i)));
    }
    Body rock = polygon_of(world, points, COUNT_OF(points), vec(0, 0), ROCK_COLOR);
    rock.fixed = true;
    rock.glyph = GLYPH_HIDDEN;
    world_add(world, &rock);
    int32_t count = 0;
    for (; game->site->roof[count].y != 0; count++) {
        points[count] = placed(game, game->site->roof[count]);
    }
    if (count > 0) {
        rock = polygon_of(world, points, count, vec(0, 0), ROCK_COLOR);
        rock.fixed = true;
        world_add(world, &rock);
    }
}

/* The ship and its load wait for the first step of play. */
static void launch(Stage *stage)
{
    static const Vec2 hull[] = {{-1.7F, -1.6F}, {-1.15F, -1.6F}, {-0.55F, -0.5F}, {0.55F, -0.5F},
                                {1.15F, -1.6F}, {1.7F, -1.6F},   {1.15F, -0.1F},  {1.15F, 0.6F},
                                {0.55F, 1.7F},  {-0.55F, 1.7F},  {-1.15F, 0.6F},  {-1.15F, -0.1F}};
    Lander *game = stage->state;
    World *world = &stage->world;
    world_clear(world);
    *game = (Lander){.site = &sites[stage->game.level],
                     .is_mirrored = random_chance(&world->random, 0.5F),
                     .waypoint = 1};
    game->fuel = game->full_tank = game->site->fuel * game_by_difficulty(stage, 1.6F, 1, 0.85F);
    build_rock(game, world);
    Body ship =
        polygon_of(world, hull, COUNT_OF(hull), placed(game, game->site->route[0]), RGB_GOLD);
    ship.mass = SHIP_MASS;
    ship.fixed = true;
    arcade_make_fireproof(world, &ship);
    game->ship = game->cargo = world_add(world, &ship);
    if (game->site->has_load) {
        const Vec2 hook = vec_add(ship.position, vec(0, -0.3F));
        Body crate = body_box(vec_add(hook, vec(0, -ROPE_LENGTH - 0.8F)), 1.8F, 1.6F);
        crate.mass = 1;
        crate.friction = 0.9F;
        crate.color = 0xff5f87;
        crate.fixed = true;
        arcade_make_fireproof(world, &crate);
        game->cargo = world_add(world, &crate);
        const Joint rope = joint_between(&world->bodies, JOINT_ROPE, game->cargo,
                                         vec_add(hook, vec(0, -ROPE_LENGTH)), game->ship, hook);
        world_add_joint(world, &rope);
    }
}

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = MOON_GRAVITY;
    def->width = SITE_WIDTH;
    def->height = SITE_HEIGHT;
    def->walls = WALLS_CUP;
    def->friction = 0;
    def->sleep = false;
}

static void start(Stage *stage)
{
    game_give_lives(stage);
    /* There is no air to carry flame upwards. */
    stage->world.fire.def =
        (FireDef){.cooling = 2.5F, .fading = 3, .ceiling = 1, .noise_frequency = {10, 4}};
    launch(stage);
}

static void spray_flame(World *world, Vec2 position, Vec2 velocity, float power)
{
    const Particle flame = {.position = position,
                            .velocity = velocity,
                            .lifetime = 0.3F * sqrtf(power),
                            .color = PARTICLE_GLOWS,
                            .kind = PARTICLE_FLAME};
    world_spray(world, &(Spray){.like = flame,
                                .scatter = 2.2F * power,
                                .radius = 0.3F * power,
                                .count = 900 * power * world_dt(world)});
}

/* Where the exhaust meets the ground, it throws dust and flame to both sides. */
static void blast_ground(Stage *stage, const Body *ship, float power)
{
    World *world = &stage->world;
    const Vec2 spot = {ship->position.x, ground_height(stage->state, ship->position.x) + 0.3F};
    const float force = power * (1 - (ship->position.y - spot.y) / DUST_RANGE);
    for (int32_t side = 0; side < 2 && force > 0; side++) {
        const Particle dust = {.position = spot,
                               .velocity = {choice_sign(side) * 8 * force, 2 * force},
                               .lifetime = 1.8F,
                               .color = 0xbcbcbc,
                               .kind = PARTICLE_SPARK};
        world_spray(world, &(Spray){.like = dust,
                                    .scatter = 2.5F * force,
                                    .radius = 0.5F,
                                    .count = 130 * force * world_dt(world)});
        spray_flame(world, spot, vec(choice_sign(side) * 14, 1.5F), max_float(force - 0.35F, 0));
    }
}

/* Gyroscopes hold the hull in flight; near the ground it is left to its legs. */
static void burn(Stage *stage)
{
    Lander *game = stage->state;
    World *world = &stage->world;
    const float dt = world_dt(world);
    const Steering *steering = &stage->steering;
    const float side = game->fuel > 0 ? steering_sideways(steering) : 0;
    const float up = game->fuel > 0 ? max_float(steering_strength(steering, INPUT_UP),
                                                steering_strength(steering, ' '))
                                    : 0;
    Body *ship = world_edit(world, game->ship);
    const Vec2 rotation = body_rotation(ship);
    if (ship->position.y - ground_height(game, ship->position.x) > LEG_HEIGHT + 0.8F) {
        const float wanted = GYRO_RATE * (-LEAN * side - ship->angle);
        ship->spin = mix_float(ship->spin, wanted, min_float(3 * GYRO_RATE * dt, 1));
    }
    bodies_apply_force(&world->bodies, game->ship,
                       vec_rotate(vec(side * SIDE_THRUST, up * MAIN_THRUST), rotation),
                       ship->position);
    game->fuel = max_float(game->fuel - (up + SIDE_CONSUMPTION * fabsf(side)) * dt, 0);
    const Vec2 down = vec_rotate(vec(0, -1), rotation);
    const Vec2 aside = vec_scale(rotation, side > 0 ? -1 : 1);
    spray_flame(world, vec_along(ship->position, down, 1), vec_along(ship->velocity, down, 15 * up),
                up);
    spray_flame(world, vec_along(ship->position, aside, 1.4F), vec_along(ship->velocity, aside, 7),
                0.4F * fabsf(side));
    blast_ground(stage, ship, up);
}

static void crash(Stage *stage, BodyId id, const char *reason)
{
    Lander *game = stage->state;
    arcade_explode(&stage->world, world_body(&stage->world, id)->position, 2.6F);
    world_remove(&stage->world, id);
    game->pause = PAUSE_TIME;
    game_lose_life(stage, reason);
}

static const Pad *pad_under(const Lander *game, Vec2 place)
{
    for (const Pad *pad = game->site->pads; pad < game->site->pads + SITE_PADS; pad++) {
        const Vec2 off = vec_sub(place, pad_middle(game, pad));
        if (fabsf(off.x) < SEGMENT * (float)pad->segments / 2 - 0.6F &&
            off.y < (game->site->has_load ? CRATE_RADIUS : LEG_HEIGHT + 0.3F)) {
            return pad;
        }
    }
    return NULL;
}

static void judge_rest(Stage *stage)
{
    Lander *game = stage->state;
    World *world = &stage->world;
    const Body *cargo = world_body(world, game->cargo);
    const Pad *pad = pad_under(game, cargo->position);
    const bool rests = vec_length(cargo->velocity) + fabsf(cargo->spin) < 0.25F &&
                       (pad != NULL || game->fuel == 0);
    game->rest_time = rests ? game->rest_time + world_dt(world) : 0;
    if (fabsf(world_body(world, game->ship)->angle) > TIPPED_OVER) {
        crash(stage, game->ship, "Tipped over");
    } else if (game->rest_time > REST_TIME && pad == NULL) {
        game->pause = PAUSE_TIME;
        game_lose_life(stage, "Stranded without fuel");
    } else if (game->rest_time > REST_TIME) {
        const int32_t points = (pad == game->site->pads ? 100 : 300) + round_int(10 * game->fuel);
        game->landed = true;
        game->pause = PAUSE_TIME;
        world_set_fixed(world, game->ship, true);
        game_add_score(stage, points);
        game_announce(stage, "Touchdown: %d points", points);
    }
}

static void step(Stage *stage)
{
    Lander *game = stage->state;
    if (game->pause > 0) {
        game->pause -= world_dt(&stage->world);
        if (game->pause <= 0 && (!game->landed || game_next_level(stage))) {
            launch(stage);
        }
        return;
    }
    if (world_body(&stage->world, game->ship)->fixed) {
        world_set_fixed(&stage->world, game->ship, false);
        world_set_fixed(&stage->world, game->cargo, false);
    }
    burn(stage);
    judge_rest(stage);
}

static void judge_blow(Stage *stage, const Collision *hit)
{
    const Lander *game = stage->state;
    if (game->pause <= 0 && hit->b >= 0 && world_body(&stage->world, hit->b)->fixed &&
        hit->speed > safe_speed(stage)) {
        crash(stage, hit->a, hit->a == game->ship ? "Too fast" : "The crate broke");
    }
}

/* No faster than can still be braked. */
static float speed_towards(float off, float braking)
{
    return copysignf(min_float(sqrtf(braking * fabsf(off)), 1.2F * fabsf(off)), off);
}

static void fly(Stage *stage)
{
    Lander *game = stage->state;
    if (game->pause > 0) {
        return;
    }
    const Body *ship = world_body(&stage->world, game->ship);
    const Body *cargo = world_body(&stage->world, game->cargo);
    const Vec2 waypoint = game->site->route[game->waypoint];
    const bool descends = waypoint.y == 0;
    const Vec2 pad = pad_middle(game, game->site->pads);
    const Vec2 off = descends
                         ? vec(pad.x - ship->position.x, pad.y + LEG_HEIGHT - cargo->position.y)
                         : vec_sub(placed(game, waypoint), ship->position);
    game->waypoint += !descends && vec_length(off) < 1.2F;
    const Vec2 way = vec_scale(
        vec_unit(off), speed_towards(vec_length(off), game->site->has_load ? 0.5F : 1.3F) + 0.3F);
    const float sinking =
        min_float(speed_towards(off.y, game->site->has_load ? 0.5F : 1.3F), 0) - 0.5F;
    const float swing = 0.5F * (cargo->position.x - ship->position.x); /* following it calms it */
    const bool is_down = pad_under(game, cargo->position) != NULL && cargo == ship;
    arcade_steer(stage, is_down ? 0 : (descends ? 0.7F * off.x : way.x) + swing - ship->velocity.x,
                 0.25F);
    const float eagerness = steering_is_down(&stage->steering, INPUT_UP) ? 0.3F : 0;
    stage_hold(stage, INPUT_UP, ship->velocity.y < (descends ? sinking : way.y) + eagerness - 0.1F);
}

static void draw_stars(const Stage *stage, const View *view)
{
    Random sky = {stage->options.seed};
    for (int32_t i = 0; i < view->camera->area.columns / 2; i++) {
        const Vec2 star =
            view_pixel(view, random_in_box(&sky, vec(0, 10), vec(SITE_WIDTH, SITE_HEIGHT)));
        figure_dot(view->canvas, star, canvas_ink(view->canvas, RGB_FAINT));
    }
}

static void draw_moon(const Lander *game, const View *view)
{
    static const Rgb rock[] = {0xa8a8a8, ROCK_COLOR, 0x4e4e4e};
    for (int32_t x = 0; x < view->canvas->display.columns; x++) {
        arcade_draw_ground(
            view, x, ground_height(game, camera_point(view->camera, vec((float)x + 0.5F, 0)).x),
            rock);
    }
    for (const Pad *pad = game->site->pads; pad < game->site->pads + SITE_PADS && pad->segments > 0;
         pad++) {
        const Vec2 middle = view_pixel(view, pad_middle(game, pad));
        const float half = SEGMENT * (float)pad->segments / 2 * view->camera->scale;
        figure_rectangle(view->canvas, vec(middle.x - half, middle.y),
                         vec(middle.x + half, middle.y + 0.5F * view->camera->scale), RGB_GOOD);
        pen_print(&(Pen){view->canvas, round_int(middle.x - 1.5F), floor_int(middle.y / 2) + 1},
                  RGB_GOOD, "%d", pad == game->site->pads ? 100 : 300);
    }
}

static void draw(const Stage *stage, const View *view)
{
    const Lander *game = stage->state;
    draw_moon(game, view);
    Vec2 velocity = {0, 0};
    if (world_has(view->world, game->ship)) {
        const Body *ship = world_body(view->world, game->ship);
        solid_ball(view->canvas, pose_pixel(view_pose(view, ship), vec(0, 0.7F)),
                   0.85F * view->camera->scale, 0x87afff);
        velocity = ship->velocity;
    }
    const bool soft = -velocity.y <= safe_speed(stage);
    const bool straight = fabsf(velocity.x) <= SAFE_DRIFT;
    Pen pen = {view->canvas, view->camera->area.column + 1, view->camera->area.row};
    pen_write(&pen, RGB_TEXT, "fuel ");
    pen_gauge(&pen, game->fuel > 2 ? RGB_GOLD : RGB_BAD, game->fuel / game->full_tank, 12);
    pen_print(&pen, soft ? RGB_GOOD : RGB_BAD, "  %s %.1f %-4s", velocity.y > 0 ? "↑" : "↓",
              fabs((double)velocity.y), soft ? "ok" : "FAST");
    pen_print(&pen, straight ? RGB_GOOD : RGB_BAD, "  %s %.1f %-4s", velocity.x > 0 ? "→" : "←",
              fabs((double)velocity.x), straight ? "ok" : "FAST");
    pen_print(&pen, RGB_TEXT, "  %s", game->site->name);
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT, "steer", NULL},
    {KEYS_UP " ", "engine", NULL},
    {0},
};

const Scene lander_scene = {
    .name = "lander",
    .summary = "Touch down softly before the fuel runs out",
    .goal = "Land, or set your crate down, on a green pad while both speeds say ok. Narrow pads "
            "and spare fuel score more.",
    .level_count = SITES,
    .keys = keys,
    .more_keys = game_keys,
    .state_size = sizeof(Lander),
    ARCADE_GAME,
    .configure = configure,
    .start = start,
    .autoplay = fly,
    .step = step,
    .on_collision = judge_blow,
    .draw_under = draw_stars,
    .draw = draw,
};
