#include "draw/figures.h"

#define ARROW_HEAD 1.6F /* pixels */

static Vec2 middle_of(int32_t x, int32_t y)
{
    return vec((float)x + 0.5F, (float)y + 0.5F);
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
    fill_rectangle(canvas, corner, opposite, color, canvas_shades(canvas, color));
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
