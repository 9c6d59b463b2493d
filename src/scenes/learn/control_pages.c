/* The pages about driving a machine: gears that pass a turn on, and signals that sense and act. */
#include "core/devices/emitter.h"
#include "core/devices/logic.h"
#include "core/devices/meter.h"
#include "core/devices/sensor.h"
#include "core/joints/tackle.h"
#include "kinds/picture.h"
#include "scenes/learn/page.h"

#define AXLE_DISTANCE 8.5F           /* m */
#define DRUM_RADIUS 1.5F             /* m */
#define MOTOR_SPIN 2.0F              /* rad/s */
#define MOTOR_TORQUE 25.0F           /* N m */
#define CRATE_MASS 4.0F              /* kg: it takes 58.9 N m at the drum, and so a ratio of 2.35 */
#define DOOR_LENGTH 8.0F             /* m */
enum { PINION, WHEEL, DRUM, CRATE }; /* the bodies of the winch, in the order that they are added */

static Joint hinge_at(const World *world, BodyId a, BodyId b, Vec2 pin)
{
    return joint_between(&world->bodies, JOINT_HINGE, a, pin, b, pin);
}

/* The parts are of one group, so that the crate rises in front of the wheel. */
static void add_winch_parts(World *world, Vec2 axle, float ratio)
{
    const float small = AXLE_DISTANCE / (1 + ratio);
    Body parts[] = {[PINION] =
                        page_ball(vec(axle.x - AXLE_DISTANCE, axle.y), vec(0, 0), small, RGB_INFO),
                    [WHEEL] = page_ball(axle, vec(0, 0), ratio * small, RGB_ACCENT),
                    [DRUM] = page_ball(axle, vec(0, 0), DRUM_RADIUS, 0x8a8a8a),
                    [CRATE] = body_upright_box(vec(axle.x + DRUM_RADIUS, 1.25F), 4, 2.5F)};
    parts[CRATE].color = RGB_GOOD;
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        parts[i].mass = i == CRATE ? CRATE_MASS : 0.2F;
        parts[i].group = world_share_name(world, "winch");
        world_add(world, &parts[i]);
    }
}

static void start_gears(Stage *stage, Lesson *lesson)
{
    World *world = &stage->world;
    const Bodies *bodies = &world->bodies;
    const Vec2 axle = vec_add(stage_point(stage, 0.5F, 0.6F), vec(2, 0));
    world->def.gravity = EARTH_GRAVITY;
    add_winch_parts(world, axle, lesson->value);
    const Vec2 shaft = world_body(world, PINION)->position;
    const Vec2 hook = vec_add(world_body(world, CRATE)->position, vec(0, 1.25F));
    Joint motor = hinge_at(world, PINION, NO_BODY, shaft);
    motor.motor.strength = MOTOR_TORQUE;
    motor.motor.speed = -MOTOR_SPIN;
    Joint gear = joint_between(bodies, JOINT_GEAR, PINION, shaft, WHEEL, axle);
    gear.ratio = lesson->value;
    Joint rope = joint_between(bodies, JOINT_ROPE, CRATE, hook, DRUM, vec(hook.x, axle.y));
    rope.thickness = 0.5F;
    rope.color = RGB_TEXT;
    tackle_thread(&world->joints, bodies, &rope, &(RopeStop){.sheave = DRUM}, 1);
    const Joint joints[] = {motor, hinge_at(world, WHEEL, NO_BODY, axle),
                            joint_between(bodies, JOINT_WELD, DRUM, axle, WHEEL, axle)};
    for (int32_t i = 0; i < COUNT_OF(joints); i++) {
        world_add_joint(world, &joints[i]);
    }
    lesson->joint = world_add_joint(world, &gear)->id;
    lesson->rope = world_add_joint(world, &rope)->id;
}

/* A rope lies behind all bodies, where the wheel would hide it. */
static void draw_rope(const Lesson *lesson, const View *view)
{
    picture_draw_layer(view, LAYER_BEHIND);
}

/* The motor's torque is measured at the teeth, and the drum's by the rope. */
static void explain_gears(const Lesson *lesson, const World *world, Message *text)
{
    const Body *pinion = world_body(world, PINION);
    const double ratio = (double)lesson->value;
    const double spin = fabs((double)pinion->spin);
    const double torque = (double)(world_joint(world, lesson->joint)->load * pinion->radius);
    message_set(text, "spin %.2f/%g = %.2f, measured %.2f   torque %.1f×%g = %.1f, measured %.1f",
                spin, ratio, spin / ratio, fabs((double)world_body(world, WHEEL)->spin), torque,
                ratio, torque * ratio,
                (double)(world_joint(world, lesson->rope)->load * DRUM_RADIUS));
}

const Page gears_page = {
    .title = "Gears",
    .text = "Teeth that mesh share one speed and one force. So a wheel with three times the radius "
            "turns a third as fast, with three times the torque. The blue motor has up to 25 N m. "
            "Try to "
            "find the least ratio that lifts the crate.",
    .dial = {.name = "ratio", .first = 3, .low = 1, .high = 4, .step = 0.5F},
    .replay_time = 6,
    .start = start_gears,
    .draw = draw_rope,
    .formula = explain_gears,
};

/* `signal` begins the struct of its type. It gets a name, since a save refers to it by that. */
static DeviceId add_signal(World *world, Signal *signal, const DeviceType *type, const char *name,
                           Vec2 place)
{
    signal->device.type = type;
    signal->device.name = world_store_name(world, name);
    signal->device.position = place;
    signal->is_shown = true;
    return world_add_device(world, &signal->device);
}

/* A bin with a trap door for its floor. */
static void add_bin(World *world, Vec2 pin, DeviceId opens)
{
    for (int32_t side = 0; side < 2; side++) {
        const Vec2 foot = vec_add(pin, vec(-DOOR_LENGTH * (float)side, 0));
        Body wall = body_box(vec_add(foot, vec(0, 2.5F)), 0.6F, 5);
        wall.fixed = true;
        wall.color = 0x8a8a8a;
        wall.group = world_share_name(world, "bin");
        world_add(world, &wall);
    }
    Body door = body_box(vec_add(pin, vec(-DOOR_LENGTH / 2, 0)), DOOR_LENGTH, 0.8F);
    door.color = RGB_ACCENT;
    door.group = world_share_name(world, "bin");
    Joint hinge = hinge_at(world, world_add(world, &door), NO_BODY, pin);
    hinge.motor.strength = MOTOR_AMPLE;
    hinge.motor.speed = 3;
    hinge.motor.target = 50 * DEGREE;
    hinge.when = opens;
    world_add_joint(world, &hinge);
}

static void start_signals(Stage *stage, Lesson *lesson)
{
    World *world = &stage->world;
    const float x = stage_point(stage, 0.5F, 0).x - 7;
    world->def.gravity = EARTH_GRAVITY;
    Sensor sensor = {.signal.device.size = {7, 3}, .what.body = NO_BODY, .touch = NO_BODY};
    const DeviceId eye = add_signal(world, &sensor.signal, &sensor_type, "eye", vec(x, 14.5F));
    Counter counter = {.signal = {.input_count = 1, .inputs = {{eye, 1}}}};
    const DeviceId count =
        add_signal(world, &counter.signal, &counter_type, "count", vec(x + 11, 14.5F));
    Meter meter = {.of = {OF_SIGNAL, NO_BODY, count}, .above = lesson->value, .below = INFINITY};
    const DeviceId full = add_signal(world, &meter.signal, &meter_type, "full", vec(x + 19, 7));
    Gate gate = {.signal = {.input_count = 1, .inputs = {{full, 1}}}, .logic = LOGIC_NOT};
    Emitter tap = emitter_at(vec(x, 18.6F));
    tap.device.when = add_signal(world, &gate.signal, &gate_type, "more", vec(x + 19, 18.6F));
    tap.ball = page_ball(tap.device.position, vec(0, 0), 1.1F, RGB_INFO);
    tap.ball.bounce = 0.2F;
    tap.rate = 1;
    tap.due = 0.7F;
    world_add_device(world, &tap.device);
    add_bin(world, vec(x + DOOR_LENGTH / 2, 7), full);
}

static void draw_wires(const Lesson *lesson, const View *view)
{
    picture_draw_layer(view, LAYER_MARKS);
}

static double value_of(const World *world, const DeviceType *type)
{
    return (double)((const Signal *)devices_next(&world->devices, type, NULL))->now.value;
}

static void explain_signals(const Lesson *lesson, const World *world, Message *text)
{
    message_set(text, "sensor = %g   count = %g   door = (count > %g) = %g   tap = not door = %g",
                value_of(world, &sensor_type), value_of(world, &counter_type),
                (double)lesson->value, value_of(world, &meter_type), value_of(world, &gate_type));
}

const Page signals_page = {
    .title = "Signals",
    .text = "A signal is a number, and its wires light up when it is not 0. A sensor sees each "
            "ball, and a counter adds them up. Past the limit, a meter opens the door and a gate "
            "stops the tap. Try to get exactly five balls.",
    .dial = {.name = "limit", .first = 2, .low = 0, .high = 5, .step = 1},
    .replay_time = 9,
    .start = start_signals,
    .draw = draw_wires,
    .formula = explain_signals,
};
