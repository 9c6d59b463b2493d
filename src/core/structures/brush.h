/* A round brush that pours any material, heats, cools and rubs out. */
#ifndef KINETTY_CORE_STRUCTURES_BRUSH_H
#define KINETTY_CORE_STRUCTURES_BRUSH_H

#include "core/world.h"

typedef Disc Brush;

#define BRUSH_HEATING 900.0F /* degrees a second: the usual rates for brush_heat */
#define BRUSH_COOLING (-300.0F)

/* Each acts for one step, and adds only where there is room. A solid becomes a piece of the brush's
 * size, which may be fixed. */
void brush_pour(World *world, Brush brush, int32_t material, bool fixed);
/* `rate` is in degrees a second; a positive one makes flame too. */
void brush_heat(World *world, Brush brush, float rate);
void brush_erase(World *world, Brush brush);

#endif
