/* The pages about one body on its own. */
#include "draw/figures.h"
#include "scenes/learn/page.h"

#define SHOT_SPEED 21.0F /* m/s */
#define SHOT_ANGLE 55    /* degrees */
enum { TRAIL_STEPS = 6 };

static void add_classic_ball(Stage *stage, Vec2 position, Vec2 velocity)
{
    const Body ball = page_ball(position, velocity, 1.3F, RGB_ACCENT);
    stage->world.def.rules = RULES_SWAP;
    world_add(&stage->world, &ball);
}

static void leave_trails(Stage *stage, Lesson *lesson)
{
    if (lesson->age % TRAIL_STEPS == 0) {
        page_trail(&stage->world, 0);
        if (lesson->classic.bodies.alive_count > 0) {
            page_trail(&lesson->classic, 0);
        }
    }
}

static void draw_velocity(const Lesson *lesson, const View *view)
{
    const Body *ball = world_body(view->world, 0);
    const Vec2 at = view_body_pixel(view, ball);
    figure_arrow(
        view->canvas, at,
        vec_along(at, vec(ball->velocity.x, -ball->velocity.y), 0.5F * view->camera->scale),
        RGB_GOOD);
}

static void start_velocity(Stage *stage, Lesson *lesson)
{
    add_classic_ball(stage, stage_point(stage, lesson->value < 0 ? 0.9F : 0.1F, 0.5F),
                     vec(lesson->value, 0));
}

static void explain_velocity(const Lesson *lesson, const World *world, Message *text)
{
    const Body *ball = world_body(world, 0);
    message_set(text, "x = x + v × dt = %.2f + %.1f × 1/%d = %.2f m", (double)ball->previous.x,
                (double)ball->velocity.x, world->def.rate, (double)ball->position.x);
}

const Page velocity_page = {
    .title = "Velocity",
    .text = "A game world moves in small steps of time, dt. In each one, every body moves by its "
            "velocity times dt. "
            "The dots are six steps apart. Press p to pause and . to take a single step.",
    .dial = {.name = "v", .first = 8, .low = -20, .high = 20, .step = 2},
    .replay_time = 4.5F,
    .start = start_velocity,
    .step = leave_trails,
    .draw = draw_velocity,
    .formula = explain_velocity,
};

static void start_acceleration(Stage *stage, Lesson *lesson)
{
    stage->world.def.gravity = lesson->value;
    add_classic_ball(stage, stage_point(stage, 0.08F, 0.1F), vec(11, 17));
}

static void explain_acceleration(const Lesson *lesson, const World *world, Message *text)
{
    const Body *ball = world_body(world, 0);
    message_set(text, "vy = vy - g × dt = %.2f - %g/%d = %.2f, then y = y + vy × dt = %.2f",
                (double)(ball->velocity.y + lesson->value * world_dt(world)), (double)lesson->value,
                world->def.rate, (double)ball->velocity.y, (double)ball->position.y);
}

const Page acceleration_page = {
    .title = "Acceleration and gravity",
    .text = "Acceleration changes velocity just as velocity changes position. Gravity is an "
            "acceleration that every body gets. "
            "Change the velocity first and then move: that order, semi-implicit Euler, keeps a "
            "world stable.",
    .dial = {.name = "g", .first = 10, .low = 0, .high = 30, .step = 2},
    .replay_time = 3.4F,
    .start = start_acceleration,
    .step = leave_trails,
    .draw = draw_velocity,
    .formula = explain_acceleration,
};

/* The same throw in both worlds. */
static void throw_both(Stage *stage, Lesson *lesson, Body ball)
{
    stage->world.def.gravity = lesson->classic.def.gravity = EARTH_GRAVITY;
    ball.color = RGB_INFO;
    world_add(&stage->world, &ball);
    ball.color = RGB_ACCENT;
    world_add(&lesson->classic, &ball);
}

static void draw_legend(const Lesson *lesson, const View *view)
{
    page_label(view, 0.42F, 0.97F, RGB_ACCENT, "classic");
    page_label(view, 0.58F, 0.97F, RGB_INFO, "exact");
}

static void start_bounds(Stage *stage, Lesson *lesson)
{
    Body ball = page_ball(stage_point(stage, 0.05F, 0.8F), vec(12, 0), 1.3F, 0);
    ball.bounce = lesson->value;
    throw_both(stage, lesson, ball);
}

static void explain_bounds(const Lesson *lesson, const World *world, Message *text)
{
    message_set(text, "if y < r: y = r, vy = 0 (now %5.1f)   exact: vy = -%g × vy (now %5.1f)",
                (double)world_body(&lesson->classic, 0)->velocity.y, (double)lesson->value,
                (double)world_body(world, 0)->velocity.y);
}

const Page bounds_page = {
    .title = "Bounds",
    .text = "The classic rule puts a body that has left the world back inside, and zeroes its "
            "velocity on that axis. "
            "The exact rule makes the edge a contact: the ball leaves with bounce times its speed.",
    .dial = {.name = "bounce", .first = 0.75F, .low = 0, .high = 1, .step = 0.125F},
    .replay_time = 7,
    .start = start_bounds,
    .step = leave_trails,
    .draw = draw_legend,
    .formula = explain_bounds,
};

static void start_shot(Stage *stage, Lesson *lesson)
{
    Body ball = page_ball(vec(1, 0.5F), vec_polar(SHOT_SPEED, SHOT_ANGLE * DEGREE), 0.5F, 0);
    ball.bounce = 0;
    ball.glyph = U'●';
    stage->world.def.wind = lesson->classic.def.wind = lesson->value;
    throw_both(stage, lesson, ball);
}

static float windless_range(void)
{
    return square(SHOT_SPEED) * sinf(2 * SHOT_ANGLE * DEGREE) / EARTH_GRAVITY;
}

static void draw_shot(const Lesson *lesson, const View *view)
{
    draw_legend(lesson, view);
    page_label(view, (1 + windless_range()) / view->world->def.width, 0.01F, RGB_GOOD, "▲");
}

static void explain_shot(const Lesson *lesson, const World *world, Message *text)
{
    message_set(text, "▲ v² sin 2a / g = %g² × sin %d° / %g = %.1f m   shift %.3f m a step",
                (double)SHOT_SPEED, 2 * SHOT_ANGLE, (double)EARTH_GRAVITY, (double)windless_range(),
                (double)(lesson->value * world_dt(world)));
}

const Page shot_page = {
    .title = "Wind and a shot",
    .text =
        "A shot at angle a starts at (v cos a, v sin a), and with no wind lands at ▲. Classic wind "
        "shifts it "
        "sideways by the same amount each step. Real wind is a force, so its effect keeps growing.",
    .dial = {.name = "wind", .first = -3, .low = -8, .high = 4, .step = 1},
    .replay_time = 3.6F,
    .start = start_shot,
    .step = leave_trails,
    .draw = draw_shot,
    .formula = explain_shot,
};
