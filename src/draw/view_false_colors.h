/* Draws bodies and pins in the view's false colours. */
#ifndef KINETTY_DRAW_VIEW_FALSE_COLORS_H
#define KINETTY_DRAW_VIEW_FALSE_COLORS_H

#include "draw/view.h"

/* This takes the place of view_draw_bodies. */
void view_draw_false_bodies(const View *view);
/* A hinge or a weld is too small to show a colour, so this marks each that has one, even
 * the hidden ones between the links of a chain. */
void view_draw_false_pins(const View *view);

#endif
