/* The panel of plots. They are drawn in Braille dots, one above the other. */
#ifndef KINETTY_EDITOR_PLOTS_H
#define KINETTY_EDITOR_PLOTS_H

#include "kinds/plot.h"

/* Returns the plot that is drawn in this row, or NULL. */
const Plot *plots_at(const World *world, Area area, int32_t row);
void plots_draw(const History *history, const World *world, Canvas *canvas, Area area);

#endif
