/* The pages about particles and the fire grid. */
#include "core/devices/burner.h"
#include "draw/figures.h"
#include "scenes/learn/page.h"
#include "scenes/toys/wick.h"

#define PUSH_UNIT 0.6F /* m/s */
enum { SPARKS = 150, LIFETIME_SPREAD = 20, CANDLE_STEPS = 70 };
enum { SHOWN_COLUMNS = 9, SHOWN_ROWS = 5, FIRST_SHOWN = 45, SLOW_FRAME_STEPS = 90 };

static void add_white_particle(World *world, Vec2 position, Vec2 velocity, int32_t steps)
{
    particles_add(&world->particles, &(Particle){.position = position,
                                                 .velocity = velocity,
                                                 .lifetime = (float)steps * world_dt(world),
                                                 .color = RGB_WHITE,
                                                 .kind = PARTICLE_SPARK});
}

/* From white to black, in step with the countdown. */
static void draw_fading(const Lesson *lesson, const View *view)
{
    FOR_EACH_PARTICLE (particle, &lesson->classic.particles) {
        const Vec2 at = view_pixel(view, vec_along(particle->position, particle->velocity,
                                                   (view->blend - 1) * world_dt(view->world)));
        figure_glyph(view->canvas, at, '*',
                     rgb_mix(RGB_WHITE - canvas_paper(view->canvas), canvas_paper(view->canvas),
                             particle->age / particle->lifetime));
    }
}

static void start_lifetime(Stage *stage, Lesson *lesson)
{
    Random *random = &stage->world.random;
    lesson->classic.def.gravity = 6;
    lesson->classic.def.walls = WALLS_NONE;
    for (int32_t i = 0; i < SPARKS; i++) {
        const Vec2 velocity = random_in_disc(random, 9);
        add_white_particle(&lesson->classic, stage_point(stage, 0.5F, 0.65F), velocity,
                           (int32_t)lesson->value +
                               random_int(random, -LIFETIME_SPREAD, LIFETIME_SPREAD));
    }
}

static void burst_again(Stage *stage, Lesson *lesson)
{
    if (lesson->classic.particles.count == 0) {
        start_lifetime(stage, lesson);
    }
}

static void explain_lifetime(const Lesson *lesson, const World *world, Message *text)
{
    const Particles *particles = &lesson->classic.particles;
    message_set(text, "%3d alive", particles->count);
    FOR_EACH_PARTICLE (particle, particles) {
        const int32_t life = round_int(particle->lifetime / world_dt(world));
        const int32_t left = life - round_int(particle->age / world_dt(world));
        message_add(text, "; one of them: grey = 255 × left / life = 255 × %d / %d = %d", left,
                    life, 255 * left / life);
        break;
    }
}

const Page lifetime_page = {
    .title = "Particle lifetimes",
    .text = "Particles are points that collide with nothing, so thousands are cheap. These start "
            "together with random "
            "velocities. Each lives this many steps, give or take 20, counts down, and fades from "
            "white to black.",
    .dial = {.name = "life", .first = 100, .low = 40, .high = 200, .step = 20},
    .start = start_lifetime,
    .step = burst_again,
    .draw = draw_fading,
    .formula = explain_lifetime,
};

static void start_candle(Stage *stage, Lesson *lesson)
{
    wick_prepare(&stage->world);
    stage->world.def.gravity = EARTH_GRAVITY;
}

static void burn_candles(Stage *stage, Lesson *lesson)
{
    Random *random = &stage->world.random;
    for (int32_t i = 0; i < 2; i++) {
        const float push = choice_sign(i) * (float)random_int(random, 1, (int32_t)lesson->value);
        const Vec2 velocity = {PUSH_UNIT * push, random_float(random, 7, 11)};
        add_white_particle(&lesson->classic, stage_point(stage, 0.3F, 0.3F), velocity,
                           CANDLE_STEPS);
    }
    wick_burn(&stage->world, stage_point(stage, 0.7F, 0.3F), 0.5F * stage->world.def.height, 0);
}

static void draw_candles(const Lesson *lesson, const View *view)
{
    const Vec2 size = world_size(view->world);
    draw_fading(lesson, view);
    wick_draw_candle(view, vec(0.3F * size.x, 0.3F * size.y), 3.5F, true);
    wick_draw_candle(view, vec(0.7F * size.x, 0.3F * size.y), 3.5F, true);
    page_label(view, 0.15F, 0.1F, RGB_ACCENT, "classic");
    page_label(view, 0.85F, 0.1F, RGB_INFO, "ours");
}

static void explain_candle(const Lesson *lesson, const World *world, Message *text)
{
    message_set(text, "outward push = random(1, %g); alive = 2 a step × %d steps of life = %d",
                (double)lesson->value, CANDLE_STEPS, lesson->classic.particles.count);
}

const Page candle_page = {
    .title = "The candle",
    .text =
        "Particles start white at the wick, rise, are pushed outwards, fade and die, and new ones "
        "replace them. In ours "
        "the outer ones start cooler and die sooner, and a palette turns their heat into colour.",
    .dial = {.name = "push", .first = 5, .low = 1, .high = 10, .step = 1},
    .start = start_candle,
    .step = burn_candles,
    .draw = draw_candles,
    .formula = explain_candle,
};

static void advance_classic_fire(Stage *stage, Lesson *lesson)
{
    const int32_t x = FIRST_SHOWN + SHOWN_COLUMNS / 2;
    lesson->self = lesson->fire.red[1][x];
    classic_fire_feed(&lesson->fire, &stage->world.random);
    for (int32_t i = 0; i < 3; i++) {
        lesson->below[i] = lesson->fire.red[0][x - 1 + i];
    }
    classic_fire_spread(&lesson->fire, (int32_t)lesson->value);
}

static Rgb classic_color(const ClassicFire *fire, int32_t x, int32_t y)
{
    return (Rgb)(fire->red[y][x] << 16 | fire->green[y][x] << 8);
}

static void start_mean(Stage *stage, Lesson *lesson)
{
    for (int32_t frame = 0; frame < 2 * CLASSIC_FIRE_ROWS; frame++) {
        advance_classic_fire(stage, lesson);
    }
}

static void step_slowly(Stage *stage, Lesson *lesson)
{
    if (lesson->age % SLOW_FRAME_STEPS == SLOW_FRAME_STEPS - 1) {
        advance_classic_fire(stage, lesson);
    }
}

static void draw_magnified(const Lesson *lesson, const View *view)
{
    const Area area = view->camera->area;
    const int32_t height = max_int(area.rows / SHOWN_ROWS, 1);
    const int32_t width = min_int(area.columns / SHOWN_COLUMNS, 3 * height);
    for (int32_t i = 0; i < SHOWN_COLUMNS * SHOWN_ROWS; i++) {
        const int32_t x = i % SHOWN_COLUMNS;
        const int32_t y = i / SHOWN_COLUMNS;
        const int32_t column = area.column + (area.columns - SHOWN_COLUMNS * width) / 2 + x * width;
        const int32_t row = area.row + area.rows - (y + 1) * height;
        const bool result = y == 1 && x == SHOWN_COLUMNS / 2;
        const bool source = y == 0 && abs(x - SHOWN_COLUMNS / 2) <= 1;
        figure_rectangle(view->canvas, vec((float)column, 2 * (float)row + 1),
                         vec((float)(column + width - 1), 2 * (float)(row + height)),
                         (Rgb)lesson->fire.red[y][FIRST_SHOWN + x] << 16);
        pen_print(&(Pen){view->canvas, column + width / 2 - 3, row + height / 2},
                  result ? RGB_GOOD : (source ? RGB_INFO : RGB_TEXT),
                  result || source ? "[%3d]" : " %3d ", lesson->fire.red[y][FIRST_SHOWN + x]);
    }
}

static void explain_mean(const Lesson *lesson, const World *world, Message *text)
{
    const MeanRule rule = classic_fire_rule((int32_t)lesson->value);
    message_set(text, "R = (4 × (%d + %d + %d) + 12 × %d) / %d = %d", lesson->below[0],
                lesson->below[1], lesson->below[2], lesson->self, rule.divisor,
                (int32_t)classic_fire_mean(&rule, lesson->below, lesson->self));
}

const Page mean_page = {
    .title = "Fire: the neighbour mean",
    .text = "Fire is a grid of numbers. The bottom row is random. Each cell above becomes a "
            "weighted mean of the three below "
            "and itself. The weights add up to 24, so dividing by 25 loses a little: the fire "
            "fades as it rises.",
    .dial = {.name = "divisor", .first = CLASSIC_RED_DIVISOR, .low = 24, .high = 34, .step = 1},
    .start = start_mean,
    .step = step_slowly,
    .draw = draw_magnified,
    .formula = explain_mean,
};

static void start_both_fires(Stage *stage, Lesson *lesson)
{
    World *world = &stage->world;
    world->fire.def = fire_defaults();
    world->fire.def.cooling = 0.15F;
    burner_add(world, stage_point(stage, 0.83F, 0), 0.34F * world->def.width, 1.1F, 0);
}

static void step_at_ten_frames(Stage *stage, Lesson *lesson)
{
    if (lesson->age % max_int(stage->world.def.rate / CLASSIC_FIRE_RATE, 1) == 0) {
        advance_classic_fire(stage, lesson);
    }
}

/* On a narrow screen, every other column. */
static void draw_classic_fire(const Lesson *lesson, const View *view)
{
    const Area area = view->camera->area;
    const int32_t skip = area.columns * 64 / 100 < CLASSIC_FIRE_COLUMNS ? 2 : 1;
    for (int32_t y = 0; y < CLASSIC_FIRE_ROWS; y++) {
        for (int32_t x = 0; x < CLASSIC_FIRE_COLUMNS; x += skip) {
            const Rgb color = classic_color(&lesson->fire, x, y);
            if (rgb_channel(color, 0) >= 48) {
                canvas_pixel(view->canvas, area.column + x / skip,
                             2 * (area.row + area.rows) - 1 - y, canvas_ink(view->canvas, color));
            }
        }
    }
    page_label(view, 0.28F, 0.97F, RGB_ACCENT,
               skip == 1 ? "classic, 99x20" : "classic, 99x20 (every other column)");
    page_label(view, 0.83F, 0.97F, RGB_INFO, "ours");
}

static void explain_both_fires(const Lesson *lesson, const World *world, Message *text)
{
    const int32_t red = (int32_t)lesson->value;
    message_set(text, "R = sum / %d, G = sum / %d   ours: heat = mean(upstream) - cooling × noise²",
                red, red + CLASSIC_GREEN_DIVISOR - CLASSIC_RED_DIVISOR);
}

const Page classic_fire_page = {
    .title = "The classic fire and ours",
    .text = "Green fades sooner than red, so the classic fire goes from yellow to red to black. "
            "Ours takes its mean "
            "upstream in a swirling flow, and cools by noise that is taller than wide. That makes "
            "the tongues.",
    .dial = {.name = "divisor", .first = CLASSIC_RED_DIVISOR, .low = 24, .high = 34, .step = 1},
    .start = start_both_fires,
    .step = step_at_ten_frames,
    .draw = draw_classic_fire,
    .formula = explain_both_fires,
};
