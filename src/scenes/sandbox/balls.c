/* Balls fall, bounce and pile up; in their thousands, they pour like sand. */
#include "core/structures/crowd.h"
#include "scenes/sandbox/sandbox.h"

#define FILL 0.24F           /* of the world's area */
#define LARGEST_RADIUS 0.07F /* of its height */
#define TOUR_TILT_TIME 5     /* s */
enum {
    SAND_COUNT = 1500, /* from this many on, the balls are grains */
    MOST_AT_USUAL_RATE = 12000,
};

static int32_t count_for(const Stage *stage)
{
    const Area area = stage->camera.area;
    return stage_count(stage, clamp_int(25 + area.columns * area.rows / 110, 25, 200));
}

static bool is_sand(const Stage *stage)
{
    return stage->options.count >= SAND_COUNT;
}

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = is_sand(stage) ? 9.81F : 20;
    def->rate = stage_rate(stage, def->rate, MOST_AT_USUAL_RATE);
    def->drag = is_sand(stage) ? 0.8F : 0;
    def->rolling = is_sand(stage) ? 6 : 0.6F;
}

/* Grains start as a tall block in bands of colour, which slumps and streams outwards. */
static void add_balls(Stage *stage, const Body *like, int32_t count)
{
    World *world = &stage->world;
    const Crowd crowd = {*like, count, world->def.width * (is_sand(stage) ? 0.6F : 1),
                         world->def.height * (is_sand(stage) ? 0.75F : 0.7F),
                         is_sand(stage) ? 0 : 6};
    crowd_add(world, &crowd);
    FOR_EACH_BODY (id, &world->bodies) {
        Body *ball = world_edit(world, id);
        const float hue =
            ball->position.y / world->def.height + 0.25F * ball->position.x / world->def.width;
        ball->color = is_sand(stage) ? rgb_rainbow(1.2F * hue) : BODY_ANY_COLOR;
        /* Equal balls would freeze into a crystal. */
        ball->radius *= stage_random(stage, is_sand(stage) ? 0.85F : 0.65F, 1);
        ball->mass = BODY_DENSITY * ball_area(ball);
    }
}

static void start(Stage *stage)
{
    const WorldDef *def = &stage->world.def;
    const int32_t count = count_for(stage);
    const float fill = is_sand(stage) ? 1.25F * FILL : 1.4F * FILL;
    const float radius = sqrtf(fill * def->width * def->height / PI / (float)max_int(count, 1));
    Body ball = body_ball(stage_point(stage, 0.5F, is_sand(stage) ? 0.62F : 0.64F),
                          min_float(radius, LARGEST_RADIUS * min_float(def->width, def->height)));
    ball.bounce = is_sand(stage) ? 0 : 0.6F;
    ball.friction = is_sand(stage) ? 0.6F : 0.3F;
    add_balls(stage, &ball, count);
    ball.radius *= 0.85F;
    editor_begin(stage->state, &stage->world, &ball);
}

static void change_count(Stage *stage, int32_t choice)
{
    Pouring *pouring = &stage_editor(stage)->pouring;
    World *world = &stage->world;
    int32_t change = max_int(world->bodies.alive_count / 10, 1);
    document_mark_moment(&stage_editor(stage)->document, world);
    pouring->dry_steps = 0;
    pouring->left = choice == 0 ? pouring->left + change : 0;
    for (int32_t number = world->bodies.count - 1; choice == 1 && number >= 0 && change > 0;
         number--) {
        const BodyId id = bodies_id(&world->bodies, number);
        if (body_is_movable(world_body(world, id)) && world_body(world, id)->shape == SHAPE_BALL) {
            world_remove(world, id);
            change--;
        }
    }
}

static void tip_about(Stage *stage)
{
    static const char moves[] = {INPUT_UP, INPUT_LEFT, INPUT_DOWN, INPUT_RIGHT};
    const int64_t period = (int64_t)TOUR_TILT_TIME * stage->world.def.rate;
    if (stage->world.steps % period == period - 1) {
        const char move = moves[stage->world.steps / period % COUNT_OF(moves)];
        for (int32_t i = 0; i < 4; i++) {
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
    .autoplay = tip_about,
    .step = sandbox_step,
    .draw_under = sandbox_draw_bounds,
    .status = sandbox_write_hints,
};
