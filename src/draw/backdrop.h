/* What lies behind a world and round it. */
#ifndef KINETTY_DRAW_BACKDROP_H
#define KINETTY_DRAW_BACKDROP_H

#include "draw/view.h"

/* BACKDROP_AUTO draws nothing. */
void view_draw_backdrop(const View *view, Backdrop backdrop);

/* Where the world does not fill the screen, its floor and walls would else be invisible. */
void view_draw_bounds(const View *view);
/* For building: the walls show even at the edges of the world's area, and the floor is solid
 * ground, which may take the row below that area. */
void view_draw_room(const View *view, Area area);

#endif
