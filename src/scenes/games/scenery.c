#include "scenes/games/scenery.h"

#include "draw/solids.h"

#define TURF_COLOR 0x5faf00U
#define TURF_DEPTH 0.6F /* m */
#define STEEPEST_TURF 1.3F

/* The further range moves less with the camera. */
void scenery_draw_hills(const Stage *stage, const View *view)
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

static void draw_turf_on(const View *view, const Body *ground)
{
    const Vec2 down = {0, max_float(TURF_DEPTH * view->camera->scale, 1)};
    Rim rim;
    shape_rim(&view->world->bodies.outlines, ground, &rim);
    for (int32_t i = 0; i < rim.count; i++) {
        const Vec2 from = view_pixel(view, vec_add(rim.centre, rim.corners[i]));
        const Vec2 to = view_pixel(view, vec_add(rim.centre, rim.corners[(i + 1) % rim.count]));
        const Vec2 strip[] = {from, to, vec_add(to, down), vec_add(from, down)};
        if (fabsf(to.y - from.y) < STEEPEST_TURF * (from.x - to.x)) {
            solid_polygon(view->canvas, strip, COUNT_OF(strip), TURF_COLOR);
        }
    }
}

void scenery_draw_turf(const View *view)
{
    const World *world = view->world;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        if (body->shape == SHAPE_POLYGON && strcmp(world_name(world, body->group), "ground") == 0) {
            draw_turf_on(view, body);
        }
    }
}
