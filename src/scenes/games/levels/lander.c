/* The game of landing on the Moon. Its sites are levels; this adds lives, points and a gauge. */
#include "core/queries.h"
#include "kinds/picture.h"
#include "kinds/support/roster.h"
#include "scenes/games/levels/level.h"

#define JET_CONSUMPTION 0.3F /* of the engine's */
#define LOW_FUEL 2.0F        /* s */
#define SAFE_DRIFT 1.0F      /* m/s; more may tip it over */
#define DUST_RANGE 9.0F      /* m */
#define STRANDED_TIME 1.0F   /* s at rest with no fuel, which is longer than a landing takes */
#define PAUSE_TIME 2.2F      /* s after a landing or a crash */
enum { SITES = 10, WIDE_POINTS = 100, NARROW_POINTS = 300, POINTS_PER_FUEL = 10 };

typedef struct Lander {
    Play level; /* first, since the functions of a level take the state for that */
    bool has_landed;
    float fuel, full_tank, pause; /* s */
} Lander;

static float safe_speed(const Stage *stage)
{
    return game_by_difficulty(stage, 2.6F, 1.8F, 1.5F);
}

static bool is_on(const World *world, const char *signal)
{
    Roster roster = {.world = world};
    const DeviceId id = roster_signal(&roster, signal);
    roster_free(&roster);
    return signal_is_on(&world->devices, id);
}

/* Only the rock is turned over. All else is symmetric, or rides on something that is. */
static void mirror_site(Play *level, World *world)
{
    const float width = world->def.width;
    FOR_EACH_BODY (id, &world->bodies) {
        Body body = *world_body(world, id);
        if (body.fixed && body.shape == SHAPE_POLYGON) {
            Rim rim;
            shape_rim(&world->bodies.outlines, &body, &rim);
            for (int32_t i = 0; i < rim.count; i++) {
                rim.corners[i].x *= -1;
            }
            body.outline =
                body_of_points(&world->bodies.outlines, rim.corners, rim.count, vec(0, 0)).outline;
            world_replace(world, id, &body);
        }
        world_place(world, id, vec(width - body.position.x, body.position.y));
    }
    world_carry_devices(world);
    for (int32_t i = 0; i < level->solution.count; i++) {
        level->solution.pairs[i].x = width - level->solution.pairs[i].x;
    }
}

static void hold_craft(World *world, Craft craft, bool is_held)
{
    world_set_fixed(world, craft.ship, is_held);
    world_set_fixed(world, craft.load, is_held);
}

/* The gauge takes the place of the site's panel, and the safe speed that of the hull's strength.
 * The ship waits for the first step of play. */
static void launch(Stage *stage)
{
    Lander *game = stage->state;
    World *world = &stage->world;
    level_stop(stage);
    *game = (Lander){0};
    level_start(stage);
    stage_aim_camera(stage, stage_starting_display(stage));
    const Craft craft = craft_find(world);
    if (craft.engine == NULL) {
        return;
    }
    game->fuel = game->full_tank = craft.engine->fuel * game_by_difficulty(stage, 1.6F, 1, 0.85F);
    world->matter.materials.items[world_body(world, craft.ship)->material].strength = 0;
    for (int32_t i = world->devices.count - 1; i >= 0; i--) {
        const Device *device = &world->devices.items[i].device;
        if (strcmp(world_name(world, device->name), "panel") == 0) {
            devices_remove(&world->devices, device->id);
        }
    }
    if (random_chance(&world->random, 0.5F)) {
        mirror_site(&game->level, world);
    }
    hold_craft(world, craft, true);
}

static void start(Stage *stage)
{
    game_give_lives(stage);
    launch(stage);
}

static bool is_ground(BodyId id, const Body *body, const void *context)
{
    return body->fixed;
}

/* Where the exhaust meets the ground, it throws dust and flame to both sides. */
static void raise_dust(World *world, const Body *ship, float throttle)
{
    const Ray down = {.origin = ship->position, .direction = {0, -1}, .length = DUST_RANGE};
    const RayHit hit = bodies_cast_ray(&world->bodies, down, (BodyFilter){is_ground, NULL});
    const float force = throttle * (1 - hit.distance / DUST_RANGE);
    for (int32_t side = 0; side < 2 && force > 0; side++) {
        const Particle dust = {.position = vec_add(hit.point, vec(0, 0.3F)),
                               .velocity = {choice_sign(side) * 8 * force, 2 * force},
                               .lifetime = 1.8F,
                               .color = 0xbcbcbc,
                               .kind = PARTICLE_SPARK};
        world_spray(world, &(Spray){.like = dust,
                                    .scatter = 2.5F * force,
                                    .radius = 0.5F,
                                    .count = 130 * force * world_dt(world)});
        const Particle flame = {.position = dust.position,
                                .velocity = {choice_sign(side) * 14, 1.5F},
                                .lifetime = 0.25F * force,
                                .color = PARTICLE_GLOWS,
                                .kind = PARTICLE_FLAME};
        const float rate = 900 * max_float(force - 0.35F, 0);
        world_spray(world, &(Spray){.like = flame, .scatter = 1, .count = rate * world_dt(world)});
    }
}

/* Space is the engine too, and all thrusters draw on one tank. */
static void burn(Stage *stage, Craft craft)
{
    Lander *game = stage->state;
    World *world = &stage->world;
    steering_run_motors(&stage->steering, world, 1);
    world_set_control(
        world, CONTROL_UP,
        max_float(world_control(world, CONTROL_UP), steering_strength(&stage->steering, ' ')));
    float flow = 0;
    FOR_EACH_DEVICE (Thruster, thruster, &world->devices, &thruster_type) {
        const float consumption = thruster == craft.engine ? 1 : JET_CONSUMPTION;
        thruster->fuel = game->fuel / consumption;
        flow += consumption * fabsf(thruster_throttle(world, thruster));
    }
    game->fuel = max_float(game->fuel - flow * world_dt(world), 0);
    raise_dust(world, world_body(world, craft.ship), thruster_throttle(world, craft.engine));
}

static void end_flight(Stage *stage)
{
    ((Lander *)stage->state)->pause = PAUSE_TIME;
    steering_run_motors(&stage->steering, &stage->world, 0);
}

static void crash(Stage *stage, BodyId id, const char *reason)
{
    if (world_has(&stage->world, id)) {
        arcade_explode(&stage->world, world_body(&stage->world, id)->position, 2.6F);
        world_remove(&stage->world, id);
    }
    end_flight(stage);
    game_lose_life(stage, reason);
}

static void judge_flight(Stage *stage, Craft craft)
{
    Lander *game = stage->state;
    World *world = &stage->world;
    Message reason;
    const Verdict verdict = referee_judge(&game->level.referee, world, &reason);
    const bool is_stranded = game->fuel == 0 && is_on(world, "still");
    game->level.trouble_time = is_stranded ? game->level.trouble_time + world_dt(world) : 0;
    if (verdict == VERDICT_WON) {
        const int32_t points = (is_on(world, "narrow") ? NARROW_POINTS : WIDE_POINTS) +
                               round_int(POINTS_PER_FUEL * game->fuel);
        game->has_landed = true;
        end_flight(stage);
        if (craft.engine != NULL) {
            world_set_fixed(world, craft.ship, true);
        }
        game_add_score(stage, points);
        game_announce(stage, "Touchdown: %d points", points);
    } else if (verdict == VERDICT_LOST) {
        crash(stage, craft.ship, reason.text);
    } else if (game->level.trouble_time > STRANDED_TIME) {
        crash(stage, NO_BODY, "Stranded without fuel");
    }
}

static void step(Stage *stage)
{
    Lander *game = stage->state;
    if (game->pause > 0) {
        game->pause -= world_dt(&stage->world);
        if (game->pause <= 0 && (!game->has_landed || game_next_level(stage))) {
            launch(stage);
        }
        return;
    }
    const Craft craft = craft_find(&stage->world);
    if (craft.engine != NULL) {
        if (world_body(&stage->world, craft.ship)->fixed) {
            hold_craft(&stage->world, craft, false);
        }
        burn(stage, craft);
    }
    judge_flight(stage, craft);
}

static void judge_blow(Stage *stage, const Collision *hit)
{
    const World *world = &stage->world;
    if (((const Lander *)stage->state)->pause <= 0 && hit->b >= 0 &&
        world_body(world, hit->b)->fixed && hit->speed > safe_speed(stage)) {
        const Craft craft = craft_find(world);
        const bool is_crate = hit->a == craft.load && craft.load != craft.ship;
        crash(stage, is_crate ? craft.load : craft.ship, is_crate ? "The crate broke" : "Too fast");
    }
}

static void write_speed(Pen *pen, const char *arrow, float speed, bool is_safe)
{
    pen_print(pen, is_safe ? RGB_GOOD : RGB_BAD, "  %s %.1f %-4s", arrow, fabs((double)speed),
              is_safe ? "ok" : "FAST");
}

static void draw(const Stage *stage, const View *view)
{
    const Lander *game = stage->state;
    const World *world = view->world;
    const BodyId ship = craft_find(world).ship;
    const Vec2 velocity = ship != NO_BODY ? world_body(world, ship)->velocity : vec(0, 0);
    scenery_draw_turf(view);
    picture_draw_notes(view, world, &(History){0});
    Pen pen = {view->canvas, view->camera->area.column + 1, view->camera->area.row};
    pen_write(&pen, RGB_TEXT, "fuel ");
    pen_gauge(&pen, game->fuel > LOW_FUEL ? RGB_GOLD : RGB_BAD,
              game->fuel > 0 ? game->fuel / game->full_tank : 0, 12);
    write_speed(&pen, velocity.y > 0 ? "↑" : "↓", velocity.y, -velocity.y <= safe_speed(stage));
    write_speed(&pen, velocity.x > 0 ? "→" : "←", velocity.x, fabsf(velocity.x) <= SAFE_DRIFT);
    if (game->level.referee.watches.count > 0) {
        pen_print(&pen, RGB_TEXT, "  %s",
                  world_name(world, game->level.referee.watches.items->goal.device.name));
    }
}

/* The site as its file has it, without what `launch` does to it. */
static void edit(Stage *stage, int32_t choice)
{
    level_load(stage);
    stage_edit_world(stage);
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT, "steer", NULL},
    {KEYS_UP " ", "engine", NULL},
    {"e", "edit", edit},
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
    .start = start,
    .stop = level_stop,
    .autoplay = pilot_play,
    .step = step,
    .on_collision = judge_blow,
    .draw = draw,
};
