#include "scenes/toys/weather.h"

#include "core/devices/burner.h"

#define WIND_STEP 1.0F /* N/kg */
#define STRONGEST_WIND 10.0F
#define FUEL_STEP 0.1F
#define MOST_FUEL 1.6F
#define PAINT_WIDTH 0.09F /* of the world's height */
#define PAINT_LIFE 1.6F   /* s */
enum { MOST_PAINTED = 400 };

void weather_blow(Stage *stage, int32_t choice)
{
    float *wind = &stage->world.def.wind;
    *wind = clamp_float(*wind + choice_sign(choice) * WIND_STEP, -STRONGEST_WIND, STRONGEST_WIND);
    stage_notify(stage, "wind %s%.0f", *wind < 0 ? "← " : (*wind > 0 ? "→ " : ""),
                 fabs((double)*wind));
}

void weather_feed(Stage *stage, int32_t choice)
{
    float *fuel = &stage->world.fire.def.fuel;
    *fuel = clamp_float(*fuel + choice_sign(choice) * FUEL_STEP, FUEL_STEP, MOST_FUEL);
    stage_notify(stage, "strength %.0f%%", 100 * (double)*fuel);
}

void weather_shed_embers(Stage *stage, float rate)
{
    World *world = &stage->world;
    const float expected = min_float(rate * world->def.width * world_dt(world), 100);
    for (int32_t left = random_count(&world->random, expected); left > 0; left--) {
        const Vec2 at =
            random_in_box(&world->random, stage_point(stage, 0, 0.1F), stage_point(stage, 1, 0.5F));
        if (fire_heat_at(&world->fire, at) > 0.2F) {
            const Vec2 velocity =
                vec_add(fire_flow_at(&world->fire, at), random_in_disc(&world->random, 9));
            particles_add(&world->particles,
                          &(Particle){.position = at,
                                      .velocity = velocity,
                                      .lifetime = stage_random(stage, 0.8F, 2.6F),
                                      .color = PARTICLE_GLOWS,
                                      .kind = PARTICLE_EMBER});
        }
    }
}

void weather_paint_flame(Stage *stage, const Mouse *mouse)
{
    World *world = &stage->world;
    if (mouse->kind != INPUT_MOUSE_UP &&
        devices_count(&world->devices, &burner_type) < MOST_PAINTED) {
        burner_add(world, mouse->point, PAINT_WIDTH * world->def.height, 1, PAINT_LIFE);
    }
}
