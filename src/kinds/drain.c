#include "core/devices/drain.h"
#include "kinds/support/device_section.h"

static const Key keys[] = {DEVICE_PLACE_KEYS("the centre of the area", NULL),
                           DEVICE_SIZE_KEYS(NULL), END_OF_KEYS};

static void set_defaults(void *record)
{
    *(Device *)record = (Device){.position = {NAN, NAN}, .size = {NAN, NAN}};
}

static bool build(Builder *builder, Section *section)
{
    Device *drain = section_record(section);
    default_vec_to(&drain->size, vec(2, 2));
    default_vec_to(&drain->position, vec(builder->world->def.width / 2, drain->size.y / 2));
    return device_put(builder, section, drain);
}

static void draw(const Drawing *drawing, const void *drain)
{
    device_draw_area(drawing->view, drain, RGB_FAINT);
}

const Kind drain_kind = {
    .name = "drain",
    .summary = "Takes away the drops in an area",
    .keys = keys,
    .set_defaults = set_defaults,
    DEVICE_KIND(drain_type, "drains"),
    .build = build,
    .describe = device_describe,
    .save_order = SAVE_THIRD,
    .draw = {[LAYER_GUIDES] = draw},
    .placements = {{"drain", "drag out an area that takes drops away", DRAG_AN_AREA,
                    device_place_area, .group = TOOLS_LIQUID}},
};
