/* A convex figure covers one span of each row of samples. */
#include "draw/solids.h"

#define ROW_HEIGHT (2.0F / SAMPLES) /* pixels */

typedef struct Span {
    float left, right;
} Span;

/* The points of a polygon, and of discs round its corners. */
typedef struct Figure {
    const Vec2 *corners;
    int32_t count;
    const Vec2 *centres;
    int32_t disc_count;
    float radius;
} Figure;

static Span widened(Span span, float left, float right)
{
    return (Span){min_float(span.left, left), max_float(span.right, right)};
}

static Span span_at(const Figure *figure, float y)
{
    Span span = {INFINITY, -INFINITY};
    for (int32_t i = 0, last = figure->count - 1; i < figure->count; last = i++) {
        const Vec2 a = figure->corners[last];
        const Vec2 b = figure->corners[i];
        if ((a.y <= y) != (b.y <= y)) {
            const float x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
            span = widened(span, x, x);
        }
    }
    for (int32_t i = 0; i < figure->disc_count; i++) {
        const float squared = square(figure->radius) - square(y - figure->centres[i].y);
        if (squared > 0) {
            span = widened(span, figure->centres[i].x - sqrtf(squared),
                           figure->centres[i].x + sqrtf(squared));
        }
    }
    return span;
}

static int32_t nearest_sample(float x, float width)
{
    const float place = SAMPLES * clamp_float(x, 0, width) + 0.5F;
    return (int32_t)place;
}

static void fill_row(Canvas *canvas, const Figure *figure, int32_t row, Ink ink)
{
    const float width = (float)canvas->display.columns;
    int32_t firsts[SAMPLES];
    int32_t ends[SAMPLES];
    int32_t outer[] = {INT32_MAX, 0};
    int32_t inner[] = {0, INT32_MAX};
    for (int32_t i = 0; i < SAMPLES; i++) {
        const Span span = span_at(figure, 2 * (float)row + ((float)i + 0.5F) * ROW_HEIGHT);
        firsts[i] = nearest_sample(span.left, width);
        ends[i] = nearest_sample(span.right, width);
        outer[0] = min_int(outer[0], firsts[i]);
        outer[1] = max_int(outer[1], ends[i]);
        inner[0] = max_int(inner[0], firsts[i]);
        inner[1] = min_int(inner[1], ends[i]);
    }
    for (int32_t left = outer[0] / SAMPLES * SAMPLES; left < outer[1]; left += SAMPLES) {
        const bool is_inside = left >= inner[0] && left + SAMPLES <= inner[1];
        Coverage coverage = is_inside ? COVERS_ALL : 0;
        for (int32_t i = 0; i < SAMPLES && !is_inside; i++) {
            const uint32_t before_end = (1U << clamp_int(ends[i] - left, 0, SAMPLES)) - 1;
            const uint32_t before_first = (1U << clamp_int(firsts[i] - left, 0, SAMPLES)) - 1;
            coverage |= (Coverage)(before_end & ~before_first) << SAMPLES * i;
        }
        canvas_cover(canvas, left / SAMPLES, row, coverage, ink);
    }
}

static void fill(Canvas *canvas, Figure figure, Rgb color)
{
    Span heights = {INFINITY, -INFINITY};
    for (int32_t i = 0; i < figure.count; i++) {
        heights = widened(heights, figure.corners[i].y, figure.corners[i].y);
    }
    for (int32_t i = 0; i < figure.disc_count; i++) {
        heights = widened(heights, figure.centres[i].y - figure.radius,
                          figure.centres[i].y + figure.radius);
    }
    const Ink ink = canvas_ink(canvas, color);
    const int32_t last = min_int(floor_int(heights.right / 2), canvas->display.rows - 1);
    for (int32_t row = max_int(floor_int(heights.left / 2), 0); row <= last; row++) {
        fill_row(canvas, &figure, row, ink);
    }
}

void solid_polygon(Canvas *canvas, const Vec2 *corners, int32_t count, Rgb color)
{
    fill(canvas, (Figure){.corners = corners, .count = count}, color);
}

void solid_disc(Canvas *canvas, Vec2 centre, float radius, Rgb color)
{
    fill(canvas, (Figure){.centres = &centre, .disc_count = 1, .radius = radius}, color);
}

void solid_bar(Canvas *canvas, Vec2 from, Vec2 to, float radius, Rgb color)
{
    const Vec2 side = vec_scale(vec_left(vec_unit(vec_sub(to, from))), radius);
    const Vec2 corners[] = {vec_add(from, side), vec_add(to, side), vec_sub(to, side),
                            vec_sub(from, side)};
    fill(canvas, (Figure){corners, 4, (const Vec2[]){from, to}, 2, radius}, color);
}

/* Ever smaller and lighter discs, each nearer to the light. Few tones stay clean in 256 colours. */
void solid_ball(Canvas *canvas, Vec2 centre, float radius, Rgb color)
{
    if (!canvas_shades(canvas, color)) { /* then only a gap tells touching balls apart */
        solid_disc(canvas, centre, max_float(radius - 0.3F, 1), color);
        return;
    }
    const Vec2 light = vec_scale(vec(-0.62F, -0.78F), radius);
    const int32_t tones = canvas->display.depth == DEPTH_TRUE
                              ? clamp_int(round_int(radius / 2), 1, 6)
                              : (radius < 4 ? 1 : 2);
    for (int32_t tone = tones; tone >= 0; tone--) {
        const float shadow = (float)tone / (float)tones;
        const float inset = (radius < 4 ? 0.2F : 0.34F) * (1 - shadow);
        solid_disc(canvas, vec_along(centre, light, 0.9F * inset), radius * (1 - inset),
                   rgb_shade(color, (radius < 4 ? 0.3F : 0.45F) * shadow));
    }
    if (radius > 2.5F) {
        solid_disc(canvas, vec_along(centre, light, 0.48F), 0.2F * radius,
                   rgb_mix(color, RGB_WHITE, 0.55F));
    }
}
