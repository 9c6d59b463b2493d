#include "scenes/games/scenery.h"

#include "draw/solids.h"

#define TURF_COLOR 0x5faf00U
#define TURF_DEPTH 0.6F /* m */
#define STEEPEST_TURF 1.3F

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
