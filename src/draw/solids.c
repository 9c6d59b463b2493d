/* A convex figure covers one span of each row of samples. */
#include "draw/solids.h"

#define ROW_HEIGHT (2.0F / SAMPLES) /* pixels */
_Static_assert(DISPLAY_MAX_COLUMNS <= INT16_MAX / SAMPLES, "a sample's place fits in 16 bits");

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

/* The spans of the rows of samples in one row of cells. The loops over them have no branches, so
 * that they become vector code. */
typedef struct Spans {
    float y[SAMPLES], left[SAMPLES], right[SAMPLES];
} Spans;

static void add_edge(Spans *spans, Vec2 a, Vec2 b)
{
    for (int32_t i = 0; i < SAMPLES; i++) {
        const float y = spans->y[i];
        const float x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
        const bool crosses = (a.y <= y) != (b.y <= y);
        spans->left[i] = (crosses & (x < spans->left[i])) ? x : spans->left[i];
        spans->right[i] = (crosses & (x > spans->right[i])) ? x : spans->right[i];
    }
}

static void add_disc(Spans *spans, Vec2 centre, float radius)
{
    for (int32_t i = 0; i < SAMPLES; i++) {
        const float squared = square(radius) - square(spans->y[i] - centre.y);
        const float half = sqrtf(fabsf(squared));
        const float left = centre.x - half;
        const float right = centre.x + half;
        spans->left[i] = ((squared > 0) & (left < spans->left[i])) ? left : spans->left[i];
        spans->right[i] = ((squared > 0) & (right > spans->right[i])) ? right : spans->right[i];
    }
}

static Spans spans_in(const Figure *figure, int32_t row)
{
    Spans spans;
    for (int32_t i = 0; i < SAMPLES; i++) {
        spans.y[i] = 2 * (float)row + ((float)i + 0.5F) * ROW_HEIGHT;
        spans.left[i] = INFINITY;
        spans.right[i] = -INFINITY;
    }
    for (int32_t i = 0, last = figure->count - 1; i < figure->count; last = i++) {
        if (figure->corners[last].y != figure->corners[i].y) {
            add_edge(&spans, figure->corners[last], figure->corners[i]);
        }
    }
    for (int32_t i = 0; i < figure->disc_count; i++) {
        add_disc(&spans, figure->centres[i], figure->radius);
    }
    return spans;
}

static int16_t nearest_sample(float x, float width)
{
    return (int16_t)clamp_float(SAMPLES * x + 0.5F, 0, SAMPLES * width);
}

/* The samples of a cell that lie to the left of a border in each of its rows. */
static Coverage samples_before(const int16_t *borders, int32_t left)
{
    static const uint8_t first_bits[SAMPLES + 1] = {0, 1, 3, 7, 15, 31, 63, 127, 255};
    int16_t counts[SAMPLES];
    for (int32_t i = 0; i < SAMPLES; i++) {
        counts[i] = (int16_t)clamp_int((int16_t)(borders[i] - left), 0, SAMPLES);
    }
    Coverage coverage = 0;
    for (int32_t i = SAMPLES - 1; i >= 0; i--) {
        coverage = coverage << SAMPLES | first_bits[counts[i]];
    }
    return coverage;
}

static void fill_row(Canvas *canvas, const Figure *figure, int32_t row, Ink ink)
{
    const float width = (float)canvas->display.columns;
    const Spans spans = spans_in(figure, row);
    int16_t firsts[SAMPLES];
    int16_t ends[SAMPLES];
    for (int32_t i = 0; i < SAMPLES; i++) {
        firsts[i] = nearest_sample(spans.left[i], width);
        ends[i] = nearest_sample(spans.right[i], width);
    }
    int32_t outer[] = {INT32_MAX, 0};
    int32_t inner[] = {0, INT32_MAX};
    for (int32_t i = 0; i < SAMPLES; i++) {
        outer[0] = min_int(outer[0], firsts[i]);
        outer[1] = max_int(outer[1], ends[i]);
        inner[0] = max_int(inner[0], firsts[i]);
        inner[1] = min_int(inner[1], ends[i]);
    }
    for (int32_t left = outer[0] / SAMPLES * SAMPLES; left < outer[1]; left += SAMPLES) {
        const bool is_inside = left >= inner[0] && left + SAMPLES <= inner[1];
        const Coverage coverage =
            is_inside ? COVERS_ALL : samples_before(ends, left) & ~samples_before(firsts, left);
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
