/* The fire grid, full screen. */
#include "scenes/toys/weather.h"

#define EMBER_RATE 4.0F

static void start(Stage *stage)
{
    FireDef *fire = &stage->world.fire.def;
    fire->fuel = 1;
    fire->cooling = 0.2F;
    fire->patchiness = 2.4F;
    fire->fading = 0.75F;
    fire->ceiling = 0.68F;
    fire->rise = 0.85F;
    fire->noise_frequency = vec(17, 4.2F);
}

static void step(Stage *stage)
{
    weather_shed_embers(stage, EMBER_RATE);
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT, "wind", weather_blow},
    {KEYS_DOWN_UP, "fuel", weather_feed},
    {0},
};

const Scene fire_scene = {
    .name = "fire",
    .summary = "A wall of flame",
    .keys = keys,
    .mouse = "paint flame",
    .start = start,
    .step = step,
    .on_mouse = weather_paint_flame,
};
