#include "scenes/games/scenery.h"

#include "draw/solids.h"

#define TURF_COLOR 0x5faf00U
#define TURF_DEPTH 0.6F /* m */
#define STEEPEST_TURF 1.3F
#define DUST_COLOR 0xa8a8a8U
#define PIT_COLOR 0x4e4e4eU
#define PITTED_SHARE 0.12F /* of the pixels of moon rock */

static void draw_turf_on(const View *view, const Body *ground, Rgb color)
{
    const Vec2 down = {0, max_float(TURF_DEPTH * view->camera->scale, 1)};
    Rim rim;
    shape_rim(&view->world->bodies.outlines, ground, &rim);
    for (int32_t i = 0; i < rim.count; i++) {
        const Vec2 from = view_pixel(view, vec_add(rim.centre, rim.corners[i]));
        const Vec2 to = view_pixel(view, vec_add(rim.centre, rim.corners[(i + 1) % rim.count]));
        const Vec2 strip[] = {from, to, vec_add(to, down), vec_add(from, down)};
        if (fabsf(to.y - from.y) < STEEPEST_TURF * (from.x - to.x)) {
            solid_polygon(view->canvas, strip, COUNT_OF(strip), color);
        }
    }
}

/* By the even-odd rule, since a distance would count the seams between convex parts too. */
static bool is_within(const Rim *rim, Vec2 point)
{
    bool is_odd = false;
    for (int32_t i = 0; i < rim->count; i++) {
        const Vec2 from = vec_sub(vec_add(rim->centre, rim->corners[i]), point);
        const Vec2 to = vec_sub(vec_add(rim->centre, rim->corners[(i + 1) % rim->count]), point);
        is_odd ^= (from.x > 0) != (to.x > 0) && (vec_cross(from, to) > 0) == (from.x > 0);
    }
    return is_odd;
}

/* Each pixel has its own random number, so the pits keep still from frame to frame. They keep a
 * pixel away from the edges above and below. */
static void draw_pits_in(const View *view, const Body *rock)
{
    const Area area = view->camera->area;
    Rim rim;
    shape_rim(&view->world->bodies.outlines, rock, &rim);
    for (int32_t y = 2 * area.row; y < 2 * (area.row + area.rows); y++) {
        for (int32_t x = 0; x < view->canvas->display.columns; x++) {
            Random grain = {(uint64_t)y << 32 | (uint64_t)x};
            const Vec2 pixel = {(float)x + 0.5F, (float)y};
            if (random_chance(&grain, PITTED_SHARE) &&
                is_within(&rim, camera_point(view->camera, vec_add(pixel, vec(0, -1)))) &&
                is_within(&rim, camera_point(view->camera, vec_add(pixel, vec(0, 2))))) {
                canvas_pixel(view->canvas, x, y, canvas_ink(view->canvas, PIT_COLOR));
            }
        }
    }
}

void scenery_draw_turf(const View *view)
{
    const World *world = view->world;
    FOR_EACH_BODY (id, &world->bodies) {
        const Body *body = world_body(world, id);
        const char *group = body->shape == SHAPE_POLYGON ? world_name(world, body->group) : "";
        if (strcmp(group, "ground") == 0) {
            draw_turf_on(view, body, TURF_COLOR);
        } else if (strcmp(group, "moon") == 0) {
            draw_pits_in(view, body);
            draw_turf_on(view, body, DUST_COLOR);
        }
    }
}
