/* A round brush that pours any material, heats, cools and rubs out. */
#ifndef KINETTY_CORE_STRUCTURES_BRUSH_H
#define KINETTY_CORE_STRUCTURES_BRUSH_H

#include "core/world.h"

typedef struct Brush {
    Vec2 centre;
    float radius;
} Brush;

/* Each acts for one step, and adds only where there is room. A solid becomes a piece of the brush's
 * size, which may be fixed. */
void brush_pour(World *world, Brush brush, int32_t material, bool fixed);
/* `rate` is in degrees a second; a positive one makes flame too. */
void brush_heat(World *world, Brush brush, float rate);
void brush_erase(World *world, Brush brush);

#endif
