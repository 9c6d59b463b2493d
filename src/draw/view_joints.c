#include "draw/view.h"

#include "draw/figures.h"
#include "draw/solids.h"

#define METAL_COLOR 0x9e9e9eU
#define COIL_WIDTH 1.1F /* pixels either side, at least */
enum { ROPE_PIECES = 12 };

static bool is_bar(const View *view, float thickness)
{
    return thickness * view->camera->scale >= 0.8F;
}

void view_draw_line(const View *view, Vec2 from, Vec2 to, float thickness, Rgb color)
{
    if (is_bar(view, thickness)) {
        solid_bar(view->canvas, from, to, thickness * view->camera->scale / 2, color);
    } else {
        figure_line(view->canvas, from, to, color);
    }
}

/* It has the same number of turns however it is stretched. `length` is in pixels, at rest. */
static void draw_coil(Canvas *canvas, Vec2 from, Vec2 to, float length, Rgb color)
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

/* Slack hangs as a parabola, which is longer than its span s by 8 sag^2 / 3 s. */
static void draw_rope(const View *view, const Joint *rope, Vec2 from, Vec2 to, Rgb color)
{
    const float span = vec_distance(from, to);
    const float slack = max_float(rope->length * view->camera->scale - span, 0);
    const float sag = sqrtf(slack * (0.375F * span + slack / 4));
    const int32_t pieces = sag < 0.5F ? 1 : ROPE_PIECES;
    const Vec2 up = vec_unit(vec_negate(world_gravity(view->world)));
    Vec2 last = from;
    for (int32_t i = 1; i <= pieces; i++) {
        const float share = (float)i / (float)pieces;
        const Vec2 at =
            vec_along(vec_mix(from, to, share), vec(-up.x, up.y), 4 * sag * share * (1 - share));
        view_draw_line(view, last, at, rope->thickness, color);
        last = at;
    }
}

static void draw_rail(const View *view, const Joint *slider, ViewPose on_b, Rgb color)
{
    const float reach = view->world->def.width + view->world->def.height;
    figure_line(
        view->canvas,
        pose_pixel(on_b, vec_along(slider->anchor_b, slider->axis, max_float(slider->low, -reach))),
        pose_pixel(on_b, vec_along(slider->anchor_b, slider->axis, min_float(slider->high, reach))),
        color);
}

static void draw_pin(Canvas *canvas, Vec2 at, Rgb color)
{
    Cell *cell = figure_glyph(canvas, at, U'•', color);
    if (cell != NULL && cell->bg != INK_DEFAULT) {
        cell->fg =
            canvas_ink(canvas, rgb_brightness(ink_to_rgb(cell->bg)) > 0.4F ? RGB_BLACK : RGB_WHITE);
    }
}

static void draw_joint(const View *view, const Joint *joint, JointLayer layer)
{
    const Bodies *bodies = &view->world->bodies;
    const ViewPose on_b = view_pose(view, joint_body(bodies, joint->b));
    const Vec2 from = pose_pixel(view_pose(view, joint_body(bodies, joint->a)), joint->anchor_a);
    const Vec2 to = pose_pixel(on_b, joint->anchor_b);
    const Rgb usual = joint->kind == JOINT_ROPE ? ROPE_COLOR : METAL_COLOR;
    const Rgb color = joint->color != BODY_ANY_COLOR ? joint->color : usual;
    if (joint->kind == JOINT_HINGE || joint->kind == JOINT_WHEEL) {
        if (layer == JOINTS_IN_FRONT) {
            draw_pin(view->canvas, from, color);
        } else if (joint->kind == JOINT_WHEEL) {
            const float reach = vec_dot(joint->anchor_b, joint->axis);
            const Vec2 mount = pose_pixel(on_b, vec_along(joint->anchor_b, joint->axis, -reach));
            draw_coil(view->canvas, from, mount, fabsf(reach) * view->camera->scale, color);
        }
    } else if (joint->kind == JOINT_SLIDER) {
        draw_rail(view, joint, on_b, color);
    } else if (joint->kind == JOINT_ROPE) {
        draw_rope(view, joint, from, to, color);
    } else if (joint->kind == JOINT_SPRING && joint->thickness == 0) {
        draw_coil(view->canvas, from, to, joint->length * view->camera->scale, color);
    } else {
        view_draw_line(view, from, to, joint->thickness, color);
    }
}

/* Pins and bars lie in front of the bodies, and lines behind them. */
static bool shows_in(const View *view, const Joint *joint, JointLayer layer)
{
    const bool is_in_front = joint->kind == JOINT_HINGE || is_bar(view, joint->thickness);
    return !joint->hidden && joint->kind != JOINT_WELD &&
           (joint->kind == JOINT_WHEEL || is_in_front == (layer == JOINTS_IN_FRONT));
}

void view_draw_joints(const View *view, JointLayer layer)
{
    const World *world = view->world;
    for (int32_t i = 0; i < world->joints.count && !interrupt_ends_loop(world->effort.interrupt, i);
         i++) {
        const Joint *joint = &world->joints.items[i];
        if (shows_in(view, joint, layer) && joint_holds(&world->bodies, joint)) {
            draw_joint(view, joint, layer);
        }
    }
}
