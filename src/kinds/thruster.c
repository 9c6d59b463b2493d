#include "core/devices/thruster.h"
#include "draw/figures.h"
#include "draw/solids.h"
#include "kinds/support/device_section.h"
#include "kinds/support/joint_section.h"

#include <math.h>

#define USUAL_THRUST 2.0F /* weights of its body */
#define NOZZLE_SIZE 0.35F /* radii of its body, at a thrust of one weight */
#define NOZZLE_COLOR 0x8a8a8aU

typedef struct ThrusterSection {
    Thruster thruster; /* with the heading in degrees */
    Hookup hookup;
} ThrusterSection;

#define AT(member) offsetof(ThrusterSection, member)

static const Key keys[] = {
    ON_KEY(AT(hookup)),
    DEVICE_PLACE_KEYS("where it pushes", NULL),
    ANGLE_KEY("heading", AT(thruster.heading), "the direction of its push; 90 is up",
              CHANGES(true)),
    NUMBER_KEY("force", AT(thruster.force), 0, STRONGEST, "N", "how hard it pushes"),
    CHOICE_KEY("keys", AT(thruster.control), control_names,
               "what fires it; with none, it always fires"),
    WHEN_KEY(AT(hookup), "it fires only while this signal is on"),
    NUMBER_KEY("fuel", AT(thruster.fuel), 0, LARGEST, "s", "how long it can fire; empty for ever",
               .can_be_empty = true),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(Thruster *)record =
        (Thruster){.device.position = {NAN, NAN}, .heading = 90, .force = NAN, .fuel = INFINITY};
}

static void preset(void *record)
{
    ((Thruster *)record)->control = CONTROL_SPACE;
}

static bool build(Builder *builder, Section *section)
{
    ThrusterSection *values = section_record(section);
    Thruster *thruster = &values->thruster;
    const World *world = builder->world;
    if (!device_default_to_carrier(builder, &values->hookup, &thruster->device.position) ||
        !device_hook_up(builder, &values->hookup, &thruster->device)) {
        return false;
    }
    const Body *body = device_carrier(&thruster->device, &world->bodies);
    if (body == NULL) {
        return message_set(builder->error, "a thruster needs on = NAME, the body that it pushes");
    }
    default_to(&thruster->force,
               USUAL_THRUST * body->mass * max_float(vec_length(world_gravity(world)), 1));
    thruster->heading = (float)radians_of(fmodf(thruster->heading, 360));
    return device_put(builder, section, &thruster->device);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    ThrusterSection *values = section_record(section);
    *values = (ThrusterSection){*(const Thruster *)thing, device_describe_hookup(describer, thing)};
    values->thruster.heading =
        roundest_degrees(values->thruster.heading + device_turn(thing, &describer->world->bodies));
    return true;
}

static void turn_push(void *thruster, const Movement *movement)
{
    ((Thruster *)thruster)->heading += movement->turn;
}

/* A bell that opens the way that the exhaust goes. */
static void draw_nozzle(const Drawing *drawing, const void *thing)
{
    const Thruster *thruster = thing;
    const View *view = drawing->view;
    const float flame = thruster_flame_length(view->world, thruster) * view->camera->scale;
    const float size = clamp_float(NOZZLE_SIZE * flame / 2, 1, 5);
    const Vec2 push = thruster_direction(view->world, thruster);
    const Vec2 back = vec_scale(vec(-push.x, push.y), size);
    const Vec2 side = vec_left(back);
    const Vec2 throat = vec_along(device_pixel(view, &thruster->device), back, -0.5F);
    const Vec2 mouth = vec_along(throat, back, 1.3F);
    const Vec2 bell[] = {vec_along(throat, side, 0.35F), vec_along(throat, side, -0.35F),
                         vec_along(mouth, side, -0.8F), vec_along(mouth, side, 0.8F)};
    solid_polygon(view->canvas, bell, COUNT_OF(bell), NOZZLE_COLOR);
}

static void draw_direction(const Drawing *drawing, const void *thing)
{
    const Thruster *thruster = thing;
    const View *view = drawing->view;
    const Vec2 from = thruster->device.position;
    const float pixels = 7;
    view_figure(
        view, figure_arrow, from,
        vec_along(from, thruster_direction(view->world, thruster), pixels / view->camera->scale),
        RGB_ACCENT);
}

static void place(Section *section, const Sketch *sketch)
{
    Thruster *thruster = section_record(section);
    thruster->device.position = sketch->on_a;
    if (!sketch_is_click(sketch)) {
        thruster->heading = degrees_of((double)vec_angle(sketch_drag(sketch)));
    }
}

const Kind thruster_kind = {
    .name = "thruster",
    .summary = "Pushes a body, and has a flame",
    .keys = keys,
    .main_keys = "keys force heading when fuel",
    .set_defaults = set_defaults,
    DEVICE_KIND(thruster_type, "thrusters"),
    .build = build,
    .describe = describe,
    .after_move = turn_push,
    .paste = device_paste,
    .must_ride = true,
    .draw = {[LAYER_IN_FRONT] = draw_nozzle, [LAYER_GUIDES] = draw_direction},
    .placements = {{"thruster", "drag from a body, the way that it is to push; Space fires it",
                    DRAG_FROM_A_BODY, place, TOOLS_DEVICES, .sign = "◄<"}},
    .preset = preset,
};
