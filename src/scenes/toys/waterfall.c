/* The fire grid upside down, in blues: it falls between cliffs into a pool. */
#include "draw/palette.h"
#include "scenes/toys/weather.h"

/* Shares of the world's width and height. */
#define FALL_WIDTH 0.74F
#define POOL_DEPTH 0.13F
#define SPRAY_RATE 22.0F /* drops a second, for each metre of the fall */

static void configure(Stage *stage, WorldDef *def)
{
    def->palette = PALETTE_WATER;
    def->gravity = 16;
}

static void start(Stage *stage)
{
    stage->world.fire.def = (FireDef){.fuel = 1.0F,
                                      .bed_width = 1.12F * FALL_WIDTH,
                                      .rise = 0.95F,
                                      .buoyancy = 0.2F,
                                      .gusts = 0.25F,
                                      .patchiness = 0.9F,
                                      .fading = 0.25F,
                                      .ceiling = 1,
                                      .noise_frequency = {34, 4},
                                      .falls = true};
}

static void splash(Stage *stage)
{
    World *world = &stage->world;
    const float expected = min_float(SPRAY_RATE * world->def.width * world_dt(world), 200);
    for (int32_t left = random_count(&world->random, expected); left > 0; left--) {
        const Vec2 at = stage_point(stage, stage_random(stage, 0, 1), POOL_DEPTH);
        const float strength = fire_heat_at(&world->fire, at);
        if (strength > 0.1F) {
            const Vec2 velocity = vec_polar(stage_random(stage, 3, 9) * (0.7F + strength),
                                            stage_random(stage, 25, 155) * DEGREE);
            particles_add(&world->particles, &(Particle){.position = at,
                                                         .velocity = velocity,
                                                         .lifetime = stage_random(stage, 0.5F, 1),
                                                         .color = 0xd7ffff,
                                                         .kind = PARTICLE_SPARK});
        }
    }
}

/* Noise at a point, at so many noise cells in a world height. */
static float texture(const World *world, Vec2 point, Vec2 noise_frequency, float scroll)
{
    const float height = world->def.height;
    return fire_noise_at(&world->fire, point.x / height * noise_frequency.x,
                         point.y / height * noise_frequency.y + scroll);
}

static Rgb cliff_color(const World *world, Vec2 point)
{
    static const Rgb rock[] = {0x262626, 0x303030, 0x3a3a3a, 0x4e4e4e, 0x585858};
    static const Rgb moss[] = {0x005f00, 0x008700, 0x5f8700};
    const float grain = texture(world, point, vec(9, 16), 0);
    const float growth =
        texture(world, point, vec(7, 10), 11) + 0.45F * point.y / world->def.height;
    return growth > 0.88F ? moss[(int32_t)(grain * 2.99F)] : rock[(int32_t)(grain * 4.99F)];
}

static Rgb pool_color(const World *world, const Ramp *ramp, Vec2 point)
{
    const float time = (float)fmod(world_time(world), 1024);
    const float depth = 1 - point.y / (POOL_DEPTH * world->def.height);
    const float falling = fire_heat_at(&world->fire, vec(point.x, POOL_DEPTH * world->def.height));
    const float foam = min_float(2.2F * falling, 1) * (1 - depth) *
                       (0.3F + texture(world, point, vec(22, 22), 5 * time));
    const float ripple = texture(world, point, vec(5, 40), 1.5F * time);
    return ramp_color(ramp, 0.08F + 0.42F * ripple + 0.75F * foam, false);
}

static void draw_landscape(const Stage *stage, const View *view)
{
    const World *world = view->world;
    const Area area = view->camera->area;
    if (!world->fire.burning || !canvas_is_rich(view->canvas)) {
        return;
    }
    const Ramp ramp = canvas_ramp(view->canvas, world->def.palette);
    for (int32_t y = 2 * area.row; y < 2 * (area.row + area.rows); y++) {
        const Vec2 edge = camera_point(view->camera, vec(0, (float)y + 0.5F));
        const float up = edge.y / world->def.height;
        const float cliff = (1 - FALL_WIDTH) / 2 * (0.45F + 0.75F * up);
        for (int32_t x = area.column; x < area.column + area.columns; x++) {
            const Vec2 point = camera_point(view->camera, vec((float)x + 0.5F, (float)y + 0.5F));
            const float side = min_float(point.x, world->def.width - point.x) / world->def.width;
            if (up < POOL_DEPTH) {
                canvas_pixel(view->canvas, x, y,
                             canvas_ink(view->canvas, pool_color(world, &ramp, point)));
            } else if (side < cliff + 0.06F &&
                       side < cliff + 0.06F * texture(world, point, vec(2, 9), 5)) {
                canvas_pixel(view->canvas, x, y,
                             canvas_ink(view->canvas, cliff_color(world, point)));
            }
        }
    }
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT, "wind", weather_blow},
    {KEYS_DOWN_UP, "flow", weather_feed},
    {0},
};

const Scene waterfall_scene = {
    .name = "waterfall",
    .summary = "White water falls between cliffs into a pool",
    .keys = keys,
    .mouse = "open a spring",
    .configure = configure,
    .start = start,
    .step = splash,
    .on_mouse = weather_paint_flame,
    .draw = draw_landscape,
};
