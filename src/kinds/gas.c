#include "core/devices/filling.h"
#include "draw/view_gas.h"
#include "kinds/support/signal_section.h"

/* N/m for each metre of the world's height: 2 m of water on the usual stage. */
#define USUAL_PRESSURE 1.0F

typedef struct GasSection {
    Filling filling;
    const char *material;
    Hookup hookup;
} GasSection;

#define AT(member) offsetof(GasSection, member)

static const Key keys[] = {
    DEVICE_PLACE_KEYS("the centre of the area", NULL),
    DEVICE_SIZE_KEYS(NULL),
    NUMBER_KEY("pressure", AT(filling.pressure), 0, 1e9, "N/m", "above that of the air outside"),
    TEXT_KEY("material", AT(material), "which gas it is; empty for air", .materials = GASES),
    TEMPERATURE_KEY("temperature", AT(filling.temperature), "how hot it is"),
    WHEN_KEY(AT(hookup), "it waits until this signal is on"),
    ON_KEY(AT(hookup)),
    END_OF_KEYS,
};

static void set_defaults(void *record)
{
    *(Filling *)record = (Filling){.device = {.position = {NAN, NAN}, .size = {NAN, NAN}},
                                   .pressure = NAN,
                                   .temperature = NAN};
}

static bool build(Builder *builder, Section *section)
{
    GasSection *values = section_record(section);
    Filling *filling = &values->filling;
    Device *device = &filling->device;
    if (!device_default_to_carrier(builder, &values->hookup, &device->position) ||
        !builder_material(builder, values->material, USE_FOR_GAS, &filling->material)) {
        return false;
    }
    default_to(&filling->pressure, USUAL_PRESSURE * builder->world->def.height);
    default_vec_to(&device->size, vec(2, 2));
    default_vec_to(&device->position, vec(builder->world->def.width / 2, device->size.y / 2));
    return device_hook_up(builder, &values->hookup, device) && device_put(builder, section, device);
}

static bool describe(Describer *describer, const void *thing, Section *section)
{
    const Filling *filling = thing;
    *(GasSection *)section_record(section) =
        (GasSection){.filling = *filling,
                     .material = describer_material_name(describer, filling->material),
                     .hookup = device_describe_hookup(describer, &filling->device)};
    return true;
}

static bool check(const World *world, const void *filling, Message *error)
{
    return material_suits(world, ((const Filling *)filling)->material, USE_FOR_GAS, error);
}

static int32_t paste(World *world, const World *from, const void *thing)
{
    Filling filling = *(const Filling *)thing;
    filling.material = material_like(world, from, filling.material);
    return device_paste(world, from, &filling);
}

static void draw_haze(const Drawing *drawing, const void *thing)
{
    const Filling *filling = thing;
    if (filling->device.when == 0) {
        view_fill_with_gas(drawing->view, device_area(&filling->device), filling->material,
                           filling->pressure);
    }
}

static void draw_guide(const Drawing *drawing, const void *filling)
{
    device_draw_area(drawing->view, filling, RGB_FAINT);
    draw_chip(drawing->view, ((const Device *)filling)->position, "gas", false);
}

const Kind gas_kind = {
    .name = "gas",
    .summary = "Fills the part of an area that is free of bodies and liquid, under pressure",
    .keys = keys,
    .main_keys = "pressure material temperature when",
    .set_defaults = set_defaults,
    .store = &device_store,
    .device_type = &filling_type,
    .limit = &(const Limit){200, "gases"},
    .build = build,
    .describe = describe,
    .check = check,
    .paste = paste,
    .save_order = SAVE_THIRD,
    .draw = {[LAYER_BEHIND] = draw_haze, [LAYER_GUIDES] = draw_guide},
    .placements = {{"gas", "drag over the inside of a vessel to fill it with compressed air",
                    DRAG_AN_AREA, device_place_area, TOOLS_MATTER, .sign = "░:"}},
};
