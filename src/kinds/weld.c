#include "draw/figures.h"
#include "kinds/support/joint_section.h"

static const Key keys[] = {PIN_KEYS, BREAKS_TORQUE_KEY, END_OF_KEYS};

static void set_defaults(void *record)
{
    *(JointSection *)record = joint_section_defaults();
}

static bool build(Builder *builder, Section *section)
{
    if (!joint_find_bodies(builder, section)) {
        return false;
    }
    const Body *b = joint_body(&builder->world->bodies, builder->b);
    if (!b->fixed) {
        const Vec2 midway =
            vec_mix(body_centre(world_body(builder->world, builder->a)), b->position, 0.5F);
        default_vec_to(&((JointSection *)section_record(section))->on_a, midway);
    }
    Joint weld = pin_joint(builder, section);
    return joint_put(builder, &weld);
}

static bool describe(Describer *describer, const void *weld, Section *section)
{
    joint_section_describe(describer, weld, section_record(section));
    return true;
}

static void draw_seam(const Drawing *drawing, const void *weld)
{
    const View *view = drawing->view;
    figure_glyph(view->canvas, view_joint(view, weld, RGB_TEXT).from, '#', RGB_TEXT);
}

const Kind weld_kind = {
    .name = "weld",
    .summary = "Makes two bodies one",
    .keys = keys,
    .main_keys = "release breaks a b",
    .set_defaults = set_defaults,
    JOINT_KIND(JOINT_WELD),
    .build = build,
    .describe = describe,
    .draw = {[LAYER_GUIDES] = draw_seam},
    .placements = {JOINT_PLACEMENT("×x", "weld", "click where two bodies meet", CLICK_A_SEAM,
                                   pin_place)},
};
