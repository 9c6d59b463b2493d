#include "draw/figures.h"
#include "kinds/support/joint_section.h"

typedef struct SliderSection {
    RailSection rail;
    float target;
} SliderSection;

static const Key keys[] = {
    RAIL_KEYS,
    NUMBER_KEY("force", RAIL_AT(motor.strength), 0, STRONGEST, "N",
               "the most that its motor can exert"),
    SIGNED_KEY("speed", RAIL_AT(motor.speed), FASTEST, "m/s",
               "how fast its motor moves it along the line"),
    PLACE_KEY("target", offsetof(SliderSection, target), "a travel that its motor moves it to",
              .can_be_empty = true),
    MOTOR_SIGNAL_KEYS,
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(SliderSection *)record = (SliderSection){rail_section_defaults(), .target = NAN};
}

static bool build(Builder *builder, Section *section)
{
    if (!joint_find_bodies(builder, section)) {
        return false;
    }
    Joint slider =
        rail_joint(builder, section, ((const SliderSection *)section_values(section))->target);
    return joint_put(builder, &slider);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Motor *motor = &((const Joint *)thing)->motor;
    if (motor->strength > 0) {
        ((SliderSection *)section_record(section))->target = motor->target;
    }
    return rail_describe(describer, thing, section);
}

static void draw_rail(const Drawing *drawing, const void *thing)
{
    const Joint *slider = thing;
    const View *view = drawing->view;
    const JointPicture picture = view_joint(view, slider, METAL_COLOR);
    const float reach = view->world->def.width + view->world->def.height;
    const Vec2 from = vec_along(slider->anchor_b, slider->axis, max_float(slider->low, -reach));
    const Vec2 to = vec_along(slider->anchor_b, slider->axis, min_float(slider->high, reach));
    figure_line(view->canvas, pose_pixel(picture.on_b, from), pose_pixel(picture.on_b, to),
                picture.color);
}

static void place(Section *section, const Sketch *sketch)
{
    pin_place(section, sketch);
    if (!sketch_is_click(sketch)) {
        ((RailSection *)section_record(section))->heading =
            degrees_of((double)vec_angle(sketch_drag(sketch)));
    }
}

/* The drag is its stroke. */
static void place_piston(Section *section, const Sketch *sketch)
{
    SliderSection *values = section_record(section);
    const float stroke = sketch_is_click(sketch) ? USUAL_AREA * sketch->world->def.height
                                                 : vec_length(sketch_drag(sketch));
    place(section, sketch);
    default_to(&values->target, stroke);
    values->rail.low = min_float(values->target, 0);
    values->rail.high = max_float(values->target, 0);
    default_to(&values->rail.motor.speed, sketch->world->def.height / 2);
    if (!section_gives(section, &values->rail.joint.control)) {
        values->rail.joint.control = CONTROL_SPACE;
    }
}

const Kind slider_kind = {
    .name = "slider",
    .summary = "Lets a body move along a line in another, without turning",
    .keys = keys,
    .main_keys = "keys speed force target min max when",
    .set_defaults = set_defaults,
    JOINT_KIND(JOINT_SLIDER),
    .build = build,
    .describe = describe,
    .draw = {[LAYER_BEHIND] = draw_rail},
    .placements = {{"slider", "drag from a body, along the way that it is to slide",
                    DRAG_FROM_A_PIN, place, TOOLS_JOINTS, .sign = "⇄="},
                   {"piston", "drag from a body to where Space, or a wire, is to move it",
                    DRAG_FROM_A_PIN, place_piston, TOOLS_DEVICES, .sign = "⊢-",
                    .comes_first = true}},
};
