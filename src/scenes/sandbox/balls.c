/* Balls fall, bounce and pile up; in their thousands, they pour like sand. */
#include "core/structures/crowd.h"
#include "scenes/sandbox/sandbox.h"

#define FILL 0.24F           /* of the world's area; each style scales it */
#define LARGEST_RADIUS 0.07F /* as a share of the world's shorter side */
#define POURED_SIZE 0.85F    /* of a poured ball, as a share of the largest radius at the start */
#define HUE_PER_HEIGHT 1.2F  /* turns of the colour wheel in the sand's bands */
#define BAND_SLOPE 0.25F
enum { FEWEST_BALLS = 25, MOST_BALLS = 200, CELLS_PER_BALL = 110 }; /* without --count */
enum { SAND_COUNT = 1500 };                       /* from this many on, the balls are grains */
enum { MOST_AT_USUAL_RATE = 12000 };              /* balls; see stage_rate */
enum { SECONDS_PER_TILT = 5, TAPS_PER_TILT = 4 }; /* of autoplay */

typedef struct Style {
    float gravity, drag, rolling; /* as in WorldDef */
    float bounce, friction;
    float fill; /* the share of the world's area that they would cover, if all were the largest */
    float smallest; /* radius, as a share of the largest: equal balls would pack as a crystal */
    Vec2 block;     /* the size of the area where they start, as shares of the world's */
    float height;   /* of that area's centre, likewise */
    float speed;    /* m/s at the start */
} Style;

static const Style balls = {.gravity = 20,
                            .rolling = 0.6F,
                            .bounce = 0.6F,
                            .friction = 0.3F,
                            .fill = 1.4F * FILL,
                            .smallest = 0.65F,
                            .block = {1, 0.7F},
                            .height = 0.64F,
                            .speed = 6};
/* Grains start as a tall block in bands of colour, which slumps and streams outwards. */
static const Style sand = {.gravity = EARTH_GRAVITY,
                           .drag = 0.8F,
                           .rolling = 6,
                           .friction = 0.6F,
                           .fill = 1.25F * FILL,
                           .smallest = 0.85F,
                           .block = {0.6F, 0.75F},
                           .height = 0.62F};

static int32_t count_for(const Stage *stage)
{
    const Area area = stage->camera.area;
    return stage_count(stage, clamp_int(FEWEST_BALLS + area.columns * area.rows / CELLS_PER_BALL,
                                        FEWEST_BALLS, MOST_BALLS));
}

static const Style *style_of(const Stage *stage)
{
    return stage->options.count >= SAND_COUNT ? &sand : &balls;
}

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = style_of(stage)->gravity;
    def->rate = stage_rate(stage, def->rate, MOST_AT_USUAL_RATE);
    def->drag = style_of(stage)->drag;
    def->rolling = style_of(stage)->rolling;
}

static void add_balls(Stage *stage, const Body *like, int32_t count)
{
    World *world = &stage->world;
    const Style *style = style_of(stage);
    crowd_add(world, &(Crowd){.ball = *like,
                              .count = count,
                              .width = world->def.width * style->block.x,
                              .height = world->def.height * style->block.y,
                              .speed = style->speed});
    FOR_EACH_BODY (id, &world->bodies) {
        Body *ball = world_edit(world, id);
        const float hue =
            ball->position.y / world->def.height + BAND_SLOPE * ball->position.x / world->def.width;
        ball->color = style == &sand ? rgb_rainbow(HUE_PER_HEIGHT * hue) : BODY_ANY_COLOR;
        ball->radius *= stage_random(stage, style->smallest, 1);
        ball->mass = BODY_DENSITY * ball_area(ball);
    }
}

static void start(Stage *stage)
{
    const WorldDef *def = &stage->world.def;
    const int32_t count = count_for(stage);
    const Style *style = style_of(stage);
    const float radius =
        sqrtf(style->fill * def->width * def->height / PI / (float)max_int(count, 1));
    Body ball = body_ball(stage_point(stage, 0.5F, style->height),
                          min_float(radius, LARGEST_RADIUS * min_float(def->width, def->height)));
    ball.bounce = style->bounce;
    ball.friction = style->friction;
    add_balls(stage, &ball, count);
    ball.radius *= POURED_SIZE;
    editor_begin(stage->state, &stage->world, &ball);
}

/* Pours a tenth more bodies, or removes a tenth. */
static void change_count(Stage *stage, int32_t choice)
{
    Pouring *pouring = &stage_editor(stage)->pouring;
    World *world = &stage->world;
    int32_t change = max_int(world->bodies.alive_count / 10, 1);
    document_mark_moment(&stage_editor(stage)->document, world);
    pouring->blocked_steps = 0;
    if (choice == 0) {
        pouring->left += change;
        return;
    }
    pouring->left = 0;
    for (int32_t number = world->bodies.count - 1; number >= 0 && change > 0; number--) {
        const BodyId id = bodies_id(&world->bodies, number);
        if (body_is_movable(world_body(world, id)) && world_body(world, id)->shape == SHAPE_BALL) {
            world_remove(world, id);
            change--;
        }
    }
}

static void tilt_in_turns(Stage *stage)
{
    static const char moves[] = {INPUT_UP, INPUT_LEFT, INPUT_DOWN, INPUT_RIGHT};
    const int64_t period = (int64_t)SECONDS_PER_TILT * stage->world.def.rate;
    if (stage->world.steps % period == period - 1) {
        const char move = moves[stage->world.steps / period % COUNT_OF(moves)];
        for (int32_t i = 0; i < TAPS_PER_TILT; i++) {
            stage_tap(stage, move);
        }
    }
}

static const KeyBinding keys[] = {
    {KEYS_ARROWS, "tilt", sandbox_arrow},
    {" ", "pour", sandbox_pour},
    {"+-", "more, fewer", change_count},
    {0},
};

const Scene balls_scene = {
    .name = "balls",
    .summary = "The sandbox: pour, grab, throw, tilt and build",
    .keys = keys,
    .more_keys = sandbox_keys,
    .mouse = SANDBOX_MOUSE,
    .has_editor = true,
    .configure = configure,
    .start = start,
    .autoplay = tilt_in_turns,
    .step = sandbox_step,
    .draw_under = sandbox_draw_bounds,
    .status = sandbox_write_hints,
};
