#include "kinds/support/joint_section.h"

#define USUAL_FREQUENCY 8.0F /* rad/s */

typedef struct SpringSection {
    LineSection line;
    float stiffness, damping;
} SpringSection;

static const Key keys[] = {
    LINE_KEYS,
    SPRING_KEYS(offsetof(SpringSection, stiffness), offsetof(SpringSection, damping)),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    line_set_defaults(record);
    ((SpringSection *)record)->stiffness = NAN;
}

static bool build(Builder *builder, Section *section)
{
    SpringSection *values = section_record(section);
    Joint spring;
    if (!joint_find_bodies(builder, section) || !line_joint(builder, section, &spring)) {
        return false;
    }
    default_to(&values->stiffness, joint_moved_mass(builder) * square(USUAL_FREQUENCY));
    spring.stiffness = values->stiffness;
    spring.damping = values->damping;
    return joint_put(builder, &spring);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Joint *spring = thing;
    SpringSection *values = section_record(section);
    values->stiffness = spring->stiffness;
    values->damping = spring->damping;
    return line_describe(describer, spring, section);
}

static void draw(const Drawing *drawing, const void *thing)
{
    const Joint *spring = thing;
    const View *view = drawing->view;
    if (spring->thickness > 0) {
        line_draw(drawing, spring);
    } else if (drawing->layer == LAYER_BEHIND) {
        const JointPicture picture = view_joint(view, spring, METAL_COLOR);
        view_draw_coil(view->canvas, picture.from, picture.to, spring->length * view->camera->scale,
                       picture.color);
    }
}

const Kind spring_kind = {
    .name = "spring",
    .summary = "Pulls or pushes two points towards a distance",
    .keys = keys,
    .main_keys = "stiffness damping length release breaks",
    .set_defaults = set_defaults,
    JOINT_KIND(JOINT_SPRING),
    .build = build,
    .describe = describe,
    LINE_DRAWING(draw),
    .placements = {LINE_PLACEMENT("§z", "spring", line_place)},
};
