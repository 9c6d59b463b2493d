/* Draws ropes: slack or taut, and over their sheaves. */
#ifndef KINETTY_DRAW_VIEW_ROPES_H
#define KINETTY_DRAW_VIEW_ROPES_H

#include "draw/view.h"

void view_draw_rope(const View *view, const Joint *rope);

/* The part of a rope or belt that lies on a wheel. It begins in the direction `from`, and goes
 * anticlockwise for a positive `angle`. The centre and the radius are in pixels. */
void view_draw_wrap(const View *view, Disc wheel, Vec2 from, float angle, float thickness,
                    Rgb color);

/* A rope or belt lies this many pixels outside its wheel, which would else hide it. */
#define WRAP_OUTSET 0.3F

#endif
