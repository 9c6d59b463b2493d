/* Draws curved bodies, and the marks of surfaces that move or kick. */
#ifndef KINETTY_DRAW_VIEW_SURFACES_H
#define KINETTY_DRAW_VIEW_SURFACES_H

#include "draw/view.h"

void view_draw_curve(const View *view, const Body *body, Rgb color);

/* Call it after the body itself has been drawn. */
void view_draw_lively_surface(const View *view, const Body *body, Rgb color);

#endif
