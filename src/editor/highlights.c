#include "editor/highlights.h"

#include "draw/figures.h"

#define OUTLINE_GAP 1.3F /* pixels */
enum { FEWEST_DOTS = 8, MOST_DOTS = 400, MOST_OUTLINED = 500 };

static void outline_body(const View *view, const Body *body, Rgb color)
{
    const float scale = view->camera->scale;
    Rim rim;
    shape_rim(&view->world->bodies.outlines, body, &rim);
    const int32_t dots =
        clamp_int(floor_int(rim.length * scale) + FEWEST_DOTS, FEWEST_DOTS, MOST_DOTS);
    for (int32_t i = 0; i < dots; i++) {
        const Vec2 point = rim_point(&rim, (float)i / (float)dots, OUTLINE_GAP / scale);
        figure_dot(view->canvas, view_pixel(view, point), canvas_ink(view->canvas, color));
    }
}

void highlight_point(const View *view, Vec2 point, uint32_t glyph, Rgb color)
{
    const Vec2 at = view_pixel(view, point);
    const int32_t column = floor_int(at.x);
    const int32_t row = floor_int(at.y / 2);
    const uint32_t own =
        canvas_has(view->canvas, column, row) ? canvas_row(view->canvas, row)[column].glyph : 0;
    const bool is_lettered = own > ' ' && own <= '~'; /* as a chip or a label is */
    Cell *cell =
        figure_glyph(view->canvas, at, is_lettered && glyph == 'o' ? own : glyph, RGB_BLACK);
    if (cell != NULL) {
        cell->bg = canvas_ink(view->canvas, color);
    }
}

void highlight_thing(const View *view, ThingId thing, Rgb color)
{
    const Vec2 place = thing_place(view->world, thing);
    if (thing.store == &body_store) {
        outline_body(view, world_body(view->world, thing.id), color);
    } else if (isfinite(place.x)) {
        highlight_point(view, place, 'o', color);
    }
}

void highlight_things(const View *view, const Selection *things, Rgb color)
{
    for (int32_t i = 0; i < min_int(things->count, MOST_OUTLINED); i++) {
        if (thing_exists(view->world, things->items[i])) {
            highlight_thing(view, things->items[i], color);
        }
    }
}

Message thing_title(const World *world, ThingId thing)
{
    const int32_t name = *thing_identity(world, thing).name;
    Message title;
    message_set(&title, "%.20s",
                name != 0 ? world_name(world, name) : thing_kind(world, thing)->name);
    return title;
}
