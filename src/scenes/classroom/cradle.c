/* Newton's cradle: as many balls go out as came in. */
#include "draw/figures.h"
#include "editor/hand.h"
#include "scenes/stage/stage.h"

#define LIFT_ANGLE (42 * DEGREE)
#define SHOW_TIME 12.0F /* s for each count, until the user chooses one */
#define BAR_HEIGHT 0.9F /* of the world */
enum { BALLS = 5, MOST_SHOWN = 3 };

typedef struct Cradle {
    int32_t lifted;
    bool chosen;
    float time;
    Hand hand;
    JointId rods[BALLS];
} Cradle;

static void swing(Stage *stage, int32_t count)
{
    Cradle *cradle = stage->state;
    World *world = &stage->world;
    cradle->lifted = count;
    cradle->time = 0;
    cradle->hand = (Hand){0};
    for (int32_t i = 0; i < BALLS; i++) {
        const Joint *rod = world_joint(world, cradle->rods[i]);
        const float angle = -PI / 2 - (i < count ? LIFT_ANGLE : 0);
        world_place(world, rod->a, vec_add(rod->anchor_b, vec_polar(rod->length, angle)));
        world_edit(world, rod->a)->velocity = vec(0, 0);
    }
}

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = 60; /* so that it swings like a toy, although it is 20 m high */
    def->walls = WALLS_NONE;
    def->sleep = false;
}

static void start(Stage *stage)
{
    World *world = &stage->world;
    const float size = min_float(world->def.height, 0.62F * world->def.width);
    const float radius = 0.068F * size;
    for (int32_t i = 0; i < BALLS; i++) {
        const Vec2 pivot =
            vec_add(stage_point(stage, 0.5F, BAR_HEIGHT), vec(2.002F * radius * ((float)i - 2), 0));
        Body ball = body_ball(pivot, radius);
        ball.bounce = 1;
        ball.friction = 0;
        ball.color = 0xafafd7;
        Joint rod = joint_between(&world->bodies, JOINT_ROD, world_add(world, &ball), pivot,
                                  NO_BODY, pivot);
        rod.length = 0.64F * size;
        ((Cradle *)stage->state)->rods[i] = world_add_joint(world, &rod)->id;
    }
    swing(stage, clamp_int(stage_count(stage, 1), 1, BALLS - 1));
    ((Cradle *)stage->state)->chosen = stage->options.count != COUNT_UNSET;
}

static void step(Stage *stage)
{
    Cradle *cradle = stage->state;
    cradle->time += world_dt(&stage->world);
    if (cradle->time > SHOW_TIME && !cradle->chosen) {
        swing(stage, cradle->lifted % MOST_SHOWN + 1);
    }
    hand_step(&cradle->hand, &stage->world);
}

static void lift(Stage *stage, int32_t choice)
{
    ((Cradle *)stage->state)->chosen = true;
    swing(stage, choice + 1);
}

static void lift_one_more(Stage *stage, int32_t choice)
{
    lift(stage, ((Cradle *)stage->state)->lifted % MOST_SHOWN);
}

static void use_mouse(Stage *stage, const Mouse *mouse)
{
    Cradle *cradle = stage->state;
    cradle->chosen |= mouse->kind == INPUT_MOUSE_DOWN &&
                      hand_grab(&cradle->hand, &stage->world, mouse->point, stage_pixel(stage));
    cradle->hand.point = mouse->point;
    cradle->hand.holding &= mouse->kind != INPUT_MOUSE_UP;
}

static void draw_frame(const Stage *stage, const View *view)
{
    const Joint *first = world_joint(view->world, ((const Cradle *)stage->state)->rods[0]);
    const float half = 2 * (view->world->def.width / 2 - first->anchor_b.x);
    const float thickness = 0.03F * first->length;
    const float middle = view->world->def.width / 2;
    const float ground = first->anchor_b.y - 1.3F * first->length;
    for (int32_t side = 0; side < 2; side++) {
        const float x = middle + choice_sign(side) * half;
        view_figure(view, figure_rectangle, vec(x - thickness / 2, ground),
                    vec(x + thickness / 2, first->anchor_b.y), 0x585858);
    }
    view_figure(view, figure_block, vec(middle - half - thickness, first->anchor_b.y),
                vec(middle + half + thickness, first->anchor_b.y + 2 * thickness), 0x8a8a8a);
    view_figure(view, figure_block, vec(middle - 1.2F * half, ground - 3 * thickness),
                vec(middle + 1.2F * half, ground), 0x875f00);
}

static void write_status(const Stage *stage, Pen *pen)
{
    const int32_t lifted = ((const Cradle *)stage->state)->lifted;
    pen_print(pen, RGB_TEXT, "  %d in, %d out", lifted, lifted);
}

static const KeyBinding keys[] = {
    {"1234", "lift that many", lift},
    {" ", "lift one more", lift_one_more},
    {0},
};

const Scene cradle_scene = {
    .name = "cradle",
    .summary = "Newton's cradle: as many balls out as came in",
    .keys = keys,
    .mouse = "lift a ball",
    .state_size = sizeof(Cradle),
    .keeps_shape = true,
    .configure = configure,
    .start = start,
    .step = step,
    .on_mouse = use_mouse,
    .draw_under = draw_frame,
    .status = write_status,
};
