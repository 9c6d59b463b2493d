/* A candle's flame, made of particles. The candle scene and a lesson share it. */
#ifndef KINETTY_SCENES_TOYS_WICK_H
#define KINETTY_SCENES_TOYS_WICK_H

#include "scenes/stage/stage.h"

/* Sets the fire grid to fade quickly, so that it shows where the particles are. */
void wick_prepare(World *world);
/* One step of a flame `size` metres high, swaying by `sway` of that a second. */
void wick_burn(World *world, Vec2 wick, float size, float sway);
void wick_draw_candle(const View *view, Vec2 wick, float width, bool glowing);

#endif
