#include "scenes/toys/wick.h"

#include "draw/figures.h"

#define PARTICLE_RATE 2600.0F /* a second */
#define CORE_LIFETIME 0.7F    /* s */

void wick_prepare(World *world)
{
    world->fire.def = (FireDef){
        .rise = 0.3F, .cooling = 2.2F, .fading = 0.5F, .ceiling = 1, .noise_frequency = {10, 4}};
}

/* Those that are pushed further out start cooler and die sooner: that makes the teardrop. */
void wick_burn(World *world, Vec2 wick, float size, float sway)
{
    Random *random = &world->random;
    for (int32_t left = random_count(random, PARTICLE_RATE * world_dt(world)); left > 0; left--) {
        const float out = random_float(random, -1, 1);
        const float lifetime =
            CORE_LIFETIME * (1 - 0.6F * fabsf(out)) * random_float(random, 0.9F, 1);
        const Vec2 velocity = vec_scale(vec(0.16F * out + sway, 1.75F), size);
        const Vec2 start = vec_along(wick, vec(0.15F * out, 0.16F * square(out) - 0.03F), size);
        const float dimming = 0.55F * square(out);
        particles_add(&world->particles,
                      &(Particle){.position = vec_along(start, velocity,
                                                        random_float(random, 0, world_dt(world))),
                                  .velocity = velocity,
                                  .age = lifetime * dimming / (1 - dimming),
                                  .lifetime = lifetime / (1 - dimming),
                                  .color = PARTICLE_GLOWS,
                                  .kind = PARTICLE_FLAME});
    }
}

void wick_draw_candle(const View *view, Vec2 wick, float width, bool glowing)
{
    static const Rgb wax[] = {0xd7af87, 0xffd7af, 0xffffd7, 0xffd7af, 0xffd7af, 0xd7af87, 0xaf875f};
    static const float drips[] = {0.5F, 1.1F, 0.3F, 0.2F, 0.75F, 0.3F, 0.45F};
    Canvas *canvas = view->canvas;
    const Vec2 tip = view_pixel(view, wick);
    const float ground = view_pixel(view, vec(0, 0)).y;
    const float across = width * view->camera->scale;
    const float top = tip.y + 0.2F * across;
    for (int32_t i = 0; i < COUNT_OF(wax); i++) {
        const float left = tip.x + across * ((float)i / COUNT_OF(wax) - 0.5F);
        const float right = left + across / COUNT_OF(wax);
        figure_rectangle(canvas, vec(left, top), vec(right, ground),
                         glowing ? wax[i] : rgb_mix(wax[i], 0x444444, 0.45F));
        figure_rectangle(canvas, vec(left, top),
                         vec(right, min_float(top + drips[i] * across, ground)),
                         glowing ? 0xffffaf : 0xafafaf);
    }
    figure_block(canvas, vec(tip.x - 1.3F * across, ground - 0.2F * across),
                 vec(tip.x + 1.3F * across, ground), 0xaf8700);
    figure_rectangle(canvas, vec(tip.x - 0.5F, tip.y - 0.1F * across), vec(tip.x + 0.5F, top),
                     0x585858);
}
