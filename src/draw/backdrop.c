#include "draw/backdrop.h"

#include "draw/figures.h"
#include "draw/lettering.h"

#define BOUNDS_OUTSET 0.25F /* pixels by which the bounds are drawn outside the world */
#define GROUND_COLOR 0x87875fU
#define STAR_PARALLAX 0.1F /* the share of the camera's travel that the stars follow */
enum { CELLS_PER_STAR = 36 };

/* The further range moves less with the camera. */
static void draw_hills(const View *view)
{
    static const Rgb colors[2][2] = {{0x121212, 0x1c1c1c}, {0xeeeeee, 0xe4e4e4}};
    const Area area = view->camera->area;
    const float height = 2 * (float)area.rows;
    const int32_t bottom = 2 * (area.row + area.rows);
    for (int32_t range = 0; range < 2 && canvas_is_rich(view->canvas); range++) {
        const Ink ink = canvas_ink(view->canvas, colors[view->canvas->display.light][range]);
        const float shift =
            (0.15F + 0.2F * (float)range) * view->camera->origin.x * view->camera->scale;
        for (int32_t x = 0; x < area.columns; x++) {
            const float along = ((float)x + shift) / height + 7 * (float)range;
            const float ridge = 0.55F - 0.17F * (float)range + 0.1F * sinf(3.1F * along) +
                                0.05F * fabsf(sinf(5.3F * along + 1));
            for (int32_t y = bottom - round_int(ridge * height); y < bottom; y++) {
                canvas_pixel(view->canvas, area.column + x, y, ink);
            }
        }
    }
}

static void draw_stars(const View *view)
{
    const Area area = view->camera->area;
    const Vec2 size = {(float)area.columns, 2 * (float)area.rows};
    const Vec2 travel = vec_scale(view->camera->origin, STAR_PARALLAX * view->camera->scale);
    Random sky = {1};
    for (int32_t i = 0; i < area.columns * area.rows / CELLS_PER_STAR; i++) {
        const Vec2 star = vec_add(random_in_box(&sky, vec(0, 0), size), vec(-travel.x, travel.y));
        const Vec2 at = {(float)area.column + star.x - size.x * floorf(star.x / size.x),
                         2 * (float)area.row + star.y - size.y * floorf(star.y / size.y)};
        figure_dot(view->canvas, at, canvas_ink(view->canvas, RGB_FAINT));
    }
}

void view_draw_backdrop(const View *view, Backdrop backdrop)
{
    if (backdrop == BACKDROP_HILLS) {
        draw_hills(view);
    } else if (backdrop == BACKDROP_STARS) {
        draw_stars(view);
    }
}

/* `low` and `high` are the pixels of the world's corners. */
static void draw_bounds(const View *view, Vec2 low, Vec2 high)
{
    const struct {
        BodyId bound;
        Vec2 from, to;
    } lines[] = {{BOUND_FLOOR, low, {high.x, low.y}},
                 {BOUND_LEFT, low, {low.x, high.y}},
                 {BOUND_RIGHT, {high.x, low.y}, high},
                 {BOUND_CEILING, {low.x, high.y}, high}};
    for (int32_t i = 0; i < COUNT_OF(lines); i++) {
        if (def_has_bound(&view->world->def, lines[i].bound)) {
            figure_line(view->canvas, lines[i].from, lines[i].to, RGB_FAINT);
        }
    }
}

static Vec2 corner_outside(const View *view, Vec2 corner, float outwards)
{
    return vec_along(view_pixel(view, corner), vec(BOUNDS_OUTSET, -BOUNDS_OUTSET), outwards);
}

void view_draw_bounds(const View *view)
{
    draw_bounds(view, corner_outside(view, vec(0, 0), -1),
                corner_outside(view, world_size(view->world), 1));
}

/* A bound that would be drawn just outside the area comes just inside. */
static float kept_in_sight(float pixel, int32_t low, int32_t high)
{
    const float inside =
        clamp_float(pixel, (float)low + BOUNDS_OUTSET, (float)high - BOUNDS_OUTSET);
    return fabsf(inside - pixel) < 1 ? inside : pixel;
}

void view_draw_room(const View *view, Area area)
{
    Vec2 low = corner_outside(view, vec(0, 0), -1);
    Vec2 high = corner_outside(view, world_size(view->world), 1);
    low.x = kept_in_sight(low.x, area.column, area.column + area.columns);
    high.x = kept_in_sight(high.x, area.column, area.column + area.columns);
    high.y = kept_in_sight(high.y, 2 * area.row, 2 * (area.row + area.rows));
    draw_bounds(view, low, high);
    const int32_t row = floor_int(low.y / 2);
    if (def_has_bound(&view->world->def, BOUND_FLOOR) && row <= area.row + area.rows) {
        const int32_t last = min_int(floor_int(high.x), area.column + area.columns - 1);
        for (Pen pen = {view->canvas, max_int(floor_int(low.x), area.column), row};
             pen.column <= last;) {
            pen_write(&pen, GROUND_COLOR, "▒");
        }
    }
}
