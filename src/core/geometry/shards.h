/* Cuts convex shapes into shards. */
#ifndef KINETTY_CORE_GEOMETRY_SHARDS_H
#define KINETTY_CORE_GEOMETRY_SHARDS_H

#include "core/geometry/convex_parts.h"
#include "core/random.h"

/* A cut may add one corner to a hull, and may halve each convex part of an outline. */
enum { SHARD_CORNERS = HULL_CORNERS + 1, MOST_SHARDS = 2 * OUTLINE_MOST_POINTS };

/* A convex polygon. */
typedef struct Shard {
    Vec2 corners[SHARD_CORNERS]; /* anticlockwise */
    int32_t count;
    Vec2 centre;
    float area;
} Shard;

typedef struct Shards {
    Shard items[MOST_SHARDS];
    int32_t count;
} Shards;

/* A ball becomes an octagon, and a wall a rectangle. */
void shards_add_hull(Shards *shards, const Hull *hull);
/* Sutherland-Hodgman clipping: finds the part on the side of a line that `normal` points to.
 * Returns false if there is none, or it has too many corners. */
bool shard_clip(const Shard *whole, Vec2 through, Vec2 normal, Shard *part);
/* Cracks radiate from `origin`, and lie closest together there. It stops at `wanted` shards, or
 * when they would be smaller than `least_area`. No shard gets more corners than a hull has. */
void shards_crack(Shards *shards, Vec2 origin, int32_t wanted, float least_area, Random *random);

#endif
