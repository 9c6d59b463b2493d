#include "draw/view_ropes.h"

#include "core/joints/tackle.h"
#include "draw/solids.h"
#include "draw/view_lines.h"

#define THINNEST_WRAP                                                                              \
    0.4F /* pixels either side; dots would be lost in the cells of the wheel's edge */

enum { PIECES = 12 }; /* in which a slack rope, or half a turn of one, is drawn */

/* Slack hangs as a parabola, which is longer than its span s by 8 sag^2 / 3 s. With no span, it
 * hangs down by half its length. Places and the slack are in pixels. */
static void draw_span(const View *view, Vec2 from, Vec2 to, float slack, float thickness, Rgb color)
{
    const float sag = sqrtf(slack * (3.0F / 8 * vec_distance(from, to) + slack / 4));
    const int32_t pieces = sag < 0.5F ? 1 : PIECES;
    const Vec2 up = vec_unit(vec_negate(world_gravity(view->world)));
    Vec2 last = from;
    for (int32_t i = 1; i <= pieces; i++) {
        const float share = (float)i / (float)pieces;
        const Vec2 at =
            vec_along(vec_mix(from, to, share), vec(-up.x, up.y), 4 * sag * share * (1 - share));
        view_draw_line(view, last, at, thickness, color);
        last = at;
    }
}

static Vec2 on_rim(Disc wheel, Vec2 direction)
{
    return vec_along(wheel.centre, vec(direction.x, -direction.y), wheel.radius);
}

void view_draw_wrap(const View *view, Disc wheel, Vec2 from, float angle, float thickness,
                    Rgb color)
{
    const float shown = clamp_float(angle, -2 * PI, 2 * PI);
    const int32_t pieces = floor_int(PIECES * fabsf(shown) / PI) + 1;
    Vec2 last = on_rim(wheel, from);
    for (int32_t i = 1; i <= pieces; i++) {
        const Vec2 at =
            on_rim(wheel, vec_rotate(from, vec_polar(1, shown * (float)i / (float)pieces)));
        solid_bar(view->canvas, last, at,
                  max_float(thickness * view->camera->scale / 2, THINNEST_WRAP), color);
        last = at;
    }
}

/* Its radius has the sign of the side on which the rope passes. */
static Disc wheel_of(const View *view, const RouteStop *stop, Vec2 knot)
{
    if (stop->radius == 0) {
        return (Disc){knot, 0};
    }
    return (Disc){view_body_pixel(view, world_body(view->world, stop->body)),
                  stop->radius * view->camera->scale + copysignf(WRAP_OUTSET, stop->radius)};
}

/* A drum shows a whole turn of rope. */
static void draw_threaded(const View *view, const Joint *rope, JointPicture picture)
{
    Route route;
    tackle_route(&view->world->joints, &view->world->bodies, rope, &route);
    const float slack =
        max_float(rope->length - route.length, 0) * view->camera->scale / (float)(route.count - 1);
    for (int32_t i = 0; i < route.count; i++) {
        const RouteStop *here = &route.items[i];
        const Disc wheel = wheel_of(view, here, i == 0 ? picture.from : picture.to);
        const bool is_last = i == route.count - 1;
        const Vec2 outwards = vec_negate(vec_left((is_last ? here - 1 : here)->onward.direction));
        if (!is_last) {
            draw_span(view, on_rim(wheel, outwards),
                      on_rim(wheel_of(view, here + 1, picture.to), outwards), slack,
                      rope->thickness, picture.color);
        }
        if (here->radius != 0) {
            const float wrap = i == 0 || is_last ? 2 * PI : here->wrap;
            view_draw_wrap(view, wheel, outwards, here->radius > 0 ? -wrap : wrap, rope->thickness,
                           picture.color);
        }
    }
}

void view_draw_rope(const View *view, const Joint *rope)
{
    const JointPicture picture = view_joint(view, rope, ROPE_COLOR);
    if (joint_is_threaded(rope)) {
        draw_threaded(view, rope, picture);
        return;
    }
    const float slack =
        max_float(rope->length * view->camera->scale - vec_distance(picture.from, picture.to), 0);
    draw_span(view, picture.from, picture.to, slack, rope->thickness, picture.color);
}
