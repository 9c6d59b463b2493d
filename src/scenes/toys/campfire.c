/* Logs catch from kindling, char, break and turn to ash. */
#include "core/devices/burner.h"
#include "core/devices/drain.h"
#include "core/devices/emitter.h"
#include "core/matter/table.h"
#include "core/profile.h"
#include "editor/hand.h"
#include "scenes/toys/weather.h"

#define HEARTH 7.0F     /* m from the middle to the stones */
#define LOG_LENGTH 9.0F /* m */
#define LOG_GIRTH 1.35F
#define LOW_ON_WOOD 12.0F /* kg: then the fire is tended */
#define TENDING_TIME 5.0F /* s */
#define SHOWER_TIME 7.0F  /* s */
#define RAIN_RATE 170.0F  /* drops a second */
#define GUST 7.0F         /* N/kg */
#define GUST_TIME 0.9F    /* s in which it dies down */
#define ASH_LIFE 25.0F    /* s until it has blown away */
enum { MOST_PIECES = 300 };

typedef struct Campfire {
    float rain_left, wait;
    Hand hand;
    DeviceId cloud;
} Campfire;

static Vec2 hearth_point(const Stage *stage, float across, float up)
{
    return vec(stage->world.def.width / 2 + across, up);
}

static void add_log(Stage *stage, Vec2 at, float length, float girth, float angle)
{
    Body log = body_box(at, length, girth);
    log.angle = angle;
    world_make_of(&stage->world, &log, MATERIAL_WOOD);
    log.friction = 1.2F;
    if (stage->world.steps == 0) { /* The kindling starts alight, and the first logs warm. */
        log.heat = heat_of(girth < LOG_GIRTH ? 500 : 160);
    }
    if (stage->world.bodies.alive_count < MOST_PIECES) {
        world_add(&stage->world, &log);
    }
}

static void strike_match(Stage *stage)
{
    burner_add(&stage->world, hearth_point(stage, 0, 0), 6, 1.1F, TENDING_TIME);
}

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = 14;
    def->walls = WALLS_FLOOR;
    def->friction = 1;
    def->drop = 0.36F;
}

static void start(Stage *stage)
{
    World *world = &stage->world;
    world->fire.def.lift = 0;
    world->fire.def.cooling = 0.45F;
    for (int32_t choice = 0; choice < 2; choice++) {
        const float side = choice_sign(choice);
        for (int32_t i = 0; i < 2; i++) {
            Body stone = body_ball(
                hearth_point(stage, side * (HEARTH + 2.1F * (float)i), 0.4F - 0.2F * (float)i),
                1.5F - 0.4F * (float)i);
            world_make_of(world, &stone, MATERIAL_STONE);
            stone.fixed = true;
            world_add(world, &stone);
        }
        add_log(stage, hearth_point(stage, side * 2.95F, 3.9F), 8.4F, LOG_GIRTH,
                side * -57 * DEGREE);
        add_log(stage, hearth_point(stage, side * 1.2F, 0.3F), 2, 0.6F, 0);
    }
    add_log(stage, hearth_point(stage, 0, 1.15F), 4.6F, 1.1F, 0);
    strike_match(stage);
    /* The ground soaks the rain up. */
    drain_add(world, hearth_point(stage, 0, 0), vec(3 * world->def.width, 0.5F));
}

static void throw_on_a_log(Stage *stage, int32_t choice)
{
    add_log(stage, hearth_point(stage, stage_random(stage, -2, 2), 0.85F * stage->world.def.height),
            stage_random(stage, 0.65F, 1) * LOG_LENGTH, LOG_GIRTH,
            stage_random(stage, -0.6F, 0.6F));
}

/* Clears away some ash, adds a log when wood is short, and lights the fire again if it is out. */
static void tend(Stage *stage)
{
    World *world = &stage->world;
    float wood = 0;
    bool burns = false;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        const bool is_near = fabsf(body->position.x - world->def.width / 2) < HEARTH;
        if (body->material == MATERIAL_WOOD && is_near) {
            wood += body->mass;
        }
        burns |= is_near && material_is_alight(world_material(world, body->material),
                                               body_peak_heat(&world->bodies, body));
        if ((body->material == MATERIAL_ASH || !is_near) && !body->fixed &&
            random_chance(&world->random, TENDING_TIME / ASH_LIFE)) {
            world_remove(world, id);
        }
    }
    if (wood < LOW_ON_WOOD) {
        throw_on_a_log(stage, 0);
    }
    if (!burns) {
        strike_match(stage);
    }
}

static void step(Stage *stage)
{
    Campfire *camp = stage->state;
    World *world = &stage->world;
    const float dt = world_dt(world);
    camp->rain_left -= dt;
    if (camp->rain_left <= 0) {
        devices_remove(&world->devices, camp->cloud);
    }
    camp->wait = camp->rain_left > 0 ? -TENDING_TIME / 2 : camp->wait + dt;
    if (camp->wait > TENDING_TIME) {
        camp->wait = 0;
        tend(stage);
    }
    world->def.wind = fabsf(world->def.wind) < 0.1F ? 0 : world->def.wind * expf(-dt / GUST_TIME);
    hand_step(&camp->hand, world);
    stage->busy = true;
}

static void blow(Stage *stage, int32_t choice)
{
    stage->world.def.wind = choice_sign(choice) * GUST;
}

static void rain(Stage *stage, int32_t choice)
{
    Campfire *camp = stage->state;
    World *world = &stage->world;
    camp->rain_left = SHOWER_TIME;
    Emitter cloud = emitter_at(stage_point(stage, 0.5F, 1.02F));
    world_make_of(world, &cloud.ball, MATERIAL_WATER);
    cloud.ball.velocity = vec(0, -10);
    cloud.emits = EMIT_LIQUID;
    cloud.rate = RAIN_RATE;
    cloud.device.size.x = min_float(world->def.width, 4 * HEARTH);
    devices_remove(&world->devices, camp->cloud);
    camp->cloud = world_add_device(world, &cloud.device);
}

static void use_mouse(Stage *stage, const Mouse *mouse)
{
    Hand *hand = &((Campfire *)stage->state)->hand;
    if (mouse->kind == INPUT_MOUSE_DOWN && !mouse->other_button &&
        !hand_grab(hand, &stage->world, mouse->point, stage_pixel(stage))) {
        add_log(stage, vec(mouse->point.x, max_float(mouse->point.y, LOG_GIRTH)), 0.7F * LOG_LENGTH,
                LOG_GIRTH, 0);
        hand_grab(hand, &stage->world, mouse->point, stage_pixel(stage));
    }
    if (mouse->other_button) {
        weather_paint_flame(stage, mouse);
    }
    hand->point = mouse->point;
    hand->holding &= mouse->kind != INPUT_MOUSE_UP;
}

static const KeyBinding keys[] = {
    {" ", "wood", throw_on_a_log},
    {KEYS_LEFT_RIGHT, "blow", blow},
    {KEYS_DOWN, "rain", rain},
    {0},
};

const Scene campfire_scene = {
    .name = "campfire",
    .summary = "Logs catch, glow and fall into embers",
    .keys = keys,
    .mouse = "place or move a log; right button lights",
    .state_size = sizeof(Campfire),
    .keeps_shape = true,
    .has_fixed_fire_grid = true,
    .configure = configure,
    .start = start,
    .step = step,
    .on_mouse = use_mouse,
};
