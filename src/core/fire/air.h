/* The air that the flame rides on: a coarse, incompressible flow, in which eddies form.
 * Lengths are in grid heights, so a fire looks the same on any screen. */
#ifndef KINETTY_CORE_FIRE_AIR_H
#define KINETTY_CORE_FIRE_AIR_H

#include "core/geometry/vec.h"

enum { AIR_ROWS = 28, AIR_MAX_COLUMNS = 256 };

/* Each field has columns x AIR_ROWS nodes, of which the outermost are the open boundary. */
typedef struct Air {
    int32_t columns;
    float *u, *v; /* heights a second, to the right and along the flame */
    float *pressure, *scratch_u, *scratch_v;
} Air;

void air_resize(Air *air, float aspect);
void air_free(Air *air);
/* Both have the same size. */
void air_copy(Air *air, const Air *from);

/* `draught` carries the eddies along; `swirl` sets how strongly they spin themselves up. */
void air_step(Air *air, Vec2 draught, float swirl, float dt);

/* x and y count nodes. */
Vec2 air_at(const Air *air, float x, float y);

#endif
