/* Draws gas as a haze that thickens with its pressure. */
#ifndef KINETTY_DRAW_VIEW_GAS_H
#define KINETTY_DRAW_VIEW_GAS_H

#include "draw/view.h"

void view_draw_gas(const View *view);
/* Draws an area as it would look when full of this gas. */
void view_fill_with_gas(const View *view, Bounds area, int32_t material, float pressure);

#endif
