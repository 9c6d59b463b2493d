#include "draw/figures.h"

#define ARROW_HEAD 1.6F /* pixels */

/* The pixels of the canvas in a rectangle, both ends included. */
typedef struct Patch {
    int32_t left, top, right, bottom;
} Patch;

static Patch patch_round(const Canvas *canvas, Vec2 a, Vec2 b, float margin)
{
    return (Patch){max_int(floor_int(min_float(a.x, b.x) - margin), 0),
                   max_int(floor_int(min_float(a.y, b.y) - margin), 0),
                   min_int(floor_int(max_float(a.x, b.x) + margin), canvas->display.columns - 1),
                   min_int(floor_int(max_float(a.y, b.y) + margin), 2 * canvas->display.rows - 1)};
}

static Vec2 middle_of(int32_t x, int32_t y)
{
    return vec((float)x + 0.5F, (float)y + 0.5F);
}

/* `off` is the place on the unit disc. Few, broad tones stay clean in 256 colours. */
static Rgb lit(Rgb color, Vec2 off, bool smooth)
{
    const float height = sqrtf(max_float(1 - vec_dot(off, off), 0));
    const float light = -0.45F * off.x - 0.55F * off.y + 0.7F * height;
    const float shadow = smooth ? 1 - smooth_step(-0.3F, 0.9F, light)
                                : (light < 0.55F ? 0.45F : 0) + (light < 0.05F ? 0.35F : 0);
    const float shine = smooth ? smooth_step(0.8F, 1.02F, light) : (light > 0.93F ? 0.75F : 0);
    /* Darkened plainly, yellow turns olive; so warm colours shade towards red. */
    const bool warm = rgb_channel(color, 0) > rgb_channel(color, 2) &&
                      rgb_channel(color, 0) >= rgb_channel(color, 1);
    const Rgb dark = warm ? rgb_mix(color & 0xff0000, RGB_BLACK, 0.4F) : RGB_BLACK;
    return rgb_mix(rgb_mix(color, dark, (warm ? 0.7F : 0.55F) * shadow), RGB_WHITE, 0.65F * shine);
}

static void fill_disc(Canvas *canvas, Vec2 centre, float radius, Rgb color, bool shaded)
{
    /* A whole number of pixels across, and centred to match, it has the same round shape anywhere.
     */
    const float across = max_float(roundf(2 * radius), 1);
    const float half = across == 3 ? 2 : across / 2; /* three would make a square or a cross */
    centre = vec(roundf(centre.x - half) + half, roundf(centre.y - half) + half);
    radius = half;
    const Patch patch = patch_round(canvas, centre, centre, radius);
    const bool smooth = canvas->display.depth == DEPTH_TRUE;
    for (int32_t y = patch.top; y <= patch.bottom; y++) {
        for (int32_t x = patch.left; x <= patch.right; x++) {
            const Vec2 off = vec_scale(vec_sub(middle_of(x, y), centre), 1 / radius);
            if (vec_dot(off, off) <= 1) {
                canvas_pixel(canvas, x, y,
                             canvas_ink(canvas, shaded ? lit(color, off, smooth) : color));
            }
        }
    }
}

void figure_ball(Canvas *canvas, Vec2 centre, float radius, Rgb color)
{
    /* Without shading, only a gap tells touching balls apart. */
    const bool shaded = canvas->display.depth >= DEPTH_256 && color != RGB_TEXT;
    fill_disc(canvas, centre, shaded ? radius : max_float(radius - 0.4F, 1), color, shaded);
}

void figure_disc(Canvas *canvas, Vec2 centre, float radius, Rgb color)
{
    fill_disc(canvas, centre, radius, color, false);
}

static void fill_rectangle(Canvas *canvas, Vec2 corner, Vec2 opposite, Rgb color, bool bevelled)
{
    const int32_t left = round_int(min_float(corner.x, opposite.x));
    const int32_t top = round_int(min_float(corner.y, opposite.y));
    const int32_t right = max_int(round_int(max_float(corner.x, opposite.x)) - 1, left);
    const int32_t bottom = max_int(round_int(max_float(corner.y, opposite.y)) - 1, top);
    const Ink plain = canvas_ink(canvas, color);
    const Ink light = bevelled ? canvas_ink(canvas, rgb_mix(color, RGB_WHITE, 0.25F)) : plain;
    const Ink dark = bevelled ? canvas_ink(canvas, rgb_mix(color, RGB_BLACK, 0.3F)) : plain;
    for (int32_t y = max_int(top, 0); y <= min_int(bottom, 2 * canvas->display.rows - 1); y++) {
        for (int32_t x = max_int(left, 0); x <= min_int(right, canvas->display.columns - 1); x++) {
            const bool shadowed = (y == bottom && y > top + 1) || (x == right && x > left + 1);
            const Ink lit_ink = y == top && bottom > top ? light : plain;
            canvas_pixel(canvas, x, y, shadowed ? dark : lit_ink);
        }
    }
}

void figure_rectangle(Canvas *canvas, Vec2 corner, Vec2 opposite, Rgb color)
{
    fill_rectangle(canvas, corner, opposite, color, false);
}

void figure_block(Canvas *canvas, Vec2 corner, Vec2 opposite, Rgb color)
{
    fill_rectangle(canvas, corner, opposite, color,
                   canvas->display.depth >= DEPTH_256 && color != RGB_TEXT);
}

void figure_thick_line(Canvas *canvas, Vec2 from, Vec2 to, float radius, Rgb color)
{
    const Patch patch = patch_round(canvas, from, to, radius);
    const Vec2 line = vec_sub(to, from);
    const float length_squared = max_float(vec_dot(line, line), 1e-6F);
    const Ink ink = canvas_ink(canvas, color);
    for (int32_t y = patch.top; y <= patch.bottom; y++) {
        for (int32_t x = patch.left; x <= patch.right; x++) {
            const Vec2 off = vec_sub(middle_of(x, y), from);
            const float along = clamp_float(vec_dot(off, line) / length_squared, 0, 1);
            if (vec_length(vec_along(off, line, -along)) <= radius) {
                canvas_pixel(canvas, x, y, ink);
            }
        }
    }
}

void figure_dot(Canvas *canvas, Vec2 at, Ink ink)
{
    canvas_dot(canvas, floor_int(2 * at.x), floor_int(2 * at.y), ink);
}

void figure_dotted_disc(Canvas *canvas, Vec2 centre, float radius, Ink ink)
{
    figure_dot(canvas, centre, ink);
    const Vec2 middle = vec_scale(centre, 2);
    const float reach = 2 * radius;
    for (int32_t y = round_int(middle.y - reach); reach > 0.6F && y < round_int(middle.y + reach);
         y++) {
        for (int32_t x = round_int(middle.x - reach); x < round_int(middle.x + reach); x++) {
            const Vec2 off = vec_sub(middle_of(x, y), middle);
            if (vec_dot(off, off) <= square(reach)) {
                canvas_dot(canvas, x, y, ink);
            }
        }
    }
}

Cell *figure_glyph(Canvas *canvas, Vec2 at, uint32_t glyph, Rgb color)
{
    return canvas_character(canvas, floor_int(at.x), floor_int(at.y / 2), glyph,
                            canvas_ink(canvas, color));
}

/* Narrows `shares` of a line to where it lies between 0 and `size` on one axis. */
static void clip(float from, float change, float size, float shares[2])
{
    if (change != 0) {
        const float at_zero = -from / change;
        const float at_size = (size - from) / change;
        shares[0] = max_float(shares[0], min_float(at_zero, at_size));
        shares[1] = min_float(shares[1], max_float(at_zero, at_size));
    }
}

static uint32_t ascii_stroke(Vec2 line)
{
    if (fabsf(line.y) < 0.8F * fabsf(line.x)) {
        return '-';
    }
    if (fabsf(line.x) < 0.25F * fabsf(line.y)) {
        return '|';
    }
    return line.x * line.y > 0 ? '\\' : '/';
}

void figure_line(Canvas *canvas, Vec2 from, Vec2 to, Rgb color)
{
    const Vec2 line = vec_sub(to, from);
    float shares[2] = {0, 1};
    clip(from.x, line.x, (float)canvas->display.columns, shares);
    clip(from.y, line.y, 2 * (float)canvas->display.rows, shares);
    const float dots = 2 * max_float(fabsf(line.x), fabsf(line.y)) * (shares[1] - shares[0]);
    const int32_t count = floor_int(dots) + 1;
    const Ink ink = canvas_ink(canvas, color);
    for (int32_t i = 0; i <= count && shares[0] <= shares[1]; i++) {
        const Vec2 at =
            vec_along(from, line, mix_float(shares[0], shares[1], (float)i / (float)count));
        if (canvas->display.ascii) {
            figure_glyph(canvas, at, ascii_stroke(line), color);
        } else {
            figure_dot(canvas, at, ink);
        }
    }
}

void figure_arrow(Canvas *canvas, Vec2 from, Vec2 to, Rgb color)
{
    const Vec2 back = vec_limit(vec_scale(vec_sub(from, to), 0.4F), ARROW_HEAD);
    figure_line(canvas, from, to, color);
    figure_line(canvas, to, vec_along(vec_add(to, back), vec_left(back), 0.6F), color);
    figure_line(canvas, to, vec_along(vec_add(to, back), vec_left(back), -0.6F), color);
}

void figure_circle(Canvas *canvas, Vec2 centre, float radius, Rgb color)
{
    const int32_t count = clamp_int(round_int(4 * PI * radius), 8, 2000);
    const Ink ink = canvas_ink(canvas, color);
    for (int32_t i = 0; i < count; i++) {
        figure_dot(canvas, vec_add(centre, vec_polar(radius, 2 * PI * (float)i / (float)count)),
                   ink);
    }
}

void figure_frame(Canvas *canvas, Vec2 corner, Vec2 opposite, Rgb color)
{
    const Vec2 corners[] = {corner, {opposite.x, corner.y}, opposite, {corner.x, opposite.y}};
    for (int32_t i = 0; i < 4; i++) {
        figure_line(canvas, corners[i], corners[(i + 1) % 4], color);
    }
}
