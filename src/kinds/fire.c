#include "core/devices/burner.h"
#include "draw/figures.h"
#include "kinds/support/device_section.h"

#define USUAL_WIDTH 0.22F /* world heights, for a click */

static const Key keys[] = {
    DEVICE_PLACE_KEYS("its middle", NULL),
    LENGTH_KEY("width", offsetof(Device, size.x), "of the strip that burns"),
    NUMBER_KEY("heat", offsetof(Burner, heat), 0, 2, "", "1 is a good fire"),
    NUMBER_KEY("life", offsetof(Burner, life), 0, LARGEST, "s",
               "until it burns out; 0 is for ever"),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(Burner *)record = (Burner){.device = {.position = {NAN, 0}, .size = {NAN, 0}}, .heat = 1};
}

static bool build(Builder *builder, Section *section)
{
    Device *fire = section_record(section);
    default_to(&fire->position.x, builder->world->def.width / 2);
    default_to(&fire->size.x, builder->world->def.width / 4);
    return device_put(builder, section, fire);
}

static void draw(const Drawing *drawing, const void *fire)
{
    const Bounds bed = device_area(fire);
    view_figure(drawing->view, figure_line, bed.low, bed.high, RGB_ACCENT);
}

static void place(Section *section, const Sketch *sketch)
{
    Device *fire = section_record(section);
    const float drag = sketch_drag(sketch).x;
    fire->position = vec(sketch->from.x + drag / 2, sketch->from.y);
    fire->size.x = drag != 0 ? fabsf(drag) : USUAL_WIDTH * sketch->world->def.height;
}

const Kind fire_kind = {
    .name = "fire",
    .summary = "A strip that burns",
    .keys = keys,
    .set_defaults = set_defaults,
    DEVICE_KIND(burner_type, "fires"),
    .build = build,
    .describe = device_describe,
    .save_order = SAVE_SECOND,
    .draw = {[LAYER_GUIDES] = draw},
    .is_strip = true,
    .placements = {{"fire", "click, or drag along its bed", DRAG_A_STRIP, place, .digit = 8}},
};
