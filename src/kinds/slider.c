#include "draw/figures.h"
#include "kinds/support/joint_section.h"

static const Key keys[] = {
    RAIL_KEYS,
    NUMBER_KEY("force", RAIL_AT(motor.strength), 0, STRONGEST, "N",
               "the most that its motor can exert"),
    SIGNED_KEY("speed", RAIL_AT(motor.speed), FASTEST, "m/s",
               "how fast its motor moves it along the line"),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(RailSection *)record = rail_section_defaults();
}

static bool build(Builder *builder, Section *section)
{
    if (!joint_find_bodies(builder, section)) {
        return false;
    }
    Joint slider = rail_joint(builder, section);
    return joint_put(builder, &slider);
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

const Kind slider_kind = {
    .name = "slider",
    .summary = "Lets a body move along a line in another, without turning",
    .keys = keys,
    .set_defaults = set_defaults,
    JOINT_KIND(JOINT_SLIDER),
    .build = build,
    .describe = rail_describe,
    .draw = {[LAYER_BEHIND] = draw_rail},
    JOINT_PLACEMENT("slider", "drag from a body, along the way that it is to slide",
                    DRAG_FROM_A_PIN, place),
};
