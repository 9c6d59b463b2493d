#include "kinds/support/body_section.h"

#define USUAL_SIZE 0.1F /* world heights, for a click */

#define CONVEYOR_SPEED 0.15F /* world heights a second */
#define CONVEYOR_COLOR 0x585858U

typedef struct BoxSection {
    BodySection common;
    Vec2 size;
} BoxSection;

static const Key keys[] = {
    BODY_KEYS("its centre"),
    BODY_SIZE_KEY("width", offsetof(BoxSection, size.x), true, "from side to side"),
    BODY_SIZE_KEY("height", offsetof(BoxSection, size.y), true, "from top to bottom"),
    PROFILE_KEYS,
    PULL_KEY,
    PIVOT_KEYS,
    PART_OF_KEY,
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(BoxSection *)record = (BoxSection){usual_box_section(), .size = {1, 1}};
}

static bool build(Builder *builder, Section *section)
{
    BoxSection *box = section_record(section);
    Body *body = &box->common.body;
    body->half = vec_scale(box->size, 0.5F);
    if (builder->format == 1 &&
        !section_gives(section, &body->turns)) { /* all that sets format 1 apart */
        body->turns = false;
    }
    return body_build(builder, section);
}

static bool describe(Describer *describer, const void *body, Section *section)
{
    ((BoxSection *)section_record(section))->size = vec_scale(((const Body *)body)->half, 2);
    return body_describe(describer, body, section);
}

static void place(Section *section, const Sketch *sketch)
{
    BoxSection *box = section_record(section);
    body_section_place(&box->common, sketch, sketch_centre(sketch), BRICK_COLOR);
    box->size = sketch_size(sketch, USUAL_SIZE);
}

static void place_conveyor(Section *section, const Sketch *sketch)
{
    BoxSection *box = section_record(section);
    Body *body = &box->common.body;
    body_section_place(&box->common, sketch, sketch_centre(sketch), CONVEYOR_COLOR);
    box->size = sketch_size(sketch, USUAL_SIZE);
    body->fixed = true;
    if (body->conveyor == 0) {
        body->conveyor =
            copysignf(CONVEYOR_SPEED * sketch->world->def.height, sketch_drag(sketch).x);
    }
    if (!section_gives(section, &body->friction)) {
        body->friction = 1;
    }
}

const Kind box_kind = {
    .name = "box",
    .summary = "A rectangular body",
    .keys = keys,
    .main_keys = "material color fixed mass bounce friction width height angle",
    .set_defaults = set_defaults,
    BODY_KIND(SHAPE_BOX),
    .build = build,
    .describe = describe,
    .check = body_check,
    .placements = {{"box", "drag from corner to corner", DRAG_AN_AREA, place, TOOLS_SHAPES,
                    .sign = "■#", .digit = 5, .comes_first = true},
                   {"conveyor", "drag it out, the way that it is to carry things", DRAG_AN_AREA,
                    place_conveyor, TOOLS_DEVICES, .sign = "⇉="}},
};
