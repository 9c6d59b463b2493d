/* The pages about finding and answering collisions. */
#include "core/shapes.h"
#include "draw/figures.h"
#include "scenes/learn/page.h"

static Body fixed_at(Body body, Rgb color)
{
    body.fixed = true;
    body.color = color;
    return body;
}

static void draw_box_round(const View *view, const Body *body, Rgb color)
{
    const Vec2 at = view_body_pixel(view, body);
    const Vec2 half = vec_scale(shape_extent(body), view->camera->scale);
    figure_frame(view->canvas, vec_sub(at, half), vec_add(at, half), color);
}

static void start_overlap(Stage *stage, Lesson *lesson)
{
    const Body boxes[] = {
        fixed_at(body_upright_box(stage_point(stage, 0.5F, 0.4F), 14, 8), RGB_FAINT),
        fixed_at(body_upright_box(stage_point(stage, 0.2F, 0.4F), 7, 6), RGB_INFO)};
    world_add(&stage->world, &boxes[0]);
    world_add(&stage->world, &boxes[1]);
}

static void slide_box(Stage *stage, Lesson *lesson)
{
    const float swing = -13 * cosf(0.6F * (float)lesson->age * world_dt(&stage->world));
    world_place(&stage->world, 1,
                vec_add(world_body(&stage->world, 0)->position, vec(swing, lesson->value)));
}

static void draw_overlap(const Lesson *lesson, const View *view)
{
    const Body *still = world_body(view->world, 0);
    const Body *mover = world_body(view->world, 1);
    if (!shapes_boxes_touch(still, mover)) {
        return;
    }
    const Vec2 depth = shapes_box_depth(still, mover);
    const Vec2 offset = vec_sub(mover->position, still->position);
    const Vec2 low =
        vec_clamp(vec_sub(mover->position, mover->half), vec_sub(still->position, still->half),
                  vec_add(still->position, still->half));
    const Vec2 way_out =
        depth.x < depth.y ? vec(copysignf(1, offset.x), 0) : vec(0, copysignf(1, offset.y));
    const Vec2 edge = vec_along(mover->position, way_out, fabsf(vec_dot(mover->half, way_out)));
    view_figure(view, figure_rectangle, low, vec_add(low, depth), RGB_BAD);
    view_figure(view, figure_arrow, edge, vec_along(edge, way_out, min_float(depth.x, depth.y)),
                RGB_TEXT);
}

static void explain_overlap(const Lesson *lesson, const World *world, Message *text)
{
    const Vec2 depth = shapes_box_depth(world_body(world, 0), world_body(world, 1));
    message_set(text, "depth x = %5.2f, depth y = %5.2f: ", (double)depth.x, (double)depth.y);
    if (depth.x < 0 || depth.y < 0) {
        message_add(text, "apart");
    } else {
        message_add(text, "push out along %c by %.2f", depth.x < depth.y ? 'x' : 'y',
                    (double)min_float(depth.x, depth.y));
    }
}

const Page overlap_page = {
    .title = "Boxes: overlap, depth and axis",
    .text = "Two upright boxes touch when they overlap on both axes. Sort the four edges on an "
            "axis: the gap between the "
            "middle two is the depth. The way out is along the axis of the smaller depth.",
    .dial = {.name = "height", .first = 4, .low = -4, .high = 8, .step = 1},
    .start = start_overlap,
    .step = slide_box,
    .draw = draw_overlap,
    .formula = explain_overlap,
};

static void start_circle(Stage *stage, Lesson *lesson)
{
    const Vec2 centre = stage_point(stage, 0.45F, 0.3F);
    const Body balls[] = {fixed_at(body_ball(centre, 5), RGB_INFO),
                          fixed_at(body_ball(centre, 3), RGB_ACCENT)};
    world_add(&stage->world, &balls[0]);
    world_add(&stage->world, &balls[1]);
}

/* It waits at an offset of (6, height) before it moves on. */
static void slide_ball(Stage *stage, Lesson *lesson)
{
    const float time = max_float((float)lesson->age * world_dt(&stage->world) - 2, 0);
    world_place(&stage->world, 1,
                vec_add(world_body(&stage->world, 0)->position,
                        vec(6 + 4 * sinf(0.7F * time), lesson->value)));
}

static void draw_circle(const Lesson *lesson, const View *view)
{
    const Body *a = world_body(view->world, 0);
    const Body *b = world_body(view->world, 1);
    const bool boxes = shapes_boxes_touch(a, b);
    const bool balls = shapes_balls_touch(a, b);
    draw_box_round(view, a, boxes ? RGB_BAD : RGB_FAINT);
    draw_box_round(view, b, boxes ? RGB_BAD : RGB_FAINT);
    page_label(view, 0.15F, 0.6F, boxes ? RGB_BAD : RGB_FAINT,
               boxes ? "box test: touching" : "box test: apart");
    page_label(view, 0.85F, 0.6F, balls ? RGB_BAD : RGB_FAINT,
               balls ? "circle test: touching" : "circle test: apart");
}

static void explain_circle(const Lesson *lesson, const World *world, Message *text)
{
    const Vec2 offset = vec_sub(world_body(world, 1)->position, world_body(world, 0)->position);
    message_set(text, "dx² + dy² = %.1f² + %.1f² = %.1f %s (3 + 5)² = 64", (double)offset.x,
                (double)offset.y, (double)vec_dot(offset, offset),
                shapes_balls_touch(world_body(world, 0), world_body(world, 1)) ? "<=" : ">");
}

const Page circle_page = {
    .title = "The box test and the circle test",
    .text = "Two balls touch when their centres are no further apart than their radii together; "
            "comparing squares saves the "
            "root. Their boxes meet sooner, so with a box test no ball could settle between two "
            "others.",
    .dial = {.name = "dy", .first = 6, .low = 0, .high = 10, .step = 1},
    .start = start_circle,
    .step = slide_ball,
    .draw = draw_circle,
    .formula = explain_circle,
};

#define SWAP_SPEED 7.0F
#define PEG_RADIUS 4.0F
#define PEBBLE_RADIUS 0.8F

static void add_peg_and_pebble(World *world, Vec2 peg, float degrees, Rgb color)
{
    const float offset = (PEG_RADIUS + PEBBLE_RADIUS) * sinf(degrees * DEGREE);
    const Body bodies[] = {
        page_ball(vec_add(peg, vec(-11, offset)), vec(SWAP_SPEED, 0), PEBBLE_RADIUS, color),
        fixed_at(body_ball(peg, PEG_RADIUS), RGB_FAINT)};
    world->def.walls = WALLS_NONE;
    world_add(world, &bodies[0]);
    world_add(world, &bodies[1]);
}

static void start_swap(Stage *stage, Lesson *lesson)
{
    add_peg_and_pebble(&lesson->classic, stage_point(stage, 0.32F, 0.3F), lesson->value,
                       RGB_ACCENT);
    add_peg_and_pebble(&stage->world, stage_point(stage, 0.82F, 0.3F), lesson->value, RGB_INFO);
}

static void trail_both(Stage *stage, Lesson *lesson)
{
    page_trail(&stage->world, 0);
    page_trail(&lesson->classic, 0);
}

static void label_swap(const Lesson *lesson, const View *view)
{
    page_label(view, 0.1F, 0.97F, RGB_ACCENT, "swap");
    page_label(view, 0.6F, 0.97F, RGB_INFO, "exact");
}

static void explain_swap(const Lesson *lesson, const World *world, Message *text)
{
    const Vec2 swapped = world_body(&lesson->classic, 0)->velocity;
    const Vec2 exact = world_body(world, 0)->velocity;
    message_set(text, "swap: (vy, vx) = (%.1f, %.1f)   exact: v - 2 (v·n) n = (%.1f, %.1f)",
                (double)swapped.x, (double)swapped.y, (double)exact.x, (double)exact.y);
}

const Page swap_page = {
    .title = "The 45° swap and the exact bounce",
    .text =
        "The cheapest bounce swaps vx and vy. It keeps the speed, and is right if the surface lies "
        "at 45°. The exact "
        "bounce mirrors the velocity in the true normal n. Turn the angle to 45 to see them agree.",
    .dial = {.name = "angle", .first = 20, .low = 0, .high = 80, .step = 5},
    .replay_time = 3.2F,
    .start = start_swap,
    .step = trail_both,
    .draw = label_swap,
    .formula = explain_swap,
};
