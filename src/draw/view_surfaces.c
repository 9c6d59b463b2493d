#include "draw/view_surfaces.h"

#include "draw/figures.h"
#include "draw/solids.h"
#include "draw/view_lines.h"

#define SLAT_SPACING 5.0F    /* pixels between the marks on a conveyor */
#define SLAT_RADIUS 0.6F     /* pixels, at least */
#define SLAT_SHARE 0.02F     /* of the rows of the picture, if that is more */
#define THINNEST_CURVE 0.45F /* pixels, of half a ring */
enum { MOST_SLATS = 300, RING_MARK_PIECES = 4 };

/* A ring has a stretch in another tone, to show that it turns. */
void view_draw_curve(const View *view, const Body *body, Rgb color)
{
    const ViewPose pose = view_pose(view, body);
    const Curve curve = shape_curve(body, vec(1, 0));
    const int32_t pieces = curve_piece_count(&curve);
    const bool is_marked = body->shape == SHAPE_RING && !body->fixed && body->turns &&
                           canvas_shades(view->canvas, color);
    const float least = body->shape == SHAPE_RING ? THINNEST_CURVE / pose.scale : 0;
    for (int32_t i = pieces - 1; i >= 0; i--) {
        const Vec2 from =
            vec_scale(curve_direction(&curve, (float)i / (float)pieces), curve.radius);
        const Vec2 to =
            vec_scale(curve_direction(&curve, (float)(i + 1) / (float)pieces), curve.radius);
        view_draw_line(view, pose_pixel(pose, from), pose_pixel(pose, to),
                       2 * max_float(curve.half_thickness, least),
                       is_marked && i < RING_MARK_PIECES ? rgb_mix(color, RGB_WHITE, 0.75F)
                                                         : color);
    }
}

static Rgb contrasting(const View *view, Rgb color)
{
    if (!canvas_shades(view->canvas, color)) {
        return RGB_ACCENT;
    }
    return rgb_brightness(color) > 0.72F ? rgb_shade(color, 0.65F)
                                         : rgb_mix(color, RGB_WHITE, 0.75F);
}

static void draw_slats(const View *view, const Body *body, Rgb color)
{
    const float scale = view->camera->scale;
    Rim rim;
    shape_rim(&view->world->bodies.outlines, body, &rim);
    const int32_t count = clamp_int(round_int(rim.length * scale / SLAT_SPACING), 3, MOST_SLATS);
    const double time =
        world_time(view->world) + (double)((view->blend - 1) * world_dt(view->world));
    const double laps = -(double)body->conveyor * time / (double)rim.length +
                        (rim.count == 0 ? body_angle(body) / (2 * M_PI) : 0);
    const float radius = max_float(SLAT_RADIUS, SLAT_SHARE * (float)view->camera->area.rows);
    const float inset =
        min_float(radius / scale, shape_measures(&view->world->bodies.outlines, body).size);
    for (int32_t i = 0; i < count && rim.length > 0; i++) {
        const double share = laps + (double)i / count;
        solid_disc(view->canvas,
                   view_pixel(view, rim_point(&rim, (float)(share - floor(share)), -inset)), radius,
                   color);
    }
}

/* A round bumper is a target, and any other has a bright band along its edges. */
static void draw_bumper(const View *view, const Body *body, Rgb own, Rgb bright)
{
    if (body->shape == SHAPE_BALL) {
        const Vec2 centre = view_body_pixel(view, body);
        const float radius = body->radius * view->camera->scale;
        solid_disc(view->canvas, centre, radius, own);
        solid_disc(view->canvas, centre, 0.62F * radius, bright);
        solid_disc(view->canvas, centre, radius > 3 ? 0.3F * radius : 0, own);
        return;
    }
    Rim rim;
    shape_rim(&view->world->bodies.outlines, body, &rim);
    for (int32_t i = 0; i < rim.count; i++) {
        solid_bar(view->canvas, view_pixel(view, vec_add(rim.centre, rim.corners[i])),
                  view_pixel(view, vec_add(rim.centre, rim.corners[(i + 1) % rim.count])),
                  THINNEST_CURVE, bright);
    }
}

void view_draw_lively_surface(const View *view, const Body *body, Rgb color)
{
    if (body->kick > 0) {
        draw_bumper(view, body, color, contrasting(view, color));
    }
    if (body->conveyor != 0) {
        draw_slats(view, body, contrasting(view, color));
    }
}
