/* A candle: it flickers, leans in the wind, is blown out, smokes, and is lit again. */
#include "scenes/toys/weather.h"
#include "scenes/toys/wick.h"

/* Shares of the world's height. */
#define WICK_HEIGHT 0.4F
#define FLAME_SIZE 0.44F
#define CANDLE_WIDTH 0.17F

#define FATAL_WIND 9.0F /* N/kg */
#define PUFF_TIME 0.45F /* s */
#define SMOKE_TIME 5.0F
#define RELIGHT_TIME 8.0F

typedef struct Candle {
    bool lit;
    float strength; /* follows `lit`, from 0 to 1 */
    float time;     /* s since it was lit or put out */
} Candle;

static void light(Stage *stage, bool lit)
{
    Candle *candle = stage->state;
    candle->lit = lit;
    candle->time = 0;
    if (lit) {
        world_throw_sparks(&stage->world, stage_point(stage, 0.5F, WICK_HEIGHT), 5, 25);
    }
}

static void start(Stage *stage)
{
    wick_prepare(&stage->world);
    fire_kindle(&stage->world.fire);
    light(stage, true);
}

static void step(Stage *stage)
{
    Candle *candle = stage->state;
    World *world = &stage->world;
    const Vec2 wick = stage_point(stage, 0.5F, WICK_HEIGHT);
    const bool stormy = fabsf(world->def.wind) >= FATAL_WIND;
    stage->busy = true;
    candle->time += world_dt(world);
    if (candle->lit ? stormy && candle->time > PUFF_TIME : !stormy && candle->time > RELIGHT_TIME) {
        light(stage, !candle->lit);
    }
    candle->strength = move_towards(candle->strength, candle->lit, world_dt(world) / PUFF_TIME);
    fire_make_noise(&world->fire);
    const float time = (float)fmod(world_time(world), 1024);
    const float sway = fire_noise_at(&world->fire, 2.5F * time, 0) - 0.5F;
    const float flicker = 0.85F + 0.3F * fire_noise_at(&world->fire, 6 * time, 7);
    if (candle->strength > 0) {
        wick_burn(world, wick, FLAME_SIZE * world->def.height * candle->strength * flicker,
                  0.5F * sway + (candle->lit ? 0 : 3));
    } else if (candle->time < SMOKE_TIME) {
        const Particle smoke = {.position = wick,
                                .velocity = {5 * sway, 7},
                                .lifetime = 4,
                                .color = 0xbcbcbc,
                                .kind = PARTICLE_SMOKE};
        world_spray(world,
                    &(Spray){.like = smoke,
                             .scatter = 0.5F,
                             .radius = 0.1F,
                             .count = 260 * (1 - candle->time / SMOKE_TIME) * world_dt(world)});
    }
}

static void blow_or_light(Stage *stage, int32_t choice)
{
    light(stage, !((const Candle *)stage->state)->lit);
}

static void use_mouse(Stage *stage, const Mouse *mouse)
{
    if (mouse->kind == INPUT_MOUSE_DOWN) {
        blow_or_light(stage, 0);
    }
}

static void draw(const Stage *stage, const View *view)
{
    wick_draw_candle(view, stage_point(stage, 0.5F, WICK_HEIGHT),
                     CANDLE_WIDTH * view->world->def.height,
                     ((const Candle *)stage->state)->strength > 0.3F);
}

static const KeyBinding keys[] = {
    {" ", "blow out, light", blow_or_light},
    {KEYS_LEFT_RIGHT, "wind", weather_blow},
    {0},
};

const Scene candle_scene = {
    .name = "candle",
    .summary = "A flame of particles on a wick",
    .keys = keys,
    .mouse = "blow out, light",
    .state_size = sizeof(Candle),
    .start = start,
    .step = step,
    .on_mouse = use_mouse,
    .draw = draw,
};
