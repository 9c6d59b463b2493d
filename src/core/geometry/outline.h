/* The outlines of polygons, concave ones too: their area, centre and inertia, and the convex parts
 * into which they are cut for finding collisions. */
#ifndef KINETTY_CORE_GEOMETRY_OUTLINE_H
#define KINETTY_CORE_GEOMETRY_OUTLINE_H

#include "base/memory.h"
#include "core/geometry/convex_parts.h"

typedef enum OutlineFault {
    OUTLINE_SOUND,
    OUTLINE_TOO_FEW_POINTS,
    OUTLINE_CROSSES_ITSELF,
    OUTLINE_HAS_NO_AREA
} OutlineFault;

/* Points and parts are measured from the centre of mass. */
typedef struct Outline {
    int32_t first_point, point_count, first_part, part_count;
    Vec2 centre; /* among the points as they were given */
    float area;
    float gyration;  /* m: its moment of inertia is mass * gyration^2 */
    float thickness; /* m: half its width, were it a strip */
    float radius;    /* m: to its furthest point */
    bool is_shard;
} Outline;

/* All of a world's. Bodies refer to them by number, and may share one. */
typedef struct Outlines {
    ARRAY(Outline);
    ARRAY(Vec2) points; /* anticlockwise */
    ARRAY(Hull) parts;
} Outlines;

/* Takes at most OUTLINE_MOST_POINTS, either way round. If it is sound, it becomes the last one. */
OutlineFault outlines_add(Outlines *outlines, const Vec2 *points, int32_t count);
/* A convex outline of at most HULL_CORNERS, for a shard. It goes in the place of `spare`, an
 * earlier shard's, or with -1 at the end. Returns its number, or -1 if it has no area. */
int32_t outlines_add_shard(Outlines *outlines, const Vec2 *points, int32_t count, int32_t spare);
void outlines_scale(Outlines *outlines, int32_t number, float factor);
void outlines_copy(Outlines *outlines, const Outlines *from);
void outlines_free(Outlines *outlines);

#endif
