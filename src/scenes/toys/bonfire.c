/* Balls bounce through a fire. */
#include "editor/hand.h"
#include "scenes/toys/weather.h"

#define SPARKING_SPEED 7.0F /* m/s */
#define EMBER_RATE 4.0F
#define GLYPH_RADIUS 0.8F /* pixels */
/* A ball that lies in the embers pops like a chestnut, which keeps the scene from settling. */
#define POP_HEIGHT 0.14F      /* of the world */
#define POP_RATE 6.0F         /* a second */
#define POP_BELOW_SPEED 14.0F /* m/s */
#define FULLEST 0.3F          /* of the world's area */

enum { MOST_AT_USUAL_RATE = 2000 }; /* balls */

typedef struct Bonfire {
    Hand hand;
    bool painting;
} Bonfire;

static const Rgb colors[] = {0x00afff, 0x00d787, 0xaf87ff, 0x00d7d7, 0xff5fd7, 0x5fd700, 0x5f87ff};

/* Small balls are one character; every few is a disc that visibly parts the flame. */
static Body new_ball(Stage *stage, Vec2 position, bool big)
{
    static const uint32_t glyphs[] = U"●●●●@O";
    World *world = &stage->world;
    const float disc = max_float(stage_random(stage, 0.024F, 0.042F) * world->def.height,
                                 2.1F * stage_pixel(stage));
    Body ball = body_ball(position, big ? disc : GLYPH_RADIUS * stage_pixel(stage));
    ball.radius = min_float(ball.radius, 0.06F * world->def.height);
    ball.glyph = big ? 0 : glyphs[random_int(&world->random, 0, COUNT_OF(glyphs) - 2)];
    ball.color = colors[world->bodies.alive_count % COUNT_OF(colors)];
    ball.bounce = 0.85F;
    ball.friction = 0.1F;
    ball.mass = big ? 3 : 1;
    return ball;
}

static void toss_ball(Stage *stage, bool big, float room)
{
    Body ball = new_ball(stage,
                         random_in_box(&stage->world.random, stage_point(stage, 0.05F, 0.6F),
                                       stage_point(stage, 0.95F, 0.93F)),
                         big);
    if (ball.radius > room) {
        ball.radius = room;
        ball.glyph = 0;
    }
    ball.velocity = random_direction(&stage->world.random, stage_random(stage, 3, 9));
    world_add(&stage->world, &ball);
}

static void add_ball(Stage *stage, int32_t choice)
{
    toss_ball(stage, random_chance(&stage->world.random, 0.4F), INFINITY);
}

static void configure(Stage *stage, WorldDef *def)
{
    def->rate = stage_rate(stage, def->rate, MOST_AT_USUAL_RATE);
    def->drag = 0.15F;
    def->sleep = false;
}

static void start(Stage *stage)
{
    World *world = &stage->world;
    world->fire.def.fuel = 1;
    world->fire.def.ceiling = 0.5F;

    const Area area = stage->camera.area;
    const int32_t count = stage_count(stage, clamp_int(8 + area.columns * area.rows / 330, 8, 60));
    const float room =
        sqrtf(FULLEST * world->def.width * world->def.height / 3 / PI / (float)max_int(count, 1));
    for (int32_t i = 0; i < count; i++) {
        toss_ball(stage, i % 3 == 1, room);
    }
}

static void pop(Stage *stage, BodyId id)
{
    World *world = &stage->world;
    Body *ball = world_edit(world, id);
    const float rise = stage_random(stage, 0.75F, 1.25F) * world->def.height;
    const float speed = sqrtf(2 * fabsf(world->def.gravity) * rise);
    ball->velocity = vec_polar(speed, stage_random(stage, 60, 120) * DEGREE);
    world_throw_sparks(world, ball->position, 0.8F * speed,
                       world->bodies.alive_count < 200 ? 10 : 0);
}

static void step(Stage *stage)
{
    Bonfire *bonfire = stage->state;
    World *world = &stage->world;
    weather_shed_embers(stage, EMBER_RATE);
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *ball = world_body(world, id);
        if (ball->position.y < POP_HEIGHT * world->def.height && ball->velocity.y > -1 &&
            ball->velocity.y < POP_BELOW_SPEED &&
            random_chance(&world->random, POP_RATE * (0.2F + ball->heat) * world_dt(world))) {
            pop(stage, id);
        }
    }
    hand_step(&bonfire->hand, world);
}

static void throw_sparks(Stage *stage, const Collision *hit)
{
    if (hit->speed > SPARKING_SPEED && stage->world.particles.count < 5000) {
        world_throw_sparks(&stage->world, hit->point, 0.8F * hit->speed,
                           min_float(0.8F * hit->speed, 30));
    }
}

static void use_mouse(Stage *stage, const Mouse *mouse)
{
    Bonfire *bonfire = stage->state;
    Hand *hand = &bonfire->hand;
    if (mouse->kind == INPUT_MOUSE_DOWN) {
        const bool grabbed = !mouse->other_button &&
                             hand_grab(hand, &stage->world, mouse->point, stage_pixel(stage));
        bonfire->painting = !grabbed && (mouse->other_button ||
                                         fire_heat_at(&stage->world.fire, mouse->point) > 0.05F);
        if (!grabbed && !bonfire->painting) {
            const Body ball = new_ball(stage, mouse->point, true);
            *hand = (Hand){.holding = true, .body = world_add(&stage->world, &ball)};
        }
    }
    hand->point = mouse->point;
    hand->holding &= mouse->kind != INPUT_MOUSE_UP;
    if (bonfire->painting) {
        weather_paint_flame(stage, mouse);
    }
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT, "wind", weather_blow},
    {KEYS_DOWN_UP, "fuel", weather_feed},
    {" ", "add a ball", add_ball},
    {0},
};

const Scene bonfire_scene = {
    .name = "bonfire",
    .summary = "Balls bounce through a fire, glow and trail flame",
    .keys = keys,
    .mouse = "throw a ball, or pull flame out",
    .state_size = sizeof(Bonfire),
    .configure = configure,
    .start = start,
    .step = step,
    .on_collision = throw_sparks,
    .on_mouse = use_mouse,
};
