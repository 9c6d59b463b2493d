#include "core/devices/burner.h"
#include "draw/figures.h"
#include "kinds/support/device_section.h"

#define USUAL_WIDTH 0.22F /* world heights, for a click */
#define SIGN_SPACING 2.0F /* pixels */
enum { MOST_SIGNS = 40 };

typedef struct FireSection {
    Burner burner;
    Hookup hookup;
} FireSection;

static const Key keys[] = {
    DEVICE_PLACE_KEYS("its middle", NULL),
    LENGTH_KEY("width", offsetof(Device, size.x), "of the strip that burns"),
    NUMBER_KEY("heat", offsetof(Burner, heat), 0, 2, "", "1 is a good fire"),
    NUMBER_KEY("life", offsetof(Burner, life), 0, LARGEST, "s",
               "until it burns out; 0 is for ever"),
    WHEN_KEY(offsetof(FireSection, hookup), "it burns only while this signal is on"),
    ON_KEY(offsetof(FireSection, hookup)),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(Burner *)record = (Burner){.device = {.position = {NAN, 0}, .size = {NAN, 0}}, .heat = 1};
}

static bool build(Builder *builder, Section *section)
{
    Device *fire = section_record(section);
    Hookup *hookup = &((FireSection *)section_record(section))->hookup;
    if (hookup->on.name != NULL && !section_gives(section, &fire->position.y)) {
        fire->position.y = NAN;
    }
    if (!device_default_to_carrier(builder, hookup, &fire->position)) {
        return false;
    }
    default_to(&fire->position.x, builder->world->def.width / 2);
    default_to(&fire->size.x, builder->world->def.width / 4);
    return device_hook_up(builder, hookup, fire) && device_put(builder, section, fire);
}

static bool describe(Describer *describer, const void *fire, Section *section)
{
    *(FireSection *)section_record(section) =
        (FireSection){*(const Burner *)fire, device_describe_hookup(describer, fire)};
    return true;
}

/* One that rides gives its height even at the floor, where it would else take its body's. */
static void adjust_defaults(const Describer *describer, const Section *section, void *defaults)
{
    if (((const Device *)section_values(section))->mount.rides) {
        ((Device *)defaults)->position.y = NAN;
    }
}

/* Before the run there is no flame yet, so a few signs stand for it. */
static void draw(const Drawing *drawing, const void *fire)
{
    const View *view = drawing->view;
    const Bounds bed = device_area(fire);
    view_figure(view, figure_line, bed.low, bed.high, RGB_ACCENT);
    const float pixels = (bed.high.x - bed.low.x) * view->camera->scale;
    const int32_t signs =
        view->world->steps == 0 ? clamp_int(floor_int(pixels / SIGN_SPACING), 1, MOST_SIGNS) : 0;
    for (int32_t i = 0; i < signs; i++) {
        const Vec2 at =
            view_pixel(view, vec_mix(bed.low, bed.high, ((float)i + 0.5F) / (float)signs));
        figure_glyph(view->canvas, vec(at.x, at.y - 1), U'▲', RGB_ACCENT);
    }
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
    .main_keys = "heat width life when",
    .set_defaults = set_defaults,
    DEVICE_KIND(burner_type, "fires"),
    .build = build,
    .describe = describe,
    .adjust_defaults = adjust_defaults,
    .save_order = SAVE_SECOND,
    .draw = {[LAYER_GUIDES] = draw},
    .is_strip = true,
    .placements = {{"fire", "click, or drag along its bed", DRAG_A_STRIP, place, TOOLS_MATTER,
                    .sign = "▲^", .digit = 8}},
};
