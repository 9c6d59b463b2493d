/* Cuts a polygon into convex parts. */
#ifndef KINETTY_CORE_GEOMETRY_CONVEX_PARTS_H
#define KINETTY_CORE_GEOMETRY_CONVEX_PARTS_H

#include "core/geometry/hull.h"

enum { OUTLINE_MOST_POINTS = 128 };

/* The points run anticlockwise and do not cross. Returns how many parts it wrote: fewer than there
 * are points. */
int32_t convex_parts(const Vec2 *points, int32_t count, Hull *parts);

#endif
