/* Glow and char are drawn where they are on a body, however it is turned. */
#include "draw/view.h"
#include "support/stages.h"
#include "support/worlds.h"

static Canvas canvas;

static Ink ink_at(const World *world, Vec2 point)
{
    const Camera camera = camera_fit(world_size(world), (Area){0, 0, 80, 24});
    canvas_begin(&canvas, USUAL_DISPLAY);
    view_draw_bodies(&(View){.canvas = &canvas, .camera = &camera, .world = world, .blend = 1});
    const Vec2 pixel = camera_pixel(&camera, point);
    return canvas_pixel_at(&canvas, floor_int(pixel.x), floor_int(pixel.y));
}

static const char *const changes[] = {"material=iron temperatures='1000 20'",
                                      "material=wood progresses='0.45 0'"};

TEST_EACH(only_the_end_that_has_changed_has_another_colour, 6 * COUNT_OF(changes))
{
    const int32_t angle = 65 * (i / COUNT_OF(changes));
    const char *change = changes[i % COUNT_OF(changes)];
    const Vec2 arm = vec_polar(6, (float)angle * DEGREE);
    const Vec2 ends[] = {vec_sub(vec(20, 10), arm), vec_add(vec(20, 10), arm)};
    World *world = test_scene("[box] width=16 height=3 angle=%d %.13s", angle, change);
    const Ink plain[] = {ink_at(world, ends[0]), ink_at(world, ends[1])};
    world = test_scene("[box] width=16 height=3 angle=%d %s", angle, change);
    ck_assert(ink_at(world, ends[0]) != plain[0] && ink_at(world, ends[0]) != INK_DEFAULT);
    ck_assert(ink_at(world, ends[1]) == plain[1] && plain[1] != INK_DEFAULT);
}
