#include "kinds/support/outline_text.h"

#include "base/field.h"

#include <stdio.h>

#define FARTHEST_POINT 2e6F /* m from the origin that a file gives, and from the centre of mass */
#define FIRST_NUDGE 1e-6F   /* of an outline's radius: a few times what rounding does */
#define SMALLEST_SIDE 1e-6F /* m */
enum { NUDGES = 14 };       /* each is twice as far as the last, and so below 1% */

typedef struct Points {
    Vec2 items[OUTLINE_MOST_POINTS];
    int32_t count;
} Points;

/* Brackets round a point do no harm. */
static bool parse_points(const char *text, Points *points, Message *error)
{
    static const Field number = {
        "points", FIELD_FLOAT, 0, -(double)FARTHEST_POINT, (double)FARTHEST_POINT, NULL};
    for (points->count = 0; *text != '\0'; text += *text != '\0') {
        if (points->count == OUTLINE_MOST_POINTS) {
            return message_set(error, "an outline has at most %d points", OUTLINE_MOST_POINTS);
        }
        float values[2] = {0};
        int32_t found = 0;
        for (; *(text += strspn(text, " ()")) != '\0' && *text != ',' && *text != ';'; found++) {
            Message word;
            const size_t length = strcspn(text, " (),;");
            message_set(&word, "%.*s", (int)length, text);
            text += length;
            if (!field_parse(&number, word.text, &values[found % 2], error)) {
                return false;
            }
        }
        if (found != 2) {
            return message_set(error,
                               "point %d has %d numbers, not 2; write points = 0 0, 4 0, 0 3",
                               points->count + 1, found);
        }
        points->items[points->count++] = vec(values[0], values[1]);
    }
    return true;
}

static float reach_of(const Vec2 *points, int32_t count)
{
    float reach = 0;
    for (int32_t i = 0; i < count; i++) {
        reach = max_float(reach, max_float(fabsf(points[i].x), fabsf(points[i].y)));
    }
    return reach;
}

bool outline_check(const Outlines *outlines, int32_t number, Message *error)
{
    const Outline *outline = &outlines->items[number];
    return reach_of(outlines->points.items + outline->first_point, outline->point_count) <=
               FARTHEST_POINT ||
           message_set(error, "points must be within %.0f m of their centre",
                       (double)FARTHEST_POINT);
}

static bool add_points(Outlines *outlines, const Points *points, bool is_shard, Message *error)
{
    static const char *const faults[] = {
        [OUTLINE_TOO_FEW_POINTS] = "needs at least 3 points",
        [OUTLINE_CROSSES_ITSELF] = "crosses itself",
        [OUTLINE_HAS_NO_AREA] = "has no area: its points lie on one line, or within a micrometre",
    };
    /* The world keeps only small, convex outlines as shards. */
    const bool is_added = is_shard && points->count <= HULL_CORNERS &&
                          outlines_add_shard(outlines, points->items, points->count, -1) >= 0;
    const OutlineFault fault =
        is_added ? OUTLINE_SOUND : outlines_add(outlines, points->items, points->count);
    if (fault != OUTLINE_SOUND) {
        return message_set(error, "the outline %s", faults[fault]);
    }
    return outline_check(outlines, outlines->count - 1, error);
}

bool outline_read(Outlines *outlines, const char *text, bool is_shard, Message *error)
{
    Points points = {.count = 0};
    return parse_points(text, &points, error) && add_points(outlines, &points, is_shard, error);
}

static Points points_of(const Outlines *outlines, const Outline *outline)
{
    Points points = {.count = outline->point_count};
    memcpy(points.items, outlines->points.items + outline->first_point,
           sizeof(Vec2) * (size_t)points.count);
    return points;
}

static char *text_of(const Points *points)
{
    ARRAY(char) text = {0};
    for (int32_t i = 0; i < 2 * points->count; i++) {
        const Vec2 point = points->items[i / 2];
        Message number;
        field_format_float(i % 2 == 0 ? point.x : point.y, &number);
        ARRAY_RESERVE(text, text.count + (int32_t)strlen(number.text) + 3);
        text.count += snprintf(text.items + text.count, (size_t)(text.capacity - text.count),
                               "%s%s", i == 0 ? "" : (i % 2 == 0 ? ", " : " "), number.text);
    }
    return text.items;
}

char *outline_text(const Outlines *outlines, int32_t number)
{
    const Points points = points_of(outlines, &outlines->items[number]);
    return text_of(&points);
}

static bool is_readable(const Points *points)
{
    Outlines trial = {0};
    Message cause;
    const bool is_sound = reach_of(points->items, points->count) <= FARTHEST_POINT &&
                          add_points(&trial, points, false, &cause);
    outlines_free(&trial);
    return is_sound;
}

/* Outwards, this thickens a neck or a sliver. Inwards, it opens a slit. */
static Points nudged(const Points *points, float outwards)
{
    Points result = *points;
    for (int32_t i = 0; i < points->count; i++) {
        const Vec2 point = points->items[i];
        const Vec2 in = vec_unit(vec_sub(point, points->items[wrap_int(i - 1, points->count)]));
        const Vec2 out = vec_unit(vec_sub(points->items[(i + 1) % points->count], point));
        result.items[i] = vec_along(point, vec_left(vec_add(in, out)), -outwards);
    }
    return result;
}

/* Rounding can move two corners together whenever an outline is centred or scaled. */
static Points mended(const Points *points, const Outline *outline)
{
    for (int32_t i = 0; i < 2 * NUDGES; i++) {
        const float distance = ldexpf(FIRST_NUDGE * outline->radius, i / 2);
        const Points trial = nudged(points, i % 2 == 0 ? distance : -distance);
        if (is_readable(&trial)) {
            return trial;
        }
    }
    /* It is far too large or too small for its shape to be kept. */
    const float half = clamp_float(sqrtf(outline->area), SMALLEST_SIDE, FARTHEST_POINT) / 2;
    return (Points){{{-half, -half}, {half, -half}, {half, half}, {-half, half}}, 4};
}

char *outline_readable_text(const Outlines *outlines, int32_t number)
{
    const Outline *outline = &outlines->items[number];
    Points points = points_of(outlines, outline);
    if (!is_readable(&points)) {
        points = mended(&points, outline);
    }
    return text_of(&points);
}
