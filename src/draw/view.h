/* Draws a world's air, liquid and bodies. Joints and devices are drawn by their kinds. */
#ifndef KINETTY_DRAW_VIEW_H
#define KINETTY_DRAW_VIEW_H

#include "core/world.h"
#include "draw/camera.h"
#include "draw/canvas.h"
#include "draw/false_colors.h"

/* Of its heat, that a material shows: stone melts long before it is white. */
#define MATERIAL_GLOW 0.66F

#define EMBER_COLOR 0xaf0000U

typedef struct View {
    Canvas *canvas;
    const Camera *camera;
    const World *world;
    float blend; /* how far the picture is from the last step but one to the last */
    const FalseColors *false_colors; /* NULL for things to have their own colours */
} View;

/* Smoke, flame and particles, which lie behind all else. */
void view_draw_air(const View *view);

/* In view_haze.c and view_liquid.c. The liquid draws the bodies too, as it lies round them. */
void view_draw_haze(const View *view);
void view_draw_liquid_and_bodies(const View *view);

/* In view_bodies.c. */
void view_draw_bodies(const View *view);

/* In view_colors.c. */
/* A colour as it looks at this heat. */
Rgb view_glowing(Rgb color, float heat);
/* Its own colour, or the one that it is given for lack of one, changed by its heat. */
Rgb view_body_color(const World *world, const Body *body, BodyId id);

static inline Rgb view_shown_color(const View *view, const Body *body, BodyId id)
{
    return canvas_legible(view->canvas, view_body_color(view->world, body, id));
}

static inline Vec2 view_pixel(const View *view, Vec2 point)
{
    return camera_pixel(view->camera, point);
}

/* Draws a line, an arrow, a frame or a rectangle of figures.h between two points of the world. */
static inline void view_figure(const View *view, void (*figure)(Canvas *, Vec2, Vec2, Rgb),
                               Vec2 from, Vec2 to, Rgb color)
{
    figure(view->canvas, view_pixel(view, from), view_pixel(view, to), color);
}

/* `blend` is as in View. */
static inline Vec2 body_place_at(const Body *body, float blend)
{
    const bool moves = !body->fixed && !body->asleep;
    return moves ? vec_mix(body->previous, body->position, blend) : body->position;
}

/* The pixel at the body's centre, in this picture. */
static inline Vec2 view_body_pixel(const View *view, const Body *body)
{
    return view_pixel(view, body_place_at(body, view->blend));
}

/* Where a body is in this picture, and how it is turned. */
typedef struct ViewPose {
    Vec2 centre, rotation;
    float scale;
} ViewPose;

static inline ViewPose view_pose(const View *view, const Body *body)
{
    const float lag = body->fixed || body->asleep ? 0 : (view->blend - 1) * world_dt(view->world);
    const float angle = body->angle + body->spin * lag;
    return (ViewPose){view_body_pixel(view, body), angle == 0 ? vec(1, 0) : vec_polar(1, angle),
                      view->camera->scale};
}

/* `arm` is in metres from the body's centre, as if that were not turned. */
static inline Vec2 pose_pixel(ViewPose pose, Vec2 arm)
{
    const Vec2 turned = vec_rotate(arm, pose.rotation);
    return vec_along(pose.centre, vec(turned.x, -turned.y), pose.scale);
}

#endif
