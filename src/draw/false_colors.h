/* False colours, which show the stress or the temperature of bodies and joints. */
#ifndef KINETTY_DRAW_FALSE_COLORS_H
#define KINETTY_DRAW_FALSE_COLORS_H

#include "core/world.h"
#include "draw/camera.h"
#include "draw/canvas.h"

/* Stress is shown as a share of what would break a thing. In a world where nothing can break, it is
 * a share of the highest instead. */
typedef struct FalseColors {
    WorldView shows;
    bool is_relative;
    float highest_stress, highest_load; /* N/m of any beam, and N of any joint */
} FalseColors;

FalseColors false_colors_for(const World *world, WorldView shows);

/* The colour of a body at this point of it. */
Rgb false_color_of_body(const FalseColors *colors, const World *world, BodyId id, Vec2 point);
/* Returns false, and a grey, if the joint has nothing to show. */
bool false_color_of_joint(const FalseColors *colors, const Joint *joint, Rgb *color);

/* Draws the legend in the first row of the area. */
void false_colors_draw_legend(const FalseColors *colors, Canvas *canvas, Area area);

#endif
