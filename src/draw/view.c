#include "draw/view.h"

#include "draw/figures.h"
#include "draw/flames.h"
#include "draw/view_gas.h"

#define TAIL_TIME 0.3F /* s */
enum { TAIL_DOTS = 6, MOST_TAILS = 8000 };

static Rgb particle_color(const Canvas *canvas, const Particle *particle, float age,
                          const Ramp *glow)
{
    if (particle->color == PARTICLE_GLOWS) {
        return ramp_color(glow, 0.85F - 0.7F * age, false);
    }
    const Rgb color = canvas_legible(canvas, particle->color);
    const bool flashes = particle->kind == PARTICLE_STAR && age < 0.15F && !canvas->display.light;
    return flashes ? rgb_mix(RGB_WHITE, color, age / 0.15F)
                   : rgb_mix(color, canvas_paper(canvas), 0.75F * age * age);
}

/* Dots along the way that a star has come, unless the sky is full anyway. */
static void draw_tail(const View *view, const Particle *star, Ink ink)
{
    for (int32_t i = 1; i <= TAIL_DOTS && view->world->particles.count < MOST_TAILS; i++) {
        const float time = min_float(TAIL_TIME * (float)i / TAIL_DOTS, star->age);
        const Vec2 at = view_pixel(view, vec_along(star->position, star->velocity, -time));
        if (canvas_pixel_at(view->canvas, floor_int(at.x), floor_int(at.y)) == INK_DEFAULT) {
            figure_dot(view->canvas, at, ink);
        }
    }
}

/* Flame particles show through the heat that they give the grid. */
static void draw_particles(const View *view, bool smoke)
{
    const World *world = view->world;
    Canvas *canvas = view->canvas;
    const Ramp glow = canvas_ramp(canvas, world->def.palette);
    const float lag = (view->blend - 1) * world_dt(world);
    FOR_EACH_PARTICLE (particle, &world->particles) {
        if ((particle->kind == PARTICLE_SMOKE) != smoke || particle->kind == PARTICLE_FLAME) {
            continue;
        }
        const Vec2 at = view_pixel(view, vec_along(particle->position, particle->velocity, lag));
        const float age = particle->age / particle->lifetime;
        const Ink ink = canvas_ink(canvas, particle_color(canvas, particle, age, &glow));
        /* A dot would flatten the two pixels of a burning cell into one. */
        const bool on_flame =
            canvas_pixel_at(canvas, floor_int(at.x), floor_int(at.y)) != INK_DEFAULT &&
            particle->kind == PARTICLE_EMBER;
        if (particle->kind == PARTICLE_STAR && age < 0.8F && canvas_is_rich(canvas)) {
            draw_tail(view, particle, ink);
            canvas_pixel(canvas, floor_int(at.x), floor_int(at.y), ink);
        } else if (!on_flame) {
            figure_dot(canvas, at, ink);
        }
    }
}

void view_draw_air(const View *view)
{
    const World *world = view->world;
    view_draw_haze(view);
    view_draw_gas(view);
    flames_draw(view->canvas, view->camera, &world->fire, world->def.palette);
    draw_particles(view, true);
    draw_particles(view, false);
}
