#include "core/geometry/outline.h"

#define FLATTEST 1e-6 /* area, as a share of the perimeter squared */
#define SHORTEST 1e-6 /* m of perimeter: the mass and inertia of less would underflow */
#define CENTRED 1e-6F /* of its size: a centre this near is only rounding, from a saved outline */

/* Twice the area of the triangle; positive if it runs anticlockwise. */
static double turn(Vec2 a, Vec2 b, Vec2 c)
{
    return ((double)b.x - (double)a.x) * ((double)c.y - (double)a.y) -
           ((double)b.y - (double)a.y) * ((double)c.x - (double)a.x);
}

static bool lines_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d)
{
    return turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0 &&
           bounds_touch(bounds_union(bounds_of_point(a), bounds_of_point(b)),
                        bounds_union(bounds_of_point(c), bounds_of_point(d)));
}

static bool crosses_itself(const Vec2 *points, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        for (int32_t k = i + 2; k < count - (i == 0); k++) {
            if (lines_meet(points[i], points[i + 1], points[k], points[(k + 1) % count])) {
                return true;
            }
        }
    }
    return false;
}

/* Drops collinear points and repeated ones, such as a last one that closes the outline. */
static int32_t keep_corners(Vec2 *points, int32_t count)
{
    for (int32_t i = 0; i < count && count > 2;) {
        const Vec2 before = points[wrap_int(i - 1, count)];
        const Vec2 after = points[(i + 1) % count];
        if (turn(before, points[i], after) == 0 &&
            vec_dot(vec_sub(points[i], before), vec_sub(after, points[i])) >= 0) {
            memmove(points + i, points + i + 1, sizeof *points * (size_t)(--count - i));
            i = 0;
        } else {
            i++;
        }
    }
    return count;
}

/* Sums over the triangles that each edge (p, q) makes with the first point:
 *
 *     area   = sum of p x q / 2
 *     centre = sum of area (p + q) / 3, over the area
 *     second moment = sum of area (p.p + p.q + q.q) / 6
 *
 * Clockwise points give a negative area. */
static Outline measure(const Vec2 *points, int32_t count)
{
    double area = 0;
    double x = 0;
    double y = 0;
    double second_moment = 0;
    double perimeter = 0;
    for (int32_t i = 0; i < count; i++) {
        const Vec2 p = vec_sub(points[i], points[0]);
        const Vec2 q = vec_sub(points[(i + 1) % count], points[0]);
        const double triangle = turn(vec(0, 0), p, q) / 2;
        area += triangle;
        x += triangle * (double)(p.x + q.x) / 3;
        y += triangle * (double)(p.y + q.y) / 3;
        second_moment += triangle * (double)(vec_dot(p, p) + vec_dot(p, q) + vec_dot(q, q)) / 6;
        perimeter += (double)vec_distance(p, q);
    }
    if (perimeter < SHORTEST || fabs(area) <= FLATTEST * perimeter * perimeter) {
        return (Outline){0};
    }
    const Vec2 centre = vec_add(points[0], vec((float)(x / area), (float)(y / area)));
    return (Outline){.centre = vec_length(centre) < CENTRED * (float)perimeter ? vec(0, 0) : centre,
                     .area = (float)area,
                     .gyration = (float)sqrt((second_moment - (x * x + y * y) / area) / area),
                     .thickness = (float)(fabs(area) / perimeter)};
}

OutlineFault outlines_add(Outlines *outlines, const Vec2 *points, int32_t count)
{
    Vec2 corners[OUTLINE_MOST_POINTS];
    if (count < 3) {
        return OUTLINE_TOO_FEW_POINTS;
    }
    memcpy(corners, points, sizeof *points * (size_t)count);
    count = keep_corners(corners, count);
    if (crosses_itself(corners, count)) {
        return OUTLINE_CROSSES_ITSELF;
    }
    Outline outline = measure(corners, count);
    if (outline.area == 0) {
        return OUTLINE_HAS_NO_AREA;
    }
    outline.first_point = outlines->points.count;
    outline.point_count = count;
    for (int32_t i = 0; i < count; i++) {
        const Vec2 point = vec_sub(corners[outline.area > 0 ? i : count - 1 - i], outline.centre);
        *ARRAY_ADD(outlines->points) = point;
        outline.radius = max_float(outline.radius, vec_length(point));
    }
    outline.area = fabsf(outline.area);
    outline.first_part = outlines->parts.count;
    ARRAY_RESERVE(outlines->parts, outlines->parts.count + count);
    outline.part_count = convex_parts(outlines->points.items + outline.first_point, count,
                                      outlines->parts.items + outline.first_part);
    outlines->parts.count += outline.part_count;
    *ARRAY_ADD(*outlines) = outline;
    return OUTLINE_SOUND;
}

int32_t outlines_add_shard(Outlines *outlines, const Vec2 *points, int32_t count, int32_t spare)
{
    if (outlines_add(outlines, points, count) != OUTLINE_SOUND) {
        return -1;
    }
    Outline *added = &outlines->items[outlines->count - 1];
    added->is_shard = true;
    if (added->part_count == 1 && spare < 0) { /* with room for any later shard */
        ARRAY_RESIZE(outlines->points, added->first_point + HULL_CORNERS);
        return outlines->count - 1;
    }
    outlines->count--;
    outlines->points.count = added->first_point;
    outlines->parts.count = added->first_part;
    if (added->part_count > 1) { /* Rounding has made it concave. */
        return -1;
    }
    Outline *place = &outlines->items[spare];
    memcpy(outlines->points.items + place->first_point, outlines->points.items + added->first_point,
           sizeof(Vec2) * (size_t)added->point_count);
    outlines->parts.items[place->first_part] = outlines->parts.items[added->first_part];
    added->first_point = place->first_point;
    added->first_part = place->first_part;
    *place = *added;
    return spare;
}

void outlines_scale(Outlines *outlines, int32_t number, float factor)
{
    Outline *outline = &outlines->items[number];
    outline->area *= square(factor);
    outline->gyration *= factor;
    outline->thickness *= factor;
    outline->radius *= factor;
    for (int32_t i = 0; i < outline->point_count; i++) {
        Vec2 *point = &outlines->points.items[outline->first_point + i];
        *point = vec_scale(*point, factor);
    }
    for (int32_t part = 0; part < outline->part_count; part++) {
        Hull *hull = &outlines->parts.items[outline->first_part + part];
        for (int32_t i = 0; i < HULL_CORNERS; i++) {
            hull->x[i] *= factor;
            hull->y[i] *= factor;
        }
    }
}

void outlines_copy(Outlines *outlines, const Outlines *from)
{
    ARRAY_COPY(*outlines, *from);
    ARRAY_COPY(outlines->points, from->points);
    ARRAY_COPY(outlines->parts, from->parts);
}

void outlines_free(Outlines *outlines)
{
    ARRAY_FREE(*outlines);
    ARRAY_FREE(outlines->points);
    ARRAY_FREE(outlines->parts);
}
