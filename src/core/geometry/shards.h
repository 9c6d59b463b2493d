/* Cuts convex shapes into shards. */
#ifndef KINETTY_CORE_GEOMETRY_SHARDS_H
#define KINETTY_CORE_GEOMETRY_SHARDS_H

#include "core/geometry/convex_parts.h"
#include "core/random.h"

typedef struct Shard {
    Vec2 corners[HULL_CORNERS]; /* anticlockwise */
    int32_t count;
    Vec2 centre;
    float area;
} Shard;

typedef struct Shards {
    Shard items[OUTLINE_MOST_POINTS];
    int32_t count;
} Shards;

/* Round shapes get corners. */
void shards_add_hull(Shards *shards, const Hull *hull);
/* The part on the side that `normal` points to. False if there is none, or it has too many corners.
 */
bool shard_clip(const Shard *whole, Vec2 through, Vec2 normal, Shard *part);
/* Cracks run out from `blow`, and lie closest there. It stops at `wanted` shards, or when they
 * would be smaller than `least_area`. */
void shards_crack(Shards *shards, Vec2 blow, int32_t wanted, float least_area, Random *random);

#endif
