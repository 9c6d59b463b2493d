#include "draw/view.h"

#include "core/shapes.h"
#include "draw/figures.h"
#include "draw/heaps.h"
#include "draw/solids.h"
#include "draw/view_gears.h"
#include "draw/view_lines.h"
#include "draw/view_patches.h"
#include "draw/view_surfaces.h"

/* The radii in pixels at which a ball turns from dots into a character, and then into a disc. */
#define GLYPH_RADIUS 0.62F
#define DISC_RADIUS 1.45F
#define BIG_GLYPH_RADIUS 1.9F /* a ball with a glyph of its own is only that glyph up to here */
#define THINNEST 0.42F        /* pixels, of half a box: no block character would show less */
#define BEVEL 0.55F           /* pixels */

#define BALL_GLYPH U'●'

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

static bool is_drawn_as_character(const View *view, const Body *body)
{
    return body->shape == SHAPE_BALL &&
           body->radius * view->camera->scale < (body->glyph != 0 ? BIG_GLYPH_RADIUS : DISC_RADIUS);
}

static bool is_grain(const View *view, const Body *body)
{
    return body->shape == SHAPE_BALL && body->material != NO_MATERIAL && body->glyph == 0 &&
           (is_drawn_as_character(view, body) ||
            (!body->turns && body->radius < world_drop_spacing(view->world)));
}

static bool is_speck(const View *view, const Body *body)
{
    return body->shape == SHAPE_BALL && body->material == NO_MATERIAL && body->glyph == 0 &&
           body->radius * view->camera->scale < GLYPH_RADIUS;
}

static void draw_character(const View *view, const Body *ball, BodyId id)
{
    keep_visible(view->canvas, figure_glyph(view->canvas, view_body_pixel(view, ball),
                                            ball->glyph != 0 ? ball->glyph : BALL_GLYPH,
                                            view_shown_color(view, ball, id)));
}

/* One that can be set spinning has a slice in another tone, to show that. */
static void draw_ball(const View *view, const Body *ball, Rgb color)
{
    const ViewPose pose = view_pose(view, ball);
    const float radius = ball->radius * view->camera->scale;
    solid_ball(view->canvas, pose.centre, radius, color);
    if (!ball->fixed && ball->turns && ball->glyph == 0 &&
        (ball->friction > 0 || ball->spin != 0)) {
        const float half = radius < 3 ? 0.55F : 0.3F;
        const Vec2 rim = vec_polar(ball->radius * (1 - 0.15F / radius), half);
        const Vec2 slice[] = {pose.centre, pose_pixel(pose, rim),
                              pose_pixel(pose, vec(vec_length(rim), 0)),
                              pose_pixel(pose, vec(rim.x, -rim.y))};
        const Rgb mark = !canvas_shades(view->canvas, color) || rgb_brightness(color) > 0.72F
                             ? rgb_shade(color, 0.65F)
                             : rgb_mix(color, RGB_WHITE, 0.75F);
        solid_polygon(view->canvas, slice, COUNT_OF(slice),
                      canvas_shades(view->canvas, color) ? mark : RGB_BLACK);
    }
}

/* Bodies made one after the other often lie side by side, so they take turns at three tones. */
static Rgb tone_of(const View *view, const Body *body, BodyId id)
{
    const Canvas *canvas = view->canvas;
    const Rgb color = view_ground_color(view, body, id);
    const int32_t tone = body->fixed || body->glyph != 0 || !body->turns ? 0 : body_number(id) % 3;
    if (tone == 0 || !canvas_shades(canvas, color)) {
        return color;
    }
    return tone == 1 ? rgb_mix(color, RGB_WHITE, 0.2F) : rgb_shade(color, 0.18F);
}

static void fill_box(Canvas *canvas, ViewPose pose, Vec2 low, Vec2 high, Rgb color)
{
    const Vec2 corners[] = {pose_pixel(pose, low), pose_pixel(pose, vec(high.x, low.y)),
                            pose_pixel(pose, high), pose_pixel(pose, vec(low.x, high.y))};
    solid_polygon(canvas, corners, COUNT_OF(corners), color);
}

/* The two sides that face away from the light are darker, which parts it from its neighbours. With
 * no tones, a gap does. */
static void draw_box(const View *view, const Body *box, Rgb color)
{
    const ViewPose pose = view_pose(view, box);
    const float pixel = 1 / view->camera->scale;
    const Vec2 half = {max_float(box->half.x, THINNEST * pixel),
                       max_float(box->half.y, THINNEST * pixel)};
    const bool shades = canvas_shades(view->canvas, color);
    Bounds lit = bounds_round(vec(0, 0), half);
    if (min_float(half.x, half.y) > 0.9F * pixel && (shades || !box->fixed)) {
        if (shades) {
            fill_box(view->canvas, pose, lit.low, lit.high, rgb_shade(color, 0.4F));
        }
        const Vec2 shadow = vec_unrotate(vec(1, -1.01F), pose.rotation);
        *(shadow.x > 0 ? &lit.high.x : &lit.low.x) -= copysignf(BEVEL * pixel, shadow.x);
        *(shadow.y > 0 ? &lit.high.y : &lit.low.y) -= copysignf(BEVEL * pixel, shadow.y);
    }
    fill_box(view->canvas, pose, lit.low, lit.high, color);
}

static void draw_polygon(const View *view, const Body *polygon, Rgb color)
{
    const Outlines *outlines = &view->world->bodies.outlines;
    const Outline *outline = &outlines->items[polygon->outline];
    const ViewPose pose = view_pose(view, polygon);
    const bool is_thin = outline->thickness * view->camera->scale < THINNEST;
    for (int32_t part = 0; part < outline->part_count; part++) {
        const Hull *hull = &outlines->parts.items[outline->first_part + part];
        Vec2 corners[HULL_CORNERS];
        for (int32_t i = 0; i < hull->count; i++) {
            corners[i] = pose_pixel(pose, hull_corner(hull, i));
        }
        solid_polygon(view->canvas, corners, hull->count, color);
        for (int32_t i = 0; i < hull->count && is_thin; i++) {
            solid_bar(view->canvas, corners[i], corners[hull_next(hull, i)], 0.6F * THINNEST,
                      color);
        }
    }
}

static void draw_wall(const View *view, const Body *wall, Rgb color)
{
    view_draw_line(view, view_pixel(view, wall->position), view_pixel(view, wall->end),
                   2 * wall->radius, color);
}

/* Grains are drawn a little large, so that a heap of them looks solid. */
static void draw_grain(const View *view, const Body *grain, BodyId id)
{
    const Rgb color = view_shown_color(view, grain, id);
    const bool is_dark = body_number(id) % 3 == 0 && canvas_shades(view->canvas, color);
    solid_disc(view->canvas, view_body_pixel(view, grain),
               max_float(1.35F * grain->radius * view->camera->scale, 0.6F),
               is_dark ? rgb_shade(color, 0.16F) : color);
}

/* `cog` is NULL unless it is a gear. */
static void draw_solid(const View *view, const Body *body, BodyId id, const Cog *cog)
{
    static void (*const drawers[])(const View *, const Body *, Rgb) = {
        [SHAPE_BALL] = draw_ball, [SHAPE_BOX] = draw_box,         [SHAPE_POLYGON] = draw_polygon,
        [SHAPE_WALL] = draw_wall, [SHAPE_RING] = view_draw_curve, [SHAPE_ARC] = view_draw_curve};
    const Rgb color =
        body_is_round(body) ? view_shown_color(view, body, id) : tone_of(view, body, id);
    if (cog == NULL || body->shape == SHAPE_RING) {
        drawers[body->shape](view, body, color);
    }
    if (cog != NULL) {
        view_draw_cog(view, body, cog, color);
    }
    if (body->is_lively) {
        view_draw_lively_surface(view, body, color);
    }
    view_draw_patches(view, body, id);
    if (body->glyph != 0) {
        figure_glyph(view->canvas, view_body_pixel(view, body), body->glyph,
                     canvas_is_rich(view->canvas) ? RGB_BLACK : color);
    }
}

static void draw_body(const View *view, BodyId id, const Cog *cogs)
{
    const Body *body = world_body(view->world, id);
    if (is_grain(view, body)) {
        draw_grain(view, body, id);
    } else if (is_drawn_as_character(view, body)) {
        draw_character(view, body, id);
    } else {
        const bool is_gear = cogs != NULL && cogs[body_number(id)].count > 0;
        draw_solid(view, body, id, is_gear ? &cogs[body_number(id)] : NULL);
    }
}

/* From the back: what is fixed, what moves, and the characters that do, which are easily hidden. */
enum { PLANE_FIXED, PLANE_MOVING, PLANE_CHARACTERS, PLANES };

typedef struct Plane {
    ARRAY(BodyId) bodies;
    ARRAY(Speck) specks; /* in front of those */
} Plane;

static void sort_into_planes(const View *view, Plane planes[PLANES])
{
    FOR_EACH_BODY (id, &view->world->bodies) {
        const Body *body = world_body(view->world, id);
        Plane *plane = &planes[body->fixed ? PLANE_FIXED : PLANE_MOVING];
        if (is_speck(view, body)) {
            *ARRAY_ADD(plane->specks) = (Speck){.centre = view_body_pixel(view, body),
                                                .radius = body->radius * view->camera->scale,
                                                .color = view_shown_color(view, body, id)};
        } else if (body->glyph != GLYPH_HIDDEN) {
            if (!body->fixed && is_drawn_as_character(view, body)) {
                plane = &planes[PLANE_CHARACTERS];
            }
            *ARRAY_ADD(plane->bodies) = id;
        }
    }
}

void view_draw_bodies(const View *view)
{
    const Interrupt *interrupt = view->world->execution.interrupt;
    Plane planes[PLANES] = {0};
    sort_into_planes(view, planes);
    Cog *cogs = view_begin_gears(view);
    for (Plane *plane = planes; plane < planes + PLANES; plane++) {
        for (int32_t i = 0; i < plane->bodies.count && !interrupt_ends_loop(interrupt, i); i++) {
            draw_body(view, plane->bodies.items[i], cogs);
        }
        heaps_draw(view->canvas, plane->specks.items, plane->specks.count);
        ARRAY_FREE(plane->bodies);
        ARRAY_FREE(plane->specks);
    }
    free(cogs);
}
