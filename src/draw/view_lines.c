#include "draw/view_lines.h"

#include "draw/figures.h"
#include "draw/solids.h"

#define COIL_WIDTH 1.1F /* pixels either side, at least */

bool view_is_bar(const View *view, float thickness)
{
    return thickness * view->camera->scale >= 0.8F;
}

void view_draw_line(const View *view, Vec2 from, Vec2 to, float thickness, Rgb color)
{
    if (view_is_bar(view, thickness)) {
        solid_bar(view->canvas, from, to, thickness * view->camera->scale / 2, color);
    } else {
        figure_line(view->canvas, from, to, color);
    }
}

void view_draw_coil(Canvas *canvas, Vec2 from, Vec2 to, float length, Rgb color)
{
    const float width = clamp_float(length / 14, COIL_WIDTH, 2.5F);
    const int32_t bends = 2 * clamp_int(round_int(0.4F * length / width), 1, 20);
    const Vec2 side = vec_scale(vec_left(vec_unit(vec_sub(to, from))), width);
    Vec2 last = from;
    for (int32_t i = 0; i < bends; i++) {
        const Vec2 at = vec_along(vec_mix(from, to, ((float)i + 0.75F) / ((float)bends + 0.5F)),
                                  side, i % 2 == 0 ? 1 : -1);
        figure_line(canvas, last, at, color);
        last = at;
    }
    figure_line(canvas, last, to, color);
}

void view_draw_pin(Canvas *canvas, Vec2 at, Rgb color)
{
    Cell *cell = figure_glyph(canvas, at, U'•', color);
    if (cell != NULL && cell->bg != INK_DEFAULT) {
        cell->fg =
            canvas_ink(canvas, rgb_brightness(ink_to_rgb(cell->bg)) > 0.4F ? RGB_BLACK : RGB_WHITE);
    }
}

JointPicture view_joint(const View *view, const Joint *joint, Rgb usual_color)
{
    const Bodies *bodies = &view->world->bodies;
    const ViewPose on_b = view_pose(view, joint_body(bodies, joint->b));
    Rgb color = joint->color != BODY_ANY_COLOR ? joint->color : usual_color;
    if (view->false_colors != NULL) {
        false_color_of_joint(view->false_colors, joint, &color);
        color = canvas_legible(view->canvas, color);
    }
    return (JointPicture){
        .from = pose_pixel(view_pose(view, joint_body(bodies, joint->a)), joint->anchor_a),
        .to = pose_pixel(on_b, joint->anchor_b),
        .on_b = on_b,
        .color = color};
}
