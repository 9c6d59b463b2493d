/* Ear clipping. An ear is a run of neighbouring corners that is convex and has no other corner in
 * it. Every polygon has one of three corners; we cut off the largest that there is, and repeat. */
#include "core/geometry/convex_parts.h"

#include <string.h>

typedef struct Ring {
    Vec2 points[OUTLINE_MOST_POINTS];
    int32_t count;
} Ring;

typedef struct Ear {
    int32_t first, count;
    float area; /* twice over */
} Ear;

static Vec2 point_of(const Ring *ring, Ear ear, int32_t i)
{
    return ring->points[(ear.first + i) % ring->count];
}

/* Whether the point is on the inner side of each of the ear's edges, or on one. */
static bool holds(const Ring *ring, Ear ear, Vec2 point)
{
    for (int32_t i = 0; i < ear.count; i++) {
        const Vec2 from = point_of(ring, ear, i);
        const Vec2 to = point_of(ring, ear, (i + 1) % ear.count);
        if (vec_cross(vec_sub(to, from), vec_sub(point, from)) < 0) {
            return false;
        }
    }
    return true;
}

static bool is_ear(const Ring *ring, Ear ear)
{
    for (int32_t i = 0; i < ring->count; i++) {
        if (holds(ring, ear, point_of(ring, ear, i)) != (i < ear.count)) {
            return false;
        }
    }
    return true;
}

static Ear largest_ear(const Ring *ring)
{
    Ear largest = {0, 3, 0}; /* if rounding leaves no ear, this drops a corner of a sliver */
    for (int32_t first = 0; first < ring->count; first++) {
        for (Ear ear = {first, 3, 0};
             ear.count <= min_int(ring->count, HULL_CORNERS) && is_ear(ring, ear); ear.count++) {
            const Vec2 apex = ring->points[first];
            ear.area += vec_cross(vec_sub(point_of(ring, ear, ear.count - 2), apex),
                                  vec_sub(point_of(ring, ear, ear.count - 1), apex));
            largest = ear.area > largest.area ? ear : largest;
        }
    }
    return largest;
}

int32_t convex_parts(const Vec2 *points, int32_t count, Hull *parts)
{
    Ring ring = {.count = count};
    memcpy(ring.points, points, sizeof *points * (size_t)count);
    int32_t part_count = 0;
    while (ring.count >= 3) {
        const Ear ear = largest_ear(&ring);
        Vec2 corners[OUTLINE_MOST_POINTS] = {{0, 0}};
        for (int32_t i = 0; i < ring.count; i++) {
            corners[i] = point_of(&ring, ear, i);
        }
        if (ear.area > 0) {
            hull_make(&parts[part_count++], corners, ear.count, 0);
        }
        ring.count -= ear.count - 2;
        ring.points[0] = corners[0];
        memcpy(ring.points + 1, corners + ear.count - 1,
               sizeof *corners * (size_t)(ring.count - 1));
    }
    return part_count;
}
