/* Faint streaks that show how the atmosphere moves. */
#ifndef KINETTY_DRAW_VIEW_BREEZE_H
#define KINETTY_DRAW_VIEW_BREEZE_H

#include "draw/view.h"

/* They lie behind all else, and there are none in still air. */
void view_draw_breeze(const View *view);

#endif
