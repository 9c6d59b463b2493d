/* The pages about what bodies are: heavy, rough, turning, joined, afloat and alight. */
#include "core/devices/burner.h"
#include "core/matter/table.h"
#include "core/profile.h"
#include "scenes/learn/page.h"

#define SLOPE (25 * DEGREE)
#define PLANK_COLOR 0xd7af5fU

static Body plank(Vec2 centre, float length, float angle)
{
    Body box = body_box(centre, length, 1);
    box.angle = angle;
    box.color = PLANK_COLOR;
    return box;
}

static void start_momentum(Stage *stage, Lesson *lesson)
{
    Body blue =
        page_ball(stage_point(stage, 0.2F, 0.5F), vec(8, 0), 1.6F * cbrtf(lesson->value), RGB_INFO);
    Body orange = page_ball(stage_point(stage, 0.5F, 0.5F), vec(0, 0), 1.6F, RGB_ACCENT);
    blue.mass = lesson->value;
    orange.mass = 1;
    stage->world.def.walls = WALLS_NONE;
    world_add(&stage->world, &blue);
    world_add(&stage->world, &orange);
}

static void explain_momentum(const Lesson *lesson, const World *world, Message *text)
{
    const double blue = (double)world_body(world, 0)->velocity.x;
    const double orange = (double)world_body(world, 1)->velocity.x;
    message_set(text, "p = m1 v1 + m2 v2 = %g × %.2f + 1 × %.2f = %.2f kg m/s",
                (double)lesson->value, blue, orange, (double)lesson->value * blue + orange);
}

const Page momentum_page = {
    .title = "Mass and momentum",
    .text = "A hit gives both bodies the same push, in opposite directions, so the sum of mass "
            "times velocity never changes. "
            "Try to make the blue ball stop dead, and then to make it come back.",
    .dial = {.name = "blue kg", .first = 3, .low = 0.25F, .high = 6, .step = 0.25F},
    .replay_time = 4,
    .start = start_momentum,
    .formula = explain_momentum,
};

static void start_friction(Stage *stage, Lesson *lesson)
{
    const Vec2 middle = stage_point(stage, 0.4F, 0.42F);
    const Vec2 uphill = vec_polar(1, PI - SLOPE);
    Body ramp = plank(middle, 36, -SLOPE);
    Body block =
        body_box(vec_along(vec_along(middle, uphill, 13), vec_left(uphill), -1.75F), 4, 2.5F);
    ramp.fixed = true;
    ramp.friction = block.friction = lesson->value;
    block.angle = -SLOPE;
    block.color = RGB_INFO;
    stage->world.def.gravity = EARTH_GRAVITY;
    world_add(&stage->world, &block);
    world_add(&stage->world, &ramp);
}

static void explain_friction(const Lesson *lesson, const World *world, Message *text)
{
    message_set(text, "a = g (sin 25° - %.2f cos 25°) = %.2f m/s², if above 0   speed %.2f",
                (double)lesson->value,
                (double)(EARTH_GRAVITY * (sinf(SLOPE) - lesson->value * cosf(SLOPE))),
                (double)vec_length(world_body(world, 0)->velocity));
}

const Page friction_page = {
    .title = "Friction",
    .text = "A contact pushes back along the surface too, but by no more than the friction times "
            "its push outwards. "
            "Try to find the least friction that holds the block: it is the tangent of the slope.",
    .dial = {.name = "friction", .first = 0.2F, .low = 0, .high = 0.8F, .step = 0.05F},
    .replay_time = 5,
    .start = start_friction,
    .formula = explain_friction,
};

static void start_turning(Stage *stage, Lesson *lesson)
{
    const Vec2 middle = stage_point(stage, 0.4F, 0.5F);
    Body bar = plank(middle, 12, PI / 2);
    Body ball = page_ball(vec_add(middle, vec(-12, lesson->value)), vec(10, 0), 1.2F, RGB_INFO);
    bar.mass = 4;
    ball.mass = 1;
    stage->world.def.walls = WALLS_NONE;
    world_add(&stage->world, &bar);
    world_add(&stage->world, &ball);
}

static void explain_turning(const Lesson *lesson, const World *world, Message *text)
{
    const Body *bar = world_body(world, 0);
    message_set(text, "spin = -arm × push / inertia = %g × %.1f / %.1f = %.2f rad/s",
                (double)(0 - lesson->value), (double)(bar->mass * bar->velocity.x),
                (double)(bar->mass * square(shape_measures(NULL, bar).gyration)),
                (double)bar->spin);
}

const Page turning_page = {
    .title = "Turning",
    .text = "A push that misses the centre of mass also makes a body spin: the more, the longer "
            "its arm. Inertia is to spin "
            "what mass is to velocity. Try to hit the bar so that it does not turn.",
    .dial = {.name = "arm", .first = 4, .low = -5, .high = 5, .step = 1},
    .replay_time = 4.5F,
    .start = start_turning,
    .formula = explain_turning,
};

static void start_joints(Stage *stage, Lesson *lesson)
{
    World *world = &stage->world;
    const int32_t links = round_int(lesson->value);
    const float length = 15 / (float)links;
    BodyId last = NO_BODY;
    world->def.gravity = EARTH_GRAVITY;
    for (int32_t i = 0; i < links; i++) {
        const Vec2 pin = vec_add(stage_point(stage, 0.5F, 0.88F), vec(length * (float)i, 0));
        const Body link = plank(vec_add(pin, vec(length / 2, 0)), length, 0);
        const BodyId id = world_add(world, &link);
        const Joint hinge = joint_between(&world->bodies, JOINT_HINGE, id, pin, last, pin);
        const JointId added = world_add_joint(world, &hinge)->id;
        if (i == 0) {
            lesson->joint = added;
        }
        last = id;
    }
}

static void explain_joints(const Lesson *lesson, const World *world, Message *text)
{
    const Joint *top = world_joint(world, lesson->joint);
    message_set(text, "top hinge: gap %.4f m, held by %.0f N",
                (double)vec_length(joint_pose(&world->bodies, top).separation), (double)top->load);
}

const Page joints_page = {
    .title = "Joints",
    .text = "A hinge is a rule: two points must move alike. Each step finds the push that makes it "
            "so, as for a contact, "
            "but a hinge may pull too. Try more links, and watch the swing turn wild.",
    .dial = {.name = "links", .first = 1, .low = 1, .high = 10, .step = 1},
    .replay_time = 12,
    .start = start_joints,
    .formula = explain_joints,
};

static void start_floating(Stage *stage, Lesson *lesson)
{
    World *world = &stage->world;
    Body box = body_box(stage_point(stage, 0.5F, 0.65F), 10, 4);
    box.mass = lesson->value * BODY_DENSITY * 10 * 4;
    box.color = RGB_ACCENT;
    world->def.gravity = EARTH_GRAVITY;
    world_add(world, &box);
    world_pour(world, MATERIAL_WATER, stage_point(stage, 0.5F, 0.2F), stage_point(stage, 1, 0.4F));
}

static void explain_floating(const Lesson *lesson, const World *world, Message *text)
{
    message_set(text,
                lesson->value < 1 ? "share under water = its density / the water's = %.0f%%"
                                  : "it weighs %.0f%% of the water that it displaces",
                100 * (double)lesson->value);
}

const Page floating_page = {
    .title = "Floating",
    .text = "Water is many drops that keep their distance. The deeper ones are pressed harder, so "
            "they push a body up by the "
            "weight of the water that it displaces. Try to sink the box.",
    .dial = {.name = "density", .first = 0.5F, .low = 0.1F, .high = 1.6F, .step = 0.1F},
    .start = start_floating,
    .formula = explain_floating,
};

static void start_burning(Stage *stage, Lesson *lesson)
{
    World *world = &stage->world;
    const Vec2 hearth = stage_point(stage, 0.5F, 0);
    world->def.gravity = EARTH_GRAVITY;
    world->fire.def = fire_defaults();
    world->fire.def.lift = 0;
    Body parts[] = {body_box(vec_add(hearth, vec(0, 3.75F)), 14, 1.5F),
                    body_box(vec_add(hearth, vec(0, 6)), 4, 3),
                    body_box(vec_add(hearth, vec(-6, 1.5F)), 2, 3),
                    body_box(vec_add(hearth, vec(6, 1.5F)), 2, 3)};
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        world_make_of(world, &parts[i], i < 2 ? MATERIAL_WOOD : MATERIAL_STONE);
        world_add(world, &parts[i]);
    }
    burner_add(world, vec_add(hearth, vec(0, 0.3F)), 7, lesson->value, 0);
}

static void explain_burning(const Lesson *lesson, const World *world, Message *text)
{
    message_set(text, "the beam has fallen apart");
    if (world_has(world, 0)) {
        const Body *beam = world_body(world, 0);
        message_set(text, "the beam is up to %.0f °C, catches at %.0f, and is %.0f%% burnt",
                    (double)temperature_of(body_peak_heat(&world->bodies, beam)),
                    (double)world_material(world, MATERIAL_WOOD)->ignites,
                    100 * (double)beam->progress);
    }
}

const Page burning_page = {
    .title = "Burning",
    .text = "Heat flows from flame to wood. Past its ignition point, the wood makes flame of its "
            "own. Try a fire too weak to "
            "light it. That is the whole engine: Right or Enter opens this world in the workshop.",
    .dial = {.name = "flame", .first = 1, .low = 0.2F, .high = 1.4F, .step = 0.2F},
    .start = start_burning,
    .formula = explain_burning,
};
