#include "draw/figures.h"
#include "draw/solids.h"
#include "kinds/support/device_section.h"

#include <math.h>

#define USUAL_RADIUS 0.045F /* world heights, for a click */
#define SMALLEST_DISC 1.3F  /* pixels; a smaller lamp is a character */

typedef struct Lamp {
    Device device;
    uint32_t color;
} Lamp;

typedef struct LampSection {
    Lamp lamp;
    Hookup hookup;
    float radius;
} LampSection;

#define AT(member) offsetof(LampSection, member)

static const DeviceType lamp_type = {.size = sizeof(Lamp)};

static const Key keys[] = {
    WHEN_KEY(AT(hookup), "it is lit only while this signal is on"),
    DEVICE_PLACE_KEYS("its centre", NULL),
    LENGTH_KEY("radius", AT(radius), "half its width"),
    COLOR_KEY(AT(lamp.color), "a name such as red, or #rrggbb"),
    ON_KEY(AT(hookup)),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(LampSection *)record = (LampSection){
        .lamp = {.device.position = {NAN, NAN}, .color = BODY_ANY_COLOR}, .radius = 0.5F};
}

static bool build(Builder *builder, Section *section)
{
    LampSection *values = section_record(section);
    Device *device = &values->lamp.device;
    if (!device_default_to_carrier(builder, &values->hookup, &device->position)) {
        return false;
    }
    default_vec_to(&device->position, vec_scale(world_size(builder->world), 0.5F));
    device->size = vec(2 * values->radius, 2 * values->radius);
    return device_hook_up(builder, &values->hookup, device) && device_put(builder, section, device);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Lamp *lamp = thing;
    *(LampSection *)section_record(section) =
        (LampSection){*lamp, device_describe_hookup(describer, thing), lamp->device.size.y / 2};
    return true;
}

/* Loose bodies roll over a lamp, but one that rides lies on its body. */
static void draw(const Drawing *drawing, const void *thing)
{
    const Lamp *lamp = thing;
    const View *view = drawing->view;
    Canvas *canvas = view->canvas;
    if (lamp->device.mount.rides != (drawing->layer == LAYER_IN_FRONT)) {
        return;
    }
    const bool is_lit = device_is_on(&view->world->devices, &lamp->device);
    const Rgb own = canvas_legible(canvas, lamp->color != BODY_ANY_COLOR ? lamp->color : 0xffd700);
    const Rgb dark =
        canvas_shades(canvas, own) ? rgb_mix(own, canvas_paper(canvas), 0.4F) : RGB_FAINT;
    const Vec2 at = device_pixel(view, &lamp->device);
    const float radius = lamp->device.size.y / 2 * view->camera->scale;
    if (radius < SMALLEST_DISC) {
        figure_glyph(canvas, at, is_lit ? U'★' : U'☆', is_lit ? own : dark);
    } else if (!is_lit) {
        figure_circle(canvas, at, radius, dark);
    } else {
        solid_disc(canvas, at, radius, own);
        if (canvas_shades(canvas, own)) {
            solid_disc(canvas, at, 0.5F * radius, rgb_mix(own, RGB_WHITE, 0.7F));
        }
    }
}

static void place(Section *section, const Sketch *sketch)
{
    LampSection *values = section_record(section);
    values->lamp.device.position = sketch->from;
    values->radius = sketch_is_click(sketch) ? USUAL_RADIUS * sketch->world->def.height
                                             : vec_length(sketch_drag(sketch));
}

const Kind lamp_kind = {
    .name = "lamp",
    .summary = "A light that shows a signal",
    .keys = keys,
    .main_keys = "when color radius",
    .set_defaults = set_defaults,
    DEVICE_KIND(lamp_type, "lamps"),
    .build = build,
    .describe = describe,
    .paste = device_paste,
    .save_order = SAVE_LAST,
    .draw = {[LAYER_BEHIND] = draw, [LAYER_IN_FRONT] = draw},
    .placements = {{"lamp", "click; then wire a signal to it", DRAG_A_RADIUS, place, TOOLS_DEVICES,
                    .sign = "¤*"}},
};
