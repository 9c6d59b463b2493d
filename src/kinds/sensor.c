#include "core/devices/sensor.h"
#include "kinds/support/filter_section.h"
#include "kinds/support/signal_section.h"

#define USUAL_SIZE 0.15F /* world heights, for a click */

typedef struct SensorSection {
    SignalSection signal;
    FilterSection filter;
    Reference touch;
    bool is_blind;
} SensorSection;

ASSERT_RECORD_FITS(SensorSection);

#define AT(member) offsetof(SensorSection, member)

static bool see_again(Builder *builder, Section *section, const char *value)
{
    ((SensorSection *)section_record(section))->is_blind = false;
    return true;
}

static const Key keys[] = {
    BODY_NAME_KEY("touch", AT(touch), "it counts what touches this body, and has no area",
                  .before_edit = see_again),
    FILTER_KEYS(AT(filter), "the body, group or material to count; empty for any"),
    DEVICE_PLACE_KEYS("the centre of the area", NULL),
    DEVICE_SIZE_KEYS(NULL),
    ON_KEY(SIGNAL_AT(hookup)),
    SHOWN_KEY,
    BOOL_KEY("blind", AT(is_blind), "it counts nothing, since its body has gone"),
    STATE_KEYS,
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    signal_set_defaults(record);
    ((Device *)record)->size = vec(2, 2);
}

static bool build(Builder *builder, Section *section)
{
    SensorSection *values = section_record(section);
    Device *device = &values->signal.device;
    if (!filter_build(builder, &values->filter) ||
        !builder_refer_to_body(builder, &values->touch) ||
        !device_default_to_carrier(builder, &values->signal.hookup, &device->position)) {
        return false;
    }
    Sensor sensor = {.what = values->filter.filter,
                     .is_by_touch = values->touch.id != NO_BODY || values->is_blind,
                     .touch = values->is_blind ? NO_BODY : values->touch.id};
    if (!sensor.is_by_touch) {
        default_vec_to(&device->position, vec(builder->world->def.width / 2, device->size.y / 2));
    }
    return signal_put(builder, section, &sensor.signal, false);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Sensor *sensor = thing;
    SensorSection *values = section_record(section);
    signal_describe(describer, &sensor->signal, section);
    values->filter = filter_describe(describer, &sensor->what);
    values->touch = describer_refer_to_body(describer, sensor->touch);
    values->is_blind = sensor->is_by_touch && !values->touch.has_id;
    return true;
}

static void add_links(void *device, Links *links)
{
    Sensor *sensor = device;
    links_add_body(links, &sensor->touch);
    links_add_body(links, &sensor->what.body);
}

static int32_t paste(World *world, const World *from, const void *thing)
{
    Sensor sensor = *(const Sensor *)thing;
    sensor.what = filter_copy_from(world, from, sensor.what);
    return device_paste(world, from, &sensor);
}

static void draw(const Drawing *drawing, const void *thing)
{
    const Sensor *sensor = thing;
    const Signal *signal = &sensor->signal;
    if (!sensor->is_by_touch && signal_is_in_layer(drawing, signal)) {
        device_draw_area(drawing->view, &signal->device,
                         signal->now.value != 0 ? WIRE_ON_COLOR : WIRE_OFF_COLOR);
    }
    Message text;
    message_set(&text, "%s%.0f", sensor->is_by_touch ? "touch " : "", (double)signal->now.value);
    signal_draw_chip(drawing, signal, text.text);
}

static void place(Section *section, const Sketch *sketch)
{
    Device *device = section_record(section);
    device->position = sketch_centre(sketch);
    device->size = sketch_size(sketch, USUAL_SIZE);
    if (sketch->text != NULL) {
        ((SensorSection *)section_record(section))->touch.name = sketch->text;
        signal_place(section, sketch);
    }
}

const Kind sensor_kind = {
    .name = "sensor",
    .summary = "A signal: how many things are in an area, or touch a body",
    .keys = keys,
    .main_keys = "what touch width height shown",
    .set_defaults = set_defaults,
    SIGNAL_KIND(sensor_type, "sensors", draw),
    .build = build,
    .describe = describe,
    .add_links = add_links,
    .paste = paste,
    .placements = {{"sensor", "drag out an area to watch, or click a body to feel its touch",
                    DRAG_AN_AREA, place, TOOLS_MEASURE, .sign = "□[", .picks = PICKS_BODY}},
};
