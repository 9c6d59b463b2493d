/* The fire grid in greys: slow to fade, and full of eddies. */
#include "draw/palette.h"
#include "scenes/toys/weather.h"

#define PLUME_SPACING 0.75F /* world heights */
#define PLUME_WIDTH 0.3F

static void configure(Stage *stage, WorldDef *def)
{
    def->palette = PALETTE_SMOKE;
}

static void start(Stage *stage)
{
    stage->world.fire.def = (FireDef){.fuel = 1.1F,
                                      .rise = 0.16F,
                                      .buoyancy = 0.9F,
                                      .gusts = 1.1F,
                                      .swirl = 5.5F,

                                      .patchiness = 0.2F,
                                      .fading = 0.04F,
                                      .ceiling = 1,
                                      .noise_frequency = {13, 11}};
}

static void feed_plumes(Stage *stage)
{
    World *world = &stage->world;
    const int32_t count =
        clamp_int(round_int(world->def.width / world->def.height / PLUME_SPACING), 1, 16);
    for (int32_t i = 0; i < count; i++) {
        fire_feed_strip(&world->fire, stage_point(stage, ((float)i + 0.5F) / (float)count, 0),
                        PLUME_WIDTH * world->def.height, world->fire.def.fuel);
    }
}

static const KeyBinding keys[] = {
    {KEYS_LEFT_RIGHT, "wind", weather_blow},
    {KEYS_DOWN_UP, "thickness", weather_feed},
    {0},
};

const Scene smoke_scene = {
    .name = "smoke",
    .summary = "Plumes of smoke rise and curl",
    .keys = keys,
    .mouse = "paint smoke",
    .configure = configure,
    .start = start,
    .step = feed_plumes,
    .on_mouse = weather_paint_flame,
};
