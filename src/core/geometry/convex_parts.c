/* Ear clipping. An ear is a run of neighbouring corners that is convex and has no other corner in
 * it. Every polygon has one of three corners; we cut off the largest that there is, and repeat.
 *
 * A cut changes only the few runs that pass over it, and those that a lost corner lay in. So each
 * corner remembers its ear and how far the search for a blocker got, and the time is quadratic. */
#include "core/geometry/convex_parts.h"

#include <float.h>
#include <string.h>

#define AREA_TOLERANCE 1e-4F /* as a share of the whole */
enum { NO_CORNER = -1 };

/* The largest that begins at some corner. */
typedef struct Ear {
    int32_t count;
    float area;      /* twice over; 0 if there is none */
    int32_t tried;   /* how many corners the longest run had that was looked at */
    int32_t blocker; /* of that run, or NO_CORNER */
} Ear;

typedef struct Corner {
    Vec2 point;
    int32_t number;
    Ear ear;
} Corner;

typedef struct Ring {
    Corner corners[OUTLINE_MOST_POINTS];
    int32_t count;
    float margin;                         /* m: a corner this near to a run counts as in it */
    bool is_cut_off[OUTLINE_MOST_POINTS]; /* by number */
} Ring;

/* `index` may have gone once round. */
static const Corner *corner_at(const Ring *ring, int32_t index)
{
    return &ring->corners[index < ring->count ? index : index - ring->count];
}

/* Whether the point is on the inner side of each of the run's edges, or about `margin` outside. */
static bool holds(const Vec2 *run, int32_t count, Vec2 point, float margin)
{
    Vec2 from = run[count - 1];
    for (const Vec2 *to = run; to < run + count; from = *to++) {
        const Vec2 edge = vec_sub(*to, from);
        if (vec_cross(edge, vec_sub(point, from)) < -margin * (fabsf(edge.x) + fabsf(edge.y))) {
            return false;
        }
    }
    return true;
}

static void copy_run(const Ring *ring, int32_t first, int32_t count, Vec2 *run)
{
    for (int32_t i = 0; i < count; i++) {
        run[i] = corner_at(ring, first + i)->point;
    }
}

/* The number of a corner that keeps this run from being an ear: one of its own that dents it, or
 * another that lies in it. The search begins `skipped` corners after the run's first. */
static int32_t find_blocker(const Ring *ring, int32_t first, int32_t count, int32_t skipped)
{
    Vec2 run[HULL_CORNERS] = {{0, 0}};
    copy_run(ring, first, count, run);
    for (int32_t i = skipped; i < ring->count; i++) {
        const Corner *corner = corner_at(ring, first + i);
        if (holds(run, count, corner->point, i < count ? 0 : ring->margin) != (i < count)) {
            return corner->number;
        }
    }
    return NO_CORNER;
}

static Ear ear_from(const Ring *ring, int32_t first)
{
    const Vec2 apex = ring->corners[first].point;
    Ear ear = {.count = 3, .blocker = NO_CORNER};
    float area = 0;
    for (int32_t count = 3; count <= min_int(ring->count, HULL_CORNERS); count++) {
        ear.tried = count;
        ear.blocker = find_blocker(ring, first, count, 0);
        if (ear.blocker != NO_CORNER) {
            break;
        }
        area += vec_cross(vec_sub(corner_at(ring, first + count - 2)->point, apex),
                          vec_sub(corner_at(ring, first + count - 1)->point, apex));
        if (area > ear.area) {
            ear.count = count;
            ear.area = area;
        }
    }
    return ear;
}

/* After a cut between the ring's corners 0 and 1. */
static void update_ear(Ring *ring, int32_t first)
{
    Ear *ear = &ring->corners[first].ear;
    const int32_t before_cut = first == 0 ? 1 : ring->count - first + 1; /* corners, from `first` */
    if (ear->tried > before_cut) {
        *ear = ear_from(ring, first);
    } else if (ear->blocker != NO_CORNER && ring->is_cut_off[ear->blocker]) {
        ear->blocker = find_blocker(ring, first, ear->tried, before_cut);
        if (ear->blocker == NO_CORNER) {
            *ear = ear_from(ring, first);
        }
    }
}

/* If rounding leaves no ear, this gives corner 0, and a corner of a sliver is dropped. */
static int32_t corner_with_largest_ear(const Ring *ring)
{
    int32_t best = 0;
    for (int32_t i = 1; i < ring->count; i++) {
        if (ring->corners[i].ear.area > ring->corners[best].ear.area) {
            best = i;
        }
    }
    return best;
}

/* What is left begins with the ear's first corner, and then its last. */
static void cut_off_ear(Ring *ring, int32_t first)
{
    const int32_t lost = ring->corners[first].ear.count - 2;
    const int32_t count = ring->count - lost;
    for (int32_t i = 1; i <= lost; i++) {
        ring->is_cut_off[corner_at(ring, first + i)->number] = true;
    }
    Corner left[OUTLINE_MOST_POINTS];
    for (int32_t i = 0; i < count; i++) {
        left[i] = *corner_at(ring, i == 0 ? first : first + lost + i);
    }
    memcpy(ring->corners, left, sizeof *left * (size_t)count);
    ring->count = count;
    for (int32_t i = 0; i < count; i++) {
        update_ear(ring, i);
    }
}

/* Returns how many parts it wrote, and adds their area, twice over, to `area`. */
static int32_t cut_up(const Vec2 *points, int32_t count, float margin, Hull *parts, float *area)
{
    Ring ring = {.count = count, .margin = margin};
    for (int32_t i = 0; i < count; i++) {
        ring.corners[i] = (Corner){.point = points[i], .number = i};
    }
    for (int32_t i = 0; i < count; i++) {
        ring.corners[i].ear = ear_from(&ring, i);
    }
    int32_t part_count = 0;
    while (ring.count >= 3) {
        const int32_t first = corner_with_largest_ear(&ring);
        const Ear ear = ring.corners[first].ear;
        if (ear.area > 0) {
            Vec2 run[HULL_CORNERS];
            copy_run(&ring, first, ear.count, run);
            hull_make(&parts[part_count++], run, ear.count, 0);
            *area += ear.area;
        }
        cut_off_ear(&ring, first);
    }
    return part_count;
}

/* Rounding can put a corner that lies on a cut just beside it, and then parts overlap. A margin
 * prevents that, but also forbids some good cuts, so it is the second try. */
int32_t convex_parts(const Vec2 *points, int32_t count, Hull *parts)
{
    float whole = 0;
    float radius = 0;
    for (int32_t i = 0; i < count; i++) {
        whole += vec_cross(points[i], points[(i + 1) % count]);
        radius = max_float(radius, vec_length(points[i]));
    }
    float area = 0;
    const int32_t part_count = cut_up(points, count, 0, parts, &area);
    return fabsf(area - whole) <= AREA_TOLERANCE * whole
               ? part_count
               : cut_up(points, count, 2 * FLT_EPSILON * radius, parts, &area);
}
