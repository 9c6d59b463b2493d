#include "kinds/support/joint_section.h"

#define USUAL_FREQUENCY 10.0F /* rad/s, were the whole chassis to rest on one wheel */
#define USUAL_DAMPING 0.08F   /* s: damping over stiffness */

typedef struct WheelSection {
    RailSection rail;
    float stiffness, damping;
} WheelSection;

static const Key keys[] = {
    RAIL_KEYS,
    SPRING_KEYS(offsetof(WheelSection, stiffness), offsetof(WheelSection, damping)),
    TURNING_MOTOR_KEYS(RAIL_AT(motor)),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    WheelSection *wheel = record;
    *wheel = (WheelSection){rail_section_defaults(), .stiffness = NAN, .damping = NAN};
    wheel->rail.heading = 90;
}

static void preset(void *record)
{
    ((JointSection *)record)->control = CONTROL_LEFT_RIGHT;
}

static bool build(Builder *builder, Section *section)
{
    WheelSection *values = section_record(section);
    if (!joint_find_bodies(builder, section)) {
        return false;
    }
    default_to(&values->stiffness, joint_moved_mass(builder) * square(USUAL_FREQUENCY));
    default_to(&values->damping, USUAL_DAMPING * values->stiffness);
    Joint wheel = rail_joint(builder, section, NAN);
    wheel.stiffness = values->stiffness;
    wheel.damping = values->damping;
    return joint_put(builder, &wheel);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Joint *wheel = thing;
    WheelSection *values = section_record(section);
    values->stiffness = wheel->stiffness;
    values->damping = wheel->damping;
    return rail_describe(describer, wheel, section);
}

/* It runs from the axle, along its line, to where that is level with the centre of the chassis. */
static void draw_suspension(const Drawing *drawing, const void *thing)
{
    const Joint *wheel = thing;
    const View *view = drawing->view;
    const JointPicture picture = view_joint(view, wheel, METAL_COLOR);
    const float reach = vec_dot(wheel->anchor_b, wheel->axis);
    const Vec2 mount = pose_pixel(picture.on_b, vec_along(wheel->anchor_b, wheel->axis, -reach));
    view_draw_coil(view->canvas, picture.from, mount, fabsf(reach) * view->camera->scale,
                   picture.color);
}

const Kind wheel_kind = {
    .name = "wheel",
    .summary = "Makes a body a wheel of another, on a sprung axle",
    .keys = keys,
    .main_keys = "keys spin torque stiffness damping when b",
    .set_defaults = set_defaults,
    JOINT_KIND(JOINT_WHEEL),
    .build = build,
    .describe = describe,
    .draw = {[LAYER_BEHIND] = draw_suspension, [LAYER_IN_FRONT] = pin_draw},
    .placements = {{"wheel", "click a chassis, or a ball beside one; Left and Right drive it",
                    DRAG_TO_A_CHASSIS, pin_place, TOOLS_JOINTS, .sign = "⊕O", .comes_first = true}},
    .preset = preset,
};
