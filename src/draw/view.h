/* Draws a world: its fire, particles and bodies. */
#ifndef KINETTY_DRAW_VIEW_H
#define KINETTY_DRAW_VIEW_H

#include "core/world.h"
#include "draw/camera.h"
#include "draw/canvas.h"

typedef struct View {
    Canvas *canvas;
    const Camera *camera;
    const World *world;
    float blend; /* how far the picture is from the last step but one to the last */
} View;

void view_draw_world(const View *view);

/* Its own colour, or the one that it is given for lack of one, changed by its heat. */
Rgb view_body_color(const Body *body, BodyId id);

static inline Vec2 view_pixel(const View *view, Vec2 point)
{
    return camera_pixel(view->camera, point);
}

/* The pixel at the body's centre, in this picture. */
static inline Vec2 view_body_pixel(const View *view, const Body *body)
{
    const bool moves = !body->fixed && !body->asleep;
    return view_pixel(view, moves ? vec_mix(body->previous, body->position, view->blend)
                                  : body->position);
}

#endif
