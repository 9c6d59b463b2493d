#include "core/devices/drain.h"
#include "kinds/support/filter_section.h"
#include "kinds/support/signal_section.h"

#include <math.h>

typedef struct DrainSection {
    Device device;
    Hookup hookup;
    FilterSection filter;
} DrainSection;

static const Key keys[] = {
    DEVICE_PLACE_KEYS("the centre of the area", NULL),
    DEVICE_SIZE_KEYS(NULL),
    FILTER_KEYS(offsetof(DrainSection, filter), "a body, group or material that it takes too"),
    WHEN_KEY(offsetof(DrainSection, hookup), "it drains only while this signal is on"),
    ON_KEY(offsetof(DrainSection, hookup)),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(Device *)record = (Device){.position = {NAN, NAN}, .size = {NAN, NAN}};
}

static bool build(Builder *builder, Section *section)
{
    DrainSection *values = section_record(section);
    Drain drain = {.device = values->device};
    Device *device = &drain.device;
    if (!device_default_to_carrier(builder, &values->hookup, &device->position) ||
        !filter_build(builder, &values->filter)) {
        return false;
    }
    default_vec_to(&device->size, vec(2, 2));
    default_vec_to(&device->position, vec(builder->world->def.width / 2, device->size.y / 2));
    drain.what = values->filter.filter;
    return device_hook_up(builder, &values->hookup, device) && device_put(builder, section, device);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Drain *drain = thing;
    *(DrainSection *)section_record(section) =
        (DrainSection){drain->device, device_describe_hookup(describer, &drain->device),
                       filter_describe(describer, &drain->what)};
    return true;
}

static void add_links(void *drain, Links *links)
{
    links_add_body(links, &((Drain *)drain)->what.body);
}

static int32_t paste(World *world, const World *from, const void *thing)
{
    Drain drain = *(const Drain *)thing;
    drain.what = filter_copy_from(world, from, drain.what);
    return device_paste(world, from, &drain);
}

static void draw(const Drawing *drawing, const void *drain)
{
    device_draw_area(drawing->view, drain, RGB_FAINT);
    draw_chip(drawing->view, ((const Device *)drain)->position, "drain", false);
}

const Kind drain_kind = {
    .name = "drain",
    .summary = "Takes away the drops in an area, and any bodies that it names",
    .keys = keys,
    .main_keys = "what when width height",
    .set_defaults = set_defaults,
    DEVICE_KIND(drain_type, "drains"),
    .build = build,
    .describe = describe,
    .add_links = add_links,
    .paste = paste,
    .save_order = SAVE_THIRD,
    .draw = {[LAYER_GUIDES] = draw},
    .placements = {{"drain", "drag out an area that takes drops away", DRAG_AN_AREA,
                    device_place_area, TOOLS_MATTER, .sign = "▽v"}},
};
