/* Double pendulums that start a hair apart, swing as one for a while, and then part ways. */
#include "scenes/stage/stage.h"

#define ARM 0.235F             /* of the world's shorter side */
#define START_DIFFERENCE 1e-4F /* rad between one pendulum's start and the next one's */
#define SHOW_TIME 45.0F        /* s, until the user takes over */
enum { USUAL_PENDULUMS = 5, MOST_PENDULUMS = 200 };

typedef struct Chaos {
    int32_t count, group;
    float time;
    bool chosen, held;
    float angles[2]; /* at which the two arms started */
} Chaos;

static float arm_length(const Stage *stage)
{
    return ARM * min_float(stage->world.def.width, stage->world.def.height);
}

static BodyId hang(Stage *stage, Body bob, BodyId from, Vec2 pivot, float angle)
{
    World *world = &stage->world;
    bob.position = vec_add(pivot, vec_polar(arm_length(stage), angle));
    const BodyId id = world_add(world, &bob);
    Joint rod = joint_between(&world->bodies, JOINT_ROD, id, bob.position, from, pivot);
    rod.color = RGB_FAINT;
    world_add_joint(world, &rod);
    return id;
}

static void release(Stage *stage)
{
    Chaos *chaos = stage->state;
    World *world = &stage->world;
    world_clear(world);
    chaos->time = 0;
    for (int32_t i = 0; i < chaos->count; i++) {
        Body bob = body_ball(vec(0, 0), 0.075F * arm_length(stage));
        bob.mass = 1;
        bob.friction = 0;
        bob.group = chaos->group;
        bob.color = rgb_rainbow((float)i / (float)chaos->count);
        bob.glyph = U'•';
        const BodyId upper =
            hang(stage, bob, NO_BODY, stage_point(stage, 0.5F, 0.5F), chaos->angles[0]);
        bob.radius *= 2;
        bob.glyph = 0;
        bob.trail = 2;
        hang(stage, bob, upper, world_body(world, upper)->position,
             chaos->angles[1] + START_DIFFERENCE * (float)i);
    }
}

static void release_anew(Stage *stage, int32_t choice)
{
    Chaos *chaos = stage->state;
    chaos->angles[0] = stage_random(stage, 25, 65) * DEGREE;
    chaos->angles[1] = stage_random(stage, 20, 160) * DEGREE;
    release(stage);
}

static void configure(Stage *stage, WorldDef *def)
{
    def->gravity = 22;
    def->walls = WALLS_NONE;
}

static void start(Stage *stage)
{
    ((Chaos *)stage->state)->count =
        clamp_int(stage_count(stage, USUAL_PENDULUMS), 1, MOST_PENDULUMS);
    ((Chaos *)stage->state)->group = world_store_name(&stage->world, "bobs");
    release_anew(stage, 0);
}

static void step(Stage *stage)
{
    Chaos *chaos = stage->state;
    chaos->time += world_dt(&stage->world);
    if (chaos->held) {
        release(stage);
    } else if (chaos->time > SHOW_TIME && !chaos->chosen) {
        release_anew(stage, 0);
    }
}

/* The two arms and the line to the pointer make a triangle with two equal sides. */
static void use_mouse(Stage *stage, const Mouse *mouse)
{
    Chaos *chaos = stage->state;
    const Vec2 reach = vec_sub(mouse->point, stage_point(stage, 0.5F, 0.5F));
    const float bend = acosf(min_float(vec_length(reach) / (2 * arm_length(stage)), 1));
    chaos->angles[0] = vec_angle(reach) - bend;
    chaos->angles[1] = vec_angle(reach) + bend;
    chaos->chosen = true;
    chaos->held = mouse->kind != INPUT_MOUSE_UP;
    release(stage);
}

static void change_count(Stage *stage, int32_t choice)
{
    Chaos *chaos = stage->state;
    chaos->count = clamp_int(chaos->count + (int32_t)choice_sign(choice) * (1 + chaos->count / 5),
                             1, MOST_PENDULUMS);
    release(stage);
}

static void write_status(const Stage *stage, Pen *pen)
{
    const int32_t count = ((const Chaos *)stage->state)->count;
    const World *world = &stage->world;
    const float apart =
        vec_distance(world_body(world, 1)->position, world_body(world, 2 * count - 1)->position);
    pen_print(pen, RGB_TEXT, " %d, %6.3f m apart", count, (double)apart);
}

static const KeyBinding keys[] = {
    {" ", "again", release_anew},
    {KEYS_DOWN_UP, "fewer, more", change_count},
    {0},
};

const Scene chaos_scene = {
    .name = "chaos",
    .summary = "Double pendulums that start together and part ways",
    .keys = keys,
    .mouse = "lift them, and let go",
    .state_size = sizeof(Chaos),
    .keeps_shape = true,
    .configure = configure,
    .start = start,
    .step = step,
    .on_mouse = use_mouse,
    .status = write_status,
};
