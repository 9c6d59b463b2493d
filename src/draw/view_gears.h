/* Draws gears, racks and belts. Only round bodies get teeth or carry a belt. */
#ifndef KINETTY_DRAW_VIEW_GEARS_H
#define KINETTY_DRAW_VIEW_GEARS_H

#include "draw/view.h"

/* For all the gears of the world at once, since each one's teeth must fit those of its neighbours.
 */
void view_draw_teeth(const View *view);

/* Gears that are too far apart for teeth are drawn with a crossed belt, which does the same. */
void view_draw_belt(const View *view, const Joint *gear);

#endif
