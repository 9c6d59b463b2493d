/* Gears and belts, which differ only in their sense and their look. */
#include "core/joints/coupling.h"
#include "draw/view_gears.h"
#include "kinds/support/axles.h"
#include "kinds/support/joint_section.h"

#include <math.h>

typedef struct GearSection {
    JointSection joint;
    float ratio;
} GearSection;

static const Key keys[] = {
    JOINT_KEYS,
    NUMBER_KEY("ratio", offsetof(GearSection, ratio), 1 / HIGHEST_RATIO, HIGHEST_RATIO, "",
               "turns of a for each of b; empty goes by their radii", .can_be_empty = true),
    END_OF_KEYS,
};

/* Finding the axles takes a pass over all joints. */
static const Limit gear_limit = {2000, "gears and belts"};

static void count(const Section *section, Census *census)
{
    census_add(census, &gear_limit, 1);
}

static void set_defaults(void *record)
{
    *(GearSection *)record = (GearSection){joint_section_defaults(), .ratio = NAN};
}

/* With no line between the axles, nothing tells how their frame has turned. */
static bool check_frame(const World *world, const Joint *gear, Message *error)
{
    bool frame_can_turn = gear_is_coaxial(&world->bodies, gear) &&
                          !world_body(world, gear->a)->fixed && !world_body(world, gear->b)->fixed;
    bool is_hinged = false;
    FOR_EACH_JOINT (joint, &world->joints) {
        const bool holds_a = joint->a == gear->a || joint->a == gear->b;
        if (frame_can_turn && joint->kind == JOINT_HINGE && joint_holds(&world->bodies, joint) &&
            (holds_a || joint->b == gear->a || joint->b == gear->b)) {
            const Body *frame = joint_body(&world->bodies, holds_a ? joint->b : joint->a);
            is_hinged = true;
            frame_can_turn = !frame->fixed && frame->turns;
        }
    }
    return !frame_can_turn || !is_hinged ||
           message_set(
               error,
               "on a frame that can turn, a and b need different axles; gear both to an idler");
}

static bool build(Builder *builder, Section *section)
{
    GearSection *values = section_record(section);
    World *world = builder->world;
    if (!joint_find_bodies(builder, section)) {
        return false;
    }
    if (builder->b == NO_BODY) {
        return message_set(builder->error, "a %s needs b = NAME, the body that a turns",
                           section->kind->name);
    }
    if (builder_is_strict(builder) && slider_under(world, builder->a) != NULL &&
        slider_under(world, builder->b) != NULL) {
        return message_set(builder->error, "a and b are both on sliders, so neither can turn");
    }
    if (builder->sections == NULL && builder->replaces == NO_THING) {
        axle_provide(world, builder->a);
        axle_provide(world, builder->b);
    }
    values->joint.on_a = body_centre(world_body(world, builder->a));
    Joint gear = joint_to(builder, section, body_centre(world_body(world, builder->b)));
    gear.ratio = values->ratio;
    gear.goes_by_radii = isnan(values->ratio);
    gear_fit(world, &gear);
    return (!builder_is_strict(builder) || check_frame(world, &gear, builder->error)) &&
           joint_put(builder, &gear);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Joint *gear = thing;
    GearSection *values = section_record(section);
    joint_section_describe(describer, gear, &values->joint);
    const bool is_implied =
        gear->goes_by_radii && gear->ratio == gear_ratio_by_radii(describer->world, gear);
    values->ratio = is_implied ? NAN : gear->ratio;
    return true;
}

static void draw_belt(const Drawing *drawing, const void *gear)
{
    view_draw_belt(drawing->view, gear);
}

static void place(Section *section, const Sketch *sketch)
{
}

#define GEARING_KIND(kind)                                                                         \
    .keys = keys, .main_keys = "ratio release breaks", .set_defaults = set_defaults,               \
    JOINT_KIND(kind), .build = build, .count = count, .is_built_last = true, .describe = describe, \
    .save_order = SAVE_LAST, .draw = {[LAYER_BEHIND] = draw_belt}

const Kind gear_kind = {
    .name = "gear",
    .summary = "Makes two bodies turn against each other, or one drive a rack",
    GEARING_KIND(JOINT_GEAR),
    .placements = {{"gear", "drag from a ball to another, or to a box on a slider",
                    DRAG_BODY_TO_BODY, place, TOOLS_JOINTS, .sign = "☼*"}},
};

const Kind belt_kind = {
    .name = "belt",
    .summary = "Makes two bodies turn the same way",
    GEARING_KIND(JOINT_BELT),
    .placements = {{"belt", "drag from a ball to another", DRAG_BODY_TO_BODY, place, TOOLS_JOINTS,
                    .sign = "⊂("}},
};
