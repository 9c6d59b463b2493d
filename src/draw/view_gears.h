/* Draws gears, racks and belts. Only round bodies get teeth or carry a belt. */
#ifndef KINETTY_DRAW_VIEW_GEARS_H
#define KINETTY_DRAW_VIEW_GEARS_H

#include "draw/view.h"

/* The teeth of one body. Tooth k points in the direction (2 pi k + phase) / count. */
typedef struct Cog {
    int32_t count; /* 0 if it has none */
    double phase;
    float reach;   /* m: the radius of its pitch circle */
    int32_t first; /* of its meshes, from 1 */
} Cog;

/* Fits the teeth of all gears to each other, and draws those of the racks. It returns a table by
 * body number, which the caller frees; or NULL if there are no gears. */
Cog *view_begin_gears(const View *view);
void view_draw_cog(const View *view, const Body *body, const Cog *cog, Rgb color);

/* Gears that are too far apart for teeth are drawn with a crossed belt, which does the same. */
void view_draw_belt(const View *view, const Joint *gear);

#endif
