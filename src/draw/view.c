#include "draw/view.h"

#include "draw/figures.h"
#include "draw/flames.h"
#include "draw/palette.h"

/* The radii in pixels at which a ball turns from dots into a character, and then into a disc. */
#define GLYPH_RADIUS 0.62F
#define DISC_RADIUS 1.45F
#define BIG_GLYPH_RADIUS 1.9F /* a ball with a glyph of its own is only that glyph up to here */

#define FIXED_COLOR 0x8a8a8aU
#define GOLDEN_RATIO 0.618034F
#define BALL_GLYPH U'●'
#define TAIL_TIME 0.3F /* s */
enum { FADE_STEPS = 32, TAIL_DOTS = 6, MOST_TAILS = 8000 };

Rgb view_body_color(const Body *body, BodyId id)
{
    static const Rgb glow[] = {0xff0000, 0xff5f00, 0xffd700, 0xffffd7};
    const Rgb given =
        body->fixed ? FIXED_COLOR : rgb_rainbow(GOLDEN_RATIO * (float)(body_number(id) % 4096));
    const Rgb own = body->color == BODY_ANY_COLOR ? given : body->color;
    const float stage = min_float((body->heat - 0.25F) * 6, 3.999F);
    if (stage <= 0) {
        return own;
    }
    const int32_t index = (int32_t)stage;
    const Rgb cold = own == RGB_TEXT ? FIXED_COLOR : own;
    return rgb_mix(index == 0 ? cold : glow[index - 1], glow[index], stage - (float)index);
}

/* A character on a flame of its own brightness would vanish: it shows as a silhouette instead. */
static void keep_visible(const Canvas *canvas, Cell *cell)
{
    if (cell == NULL || cell->bg == INK_DEFAULT) {
        return;
    }
    const Rgb own = ink_to_rgb(cell->fg);
    const float behind = rgb_brightness(ink_to_rgb(cell->bg));
    if (fabsf(rgb_brightness(own) - behind) < 0.2F) {
        const Rgb darker = rgb_mix(own & 0xff3f3f, RGB_BLACK, 0.4F);
        cell->fg = canvas_ink(canvas, behind > 0.6F ? darker : rgb_mix(own, 0xffffaf, 0.6F));
    }
}

static void draw_ball(const View *view, const Body *ball, Rgb color)
{
    Canvas *canvas = view->canvas;
    const Vec2 at = view_body_pixel(view, ball);
    const float radius = ball->radius * view->camera->scale;
    if (radius >= (ball->glyph != 0 ? BIG_GLYPH_RADIUS : DISC_RADIUS)) {
        figure_ball(canvas, at, radius, color);
        if (ball->glyph != 0) {
            figure_glyph(canvas, at, ball->glyph, canvas_is_rich(canvas) ? RGB_BLACK : color);
        }
    } else if (ball->glyph != 0 || radius >= GLYPH_RADIUS) {
        keep_visible(canvas,
                     figure_glyph(canvas, at, ball->glyph != 0 ? ball->glyph : BALL_GLYPH, color));
    } else {
        figure_dotted_disc(canvas, at, 0.8F * radius, canvas_ink(canvas, color));
    }
}

static void draw_box(const View *view, const Body *box, Rgb color)
{
    const Vec2 at = view_body_pixel(view, box);
    const Vec2 half = vec_scale(box->half, view->camera->scale);
    /* A moving box keeps a whole number of pixels, or its size would flicker. */
    const Vec2 size = box->fixed ? vec_scale(half, 2) : vec(roundf(2 * half.x), roundf(2 * half.y));
    const Vec2 corner = vec_along(at, size, -0.5F);
    figure_block(view->canvas, corner, vec_add(corner, size), color);
    if (box->glyph != 0) {
        figure_glyph(view->canvas, at, box->glyph,
                     canvas_is_rich(view->canvas) ? RGB_BLACK : color);
    }
}

static void draw_wall(const View *view, const Body *wall, Rgb color)
{
    const Vec2 from = view_pixel(view, wall->position);
    const Vec2 to = view_pixel(view, wall->end);
    const float radius = wall->radius * view->camera->scale;
    if (radius >= 0.5F) {
        figure_thick_line(view->canvas, from, to, radius, color);
    } else {
        figure_line(view->canvas, from, to, color);
    }
}

static void draw_bodies(const View *view, bool fixed)
{
    static void (*const drawers[])(const View *, const Body *, Rgb) = {[SHAPE_BALL] = draw_ball,
                                                                       [SHAPE_BOX] = draw_box,
                                                                       [SHAPE_POLYGON] = draw_ball,
                                                                       [SHAPE_WALL] = draw_wall};
    FOR_EACH_BODY (id, &view->world->bodies) {
        if (interrupt_ends_loop(view->world->effort.interrupt, id)) {
            return;
        }
        const Body *body = world_body(view->world, id);
        if (body->fixed == fixed && body->glyph != GLYPH_HIDDEN) {
            drawers[body->shape](view, body, view_body_color(body, id));
        }
    }
}

static Rgb particle_color(const Particle *particle, float age, const Rgb glow[FADE_STEPS])
{
    if (particle->color == PARTICLE_GLOWS) {
        return glow[clamp_int((int32_t)(age * FADE_STEPS), 0, FADE_STEPS - 1)];
    }
    const bool flashes = particle->kind == PARTICLE_STAR && age < 0.15F;
    return flashes ? rgb_mix(RGB_WHITE, particle->color, age / 0.15F)
                   : rgb_mix(particle->color, RGB_BLACK, 0.75F * age * age);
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
    Rgb glow[FADE_STEPS];
    for (int32_t i = 0; i < FADE_STEPS; i++) {
        glow[i] = palette_color(world->def.palette, 0.85F - 0.7F * (float)i / FADE_STEPS, false);
    }
    const float lag = (view->blend - 1) * world_dt(world);
    for (int32_t i = 0; i < world->particles.count; i++) {
        const Particle *particle = &world->particles.items[i];
        if ((particle->kind == PARTICLE_SMOKE) != smoke || particle->kind == PARTICLE_FLAME) {
            continue;
        }
        const Vec2 at = view_pixel(view, vec_along(particle->position, particle->velocity, lag));
        const float age = particle->age / particle->lifetime;
        const Ink ink = canvas_ink(canvas, particle_color(particle, age, glow));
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

void view_draw_world(const View *view)
{
    const World *world = view->world;
    flames_draw(view->canvas, view->camera, &world->fire, world->def.palette);
    draw_particles(view, true);
    draw_particles(view, false);
    for (int32_t i = 0; i < world->joints.count && !interrupt_ends_loop(world->effort.interrupt, i);
         i++) {
        const Joint *joint = &world->joints.items[i];
        if (joint_holds(&world->bodies, joint) && joint->b == NO_BODY) {
            figure_line(view->canvas, view_pixel(view, joint->anchor_b),
                        view_body_pixel(view, world_body(world, joint->a)), RGB_FAINT);
        }
    }
    draw_bodies(view, true);
    draw_bodies(view, false);
}
