/* The air that carries the flame: a coarse, incompressible velocity field, in which eddies form.
 * Lengths are in heights of the grid, so a fire looks the same on any screen. */
#ifndef KINETTY_CORE_FIRE_AIR_H
#define KINETTY_CORE_FIRE_AIR_H

#include "core/geometry/vec.h"

enum { AIR_ROWS = 28, AIR_MAX_COLUMNS = 256 };
/* A count of nodes less this lies just before the last node, so interpolation stays in the grid. */
#define AIR_EDGE 1.001F

/* Each field has columns x AIR_ROWS nodes, of which the outermost are the open boundary. */
typedef struct Air {
    int32_t columns;
    float *u, *v; /* heights a second, to the right and along the flame */
    float *pressure, *scratch_u, *scratch_v;
} Air;

void air_resize(Air *air, float aspect);
void air_free(Air *air);
/* The two must have the same size. */
void air_copy(Air *air, const Air *from);

/* `draught` is a uniform flow that carries the eddies. `swirl` is the vorticity confinement. */
void air_step(Air *air, Vec2 draught, float swirl, float dt);

/* The velocity at a point given in nodes, interpolated bilinearly. */
Vec2 air_at(const Air *air, float x, float y);

#endif
