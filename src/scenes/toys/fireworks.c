/* Rockets climb on trails and burst into stars. */
#include "scenes/toys/weather.h"

#define LAUNCH_INTERVAL 0.5F /* s, on average */
#define STAR_LIFETIME 2.3F   /* s */
#define BURST_SPEED 0.58F    /* world heights a second */
#define LIVE_BURSTS 4.4F     /* so that --count is about the particles alive, smoke included */

typedef enum Burst {
    BURST_BALL,
    BURST_RING,
    BURST_TWO_SHELLS,
    BURST_STAR,
    BURST_HEART,
    BURST_WILLOW,
    BURST_KINDS
} Burst;

typedef struct Fireworks {
    float wait;
} Fireworks;

static void launch_at(Stage *stage, Vec2 target)
{
    World *world = &stage->world;
    const float gravity = max_float(world->def.gravity, 0.1F);
    const float climb = sqrtf(2 * gravity * max_float(target.y, 1));
    const float drift = stage_random(stage, -0.1F, 0.1F) * climb;
    Body rocket = body_ball(vec(target.x - drift * climb / gravity, 0), 0.004F * world->def.height);
    rocket.velocity = vec(drift, climb);
    rocket.glyph = U'•';
    rocket.color = 0xffd787;
    rocket.life = 30;
    world_add(world, &rocket);
}

static void launch(Stage *stage, int32_t choice)
{
    launch_at(stage, random_in_box(&stage->world.random, stage_point(stage, 0.12F, 0.5F),
                                   stage_point(stage, 0.88F, 0.85F)));
}

/* The velocity of one star, at most about 1. `turn` runs once round the burst. */
static Vec2 star_velocity(Burst burst, float turn, bool inner, Random *random)
{
    const float angle = 2 * PI * turn;
    const float on_sphere = sqrtf(1 - square(random_float(random, 0, 1)));
    switch (burst) {
    case BURST_RING:
        return inner ? vec_polar(0.25F * on_sphere, angle)
                     : vec(cosf(angle), 0.5F * sinf(angle) + 0.25F * cosf(angle));
    case BURST_TWO_SHELLS:
        return vec_polar(inner ? 0.45F * on_sphere : 1, angle);
    case BURST_STAR:
        return vec_polar(0.45F + 1.2F * square(2 * fabsf(fmodf(5 * turn, 1) - 0.5F)) / 2,
                         angle + PI / 2);
    case BURST_HEART:
        return vec_scale(vec(16 * powf(sinf(angle), 3), 13 * cosf(angle) - 5 * cosf(2 * angle) -
                                                            2 * cosf(3 * angle) - cosf(4 * angle)),
                         0.055F);
    default:
        return vec_polar(on_sphere, angle);
    }
}

static void burst(Stage *stage, Vec2 position)
{
    World *world = &stage->world;
    const Burst kind = (Burst)random_int(&world->random, 0, BURST_KINDS - 1);
    const float hue = stage_random(stage, 0, 1);
    const float speed = BURST_SPEED * world->def.height * stage_random(stage, 0.75F, 1.1F);
    const int32_t usual = round_int(LIVE_BURSTS * 4.5F * (float)stage->camera.area.rows);
    const int32_t count = round_int((float)stage_count(stage, usual) / LIVE_BURSTS);
    for (int32_t i = 0; i < count; i++) {
        const bool inner = i % 3 == 0;
        const Vec2 shape = star_velocity(kind, (float)i / (float)count, inner, &world->random);
        const bool willow = kind == BURST_WILLOW;
        const bool has_core = kind == BURST_BALL || kind == BURST_RING || kind == BURST_TWO_SHELLS;
        Particle star = {.position = position, .kind = PARTICLE_STAR};
        star.velocity =
            vec_add(vec_scale(shape, speed), random_in_disc(&world->random, 0.03F * speed));
        star.lifetime = STAR_LIFETIME * stage_random(stage, 0.7F, willow ? 1.5F : 1);
        star.color = willow ? PARTICLE_GLOWS : rgb_rainbow(hue + (inner && has_core ? 0.4F : 0));
        particles_add(&world->particles, &star);
    }
}

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = 12;
    def->walls = WALLS_NONE;
}

static void start(Stage *stage)
{
    launch(stage, 0);
}

static void step(Stage *stage)
{
    Fireworks *show = stage->state;
    World *world = &stage->world;
    stage->busy = true;
    show->wait -= world_dt(world);
    if (show->wait <= 0) {
        launch(stage, 0);
        show->wait = LAUNCH_INTERVAL * stage_random(stage, 0.4F, 1.6F);
    }
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *rocket = world_body(world, id);
        if (rocket->velocity.y <= 0.1F * world->def.height) {
            burst(stage, rocket->position);
            world_remove(world, id);
        } else {
            world_throw_sparks(world, rocket->position, 0.05F * world->def.height,
                               150 * world_dt(world));
        }
    }
}

static void use_mouse(Stage *stage, const Mouse *mouse)
{
    if (mouse->kind == INPUT_MOUSE_DOWN) {
        launch_at(stage, mouse->point);
    }
}

static void draw_town(const Stage *stage, const View *view)
{
    const Area area = view->camera->area;
    const int32_t ground = 2 * (area.row + area.rows);
    Random town = {stage->options.seed};
    for (int32_t left = area.column;
         left < area.column + area.columns && canvas_is_rich(view->canvas);) {
        const int32_t width = random_int(&town, 1, 2 + area.rows / 16) * 2 + 1;
        const int32_t height = random_int(&town, 2, 2 + area.rows / 4);
        const Ink wall = canvas_ink(view->canvas, 0x010101U * (Rgb)random_int(&town, 28, 58));
        for (int32_t i = 0; i < width * height; i++) {
            const bool lit =
                i % width % 2 == 1 && i / width % 2 == 1 && random_chance(&town, 0.35F);
            canvas_pixel(view->canvas, left + i % width, ground - height + i / width,
                         lit ? canvas_ink(view->canvas, 0xaf875f) : wall);
        }
        left += width;
    }
}

static const KeyBinding keys[] = {
    {" ", "launch", launch},
    {KEYS_LEFT_RIGHT, "wind", weather_blow},
    {0},
};

const Scene fireworks_scene = {
    .name = "fireworks",
    .summary = "Rockets burst over a town",
    .keys = keys,
    .mouse = "launch a rocket to that spot",
    .state_size = sizeof(Fireworks),
    .configure = configure,
    .start = start,
    .step = step,
    .on_mouse = use_mouse,
    .draw = draw_town,
};
